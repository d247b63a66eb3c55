#include "importers/engines/effect.hpp"

#include <fmt/core.h>

#include <fstream>
#include <glm/geometric.hpp>

#include "base/paths.hpp"
#include "image/color.hpp"
#include "image/pixels.hpp"
#include "importers/engines/tracks.hpp"

namespace pfx::importers {
namespace {

/// Whether it is spread out on the ground, so that from the side it would be a line.
bool lies_level(const Emitter& emitter) {
  const auto is_quarter = [](double degrees) {
    return std::abs(std::remainder(degrees, 180)) > 70;
  };
  const double tilt = emitter.orientation.degrees.first().x;
  const double own_tilt = emitter.rotation_3d ? emitter.rotation_3d->first().min.x : 0;
  const ShapeType type = emitter.shape.type;
  const bool is_disc =
      type == ShapeType::circle || type == ShapeType::ring || type == ShapeType::torus;
  return emitter.billboard == Billboard::horizontal || emitter.mesh ||
         (emitter.billboard == Billboard::plane && is_quarter(tilt + own_tilt)) ||
         (is_disc && is_quarter(tilt + emitter.shape.orientation.x)) ||
         (emitter.vertical_spread && emitter.vertical_spread->first() < emitter.spread.first() / 4);
}

/// Drops the links below an emitter that lead back into `path`, or too far down. Returns the length
/// of the longest chain that is left.
size_t prune_links(std::vector<Emitter>& emitters, Emitter& emitter,
                   std::vector<const Emitter*>& path, std::map<const Emitter*, size_t>& lengths,
                   const Value& root) {
  constexpr size_t kLongestChain = 16;
  if (const auto known = lengths.find(&emitter); known != lengths.end()) {
    return known->second;
  }
  path.push_back(&emitter);
  size_t length = 0;
  std::erase_if(emitter.sub_emitters, [&](const SubEmitter& link) {
    const auto child = std::ranges::find(emitters, link.emitter, &Emitter::name);
    if (child == emitters.end()) {
      return true;
    }
    const size_t below = std::ranges::count(path, &*child) > 0
                             ? kLongestChain
                             : prune_links(emitters, *child, path, lengths, root);
    if (below >= kLongestChain) {
      lose(root, emitter.name,
           fmt::format("its sub-emitter '{}' leads back to it or too far down, and is left out",
                       link.emitter));
      return true;
    }
    length = std::max(length, below + 1);
    return false;
  });
  path.pop_back();
  return lengths[&emitter] = length;
}

}  // namespace

void lose(const Value& where, const std::string& node, const std::string& loss) {
  where.remark(fmt::format("node '{}': {}", node, loss));
}

void warn_of_other_drawing(const Value& first, const std::vector<std::string>& nodes) {
  constexpr size_t kNamed = 3;
  if (nodes.empty()) {
    return;
  }
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(nodes.size(), kNamed); ++i) {
    names.push_back("'" + nodes[i] + "'");
  }
  if (nodes.size() > kNamed) {
    names.push_back(fmt::format("{} more", nodes.size() - kNamed));
  }
  first.remark(
      fmt::format("only particles are baked, which leaves out {}", join_choices(names, "and")));
}

void check_system_count(size_t count, const Value& root, const char* kinds) {
  if (count == 0 || count > kMaxSystems) {
    throw Error(Failure::input,
                count == 0 ? fmt::format("this file has no particles: there is no {} in it", kinds)
                           : fmt::format("its {} particle systems pass the limit of {}", count,
                                         kMaxSystems),
                root.where());
  }
}

std::string Names::take(const std::string& wanted) {
  constexpr size_t kLongest = 60;
  std::string stem = printable(trim(wanted));
  stem.resize(utf8_offset(stem, kLongest));
  std::ranges::replace_if(
      stem, [](char c) { return std::string_view("/.=\n").find(c) != std::string::npos; }, '_');
  stem = stem.empty() ? "particles" : stem;
  std::string name = stem;
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

Sprite Sprite::found(const TextureLibrary& textures, Image8 image) {
  std::string name = textures.source_of(image);
  return {.image = std::move(image), .source = std::move(name)};
}

Sprite Sprite::replaced(const TextureLibrary& textures, const std::function<Sprite()>& own) {
  return textures.replacements().empty() ? own() : found(textures, textures.replacements().front());
}

void Sprite::harden(double threshold) {
  if (image) {
    for (Rgba8& pixel : image->pixels) {
      pixel.a = pixel.a >= threshold * 255 ? 255 : 0;
    }
  }
}

double Sprite::cell_shape(const std::optional<Flipbook>& book) const {
  const double whole = image ? static_cast<double>(image->width) / image->height : 1;
  return book ? whole * book->rows / book->columns : whole;
}

Blend Sprite::straighten() {
  if (!image) {
    return Blend::alpha;
  }
  const bool covers = std::ranges::any_of(image->pixels, &Rgba8::a);
  divide_by_alpha(*image);
  return covers ? Blend::alpha : Blend::additive;
}

Color Sprite::add_glow(const Color& color, const Vec3& light, const Vec3& gain,
                       const Sprite& pattern) {
  const Image8 white(1, 1, {255, 255, 255, 255});
  const Image8& base = image ? *image : white;
  const Image8& glow = pattern.image ? *pattern.image : white;
  const Vec3 own = decoded(color);
  const Vec3 most = own + light + gain;
  if (!image && !pattern.image) {
    return encoded(Color(most, color.a));
  }
  const double peak = std::max({most.r, most.g, most.b, 1.0});
  std::array<double, 256> lights{};
  for (size_t level = 0; level < lights.size(); ++level) {
    lights[level] = srgb_to_linear(from_level(static_cast<uint8_t>(level)));
  }
  // It keeps the base's shape, which is the particle's.
  Image8 sum(image ? base.width : glow.width, image ? base.height : glow.height);
  for (int y = 0; y < sum.height; ++y) {
    for (int x = 0; x < sum.width; ++x) {
      const auto texel = [&](const Image8& of) {
        const Rgba8 p = of.at(x * of.width / sum.width, y * of.height / sum.height);
        return Color(lights[p.r], lights[p.g], lights[p.b], p.a / 255.0);
      };
      const glm::vec4 c = encoded(Color(
          (own * Vec3(texel(base)) + light + gain * Vec3(texel(glow))) / peak, texel(base).a));
      sum.at(x, y) = to_levels<uint8_t>({c.r, c.g, c.b, c.a});
    }
  }
  image = std::move(sum);
  return encoded(Color(Vec3(peak), color.a));
}

Texture Sprite::keep(TextureLibrary& textures) const {
  constexpr size_t kQuickToPack = size_t{128} * 128;
  if (!image) {
    return {builtin};
  }
  return textures.keep(
      *image, source, image->pixels.size() > kQuickToPack ? Compression::fast : Compression::small);
}

std::optional<Flipbook> grid_of(const Sprite& sprite, const Value& columns, const Value& rows) {
  const auto cells = [](const Value& given, int pixels) {
    constexpr size_t kMostCells = 256;
    return std::min(
        static_cast<int>(given.limited(std::max(given.whole(1), 1), kMostCells, "cells")), pixels);
  };
  if (!sprite.image) {
    return std::nullopt;
  }
  Flipbook book;
  book.columns = cells(columns, sprite.image->width);
  book.rows = cells(rows, sprite.image->height);
  return book.frame_count() > 1 ? std::optional(book) : std::nullopt;
}

Emitter twin_of(const Emitter& emitter, std::string name) {
  Emitter twin = emitter;
  twin.name = std::move(name);
  twin.random_as = emitter.name;
  twin.sub_emitters.clear();
  twin.light.reset();
  return twin;
}

void finish_links(std::vector<Emitter>& emitters, const Value& root) {
  std::vector<const Emitter*> path;
  std::map<const Emitter*, size_t> lengths;
  for (Emitter& emitter : emitters) {
    prune_links(emitters, emitter, path, lengths, root);
  }
  for (Emitter& parent : emitters) {
    for (SubEmitter link : std::vector(parent.sub_emitters)) {
      const std::string child = link.emitter;
      for (const Emitter& twin : emitters) {
        if (twin.random_as == child) {
          link.emitter = twin.name;
          parent.sub_emitters.push_back(link);
        }
      }
    }
  }
}

void set_stage(Scene& scene) {
  scene.camera.projection = Projection::orthographic;
  if (std::ranges::any_of(scene.emitters, lies_level)) {
    scene.camera.position = Vec3(0, 2.5, 5);
  }
  if (std::ranges::any_of(scene.emitters, &Emitter::lit)) {
    scene.lights.resize(2);
    scene.lights[0].type = LightType::ambient;
    scene.lights[0].intensity = 0.5;
    scene.lights[1].type = LightType::directional;
    scene.lights[1].intensity = 0.6;
    scene.lights[1].direction = Vec3(-1, -2, -1.5);
  }
}

void walk_project(const fs::path& folder, const fs::path& skipped, size_t& budget,
                  const std::function<void(const fs::path&)>& visit) {
  std::error_code error;
  const fs::path skipped_name = skipped.empty() ? "" : real_path(skipped).filename();
  for (fs::recursive_directory_iterator entry(folder.empty() ? "." : folder,
                                              fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end && budget > 0; entry.increment(error), --budget) {
    const fs::path name = entry->path().filename();
    if (path_text(name).starts_with('.') || (entry.depth() == 0 && name == skipped_name)) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; entry->is_regular_file(ignored)) {
      visit(tidy_path(entry->path()));
    }
  }
}

std::string read_start(const fs::path& file, size_t count) {
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<size_t>(stream.gcount()));
  return bytes;
}

std::vector<fs::path> folders_above(const fs::path& file) {
  std::vector<fs::path> folders;
  fs::path spelt = file.has_parent_path() ? file.parent_path() : ".";
  for (fs::path real = real_path(spelt); real.has_relative_path(); real = real.parent_path()) {
    folders.push_back(real_path(spelt) == real ? spelt : real);
    spelt = tidy_path(spelt / "..");
  }
  return folders;
}

}  // namespace pfx::importers
