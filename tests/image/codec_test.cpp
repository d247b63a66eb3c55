#include <random>

#include "base/threads.hpp"
#include "image/decode.hpp"
#include "image/encode.hpp"
#include "image/pixels.hpp"
#include "image/png_chunks.hpp"
#include "image/record.hpp"
#include "image/tools.hpp"
#include "support/temp_dir.hpp"

namespace pfx {
namespace {

template <class T>
Image<T> noise_image(int width, int height, bool opaque = false) {
  std::mt19937 engine(width);
  const auto next = [&] { return static_cast<T>(engine()); };
  Image<T> image(width, height);
  for (Rgba<T>& pixel : image.pixels) {
    pixel = {next(), next(), next(), opaque ? kFullLevel<T> : next()};
  }
  return image;
}

/// One row, in a deflate block that is stored rather than compressed and has no zlib header.
std::string apple_png(std::string_view row) {
  std::string file(kPngSignature);
  append_png_chunk(file, "CgBI", big_endian(0x50002006));
  file += png_header(1, 1, 8, true, false).substr(kPngSignature.size());
  const std::string block{'\x01', '\x05', '\0', '\xfa', '\xff', '\0'};
  append_png_chunk(file, "IDAT", block + std::string(row) + std::string(4, '\0'));
  append_png_chunk(file, "IEND", "");
  return file;
}

template <class T>
void check_png_with_tools(bool opaque) {
  const auto image = noise_image<T>(37, 21, opaque);
  const TempDir dir;
  const EncodeOptions options{opaque ? Compression::fast : Compression::small, true, "a note"};
  const fs::path file = dir.write("a.png", encode_png(image, options));
  const std::string report = run_tool("pngcheck -vt {}", file);
  CHECK_THAT(report, Has("sRGB") && Has("a note") && Has(opaque ? "RGB, " : "RGB+alpha"));
  CHECK(read_with_ffmpeg<T>(file, 37) == image);
}

}  // namespace

TEST_CASE("other programs read our PNGs") {
  const bool opaque = GENERATE(false, true);
  check_png_with_tools<uint8_t>(opaque);
  check_png_with_tools<uint16_t>(opaque);
}

TEST_CASE("PNGs of any size and content survive, and data is not tagged as colour") {
  const auto [width, height] = GENERATE(std::pair(1, 1), std::pair(2, 1), std::pair(700, 300));
  const Image8 image = noise_image<uint8_t>(width, height);
  const std::string bytes = encode_png(image, {.is_color = false});
  CHECK(decode_image8(bytes, "a.png") == image);
  CHECK(bytes.find("sRGB") == std::string::npos);
}

TEST_CASE("threads with different settings do not disturb each other's bytes") {
  Image8 image = noise_image<uint8_t>(64, 64);
  for (Rgba8& pixel : image.pixels) {
    pixel = {static_cast<uint8_t>(pixel.r % 2), 0, 0, 7};
  }
  const std::string expected[] = {encode_png(image), encode_png(image, {Compression::small})};
  CHECK(expected[1].size() < expected[0].size());
  std::vector<int> same(40);
  parallel_for(same.size(), 4, [&](size_t i) {
    same[i] = encode_png(image, {static_cast<Compression>(i % 2)}) == expected[i % 2];
  });
  CHECK(same == std::vector<int>(40, 1));
}

TEST_CASE("ffmpeg reads our TGA, JPEG and EXR") {
  const TempDir dir;
  const EncodeOptions options{.record = "a note"};
  const Image8 image = noise_image<uint8_t>(9, 5);
  CHECK(read_with_ffmpeg<uint8_t>(dir.write("a.tga", encode_tga(image, options)), 9) == image);

  const Rgba8 steel{0x33, 0x66, 0x99, 255};
  const fs::path jpeg = dir.write("a.jpg", encode_jpeg(Image8(16, 16, steel), options));
  CHECK(largest_difference(read_with_ffmpeg<uint8_t>(jpeg, 16).at(8, 8), steel) <= 2);

  const fs::path exr =
      dir.write("a.exr", encode_exr(ImageF(1, 1, {8, 0.5F, 0.25F, 0.75F}), options));
  const std::string planes =
      run_tool("ffmpeg -v error -i {} -f rawvideo -pix_fmt gbrapf32le -", exr);
  std::vector<float> gbra(4);
  REQUIRE(planes.size() == 16);
  std::memcpy(gbra.data(), planes.data(), planes.size());
  CHECK(gbra == std::vector<float>{0.5F, 0.25F, 8, 0.75F});
}

TEST_CASE("a record is found only in a whole file") {
  const EncodeOptions options{.record = std::string(kMaxRecordSize, 'x')};
  const Image8 image = noise_image<uint8_t>(5, 40);
  for (const std::string& bytes :
       {encode_png(image, options), encode_tga(image, options), encode_jpeg(image, options),
        encode_exr(ImageF(5, GENERATE(16, 40), {1, 2, 3, 1}), options)}) {
    CHECK(read_record(bytes) == options.record);
    int found = 0;
    for (size_t size = 0; size < bytes.size(); ++size) {
      found += static_cast<int>(read_record(bytes.substr(0, size)).has_value());
    }
    CHECK(found == 0);
  }
  CHECK_FALSE(read_record(encode_png(image)));
}

TEST_CASE("grey, palette and uncompressed images from ffmpeg decode") {
  const auto [options, name] =
      GENERATE(std::pair("-pix_fmt gray", "a.png"), std::pair("-pix_fmt gray16be", "a.png"),
               std::pair("-pix_fmt pal8", "a.png"), std::pair("-pix_fmt bgr24 -rle 0", "a.tga"));
  const TempDir dir;
  run_tool(std::string("ffmpeg -v error -f lavfi -i color=white:4x2,format=rgb24 -frames 1 ") +
               options + " {}",
           dir / name);
  const std::string bytes = dir.read(name);
  const Image8 image = decode_image8(bytes, name);
  CHECK(image.width == 4);
  CHECK(largest_difference(image.at(3, 1), {255, 255, 255, 255}) <= 3);
  CHECK_THROWS_WITH(decode_image8(bytes.substr(0, bytes.size() - 27), name), Has("cut short"));
}

TEST_CASE("sixteen bits are kept, or rounded to eight") {
  const Image16 image(1, 1, {0x00ff, 0x8000, 0xff00, 0x1234});
  CHECK(decode_image16(encode_png(image), "a.png") == image);
  CHECK(decode_image8(encode_png(image), "a.png").at(0, 0) == Rgba8{1, 128, 254, 18});
}

TEST_CASE("Apple's premultiplied BGRA PNG comes out as straight RGBA") {
  CHECK(decode_image8(apple_png("\x10\x20\x33\x33"), "a.png").at(0, 0) == Rgba8{255, 160, 80, 51});
}

TEST_CASE("a file that is cut short anywhere is refused") {
  const Image8 image = noise_image<uint8_t>(9, 9);
  const std::string tga = encode_tga(image);
  for (const std::string& bytes :
       {encode_png(image), encode_jpeg(image), tga.substr(0, tga.size() - kTgaFooter.size())}) {
    CHECK(decode_image8(bytes, "a").height == 9);
    for (size_t size = 0; size < bytes.size(); ++size) {
      REQUIRE_THROWS_WITH(decode_image8(bytes.substr(0, size), "a"), Has("cannot read the image"));
    }
  }
}

TEST_CASE("a damaged text chunk loses the record, but not the picture") {
  const Image8 image = noise_image<uint8_t>(3, 3);
  std::string bytes = encode_png(image, {.record = "a note"});
  bytes[bytes.find("a note")] = 'A';
  CHECK_FALSE(read_record(bytes));
  CHECK(decode_image8(bytes, "a.png") == image);
}

TEST_CASE("other files, damage and huge headers are refused by name") {
  CHECK_THROWS_WITH(decode_image8("emitters: [{rate: 50}]\n", "a.png"),
                    Has("a.png") && Has("not a PNG, JPEG, WebP"));
  std::string damaged = encode_png(noise_image<uint8_t>(9, 9));
  damaged[100] ^= 1;
  CHECK_THROWS_WITH(decode_image8(damaged, "a.png"), Has("damaged"));
  for (const int side : {16385, 100000}) {
    std::string huge = png_header(side, side, 8, true, true);
    append_png_chunk(huge, "IDAT", "x");
    append_png_chunk(huge, "IEND", "");
    CHECK_THROWS_WITH(decode_image8(huge, "a.png"), Has(std::to_string(side)) && Has("16384"));
  }
}

}  // namespace pfx
