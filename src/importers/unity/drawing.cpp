// A system's renderer, its texture sheet and its trails.
#include <fmt/core.h>

#include "image/pixels.hpp"
#include "importers/engines/gltf_writer.hpp"
#include "importers/engines/model_files.hpp"
#include "importers/textures/edit.hpp"
#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

constexpr size_t kMostFrames = 1024;

void apply_material(const Material& material, Emitter& emitter) {
  emitter.blend = material.blend;
  emitter.emissive = material.is_emissive && material.blend == Blend::alpha;
  if (material.is_sharp) {
    emitter.filter = Filter::nearest;
  }
  if (!material.takes_color) {
    emitter.color = emitter.color_over_life = emitter.color_by_speed = ColorRange();
  }
  for (Key<ColorRange>& key : emitter.color.keys) {
    key.value = tinted(key.value, material.tint);
  }
  for (ColorTrack* track : {&emitter.color, &emitter.color_over_life, &emitter.color_by_speed}) {
    for (size_t i = 0; material.is_opaque && i < track->keys.size(); ++i) {
      ColorRange& range = track->keys[i].value;
      range.min.a = range.max.a = 1;
      std::ranges::for_each(range.choose, [](Color& color) { color.a = 1; });
    }
  }
}

/// The sprites of a list, as one flipbook.
void read_sprite_list(const System& system, const Value& block, Material& material,
                      Emitter& emitter) {
  std::vector<Image8> frames;
  std::vector<Value> items = block["sprites"].items();
  items.resize(block["sprites"].limited(items.size(), kMostFrames, "frames"));
  for (const Value& item : items) {
    if (Reference(item["sprite"]).id != 0) {
      material.sprite = read_sprite(system, item["sprite"], material.is_sharp);
      if (material.sprite.image) {
        frames.push_back(*material.sprite.image);
      }
    }
  }
  if (frames.size() > 1) {
    emitter.flipbook = flipbook_for(frames.size());
    material.sprite.image =
        compose(frames, common_size(frames), *emitter.flipbook, block["sprites"]);
  }
}

/// One sprite, or one for each row that a particle may draw.
std::vector<Sprite> read_grid(const Value& block, const Sprite& sprite, Emitter& emitter) {
  emitter.flipbook = grid_of(sprite, block["tilesX"], block["tilesY"]);
  if (!emitter.flipbook || block["animationType"].whole() != 1) {
    return {sprite};
  }
  const int rows = std::exchange(emitter.flipbook->rows, 1);
  const bool is_random = block["rowMode"].whole(block["randomRow"].whole()) != 0;
  const Image8& image = *sprite.image;
  std::vector<Sprite> strips;
  for (int row = 0; row < rows; ++row) {
    if (is_random || row == std::clamp(block["rowIndex"].whole(), 0, rows - 1)) {
      strips.push_back(
          {.image = crop(image, {0, row * image.height / rows, image.width, image.height / rows}),
           .source = sprite.source});
    }
  }
  return strips;
}

void read_frames(const System& system, const Value& block, Flipbook& book) {
  constexpr double kJustBefore = 1e-3;
  const double count = book.frame_count();
  const Span first = Amount(block["startFrame"]).first() * count;
  const double low = std::clamp(std::floor(first.min + kJustBefore), 0.0, count - 1);
  book.start_frame = {low, std::clamp(std::ceil(first.max - kJustBefore) - 1, low, count - 1)};
  const int timing = block["timeMode"].whole();
  if (timing == 2) {
    book.frame_time = block["fps"].number(30) > 0 ? 1 / (block["fps"].number(30) * system.pace) : 0;
    return;
  }
  if (timing == 1) {
    system.lose(block["timeMode"], "its frames follow the speed, and the age stands in");
  }
  const Amount share(block["frameOverTime"]);
  const double cycles = std::clamp(block["cycles"].number(1), 0.0, 1000.0);
  const bool is_ramp = std::abs(share.at(0.5).min - 0.5) < 0.01 &&
                       std::abs(share.at(0.25).max - 0.25) < 0.01 && share.at(1).min > 0.99;
  if (is_ramp && cycles == 1) {
    return;  // as a scene plays a flipbook anyway
  }
  book.frame_over_life = fit_track([&](double x) {
    const Span at =
        is_ramp ? Span(x * cycles) : share.at(cycles > 1 && x < 1 ? std::fmod(x * cycles, 1) : x);
    const double last = count * (is_ramp ? cycles : 1) - 0.01;
    return Span(std::min(at.min * count, last), std::min(at.max * count, last));
  });
}

/// Turns or mirrors each cell where it is, by an orientation of EXIF.
void turn_cells(Sprite& sprite, const std::optional<Flipbook>& book, uint32_t orientation,
                const Value& field) {
  if (!sprite.image) {
    return;
  }
  const Flipbook layout = book.value_or(Flipbook());
  const Size cell(sprite.image->width / layout.columns, sprite.image->height / layout.rows);
  std::vector<Image8> cells;
  for (int i = 0; i < layout.columns * layout.rows && std::min(cell.x, cell.y) > 0; ++i) {
    cells.push_back(upright(crop(*sprite.image, {i % layout.columns * cell.x,
                                                 i / layout.columns * cell.y, cell.x, cell.y}),
                            orientation));
  }
  sprite.image = compose(cells, common_size(cells), layout, field);
}

void stretch(const System& system, Emitter& emitter) {
  const Value& renderer = system.renderer;
  const double length = renderer["m_LengthScale"].number(2);
  const double by_speed = renderer["m_VelocityScale"].number();
  if (renderer["m_FreeformStretching"].flag()) {
    system.lose(renderer["m_FreeformStretching"],
                "its sprites are stretched as without Freeform Stretching");
  }
  emitter.billboard = Billboard::velocity;
  emitter.stretch = std::abs(by_speed) / system.pace;
  multiply(emitter.aspect, std::abs(length));
  emitter.pivot = {
      0.5, std::clamp(-renderer["m_Pivot"]["y"].number() / std::max(std::abs(length), 0.1), -10.0,
                      10.0)};
  emitter.rotation = Span(length < 0 || (length == 0 && by_speed < 0) ? 180 : 0);
  emitter.spin = Span(0);
  emitter.spin_over_life = Span(1);
  emitter.rotation_3d = emitter.spin_3d = std::nullopt;
  emitter.rotate_to_launch = false;
}

/// Unity mirrors a model in X as it imports it, and a scene is mirrored in Z: half a turn in all.
std::string keep_model(const System& system, const Value& reference, const fs::path& file) {
  Meshes meshes = read_model_file(file, reference.where(), system.project.assets());
  if (meshes.size() > 1) {
    system.lose(reference, fmt::format("'{}' has several meshes, and the first is drawn",
                                       file.filename().string()));
  }
  const Value settings = reference.view(system.project.settings_of(file))["ModelImporter"];
  const auto scale = static_cast<float>(settings["meshes"]["globalScale"].number(1));
  const glm::vec3 half_turn(-1, 1, -1);
  for (Vertex& vertex : meshes[0].vertices) {
    vertex = {vertex.position * half_turn * scale, vertex.normal * half_turn, vertex.uv};
  }
  meshes[0].two_sided = true;
  return system.textures.keep_model(write_gltf(meshes[0]), file.stem().string());
}

void use_mesh(const System& system, Emitter& emitter) {
  const Value reference = system.renderer["m_Mesh"];
  const Reference mesh(reference);
  static const std::map<int64_t, std::pair<const char*, Vec3>> kBuiltIn{
      {10202, {"builtin:box", Vec3(1)}},       {10206, {"builtin:cylinder", {1, 2, 1}}},
      {10207, {"builtin:sphere", Vec3(1)}},    {10208, {"builtin:sphere", {1, 2, 1}}},
      {10209, {"builtin:plane", {10, 1, 10}}}, {10210, {"builtin:quad", Vec3(1)}}};
  const auto known = mesh.is_built_in() ? kBuiltIn.find(mesh.id) : kBuiltIn.end();
  const std::optional<fs::path> file =
      mesh.guid.empty() || mesh.is_built_in() ? std::nullopt : system.project.find(mesh.guid);
  if (known != kBuiltIn.end()) {
    emitter.mesh = ModelFile{known->second.first};
    emitter.mesh_scale *= known->second.second;
  } else if (file && is_model_file(*file)) {
    emitter.mesh = ModelFile{keep_model(system, reference, *file)};
  } else {
    system.lose(reference,
                fmt::format("its mesh {}, so builtin:shard stands in",
                            file ? "'" + file->filename().string() + "' is neither glTF nor OBJ"
                                 : "is missing"));
    emitter.mesh = ModelFile{"builtin:shard"};
  }
  // With no angles of its own, Unity too turns a mesh about a random axis.
  if (!emitter.turns_in_3d() &&
      (system.initial("rotation3D").flag() || emitter.billboard != Billboard::camera ||
       (known != kBuiltIn.end() && mesh.id == 10210))) {
    emitter.rotation_3d = Range<Vec3>(Vec3(0));
  }
}

void face(const System& system, int mode, Emitter& emitter) {
  const int alignment = system.renderer["m_RenderAlignment"].whole();
  const Vec3 pivot = read_vector(system.renderer["m_Pivot"]);
  emitter.billboard = mode == kHorizontal                ? Billboard::horizontal
                      : mode == kVertical                ? Billboard::upright
                      : alignment == 1 || alignment == 2 ? Billboard::plane
                                                         : Billboard::camera;
  if (mode == kStretched) {
    stretch(system, emitter);
  } else if (alignment == 4 && mode == kMesh) {  // its +Z follows the motion, and a scene's +Y
    emitter.billboard = Billboard::velocity;
    emitter.rotation_3d = Range<Vec3>({90, 0, 0});
  } else if (alignment == 4 && mode == kBillboard) {
    system.lose(system.renderer["m_RenderAlignment"],
                "its sprites face the camera, and not along their motion");
  }
  if (mode == kMesh) {
    use_mesh(system, emitter);
  } else {
    emitter.mesh_scale = Vec3(1);
    emitter.pivot = mode == kStretched ? emitter.pivot : 0.5 + Vec2(-pivot.x, pivot.y);
  }
}

/// A chance of mirroring becomes an even choice of textures.
void add_flips(const System& system, const Value& block, const std::optional<Flipbook>& book,
               std::vector<Sprite>& sprites) {
  const Vec3 chances = glm::max(read_vector(system.renderer["m_Flip"]),
                                Vec3(block["flipU"].number(), block["flipV"].number(), 0));
  for (int axis = 0; axis < 2; ++axis) {
    for (size_t i = sprites.size(); i-- > 0 && chances[axis] > 0 && sprites[i].image;) {
      Sprite& flipped = chances[axis] < 1 ? sprites.emplace_back(Sprite(sprites[i])) : sprites[i];
      turn_cells(flipped, book, axis == 0 ? 2 : 4, system.renderer);
    }
  }
}

Emitter heads_of(const System& system, int mode, const Value& reference, Emitter emitter) {
  constexpr size_t kMostTextures = 256;
  Material material = read_material(system, reference);
  const Value block = system.enabled("UVModule");
  const bool has_list = block["mode"].whole() == 1;
  if (has_list) {
    read_sprite_list(system, block, material, emitter);
  }
  std::vector<Sprite> sprites =
      has_list ? std::vector{material.sprite} : read_grid(block, material.sprite, emitter);
  if (emitter.flipbook) {
    read_frames(system, block, *emitter.flipbook);
    emitter.flipbook->crossfade = material.mixes_frames;
  }
  apply_material(material, emitter);
  face(system, mode, emitter);
  if (!emitter.mesh) {
    add_flips(system, block, emitter.flipbook, sprites);
  }
  sprites.resize(block.limited(sprites.size(), kMostTextures, "rows and their mirror images"));
  emitter.lit = material.is_lit && emitter.mesh;
  if (emitter.mesh && !material.is_two_sided) {
    emitter.two_sided = false;
  }
  emitter.newest_behind = system.renderer["m_SortMode"].whole() == 2;
  emitter.textures.clear();
  for (Sprite& sprite : sprites) {
    if (mode == kStretched) {  // Unity's is along the width, with the left at the head
      constexpr uint32_t kQuarterTurnRight = 6;
      turn_cells(sprite, emitter.flipbook, kQuarterTurnRight, reference);
    }
    emitter.textures.push_back(sprite.keep(system.textures));
  }
  if (!emitter.mesh &&
      (!has_list || mode == kStretched)) {  // Unity's quad is square, whatever its texture is
    multiply(emitter.aspect, sprites[0].cell_shape(emitter.flipbook));
  }
  return emitter;
}

void draw_trail(const System& system, const Value& block, const Value& reference,
                Emitter& emitter) {
  const Material material = read_material(system, reference);
  const Paint over_life(block["colorOverLifetime"]);
  const Paint over_length(block["colorOverTrail"]);
  Trail& trail = emitter.trail.emplace();
  trail.head = false;
  trail.texture = material.sprite.keep(system.textures);
  if (block["mode"].whole() == 1) {
    trail.type = TrailType::chain;
  } else {
    trail.duration =
        std::max(Amount(block["lifetime"], 1).average() * mean(emitter.life.first()), 0.01);
    emitter.probability = std::clamp(block["ratio"].number(1), 0.0, 1.0);
  }
  trail.width_over_length = Amount(block["widthOverTrail"], 1).curve();
  trail.color_over_length = fit_track([&](double x) { return over_length.at(x); });
  if (!block["sizeAffectsWidth"].flag(true)) {
    emitter.size = emitter.size_over_life = emitter.width_over_life = emitter.size_by_speed =
        Span(1);
  }
  if (!block["inheritParticleColor"].flag(true)) {
    emitter.color = emitter.color_over_life = emitter.color_by_speed = ColorRange();
  }
  const ColorTrack own = emitter.color_over_life;
  emitter.color_over_life = fit_track([&](double x) {
    return tinted(over_life.at(x), sample(own, x, [&](size_t i) {
                    return (own.keys[i].value.min + own.keys[i].value.max) / 2.0;
                  }));
  });
  apply_material(material, emitter);
  if ((block["textureMode"].whole() != 0 && block["textureMode"].whole() != 2) ||
      block["ribbonCount"].whole(1) > 1) {
    system.lose(block, "its trail is one ribbon, with its texture stretched along it");
  }
}

}  // namespace

std::vector<Emitter> read_drawing(const System& system, const Emitter& emitter, Names& names) {
  const int mode = system.renderer ? system.renderer["m_RenderMode"].whole() : kNone;
  std::vector<Value> materials = system.renderer["m_Materials"].items();
  materials.resize(2, system.main["m_Materials"]);
  const Value trails = system.enabled("TrailModule");
  std::vector<Emitter> drawn;
  if (mode != kNone) {
    drawn.push_back(heads_of(system, mode, materials[0], emitter));
  } else {
    drawn.push_back(emitter);
    drawn[0].visible = false;
    drawn[0].mesh_scale = Vec3(1);
  }
  if (trails && system.renderer) {
    Emitter twin = twin_of(emitter, names.take(emitter.name + "_trail"));
    // With no heads, the trail's material may be the only one.
    draw_trail(system, trails, mode == kNone && !materials[1] ? materials[0] : materials[1], twin);
    drawn.push_back(std::move(twin));
  }
  return drawn;
}

}  // namespace pfx::importers::unity
