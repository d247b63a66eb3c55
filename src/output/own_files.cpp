// Frames, sheets and goldens hold a record. Animations, heat maps and the sheets of version 0.1 do
// not, and are known by the way in which they are encoded.
#include "output/own_files.hpp"

#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "image/decode.hpp"
#include "image/deflate.hpp"
#include "image/png_chunks.hpp"
#include "image/record.hpp"
#include "output/format.hpp"
#include "output/frame_record.hpp"
#include "output/sheet/engines/engines.hpp"

namespace pfx {
namespace {

using namespace std::string_view_literals;

/// Every record lies this near the start, so a file that is cut short still shows it.
constexpr size_t kHeadSize = 4096;

bool holds(std::string_view bytes, std::string_view part) {
  return bytes.find(part) != std::string_view::npos;
}

bool has_record(std::string_view head) {
  return holds(head, "tEXtpfxrender\0"sv) || holds(head, "pfxrender\0string\0"sv) ||
         holds(head, "pfxrender-frame 1 ") || holds(head, kPassRecordStart);
}

/// Other programs add chunks, split the pixels over several, and choose a filter for each row.
bool is_own_png(std::string_view bytes) {
  constexpr uint8_t kUpFilter = 2;
  const std::optional<std::vector<PngChunk>> chunks = read_png_chunks(bytes);
  if (!chunks) {
    return bytes.size() < 128 && bytes.starts_with(kPngSignature) &&
           !holds(bytes, "IDAT");  // no picture yet
  }
  const auto is_ours = [](const PngChunk& chunk) {
    return holds("IHDR sRGB PLTE tRNS acTL fcTL IDAT fdAT IEND", chunk.type);
  };
  const std::string_view header = chunks->front().data;
  if (header.size() != 13 || !std::ranges::all_of(*chunks, is_ours) ||
      std::ranges::count(*chunks, "IDAT", &PngChunk::type) != 1) {
    return false;
  }
  const size_t width = from_big_endian(header.substr(0, 4));
  const size_t channels = header[9] == 6 ? 4 : header[9] == 2 ? 3 : 1;
  return width <= UINT16_MAX &&
         rows_start_with(std::ranges::find(*chunks, "IDAT", &PngChunk::type)->data,
                         1 + width * channels * (header[8] == 16 ? 2 : 1), kUpFilter);
}

bool is_own_exr(std::string_view bytes) {
  return encode_exr(decode_exr(bytes, "")) == bytes;
}

bool is_own_texture(std::string_view bytes) {
  return texture_record(bytes).has_value();
}

/// No palette for the whole file, and then at once the extension that times or repeats it.
bool is_own_gif(std::string_view bytes) {
  return bytes.starts_with("GIF89a") && bytes.size() > 14 && bytes.substr(10, 4) == "\0\0\0!"sv;
}

/// No background colour, and a first frame that fills the canvas and is not blended.
bool is_own_webp(std::string_view bytes) {
  return bytes.size() > 68 && bytes.substr(30, 12) == "ANIM\6\0\0\0\0\0\0\0"sv &&
         bytes.substr(52, 6) == "\0\0\0\0\0\0"sv && bytes.substr(58, 6) == bytes.substr(24, 6) &&
         bytes[67] == 2;
}

/// ffmpeg names its version here, unless it is asked for bytes that repeat.
bool is_own_video(std::string_view bytes) {
  return holds(bytes, "Lavc libx264") || holds(bytes, "Lavc libvpx-vp9") ||
         holds(bytes, "Lavc prores_ks");
}

bool is_own_vdb(std::string_view bytes) {
  return holds(bytes.substr(bytes.size() - std::min(bytes.size(), kHeadSize)),
               "pfxrender-gas inputs=") ||
         holds(bytes.substr(0, kHeadSize), "pfxrender_closed_sides");
}

bool is_own_page(std::string_view text) {
  return holds(text.substr(0, 256), "<title>pfxrender ");
}

bool is_own_script(std::string_view text) {
  return text.starts_with("receiveStatus({") || text.starts_with("receivePreview({");
}

/// NAME_passes.json has nothing but ranges.
bool is_own_ranges(std::string_view text) {
  PlaneRanges all;
  for (const PlaneKind plane : all_planes()) {
    all[plane] = {};
  }
  auto json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object() || json.empty()) {
    return false;
  }
  for (const RangeFact& fact : range_facts(all)) {
    json.erase(fact.key());
  }
  json.erase("six_way_tint");
  json.erase("pivot_depth");
  json.erase("pivot_depths");
  return json.empty();
}

struct OwnTest {
  std::string_view extension;
  bool (*passes)(std::string_view bytes);
};

constexpr auto kOwnTests = std::to_array<OwnTest>({
    {".png", is_own_png},
    {".apng", is_own_png},
    {".exr", is_own_exr},
    {".dds", is_own_texture},
    {".ktx2", is_own_texture},
    {".gif", is_own_gif},
    {".webp", is_own_webp},
    {".mp4", is_own_video},
    {".webm", is_own_video},
    {".mov", is_own_video},
    {".vdb", is_own_vdb},
    {".html", is_own_page},
    {".htm", is_own_page},
    {".js", is_own_script},
    {".json", is_own_ranges},
});

/// What is no regular file cannot be written anyway, and an empty one holds nothing to lose.
template <class IsOwn>
bool fails_test(const fs::path& file, IsOwn is_own) {
  if (std::error_code error; !fs::is_regular_file(file, error) || fs::is_empty(file, error)) {
    return false;
  }
  try {
    return !is_own();
  } catch (const Error&) {
    return true;
  }
}

}  // namespace

bool is_foreign(const fs::path& file) {
  return fails_test(file, [&] {
    if (is_readable_image(file) && has_record(read_head(file, kHeadSize))) {
      return true;
    }
    const std::string bytes = read_file(file, kMaxFrameFileSize);
    const auto* test = std::ranges::find(kOwnTests, extension_of(file), &OwnTest::extension);
    return is_own_metadata(file, bytes) || (test != kOwnTests.end() && test->passes(bytes)) ||
           is_own_engine_file(file, bytes);
  });
}

bool is_foreign(const fs::path& file, bool (*is_own)(std::string_view bytes)) {
  return fails_test(file, [&] { return is_own(read_file(file, kMaxFrameFileSize)); });
}

}  // namespace pfx
