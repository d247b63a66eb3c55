#include <webp/demux.h>

#include "base/os/system.hpp"
#include "image/pixels.hpp"
#include "output/fixtures.hpp"
#include "output/timing.hpp"

namespace pfx {
namespace {

std::string probe(const fs::path& file, const std::string& entries) {
  return run_tool("ffprobe -v error -count_frames -of csv=p=0 -show_entries " + entries + " {}",
                  file);
}

Image8 frame_in(const Image8& strip, const SequenceInfo& info, int index) {
  REQUIRE(strip.height == info.height * std::ssize(info.frames));
  return crop(strip, {0, index * info.height, info.width, info.height});
}

}  // namespace

TEST_CASE("rates become fractions, and ticks do not drift") {
  CHECK(to_fraction(1 / 29.97, 65535).denominator == 2997);
  CHECK(to_fraction(30000.0 / 1001, 1001000).denominator == 1001);
  CHECK(to_fraction(1e-9, 100).numerator == 1);
  CHECK(to_fraction(0.0101, 100).numerator == 1);
  int64_t total = 0;
  for (size_t i = 0; i < 60; ++i) {
    total += Playback(60, i + 1).ticks(i, 1000);
  }
  CHECK(total == 1000);
}

TEST_CASE("an APNG is exact, and every second frame plays at half the rate") {
  const TempDir dir;
  SequenceInfo info = sample_info(6);
  info.frames = {0, 2, 4};
  render_samples(dir / "a.apng", info);
  run_tool("pngcheck {}", dir / "a.apng");
  CHECK(probe(dir / "a.apng", "stream=r_frame_rate,nb_read_frames") == "15/1,3\n");
  CHECK(frame_in(read_with_ffmpeg<uint8_t>(dir / "a.apng", 32), info, 2) == sample_image(info, 4));
}

TEST_CASE("a GIF spreads its rounding, dithers its alpha, and repeats if the effect loops") {
  const TempDir dir;
  SequenceInfo info = sample_info(6);
  info.loop = GENERATE(false, true);
  CHECK(render_samples(dir / "a.gif", info).empty());
  CHECK(probe(dir / "a.gif", "packet=duration") == "3\n4\n3\n3\n4\n3\n");
  const Image8 last = frame_in(read_with_ffmpeg<uint8_t>(dir / "a.gif", 32), info, 5);
  // The box's alpha of 0.6 keeps 10 of each 16 pixels, in its own colour.
  const Rect box = sample_box(5);
  CHECK(std::ranges::count(crop(last, {box.x + 1, box.y, 4, 4}).pixels,
                           Rgba8{0x33, 0x66, 0x99, 255}) == 10);
  CHECK(last.at(3, 8).a == 0);
  CHECK((dir.read("a.gif").find("NETSCAPE2.0") != std::string::npos) == info.loop);
}

TEST_CASE("a GIF keeps hard alpha, with no trace of earlier frames") {
  const TempDir dir;
  SequenceInfo info = sample_info(6);
  info.hard_alpha = true;
  render_samples(dir / "a.gif", info);
  const Image8 last = frame_in(read_with_ffmpeg<uint8_t>(dir / "a.gif", 32), info, 5);
  CHECK(last.at(10, 8) == Rgba8{0x33, 0x66, 0x99, 255});
  CHECK(last.at(6, 8).a == 0);
}

TEST_CASE("a GIF that is too fast keeps its length by leaving frames out") {
  const TempDir dir;
  SequenceInfo info = sample_info(6);
  info.fps = 60;
  CHECK_THAT(render_samples(dir / "a.gif", info), Has("1 of 6 frames"));
  CHECK(probe(dir / "a.gif", "packet=duration") == "2\n2\n2\n2\n2\n");
}

TEST_CASE("libwebp's player shows a WebP's frames at their times") {
  const TempDir dir;
  const SequenceInfo info = sample_info(3);
  const auto quality = GENERATE(std::optional<int>(), std::optional(95));
  render_samples(dir / "a.webp", info, {.quality = quality});
  const std::string bytes = dir.read("a.webp");
  const WebPData data{reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> player(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  REQUIRE(player);
  std::vector<int> ends;
  Image8 image(info.width, info.height);
  uint8_t* pixels = nullptr;
  for (int end = 0; WebPAnimDecoderGetNext(player.get(), &pixels, &end) != 0;) {
    ends.push_back(end);
    std::memcpy(image.pixels.data(), pixels, image.pixels.size() * 4);
  }
  CHECK(ends == std::vector{33, 67, 100});
  CHECK(largest_difference(image.at(9, 9), {0x33, 0x66, 0x99, 153}) <= 4);
  CHECK((visible_part(image) == sample_image(info, 2)) == !quality);
}

TEST_CASE("video has its frames, rate, colours and alpha, and the same bytes every time") {
  const std::string extension = GENERATE(".mp4", ".webm", ".mov");
  CAPTURE(extension);
  const bool mp4 = extension == ".mp4";
  const TempDir dir;
  SequenceInfo info = sample_info(5);
  info.width = 33;
  info.fps = 24;
  const fs::path file =
      dir / ((os::kIsWindows ? "-y 'é' &b^%d/c" : "-y 'a' $(b):%d/c") + extension);
  CHECK(render_samples(file, info).empty() == !mp4);
  CHECK(probe(file, "stream=color_space,color_primaries,r_frame_rate,nb_read_frames") ==
        "bt709,bt709,24/1,5\n");
  // ffmpeg's own VP9 decoder ignores alpha.
  const Image8 strip =
      read_with_ffmpeg<uint8_t>(file, mp4 ? 34 : 33, extension == ".webm" ? "-c:v libvpx-vp9" : "");
  const Rgba8 expected = mp4 ? Rgba8{31, 61, 92, 255} : Rgba8{0x33, 0x66, 0x99, 153};
  CHECK(largest_difference(frame_in(strip, info, 4).at(11, 10), expected) <= 5);
  render_samples(dir / ("again" + extension), info);
  CHECK(dir.read("again" + extension) == dir.read(file));
}

TEST_CASE("an animation that is abandoned leaves nothing") {
  const TempDir dir;
  const SequenceInfo info = sample_info(3);
  OutputPattern(path_text(dir / GENERATE("a.apng", "a.gif", "a.webp", "a.webm")))
      .make_sink(info)
      ->write(sample_frame(info, 0));
  CHECK(dir.list().empty());
}

}  // namespace pfx
