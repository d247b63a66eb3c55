#include "image/deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

namespace pfx {
namespace {

size_t deflate_fast(std::span<const uint8_t> in, std::span<uint8_t> out) {
  struct State {
    isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL2_DEFAULT];
  };
  const auto state = std::make_unique<State>();
  isal_zstream& stream = state->stream;
  isal_deflate_init(&stream);
  stream.level = 2;
  stream.level_buf = state->tables;
  stream.level_buf_size = sizeof state->tables;
  stream.end_of_stream = 1;

  // ISA-L 2.30's main loop, when it starts with no history, hashes the address of its state in
  // place of the third byte, so equal input now and then gives different files. So the first bytes
  // are stored as they are, after zlib's header, and are the dictionary for the rest.
  const auto lead = static_cast<uint8_t>(std::min<size_t>(in.size(), 8));
  const std::array<uint8_t, 7> head{0x78, 0x5e, 0, lead, 0, static_cast<uint8_t>(~lead), 0xff};
  auto* const source = const_cast<uint8_t*>(in.data());
  stream.next_out = std::copy_n(source, lead, std::ranges::copy(head, out.data()).out);
  stream.avail_out = static_cast<uint32_t>(out.size() - head.size() - lead);
  stream.next_in = source + lead;
  stream.avail_in = static_cast<uint32_t>(in.size() - lead);
  isal_deflate_set_dict(&stream, source, lead);
  if (isal_deflate(&stream) != COMP_OK || stream.avail_out < 4) {
    return 0;
  }
  const uint32_t sum = libdeflate_adler32(1, in.data(), in.size());
  for (const int shift : {24, 16, 8, 0}) {
    *stream.next_out++ = static_cast<uint8_t>(sum >> shift);
  }
  return stream.next_out - out.data();
}

size_t deflate_small(std::span<const uint8_t> in, std::span<uint8_t> out) {
  // Levels from 10 up search for the best parse, and take several times as long.
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(9), libdeflate_free_compressor);
  if (!compressor) {
    throw std::bad_alloc();
  }
  return libdeflate_zlib_compress(compressor.get(), in.data(), in.size(), out.data(), out.size());
}

}  // namespace

size_t deflate_bound(size_t size) {
  return size + size / 8 + 1024;
}

bool inflate_into(std::string_view in, std::span<uint8_t> out) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
      decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  return decompressor &&
         libdeflate_zlib_decompress(decompressor.get(), in.data(), in.size(), out.data(),
                                    out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

bool rows_start_with(std::string_view stream, size_t row_size, uint8_t first) {
  z_stream state{};
  if (inflateInit(&state) != Z_OK) {
    return false;
  }
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&state, inflateEnd);
  state.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(stream.data()));
  state.avail_in = static_cast<uInt>(stream.size());
  std::vector<uint8_t> row(row_size, first);
  int status = Z_OK;
  while (status == Z_OK && row.front() == first) {
    state.next_out = row.data();
    state.avail_out = static_cast<uInt>(row.size());
    status = inflate(&state, Z_NO_FLUSH);
  }
  return status == Z_STREAM_END && row.front() == first;
}

size_t deflate_into(std::span<const uint8_t> in, std::span<uint8_t> out, Compression compression) {
  const size_t size =
      compression == Compression::fast ? deflate_fast(in, out) : deflate_small(in, out);
  if (size == 0) {
    throw std::logic_error("deflate ran out of room");
  }
  return size;
}

std::string deflate_pieces(int count, const std::function<std::span<const uint8_t>(int)>& piece,
                           Compression compression) {
  z_stream stream{};
  if (deflateInit(&stream, compression == Compression::fast ? Z_BEST_SPEED
                                                            : Z_DEFAULT_COMPRESSION) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> owner(&stream, deflateEnd);
  std::string result;
  std::string buffer(size_t{1} << 16, '\0');
  for (int i = 0; i < count; ++i) {
    const std::span<const uint8_t> in = piece(i);
    stream.next_in = const_cast<uint8_t*>(in.data());
    stream.avail_in = static_cast<uInt>(in.size());
    do {
      stream.next_out = reinterpret_cast<uint8_t*>(buffer.data());
      stream.avail_out = static_cast<uInt>(buffer.size());
      deflate(&stream, i + 1 == count ? Z_FINISH : Z_NO_FLUSH);
      result.append(buffer, 0, buffer.size() - stream.avail_out);
    } while (stream.avail_out == 0);
  }
  return result;
}

}  // namespace pfx
