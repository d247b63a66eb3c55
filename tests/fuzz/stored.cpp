// Fuzz targets for what the program stores and reads again, and for images and palettes.
#include <algorithm>

#include "assets/palette_file.hpp"
#include "base/hash.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/targets.hpp"
#include "gas/frame.hpp"
#include "golden/record.hpp"
#include "image/decode.hpp"
#include "image/record.hpp"
#include "output/frame_record.hpp"
#include "pipeline/frame_entry.hpp"

namespace pfx {
namespace {

void refuse_unless(bool is_read) {
  if (!is_read) {
    throw Error(Failure::input, "it is not read");
  }
}

}  // namespace

/// Each cache entry is given its checksum, or no change to it would get past that.
void fuzz_cache(std::string_view bytes) {
  constexpr int kSide = 8;
  const uint64_t hash = hash_bytes(bytes, 0);
  const std::string sealed =
      std::string(bytes).append(reinterpret_cast<const char*>(&hash), sizeof(hash));
  const std::optional<GasFrame> gas = decode_gas(sealed);
  expect(!gas || encode_gas(*gas) == sealed, "a gas is written otherwise than it was read");
  const auto planes = unpack_planes(*unseal_entry(seal_entry(bytes, 1), 1), kSide, kSide);
  expect(!planes || unpack_planes(pack_planes(*planes), kSide, kSide).has_value(),
         "planes that were read cannot be read again");
  refuse_unless(gas || planes);
}

void fuzz_records(std::string_view bytes) {
  const std::optional<FrameRecord> frame =
      parse_record(read_record(bytes).value_or(std::string(bytes)));
  expect(!frame || (frame->frame >= 0 && frame->frame < frame->info.frame_count),
         "a frame is outside its sequence");
  const std::optional<GoldenRecord> golden = parse_golden_record(bytes);
  if (golden && golden->version == kGoldenRecordVersion) {
    const auto again = parse_golden_record(format_golden_record(*golden));
    expect(again && again->images.size() == golden->images.size(), "a record lost an image");
  }
  refuse_unless(frame || golden);
}

void fuzz_palette(std::string_view bytes) {
  for (const char* name : {"a.hex", "a.gpl", "a.pal"}) {
    try {
      const size_t count = parse_palette(bytes, name).size();
      expect(count > 0 && count <= kMaxPaletteEntries, "a palette is empty or too long");
      return;
    } catch (const Error& refusal) {
      to_string(refusal.diagnostics().back());
    }
  }
  refuse_unless(false);
}

void fuzz_image(std::string_view bytes) {
  constexpr int kSide = 64;
  const Image16 image = decode_as_seen(bytes, "image", kSide);
  expect(std::min(image.width, image.height) > 0 && std::max(image.width, image.height) <= kSide &&
             std::ssize(image.pixels) == ptrdiff_t{image.width} * image.height,
         "an image is not of a size that was allowed");
}

}  // namespace pfx
