// PixiJS draws each texture at its own size. Centring all of them in cells of one size lets one
// `size` serve.
#include <fmt/core.h>

#include "importers/pixi/particle.hpp"
#include "importers/textures/edit.hpp"

namespace pfx::importers {
namespace {

constexpr double kStandInWidth = 48;
constexpr size_t kMostPixiTextures = 256;

Flipbook time_flipbook(const PixiAnimation& animation, const Span& life) {
  Flipbook book = flipbook_for(animation.frames.size());
  if (animation.framerate < 0) {
    return book;
  }
  const auto last = static_cast<double>(animation.frames.size() - 1);
  if (animation.loop || life.max * animation.framerate <= last + 1) {
    book.frame_time = 1 / animation.framerate;
    return book;
  }
  if (varies(life)) {
    animation.field["framerate"].warn("is exact for the mean life, and scales with the others");
  }
  const double reached = std::max(mean(life) * animation.framerate, 1e-9);
  book.frame_over_life =
      make_track<Span>({{0, 0.0}, {std::min(last / reached, 1.0), std::min(last, reached)}});
  return book;
}

/// Each animation's images, as many as the first has. Empty if none is found.
std::vector<std::vector<Image8>> find_frames(const std::vector<PixiAnimation>& animations,
                                             TextureLibrary& textures) {
  const PixiAnimation& first = animations.front();
  std::vector<std::vector<Image8>> all;
  for (const PixiAnimation& animation : animations) {
    if (animation.frames.size() != first.frames.size() || animation.framerate != first.framerate ||
        animation.loop != first.loop) {
      animation.field.warn("is played with the first animation's length and timing");
    }
    std::vector<Value> names;
    for (size_t i = 0; i < first.frames.size(); ++i) {
      names.push_back(animation.frames[i * animation.frames.size() / first.frames.size()]);
    }
    if (std::vector<Image8> images = textures.find_all(names); !images.empty()) {
      all.push_back(std::move(images));
    }
  }
  return all;
}

}  // namespace

double read_pixi_art(const Value& root, TextureLibrary& textures, PixiParticle& particle) {
  Emitter& emitter = particle.emitter;
  std::vector<PixiAnimation>& animations = particle.animations;
  std::erase_if(animations, [](const PixiAnimation& a) { return a.frames.empty(); });
  if (std::max(animations.size(), particle.textures.size()) > kMostPixiTextures) {
    root.fail(fmt::format("passes the limit of {} textures to choose from", kMostPixiTextures));
    return kStandInWidth;
  }

  std::vector<std::vector<Image8>> choices;  // each a texture's frames
  const bool replaced = !textures.replacements().empty();
  if (!animations.empty()) {
    if (replaced) {
      animations.front().frames.resize(textures.replacements().size());
    }
    choices =
        replaced ? decltype(choices){textures.replacements()} : find_frames(animations, textures);
    if (!choices.empty()) {
      emitter.flipbook = time_flipbook(animations.front(), emitter.life.first());
    }
  } else {
    for (const Image8& image :
         replaced ? textures.replacements() : textures.find_all(particle.textures)) {
      choices.push_back({image});
    }
    if (!replaced && particle.textures.empty()) {
      root.warn("names no texture, so builtin:soft stands in; give an image with --texture");
    }
  }
  emitter.textures_in_turn = emitter.textures_in_turn && choices.size() > 1;
  if (choices.empty()) {
    return kStandInWidth;
  }

  Size cell(1);
  for (const std::vector<Image8>& frames : choices) {
    const Size size = common_size(frames);
    cell = {std::max(cell.x, size.x), std::max(cell.y, size.y)};
  }
  emitter.textures.clear();
  for (const std::vector<Image8>& frames : choices) {
    emitter.textures.push_back(
        textures.keep(compose(frames, cell, emitter.flipbook.value_or(Flipbook()), root),
                      textures.source_of(frames.front())));
  }
  return cell.x;
}

}  // namespace pfx::importers
