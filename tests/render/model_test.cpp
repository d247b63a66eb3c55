// glTF materials and morph targets, as objects and as particles.
#include <fmt/core.h>

#include "darkroom.hpp"
#include "support/small_models.hpp"

namespace pfx {
namespace {

/// A square that fills the frame and faces the camera. U runs from 0 to 2 over the image t.png.
GltfDraft card(const std::string& material, const std::string& sampler = R"("magFilter": 9728)") {
  GltfDraft draft;
  draft.add_floats("VEC3", {-16, 16, 0, -16, -16, 0, 16, 16, 0, 16, -16, 0});
  draft.add_floats("VEC2", {0, 0, 0, 1, 2, 0, 2, 1});
  draft.members["meshes"] = R"([{"primitives": [{"mode": 5, "material": 0,
      "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}])";
  draft.members["nodes"] = R"([{"mesh": 0}])";
  draft.members["materials"] =
      R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})" + material + "}]";
  draft.members["textures"] = R"([{"source": 0, "sampler": 0}])";
  draft.members["samplers"] = "[{" + sampler + "}]";
  draft.members["images"] = R"([{"uri": "t.png"}])";
  return draft;
}

constexpr const char* kAsObject =
    "{lights: [{type: ambient}], objects: [{type: model, file: m.glb}], "
    "emitters: [{texture: builtin:square}]}";

Darkroom room_with(const std::string& yaml, const GltfDraft& model, Rgba8 right = kBlue) {
  return Darkroom(yaml, {{"t.png", image_of(2, {kRed, right})}}, {}, model.glb());
}

Image8 shown_as(bool particle, const GltfDraft& model, Rgba8 right = kBlue) {
  return particle ? room_with("emitters: [{mesh: m.glb}]", model, right).render({{.size = {1, 1}}})
                  : room_with(kAsObject, model, right).render();
}

/// The colours of the four quarters of a row.
std::vector<Rgba8> quarters(const Image8& image) {
  return {image.at(1, 9), image.at(9, 9), image.at(17, 9), image.at(25, 9)};
}

/// Its clip takes 4 s to pull the right edge to the middle.
GltfDraft morphing_card() {
  GltfDraft draft = card("");
  draft.add_floats("VEC3", {0, 0, 0, 0, 0, 0, -16, 0, 0, -16, 0, 0});
  draft.add_floats("SCALAR", {0, 4});
  draft.add_floats("SCALAR", {0, 1});
  draft.members["meshes"] = R"([{"weights": [0.5], "primitives": [{"mode": 5,
      "attributes": {"POSITION": 0}, "targets": [{"POSITION": 2}]}]}])";
  draft.members["animations"] = R"([{"name": "pull", "samplers": [{"input": 3, "output": 4}],
      "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}])";
  return draft;
}

}  // namespace

TEST_CASE("a model's sampler sets its filter and its wrap") {
  const bool particle = GENERATE(false, true);
  const auto wrapped = [&](int mode) {
    return quarters(
        shown_as(particle, card("", fmt::format(R"("magFilter": 9728, "wrapS": {})", mode))));
  };
  CHECK(wrapped(10497) == std::vector{kRed, kBlue, kRed, kBlue});
  CHECK(wrapped(33071) == std::vector{kRed, kBlue, kBlue, kBlue});
  CHECK(wrapped(33648) == std::vector{kRed, kBlue, kBlue, kRed});
  CHECK(shown_as(particle, card("", R"("magFilter": 9729)")).at(7, 9).b > 100);
}

TEST_CASE("a one-sided face shows from its front alone, mirrored or not") {
  const bool particle = GENERATE(false, true);
  const auto shows = [&](const std::string& node, const std::string& material) {
    GltfDraft draft = card(material);
    draft.members["nodes"] = R"([{"mesh": 0, )" + node + "}]";
    return shown_as(particle, draft).at(9, 9).a == 255;
  };
  CHECK(shows(R"("scale": [-1, 1, 1])", ""));
  CHECK_FALSE(shows(R"("rotation": [0, 1, 0, 0])", ""));
  CHECK(shows(R"("rotation": [0, 1, 0, 0])", R"(, "doubleSided": true)"));
}

TEST_CASE("the alpha mode decides what a texture's alpha does") {
  const bool particle = GENERATE(false, true);
  const auto faint_half = [&](const std::string& material) {
    return shown_as(particle, card(material), {0, 0, 255, 102}).at(9, 9);
  };
  CHECK(faint_half("") == kBlue);
  CHECK(faint_half(R"(, "alphaMode": "MASK")") == kClear);
  CHECK(faint_half(R"(, "alphaMode": "MASK", "alphaCutoff": 0.3)") == Levels{0, 0, 255, 255});
  CHECK(faint_half(R"(, "alphaMode": "BLEND")") == Levels{0, 0, 102, 102});
}

TEST_CASE("particles show through holes, and are tinted by glass only from behind") {
  const auto green_at = [](float z, const std::string& mode) {
    return room_with(kAsObject, card(R"(, "alphaMode": ")" + mode + '"'), {0, 0, 255, 102})
        .render({{{0, 0, z}, {32, 32}, {0, 1, 0, 0.5}}});
  };
  CHECK(green_at(-1, "MASK").at(1, 9) == kRed);
  CHECK(green_at(-1, "MASK").at(9, 9) == Levels{0, 127.5, 0, 127.5});
  CHECK(green_at(-1, "BLEND").at(9, 9) == Levels{0, 0.6 * 127.5, 102, 0.7 * 255});
  CHECK(green_at(1, "BLEND").at(9, 9) == Levels{0, 127.5, 51, 0.7 * 255});
}

TEST_CASE("morph targets take their default weights, and follow a clip of their own length") {
  const GltfDraft model = morphing_card();
  CHECK(shown_area(shown_as(true, model)).width == 24);
  Darkroom object = room_with(kAsObject, model);
  CHECK(shown_area(object.render_snapshot(object.snapshot({}, 3))).width == 20);

  Darkroom flock = room_with("emitters: [{mesh: m.glb, animation: pull}]", model);
  const TestParticles two{{.position = {0, 8, 0}, .size = {1, 0.25}, .age = 1},
                          {.position = {0, -8, 0}, .size = {1, 0.25}, .age = 7}};
  const Image8 image = flock.render(two);
  CHECK(std::vector{image.at(27, 8), image.at(28, 8)} == std::vector{kWhite, kClear});
  CHECK(std::vector{image.at(19, 24), image.at(20, 24)} == std::vector{kWhite, kClear});

  // The right edge moves 2 pixels in half a second, and the left one stays.
  const Snapshot next = flock.snapshot(two, 0.5);
  const Plane plane =
      flock.renderer().data_plane(data_planes({"motion"})[0], flock.snapshot(two), &next);
  CHECK(std::get<ImageF>(plane.image).at(13, 8).r == Near(-2 * 13.5 / 28, 0.01));
}

}  // namespace pfx
