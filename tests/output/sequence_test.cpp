#include <algorithm>

#include "image/record.hpp"
#include "output/assemble.hpp"
#include "output/fixtures.hpp"
#include "output/frame_record.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

Names files_for(const std::string& out, const std::string& name = "fx",
                AlphaMode alpha = AlphaMode::straight) {
  SequenceInfo info = sample_info(20, name);
  info.frames = {12};
  info.alpha = alpha;
  const std::vector<fs::path> files = OutputPattern(out).files(info);
  return texts_of(files, path_text);
}

std::vector<StoredSequence> found_in(const fs::path& folder, std::optional<double> fps = {}) {
  Diagnostics warnings;
  return find_sequences(folder, fps, warnings);
}

}  // namespace

TEST_CASE("each form of -o names its files") {
  CHECK(files_for("out/") == Names{"out/fx_0012.png"});
  CHECK(files_for("out", "a/b") == Names{"out/a/b_0012.png"});
  CHECK(files_for("v1.2/") == Names{"v1.2/fx_0012.png"});
  CHECK(files_for("out/f_%03d.png") == Names{"out/f_012.png"});
  CHECK(files_for("f%d.TGA") == Names{"f12.TGA"});
  CHECK(files_for("{name}/#####_{name}.exr") == Names{"fx/00012_fx.exr"});
  CHECK(files_for("still.jpg") == Names{"still.jpg"});
  CHECK(files_for("{name}.webm") == Names{"fx.webm"});
  CHECK(files_for("out/", "fx", AlphaMode::split) ==
        Names{"out/fx_alpha_0012.png", "out/fx_add_0012.png"});
  CHECK(files_for("a.apng", "fx", AlphaMode::split) == Names{"a_alpha.apng", "a_add.apng"});
}

TEST_CASE("folders and scene names stay text") {
  CHECK(files_for("50%d ##/it's/", "%03d #{name}") == Names{"50%d ##/it's/%03d #{name}_0012.png"});
  CHECK(files_for("{name}.png", "##.gif") == Names{"##.gif.png"});
  CHECK(files_for("100%s#1_###.png") == Names{"100%s#1_012.png"});
  CHECK(files_for("take#1.gif") == Names{"take#1.gif"});
}

TEST_CASE("an output that cannot be meant is refused") {
  CHECK_THROWS_WITH(OutputPattern("a.pgn"), Has("unknown output format '.pgn'") && Has(".apng"));
  CHECK_THROWS_WITH(OutputPattern(""), Has("empty"));
  CHECK_THROWS_WITH(OutputPattern("a_%03d.gif"), Has("no frame number"));
  CHECK_THROWS_WITH(OutputPattern("a_%099999999999999999999d.png"), Has("at most 20 digits"));
  CHECK_THROWS_WITH(OutputPattern("a.png").files(sample_info(3)),
                    Has("3 frames") && Has("--frames") && Has("a_%04d.png") && Has("a.apng"));
  CHECK_THROWS_WITH(files_for("a.mp4", "fx", AlphaMode::split), Has("alpha channel"));
  CHECK_THROWS_WITH(OutputPattern("a.png", {.quality = 50}), Has("--quality does not apply"));
  CHECK_THROWS_WITH(OutputPattern("a.gif", {.bit_depth = 16}), Has("--bit-depth"));
}

TEST_CASE("frames hold their pixels, at the depth asked for, and JPEG lies on black") {
  const TempDir dir;
  const SequenceInfo info = sample_info(2);
  render_samples(dir / "#.png", info, {.bit_depth = 16});
  CHECK(decode_image16(dir.read("1.png"), "").at(6, 8) == Rgba16{0x3333, 0x6666, 0x9999, 0x9999});
  render_samples(dir / "#.tga", info);
  CHECK(load_image(dir / "1.tga") == sample_image(info, 1));
  render_samples(dir / "#.jpg", info, {.quality = 100});
  CHECK(largest_difference(load_image(dir / "1.jpg").at(6, 8), {31, 61, 92, 255}) <= 2);
}

TEST_CASE("the record's format is fixed, and the longest one fits a TGA") {
  SequenceInfo info = sample_info(60);
  const std::string line =
      "pfxrender-frame 1 inputs=00000000000000ff frame=7 frames=60 fps=30 loop=0 x=0.5 y=0.75 "
      "alpha=straight plane=color space=srgb opaque=0 hard=0 cut=0";
  CHECK(format_record(info, 255, 7, kColorPlane) == line);
  CHECK(parse_record(line + " later=1")->info.pivot(0).y == 0.75);
  CHECK_FALSE(parse_record(line + " frame=60"));
  CHECK_FALSE(parse_record(line + " plane=add"));
  CHECK_FALSE(parse_record(line + " fps=nan"));
  info.fps = info.pivots[0].x = info.pivots[0].y = -1.2345678901234567e-100;
  info.frame_count = INT32_MAX;
  info.alpha = AlphaMode::premultiplied;
  CHECK(format_record(info, 0, INT32_MAX, kColorPlane).size() <= kMaxRecordSize);
}

TEST_CASE("resuming redoes what is missing, cut short or made from other inputs") {
  const std::string extension = GENERATE(".png", ".tga", ".jpg", ".exr");
  const TempDir dir;
  const std::string out = path_text(dir / ("#" + extension));
  SequenceInfo info = sample_info(5);
  render_samples(out, info);
  CHECK(OutputPattern(out).frames_to_do(info).empty());
  fs::remove(dir / ("1" + extension));
  fs::resize_file(dir / ("3" + extension), fs::file_size(dir / ("3" + extension)) - 1);
  CHECK(OutputPattern(out).frames_to_do(info) == std::vector{1, 3});
  ++info.inputs_hash;
  CHECK(OutputPattern(out).frames_to_do(info) == info.frames);
}

TEST_CASE("shards write the same bytes, and each cleans up only after itself") {
  const TempDir dir;
  SequenceInfo info = sample_info(4);
  render_samples(dir / "whole", info);
  CHECK(OutputPattern(path_text(dir / "whole"), {Compression::small}).frames_to_do(info) ==
        info.frames);
  info.frames = {2, 3};
  render_samples(dir / "part", info);
  CHECK(dir.read("part/fx_0003.png") == dir.read("whole/fx_0003.png"));

  const fs::path mine = PendingFile(dir / "part/fx_0002.png").partial();
  const fs::path other = PendingFile(dir / "part/fx_0000.png").partial();
  dir.write(mine, "left");
  dir.write(other, "left");
  CHECK(OutputPattern(path_text(dir / "part")).frames_to_do(info).empty());
  CHECK_FALSE(fs::exists(mine));
  CHECK(fs::exists(other));
}

TEST_CASE("assembled sheets and animations equal the direct ones") {
  const TempDir dir;
  SequenceInfo info = sample_info(5, "set 2/fx_3");
  info.alpha = GENERATE(AlphaMode::straight, AlphaMode::split);
  info.fps = 64 / 2.3;
  info.pivots[0].x = 1.0 / 3;
  info.loop = true;
  render_samples(dir / GENERATE("frames", "frames/{name}.###.tga"), info);
  render_samples(dir / "direct/a.apng", info);
  bake_samples(dir / "direct/a.png", {info}, {.pack = true});

  const std::vector<StoredSequence> found = found_in(dir / "frames");
  REQUIRE(found.size() == 1);
  Diagnostics warnings;
  const auto animation = OutputPattern(path_text(dir / "later/a.apng")).make_sink(found[0].info);
  feed_sequence(found[0], *animation, 2);
  animation->finish(warnings);
  SheetBuilder sheet(dir / "later/a.png", {found[0].info}, {.pack = true});
  feed_sequence(found[0], *sheet.sink(0));
  sheet.prepare(warnings);
  sheet.write();
  REQUIRE(dir.list("later") == dir.list("direct"));
  for (const std::string& name : dir.list("direct")) {
    CHECK(dir.read("later/" + name) == dir.read("direct/" + name));
  }
}

TEST_CASE("assemble names missing frames, and frames that do not belong") {
  const TempDir dir;
  SequenceInfo info = sample_info(10);
  info.frames = {1, 2, 6, 7, 8};
  render_samples(dir.path(), info);
  const std::string frame = dir.read("fx_0002.png");
  SECTION("missing, also at either end") {
    CHECK_THROWS_WITH(check_complete(found_in(dir.path())), Has("missing frames 0,3-5,9;"));
  }
  SECTION("from another render") {
    ++info.inputs_hash;
    info.frames = {0};
    render_samples(dir.path(), info);
    const fs::file_time_type now = fs::last_write_time(dir / "fx_0000.png");
    fs::last_write_time(dir / "fx_0000.png", now + std::chrono::hours(1));
    CHECK_THROWS_WITH(check_complete(found_in(dir.path())), Has("missing frames 1-9;"));
  }
  SECTION("cut short, or copied to another number") {
    dir.write("fx_0003.png", GENERATE_REF(frame.substr(0, 200), std::string(frame)));
    CHECK_THROWS_WITH(found_in(dir.path()), Has("fx_0003.png: error") && Has("damaged"));
  }
  SECTION("twice") {
    dir.write("fx_02.png", frame);
    CHECK_THROWS_WITH(found_in(dir.path()), Has("both frame 2"));
  }
}

TEST_CASE("frames from other tools need a rate, and one size") {
  const TempDir dir;
  CHECK_THROWS_WITH(found_in(dir.path()), Has("no numbered"));
  CHECK_THROWS_WITH(found_in(dir / "none"), Has("cannot read the folder"));
  for (const int number : {9, 10, 11}) {
    dir.write("smoke/" + std::to_string(number) + ".png", encode_png(Image8(4, 5 + number / 11)));
  }
  CHECK_THROWS_WITH(found_in(dir.path()), Has("--fps"));
  const StoredSequence found = found_in(dir.path(), 12).at(0);
  CHECK(found.info.name == "smoke");
  CHECK(found.info.frames == std::vector{9, 10, 11});
  CHECK_THROWS_WITH(
      feed_sequence(found, *OutputPattern(path_text(dir / "a.gif")).make_sink(found.info)),
      Has("11.png") && Has("4x6"));
  CHECK(dir.list().size() == 3);
}

}  // namespace pfx
