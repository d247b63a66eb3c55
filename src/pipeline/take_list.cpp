// Lists a scene's takes: each of its variants, with every seed and direction.
#include <fmt/core.h>

#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "gas/store.hpp"
#include "pipeline/take.hpp"
#include "pipeline/timeline.hpp"
#include "pipeline/variants.hpp"

namespace pfx {
namespace {

std::string with_suffix(const std::string& name, const std::string& suffix) {
  return name + (name.empty() || suffix.empty() ? "" : "_") + suffix;
}

/// One take for each direction. `suffix` is what follows the scene's name so far.
void add_directions(const SceneSource& source, const std::string& suffix, const LoadedScene& loaded,
                    const TakeOptions& options, Diagnostics& notes, std::vector<Take>& takes) {
  for (int i = 0; i < options.directions; ++i) {
    SequenceInfo named{.variant = suffix};
    LoadedScene turned = loaded;
    if (options.directions > 1) {
      named.variant = with_suffix(suffix, fmt::format("d{}", i));
      named.angle = std::round(360e6 * i / options.directions) / 1e6;
      turned.hash = hash_bytes(fmt::format("{}", *named.angle), loaded.hash);
    }
    named.name = with_suffix(source.file.name, named.variant);
    std::ranges::move(
        split_sections(make_take(source, std::move(named), turned, options, notes), options),
        std::back_inserter(takes));
  }
}

/// The framing of each fitted take depends on all the others, whether they are asked for or not.
void share_framing(std::vector<Take>& all, const std::vector<bool>& is_wanted,
                   uint64_t all_scenes) {
  for (Take& take : all) {
    take.info.inputs_hash = take.needs_fit ? hash_bytes(to_hex(all_scenes), take.info.inputs_hash)
                                           : take.info.inputs_hash;
  }
  if (std::ranges::count(is_wanted, false) == 0) {
    return;
  }
  const auto group = std::make_shared<const std::vector<Take>>(std::exchange(all, {}));
  for (size_t i = 0; i < group->size(); ++i) {
    if (is_wanted[i]) {
      all.emplace_back((*group)[i]).framed_with = group;
    }
  }
}

}  // namespace

std::vector<Variant> list_variants(const Scene& scene, const TakeOptions& options) {
  if (!scene.matrix.empty() || options.directions > 1) {
    enforce(
        options.limits, &Limits::takes, count_variants(scene) * options.seeds * options.directions,
        "the scene, with its 'matrix', variants, seeds and directions,", scene.origin.of("matrix"));
  }
  return variants_of(scene);
}

std::vector<Take> make_takes(const SceneSource& source, TakeOptions options,
                             Diagnostics& diagnostics) {
  const auto load = [&](const Overrides& overrides) {
    return source.loader->load(source.document, overrides, diagnostics);
  };
  const LoadedScene base = load(options.overrides);
  const std::vector<Variant> variants = list_variants(*base.scene, options);
  if (!options.solving.store && (variants.size() > 1 || options.directions > 1)) {
    options.solving.store = std::make_shared<GasStore>();  // most takes differ only in their look
    options.solving.keeps_frames = true;
  }

  std::vector<Take> takes;
  std::vector<bool> is_wanted;
  uint64_t all_scenes = 0;
  std::vector<const Variant*> picked;
  for (const Variant& variant : variants) {
    const bool wanted =
        is_picked(variant, options.variants) && options.only.value_or(variant.name) == variant.name;
    if (wanted) {
      picked.push_back(&variant);
    }
    options.on_progress(
        {"checking " + source.file.name, share_of(&variant - variants.data(), variants.size())});
    for (int i = 0; i < options.seeds; ++i) {
      Overrides overrides = options.overrides;
      overrides.insert(overrides.end(), variant.set.begin(), variant.set.end());
      std::string suffix = variant.name;
      if (options.seeds > 1) {
        const std::string seed =
            std::to_string(static_cast<int64_t>(static_cast<uint64_t>(base.scene->seed) + i));
        overrides.push_back({"seed", {.kind = Node::Kind::scalar, .text = seed}});
        suffix = with_suffix(suffix, fmt::format("seed{}", seed));
      }
      const LoadedScene loaded =
          overrides.size() == options.overrides.size() ? base : load(overrides);
      all_scenes = hash_bytes(to_hex(loaded.hash), all_scenes);
      if (wanted || wants_fit(*loaded.scene, options)) {
        add_directions(source, suffix, loaded, options, diagnostics, takes);
      }
      for (; is_wanted.size() < takes.size(); is_wanted.push_back(wanted)) {
        takes[is_wanted.size()].variant = variant.name;
      }
    }
  }
  warn_of_lost_overrides(options.overrides, picked, diagnostics);
  share_framing(takes, is_wanted, all_scenes + options.directions - 1);
  if (takes.empty()) {
    check_picks_any(options.variants.at(0), variants, file_location(source.file.path));
  }
  return takes;
}

}  // namespace pfx
