#include "loader/scenes.hpp"
#include "scene/frame_list.hpp"
#include "scene/track.hpp"
#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("defaults that depend on other fields") {
  const auto solid = load_text("emitters: [{rate: 50}]").scene;
  CHECK(solid->emitters[0].name == "emitter");
  CHECK(solid->emitters[0].size->first().max == 0.25);
  CHECK(solid->emitters[0].speed->first().max == 1);
  CHECK(solid->camera.position->first() == Vec3(0, 1, 5));

  const auto flat = load_text("{dimensions: 2, size: [64, 48], emitters: [{rate: 50}]}").scene;
  CHECK(flat->emitters[0].size->first().max == 16);
  CHECK(flat->emitters[0].speed->first().max == 64);
  CHECK(flat->camera.projection == Projection::orthographic);
  CHECK(flat->camera.height->first() == 48);

  CHECK(load_text("emitters: [{velocity: [1, 0]}]").scene->emitters[0].speed->first().max == 0);
  CHECK(load_text("emitters: [{texture: 'builtin:flame'}]").scene->emitters[0].flipbook->rows == 4);
}

TEST_CASE("a field's type decides what a list means") {
  const auto scene =
      load_text(R"(emitters: [{life: [1, 2], position: [1, 2], size_over_life: [1, 2],
    color: [1, 0.5, 0], color_over_life: ["#f00", [0, 0, 1, 0.5]], orientation: 30}])")
          .scene;
  const Emitter& e = scene->emitters[0];
  CHECK((e.life.constant() && e.life.first().min == 1 && e.life.first().max == 2));
  CHECK(e.position.first() == Vec3(1, 2, 0));
  CHECK((e.size_over_life.keys[1].time == 1 && e.size_over_life.keys[1].value.min == 2));
  CHECK(e.color.first().min == Color(1, 0.5, 0, 1));
  CHECK(e.color_over_life.keys[0].value.min == Color(1, 0, 0, 1));
  CHECK(e.orientation.degrees.first() == Vec3(0, 0, 30));
}

TEST_CASE("one run reports every error, each with its place and source line") {
  const char* text =
      "fps: -1\nemitters:\n  - name: smoke\n    lfe: 2\n    blend: aditive\n    gravity: 9.8\n";
  CHECK_THROWS_WITH(load_text(text),
                    Has("test.yaml:1:6: error: 'fps' must be at least") &&
                        Has("test.yaml:4:5: error: unknown field 'lfe' in emitter 'smoke'; did you "
                            "mean 'life'?\n      lfe: 2\n      ^") &&
                        Has("did you mean 'additive'?") && Has("write [0, -9.8, 0]"));
}

TEST_CASE("fields that are wrong together are refused") {
  const auto [text, message] = GENERATE(table<const char*, const char*>({
      {"version: 2\nnew_field: 1", "format version 2"},
      {"emitters: [{}, {}]", "needs a 'name'"},
      {"emitters: [{name: a}, {name: a}]", "already another emitter named 'a'"},
      {"emitters: [{rate: 1, spawn_interval: 1}]", "not both"},
      {"emitters: [{life: [2, 1]}]", "write [1, 2]"},
      {"emitters: [{color: [255, 0, 0]}]", "divide by 255"},
      {"emitters: [{color: gren}]", "did you mean 'green'"},
      {"emitters: [{shape: {type: box, radius: 1}}]", "no effect with 'type: box'"},
      {"emitters: [{size_over_life: {0: 1, 2: 0}}]", "from 0 to 1"},
      {"emitters: [{position: {0: [0, 0], 1: [1, 0]}}]", "{keys:"},
      {"emitters: [{texture: 'builtin:sprak'}]", "did you mean 'spark'"},
      {"emitters: [{texture: nowhere.png}]", "nowhere.png"},
      {"emitters: [{parent: nobody}]", "no object or emitter 'nobody'"},
      {"emitters: [{forces: [{strength: 1}]}]", "needs 'type'"},
      {"objects: [{name: a, parent: b}, {name: b, parent: a}]", "a -> b -> a"},
      {"emitters: [{name: a, sub_emitters: [{emitter: b}]}, {name: b, sub_emitters: [{emitter: "
       "a}]}]",
       "sub-emitters form a cycle: a -> b -> a"},
      {"{loop: true, duration: auto}", "a loop needs"},
      {"duration: 0.001", "gives no frame"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(load_text(text), Has(message));
}

TEST_CASE("overrides reach any field") {
  const char* text =
      "{background: red, emitters: [{name: a.b, spawn_interval: 1, max_particles: 3}, {name: a}]}";
  const auto scene = load_text(text, {"emitters.a.b.rate=40", "emitters.a.b.max_particles=null",
                                      "emitters.1.position.1=3", "emitters.a.shape.type=box",
                                      "post.bloom.radius=4", "background=#00f"})
                         .scene;
  CHECK(scene->emitters[0].rate.first() == 40);
  CHECK_FALSE(scene->emitters[0].spawn_interval);
  CHECK_FALSE(scene->emitters[0].max_particles);
  CHECK(scene->emitters[1].position.first() == Vec3(0, 3, 0));
  CHECK(scene->emitters[1].shape.type == ShapeType::box);
  CHECK(scene->post.bloom->radius == 4);
  CHECK(scene->background.color == Color(0, 0, 1, 1));

  CHECK(load_text("emitters: [{}]", {"emitters.emitter.rate=2"}).scene->emitters[0].rate.first() ==
        2);
  CHECK_THROWS_WITH(load_text(text, {"emitters.a.rte=1"}), Has("did you mean 'rate'"));
  CHECK_THROWS_WITH(load_text(text, {"emitters.smoke.rate=1"}), Has("no emitter 'smoke'"));
  CHECK_THROWS_WITH(load_text(text, {"fps=fast"}), Has("--set:1:5: error"));
  CHECK_THROWS_WITH(load_text(text, {"fps"}), Has("PATH=VALUE"));
}

TEST_CASE("effects are found beside the file that names them, and may not include each other") {
  const TempDir dir;
  dir.write("parts/torch.yaml", "emitters: [{name: flame, rate: 1}]");
  dir.write("parts/pair.yaml", "effects: [{file: torch.yaml, set: {emitters.flame.rate: 9}}]");
  const auto scene = load_file(dir.write("a.yaml", "effects: [{file: 'parts\\pair.yaml'}]")).scene;
  CHECK(scene->effects[0].scene->effects[0].scene->emitters[0].rate.first() == 9);

  dir.write("parts/torch.yaml", "effects: [{file: ../a.yaml}]");
  CHECK_THROWS_WITH(load_file(dir / "a.yaml"),
                    Has("files include each other") && Has("torch.yaml ->"));
  fs::remove(dir / "parts/torch.yaml");
  CHECK_THROWS_WITH(load_file(dir / "a.yaml"), Has("pair.yaml:1:12: error") && Has("torch.yaml"));
}

TEST_CASE("a flat scene's effects are flat, and moving its camera pans") {
  const TempDir dir;
  dir.write("part.yaml", "emitters: [{rate: 1}]");
  const auto scene =
      load_file(
          dir.write("a.yaml",
                    "{dimensions: 2, camera: {position: [4, 1]}, effects: [{file: part.yaml}]}"))
          .scene;
  CHECK(scene->effects[0].scene->emitters[0].size->first().max == 16);
  CHECK(scene->camera.target->first() == Vec3(4, 1, -5));
}

TEST_CASE("what would be ignored is a warning") {
  const TempDir dir;
  const fs::path part =
      dir.write("part.yaml", "emitters: [{duration: 1, bursts: [{time: 2, count: 1}]}]");
  Diagnostics warnings;
  load_text("effects: [{file: '" + part.string() + "', set: {post.exposure: 4}}]", {}, &warnings);
  CHECK_THAT(text_of(warnings), Has("never comes") && Has("'post' is not used"));
}

TEST_CASE("the hash follows what a scene means, not how it is written") {
  const uint64_t plain = load_text("emitters: [{rate: 5, color: red}]").hash;
  CHECK(load_text("\xef\xbb\xbf# hi\r\nfps: 30\r\nemitters:\r\n- color: '#f00'\r\n  rate: 5.0\r\n")
            .hash == plain);
  CHECK(load_text("emitters: [{rate: 6, color: red}]").hash != plain);
}

TEST_CASE("a loop names the keyframes that do not close") {
  Diagnostics warnings;
  load_text(R"(
loop: true
emitters:
  - position: {keys: {0: [0, 0], 2: [1, 0]}}
    orientation: {keys: {0: 0, 2: 360}}
    color: {keys: {0: red, 1: blue, 2: "#f00"}}
)",
            {}, &warnings);
  REQUIRE(warnings.all().size() == 1);
  CHECK_THAT(text_of(warnings), Has("4:5: warning: the keyframes of 'position'"));
}

TEST_CASE("keyframes interpolate as named, and hold outside") {
  Track<double> track({{0, 0}, {1, 1}, {2, 4}});
  CHECK(sample(track, -1) == 0);
  CHECK(sample(track, 1.5) == 2.5);
  CHECK(sample(track, 3) == 4);
  track.interpolation = Interpolation::step;
  CHECK(sample(track, 0.999) == 0);
  CHECK(sample(track, 1 - 1e-12) == 1);
  track.interpolation = Interpolation::ease_in;
  CHECK(sample(track, 0.5) == 0.25);
  track.interpolation = Interpolation::smooth;
  CHECK(sample(track, 1) == 1);
  CHECK((sample(track, 1.001) - sample(track, 0.999)) / 0.002 == Near(2, 0.01));
}

TEST_CASE("frame selections") {
  CHECK(FrameSelection("10-12,3,0-6x3", {}).frames(13) == std::vector{0, 3, 6, 10, 11, 12});
  CHECK_THROWS_WITH(FrameSelection("60", {}).frames(60), Has("frames 0 to 59"));
  CHECK(FrameSelection("0-3x2", {}).frames(3) == std::vector{0, 2});
  for (const char* bad : {"", "-1", "5-2", "1-2-3", "0-9x0", "3x2", "a", "1,"}) {
    CHECK_THROWS_WITH(FrameSelection(bad, {}), Has("not a choice of frames"));
  }
}

}  // namespace pfx
