#include <cmath>
#include <nlohmann/json.hpp>

#include "image/pixels.hpp"
#include "output/fixtures.hpp"

namespace pfx {
namespace {

using nlohmann::json;

Rect rect_from(const json& rect) {
  return {rect["x"], rect["y"], rect["w"], rect["h"]};
}

/// A frame as an engine would put it together.
Image8 redraw(const Image8& page, const json& frame) {
  Image8 image(frame["sourceSize"]["w"], frame["sourceSize"]["h"]);
  const Rect kept = rect_from(frame["spriteSourceSize"]);
  paste(image, crop(page, rect_from(frame["frame"])), kept.x, kept.y);
  return visible_part(image);
}

/// A plane that holds one value inside the sample's box.
Plane data_plane(PlaneKind kind, const SequenceInfo& info, int number, RgbaF value) {
  const Rect box = sample_box(number);
  ImageF image(info.width, info.height);
  paste(image, ImageF(box.width, box.height, value), box.x, box.y);
  return {kind, image};
}

std::string warnings_for(const SequenceInfo& info, const Image8& image) {
  SheetBuilder builder("never-written.png", {info}, {});
  builder.sink(0)->write({0, {{kColorPlane, image}}});
  Diagnostics warnings;
  builder.prepare(warnings);
  return messages_of(warnings);
}

}  // namespace

TEST_CASE("a plain grid is near square, row by row, with no padding") {
  const TempDir dir;
  const SequenceInfo info = sample_info(5);
  CHECK(bake_samples(dir / "a.png", {info}).empty());
  CHECK(dir.list() == Names{"a.json", "a.png"});
  const Image8 page = load_image(dir / "a.png");
  REQUIRE(std::pair(page.width, page.height) == std::pair(96, 48));
  CHECK(visible_part(crop(page, {32, 24, 32, 24})) == sample_image(info, 4));
  CHECK(page.at(6, 14) == Rgba8{0x33, 0x66, 0x99, 0});  // spread below frame 0's box

  const json data = json::parse(dir.read("a.json"));
  CHECK(data["frames"]["fx_0004"] == json::parse(R"({
    "frame": {"x": 32, "y": 24, "w": 32, "h": 24}, "rotated": false, "trimmed": false,
    "spriteSourceSize": {"x": 0, "y": 0, "w": 32, "h": 24}, "sourceSize": {"w": 32, "h": 24},
    "pivot": {"x": 0.5, "y": 0.75}, "anchor": {"x": 0.5, "y": 0.75}})"));
  CHECK(data["animations"]["fx"].size() == 5);
  CHECK(data["meta"]["fps"] == 30);
  CHECK(data["meta"]["grid"] == json{{"columns", 3}, {"rows", 2}});
}

TEST_CASE("given grids are stacked, padded, extruded into the corners and rounded up") {
  const TempDir dir;
  SequenceInfo tight = sample_info(1, "b");
  tight.width = 10;  // so that its box ends at the bottom right corner
  tight.height = 14;
  bake_samples(dir / "a.png", {sample_info(3, "a"), tight},
               {.columns = 2, .rows = 2, .padding = 3, .extrude = 2, .pot = true});
  const Image8 page = load_image(dir / "a.png");
  CHECK(std::pair(page.width, page.height) == std::pair(128, 128));  // from 81 and 127
  const json data = json::parse(dir.read("a.json"));
  CHECK(rect_from(data["frames"]["a_0001"]["frame"]) == Rect{44, 5, 32, 24});
  CHECK(rect_from(data["frames"]["b_0000"]["frame"]) == Rect{5, 67, 10, 14});
  CHECK(page.at(16, 82) == Rgba8{0x33, 0x66, 0x99, 153});
  CHECK(page.at(17, 83).a == 0);
}

TEST_CASE("a packed sheet trims, merges and pages, and loses no pixel") {
  const TempDir dir;
  SequenceInfo info = sample_info(12);
  const int max_size = GENERATE(20, 4096);
  bake_samples(dir / "a.png", {info}, {.pack = true, .max_size = max_size});
  const json data = json::parse(dir.read("a.json"));
  json pages = json::array({data});
  for (const json& name : data["meta"].value("related_multi_packs", json::array())) {
    pages.push_back(json::parse(dir.read(name.get<std::string>())));
  }
  CHECK(pages.size() == (max_size == 20 ? 3 : 1));  // the box has three widths
  CHECK(data.value("textures", json::array()).size() == (max_size == 20 ? 3 : 0));
  size_t seen = 0;
  for (const json& page : pages) {
    const Image8 image = load_image(dir / page["meta"]["image"].get<std::string>());
    CHECK(std::max(image.width, image.height) <= std::min(max_size, 35));
    for (const auto& entry : page["frames"].items()) {
      const int number = std::stoi(entry.key().substr(3));
      CHECK(rect_from(entry.value()["spriteSourceSize"]) == sample_box(number));
      CHECK(redraw(image, entry.value()) == sample_image(info, number));
      ++seen;
    }
  }
  CHECK(seen == 12);
}

TEST_CASE("split, motion and normal planes share the layout") {
  const TempDir dir;
  SequenceInfo info = sample_info(4);
  info.frames = {0, 2};
  info.alpha = AlphaMode::split;
  SheetBuilder builder(dir / "a.png", {info},
                       {.data = data_planes({"motion", "normal"}), .bit_depth = 16});
  for (const int number : info.frames) {
    Frame frame = sample_frame(info, number, PixelType::u16);
    frame.planes.push_back(data_plane(data_planes({"motion"})[0], info, number, {2, -0.75F, 0, 1}));
    frame.planes.push_back(data_plane(data_planes({"normal"})[0], info, number, {0, 1, 0, 1}));
    builder.sink(0)->write(std::move(frame));
  }
  Diagnostics warnings;
  builder.prepare(warnings);
  builder.write();
  CHECK(dir.list() == Names{"a_add.json", "a_add.png", "a_alpha.json", "a_alpha.png",
                            "a_motion.png", "a_normal.png"});
  // Two frames a step: 4 of 32 pixels to the right, and 1.5 of 24 down.
  CHECK(json::parse(dir.read("a_alpha.json"))["meta"]["motion_scale"] == 0.125);
  const Image16 motion = decode_image16(dir.read("a_motion.png"), "");
  CHECK(motion.at(5, 8) == Rgba16{65535, 16384, 0, 65535});
  CHECK(motion.at(13, 8) == motion.at(5, 8));  // where the box is going
  CHECK(motion.at(30, 22) == Rgba16{32768, 32768, 0, 65535});
  const Image8 normal = load_image(dir / "a_normal.png");
  CHECK(normal.at(5, 8) == Rgba8{128, 255, 128, 255});
  CHECK(normal.at(30, 22) == Rgba8{128, 128, 255, 255});
  CHECK(load_image(dir / "a_add.png").at(36, 4) == Rgba8{102, 0, 0, 255});
  CHECK(dir.read("a_motion.png").find("sRGB") == std::string::npos);
}

TEST_CASE("the bake checks itself") {
  SequenceInfo info = sample_info(1);
  Image8 image(32, 24);
  CHECK_THAT(warnings_for(info, image), Has("blank") && Has("--fit"));
  image.at(0, 5) = {255, 255, 255, 2};
  CHECK(warnings_for(info, image).empty());
  image.at(9, 0) = {255, 255, 255, 30};
  CHECK_THAT(warnings_for(info, image), Has("edge of its cell (top)") && Has("--fit"));
  info.opaque = true;
  CHECK_THAT(warnings_for(info, Image8(32, 24, {9, 9, 9, 255})), Has("blank") && !Has("edge"));
  info.cut_off = true;
  CHECK_THAT(warnings_for(info, image), !Has("cut off"));  // it is a still
}

TEST_CASE("what cannot work is refused before any frame") {
  const SequenceInfo info = sample_info(5);
  const auto build = [&](const SheetOptions& options) { SheetBuilder("a.png", {info}, options); };
  CHECK_THROWS_WITH(build({.columns = 2, .rows = 2}), Has("5 frames"));
  CHECK_THROWS_WITH(build({.max_size = 64}), Has("96x48") && Has("--pack"));
  CHECK_THROWS_WITH(build({.columns = 16384, .rows = 16384}), Has("524288x393216"));
  CHECK_THROWS_WITH(SheetBuilder("a.gif", {info}, {}), Has(".png"));
  CHECK_THROWS_WITH(SheetBuilder("a.png", {info, info}, {}), Has("two animations"));
  CHECK_THROWS_WITH(SheetBuilder("a.png", {sample_info(1, "a:b")}, {.meta = {"libgdx"}}),
                    Has("colon"));
  CHECK(sheet_path("out/", {"fx"}) == "out/fx.png");
  CHECK(sheet_path("{name}/a.png", {"fx"}) == "fx/a.png");
}

TEST_CASE("a sheet that cannot be finished leaves the earlier files") {
  const TempDir dir;
  dir.write("a.png", "earlier");
  fs::create_directory(dir / "a.css");
  const auto bake = [&](const SheetOptions& options) {
    bake_samples(dir / "a.png", {sample_info(3)}, options);
  };
  CHECK_THROWS_WITH(bake({.meta = {"json", "css"}}), Has("a.css"));
  CHECK_THROWS_WITH(bake({.pack = true, .max_size = 12}), Has("'fx_0000' needs 14 pixels"));
  CHECK_THROWS_WITH(bake({.pack = true, .max_size = 20, .meta = {"aseprite"}}), Has("one page"));
  CHECK(dir.list() == Names{"a.png"});
  CHECK(dir.read("a.png") == "earlier");
}

TEST_CASE("each metadata format has its own conventions, and names stay text") {
  const TempDir dir;
  SequenceInfo info = sample_info(1, R"(<a "b\&>)");
  info.fps = 60;
  bake_samples(dir / "x #1.png", {info},
               {.pack = true, .meta = {"aseprite", "godot", "libgdx", "sparrow", "css"}});
  // The box is 8x10 at (2, 4) of 32x24, and lands at (2, 2).
  const json aseprite = json::parse(dir.read("x #1.aseprite.json"));
  CHECK(aseprite["frames"]["0"]["duration"] == 17);
  CHECK(aseprite["meta"]["frameTags"][0]["name"] == info.name);
  CHECK_THAT(dir.read("x #1.tres"),
             Has("region = Rect2(2, 2, 8, 10)\nmargin = Rect2(2, 4, 24, 14)") &&
                 Has(R"("name": &"<a \"b\\&>")") && Has("Vector2(0.000, -6.000)"));
  CHECK_THAT(dir.read("x #1.atlas"), Has("x #1.png\nsize:12,14\n") &&
                                         Has("index:0\nbounds:2,2,8,10\noffsets:2,10,32,24\n"));
  CHECK_THAT(dir.read("x #1.xml"), Has(R"(name="&lt;a &quot;b\&amp;>_0000")") &&
                                       Has(R"(frameX="-2" frameY="-4")") && Has(R"(pivotY="18")"));
  CHECK_THAT(dir.read("x #1.css"), Has(R"([data-pfx="\3c a\20 \22 b\5c \26 \3e "])") &&
                                       Has(R"(url("x%20%231.png") -2px -2px)"));
}

}  // namespace pfx
