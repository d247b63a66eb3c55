#include "output/sheet/engines/engines.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "output/names.hpp"

namespace pfx {

using EngineWrite = std::vector<MetaFile>(const MetaJob&);
EngineWrite write_godot_imports, write_godot_scene, write_unity, write_unreal, write_web;
using EngineTest = bool(std::string_view text);
EngineTest is_godot_import, is_own_godot_scene, is_unity_meta, is_own_material, is_own_prefab;

namespace {

constexpr ColorSpace kGamma = ColorSpace::srgb;
constexpr ColorSpace kLinear = ColorSpace::linear;

constexpr auto kEngines = std::to_array<Engine>({
    {"godot",
     AlphaMode::premultiplied,
     kGamma,
     kLinear,
     {FireLayout::apart},
     false,
     "godot",
     write_godot_scene},
    {"unity",
     AlphaMode::straight,
     kLinear,
     kLinear,
     {FireLayout::all_carried},
     true,
     "",
     write_unity},
    {"unreal",
     AlphaMode::premultiplied,
     kLinear,
     kLinear,
     {FireLayout::apart, true},
     true,
     "",
     write_unreal},
    {"web", AlphaMode::straight, kGamma, kGamma, {FireLayout::carried}, false, "json", write_web},
});

struct EngineFileTest {
  std::string_view extension;
  EngineTest* passes;
};

constexpr auto kEngineFileTests = std::to_array<EngineFileTest>({
    {".import", is_godot_import},
    {".tscn", is_own_godot_scene},
    {".gd", matches_checksum},
    {".gdshader", matches_checksum},
    {".meta", is_unity_meta},
    {".mat", is_own_material},
    {".prefab", is_own_prefab},
    {".txt", matches_checksum},
});

}  // namespace

std::vector<std::string> engine_names() {
  return texts_of(kEngines, &Engine::name);
}

const Engine* find_engine(std::string_view name) {
  const auto* found = std::ranges::find(kEngines, name, &Engine::name);
  return found != kEngines.end() ? found : nullptr;
}

std::vector<MetaFile> write_engine_files(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  std::vector<MetaFile> files;
  if (const Engine* engine = atlas.options.engine) {
    const std::string user = fmt::format("--engine {}", engine->name);
    if (engine->name != "unreal" || atlas.pixel_type != PixelType::f32) {
      job.need_png(user);
    }
    // Those that can blend premultiplied alpha can blend straight alpha too.
    if (atlas.alpha() != engine->alpha && atlas.alpha() != AlphaMode::straight) {
      job.refuse(fmt::format("{} cannot play {} alpha; leave out --alpha", user,
                             alpha_mode_word(atlas.alpha())));
    }
    files = engine->write(job);
  }
  if (std::ranges::count(atlas.options.meta, "godot") > 0) {
    std::ranges::move(write_godot_imports(job), std::back_inserter(files));
  }
  return files;
}

bool is_own_engine_file(const fs::path& file, std::string_view text) {
  const auto* test =
      std::ranges::find(kEngineFileTests, extension_of(file), &EngineFileTest::extension);
  return test != kEngineFileTests.end() && test->passes(text);
}

uint64_t stable_id(const MetaJob& job, const std::string& name, std::string_view landmark) {
  const fs::path folder = fs::absolute(job.atlas.image).lexically_normal().parent_path();
  fs::path root = folder;
  while (!is_taken(root / landmark) && root.has_relative_path()) {
    root = root.parent_path();
  }
  const fs::path within = is_taken(root / landmark) ? folder.lexically_relative(root) : ".";
  return hash_bytes(path_text(within / name));
}

std::string sheet_name(const MetaJob& job) {
  return job.atlas.image.stem().string();
}

std::vector<size_t> key_frames(const AtlasAnimation& animation) {
  std::vector<size_t> keys;
  for (size_t i = 0; i <= animation.frames.size(); ++i) {
    if (i == 0 || i + 1 >= animation.frames.size() || !animation.playback.is_even()) {
      keys.push_back(i);
    }
  }
  return keys;
}

void need_even_grid(const MetaJob& job, std::string_view engine) {
  const Atlas& atlas = job.atlas;
  for (const AtlasAnimation& animation : atlas.animations) {
    if (atlas.options.pack || atlas.pages[0].width != atlas.columns * animation.info.width ||
        atlas.pages[0].height != atlas.rows * animation.info.height) {
      job.refuse(
          fmt::format("{}'s particles divide a sheet evenly; leave out --pack, --padding, "
                      "--extrude and --pot, and give all animations one --size",
                      engine));
    }
  }
}

void warn_of_moving_pivot(const MetaJob& job, std::string_view engine) {
  for (const AtlasAnimation& animation : job.atlas.animations) {
    const SequenceInfo& info = animation.info;
    const Pivot& first = info.pivot(info.frames.front());
    const auto has_moved = [&](int frame) {
      constexpr double kUnseen = 0.05;  // pixels
      return std::abs(info.pivot(frame).x - first.x) * info.width > kUnseen ||
             std::abs(info.pivot(frame).y - first.y) * info.height > kUnseen;
    };
    if (std::ranges::any_of(info.frames, has_moved)) {
      job.warn(
          fmt::format("the pivot of '{}' moves in its frames, but a particle in {} has one "
                      "pivot, which is the first frame's; let 'pivot' follow the camera, or "
                      "keep the camera still",
                      info.name, engine));
    }
  }
}

}  // namespace pfx
