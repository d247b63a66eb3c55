// A particle's size, colour, turn and frame, drawn again from its key. All inline, since it runs
// for each particle of each frame.
#pragma once

#include <glm/geometric.hpp>

#include "sim/draw.hpp"
#include "sim/pool.hpp"
#include "sim/program.hpp"

namespace pfx {

/// Far beyond any view, and small enough that its square is finite.
constexpr float kFarthest = 1e18F;

inline float bounded(double value) {
  return static_cast<float>(std::clamp(value, 0.0, static_cast<double>(kFarthest)));
}

/// Keeps the saturation and the value, as HSV has them.
inline Color turn_hue(const Color& color, double degrees) {
  const double high = std::max({color.r, color.g, color.b});
  const double chroma = high - std::min({color.r, color.g, color.b});
  if (chroma <= 0) {
    return color;
  }
  const double sixths = degrees / 60 + (high == color.r   ? (color.g - color.b) / chroma
                                        : high == color.g ? (color.b - color.r) / chroma + 2
                                                          : (color.r - color.g) / chroma + 4);
  const Vec3 k = glm::mod(Vec3(5, 3, 1) + sixths, 6.0);
  return {high - chroma * glm::clamp(glm::min(k, 4.0 - k), 0.0, 1.0), color.a};
}

/// The integral of a particle's curve from 0 to `until`. Two Gauss points are exact for cubics.
inline double integral(const NumberTrack& curve, double until, uint64_t key, Salt salt) {
  constexpr double kGaussOffset = 0.28867513459481287;
  double sum = 0;
  double from = 0;
  for (size_t i = 0; i <= curve.keys.size() && from < until; ++i) {
    const double to = i < curve.keys.size() ? std::min(curve.keys[i].time, until) : until;
    const double middle = (from + to) / 2;
    const double offset = (to - from) * kGaussOffset;
    sum += (to - from) / 2 *
           (draw(curve, middle - offset, key, salt) + draw(curve, middle + offset, key, salt));
    from = to;
  }
  return sum;
}

/// A field that particles draw from. Most have no range to draw from, and most of those no curve.
template <class T>
class DrawnField {
 public:
  DrawnField(const Track<T>& track, Salt salt)
      : track_(track),
        salt_(salt),
        is_shared_(!track.clamp &&
                   std::ranges::all_of(track.keys,
                                       [](const Key<T>& key) { return is_one_value(key.value); })),
        is_fixed_(is_shared_ && track.constant()),
        first_(track.first().min) {}

  [[gnu::always_inline]] auto operator()(double at, uint64_t key) const {
    return is_fixed_    ? first_
           : is_shared_ ? sample(track_, at, [&](size_t i) { return track_.keys[i].value.min; })
                        : draw(track_, at, key, salt_);
  }

 private:
  const Track<T>& track_;
  Salt salt_;
  bool is_shared_;
  bool is_fixed_;
  decltype(T::min) first_;
};

/// One particle at one time: what its fields are sampled with.
struct Moment {
  uint64_t key;
  double born;  ///< for keyframes
  double age;
  double life;
  double share;  ///< of its life
  double speed;
};

/// Works out particles' looks. It decides once which fields the emitter uses, so that the others
/// cost nothing.
class Stylist {
 public:
  Stylist(const Program& program, const Pool& pool, double time)
      : program_(program),
        spec_(*program.spec),
        pool_(pool),
        emitter_scale_(bounded(program.world->transform(program.instance->node, time).scale)),
        by_speed_(!always(spec_.size_by_speed, 1) || !always_white(spec_.color_by_speed)),
        reshaped_(!always(spec_.aspect, 1) || !always(spec_.width_over_life, 1) ||
                  !always(spec_.height_over_life, 1)),
        spins_(!always(spec_.spin, 0)),
        shifts_hue_(!always(spec_.hue, 0)),
        tint_(sample(spec_.tint, program.local_time(time)) *
              (spec_.liquid ? *spec_.liquid->color : Color(1))) {}

  [[nodiscard]] Moment moment(size_t i, double time) const {
    const double since = time - pool_.birth[i];
    const double age = since > kInstant ? since : 0;
    const double life = pool_.life[i];
    return {pool_.key[i], program_.birth_time(pool_.birth[i]), age,
            life,         life > 0 ? age / life : 0,           by_speed_ ? unscaled_speed(i) : 0};
  }

  [[nodiscard]] double scale(size_t i) const {
    return pool_.scale.empty() ? emitter_scale_ : pool_.scale[i];
  }

  [[nodiscard]] glm::vec4 color(size_t i, const Moment& m) const {
    Color color = color_(m.born, m.key) * color_over_life_(m.share, m.key);
    if (by_speed_) {
      color *= draw(spec_.color_by_speed, m.speed, m.key, "color_by_speed");
    }
    if (program_.tinted) {
      color *= pool_.tint[i];
    }
    if (shifts_hue_) {
      color = turn_hue(color, draw(spec_.hue, m.born, m.key, "hue") *
                                  draw(spec_.hue_over_life, m.share, m.key, "hue_over_life"));
    }
    color *= tint_;
    color.a *= alpha_over_life_(m.share, m.key);
    return glm::clamp(glm::vec4(color), 0.0F, 1.0F);
  }

  [[nodiscard]] float intensity(const Moment& m, const glm::vec4& color) const {
    return (spec_.dim_with_alpha ? color.a : 1) *
           bounded(intensity_(m.born, m.key) * intensity_over_life_(m.share, m.key));
  }

  [[nodiscard]] glm::vec2 size(size_t i, const Moment& m) const {
    double width = scale(i) * size_(m.born, m.key) * size_over_life_(m.share, m.key);
    if (by_speed_) {
      width *= draw(spec_.size_by_speed, m.speed, m.key, "size_by_speed");
    }
    if (spec_.liquid) {
      return glm::vec2(bounded(width * shown_part(i, m)));
    }
    const uint16_t texture = pool_.texture.empty() ? 0 : pool_.texture[i];
    width *= spec_.mesh ? 1 : spec_.textures[texture].width;
    double height = width * cell_aspect(texture);
    if (reshaped_) {
      width *= draw(spec_.width_over_life, m.share, m.key, "width_over_life");
      height *= draw(spec_.aspect, m.born, m.key, "aspect") *
                draw(spec_.height_over_life, m.share, m.key, "height_over_life");
    }
    return {bounded(width), bounded(height)};
  }

  [[nodiscard]] float rotation(size_t i, const Moment& m) const {
    double degrees = rotation_(m.born, m.key) * rotation_over_life_(m.share, m.key);
    if (spins_) {
      degrees += draw(spec_.spin, m.born, m.key, "spin") * spun_seconds(i, m);
    }
    if (program_.rolls) {
      degrees += pool_.roll[i];
    }
    return static_cast<float>(spec_.rotate_to_launch ? degrees + pool_.launch[i] : degrees);
  }

  [[nodiscard]] glm::mat3 turn(size_t i, const Moment& m) const {
    Vec3 degrees =
        spec_.rotation_3d ? draw(*spec_.rotation_3d, m.born, m.key, "rotation_3d") : Vec3(0);
    if (spec_.spin_3d) {
      degrees += draw(*spec_.spin_3d, m.born, m.key, "spin_3d") * spun_seconds(i, m);
    }
    return euler_rotation(degrees);
  }

  [[nodiscard]] float frame(const Moment& m) const {
    const Flipbook& book = *spec_.flipbook;
    const double count = book.frame_count();
    double frame = 0;
    if (book.frame_over_life) {
      frame = draw(*book.frame_over_life, m.share, m.key, "frame_over_life") + 1e-6;
    } else if (!book.frame_time) {
      // Played once, it holds its last frame rather than fade into the first. Life is a float, so
      // the allowance is larger than an instant.
      frame = std::min(m.share * count * (1 + 1e-7) + 1e-9, count - 1);
    } else if (program_.frame_time > 0) {
      frame = (m.age + kInstant) / std::max(program_.frame_time, kInstant);
    }
    const Range<double>& first = book.start_frame;
    frame += first.min == first.max
                 ? first.min
                 : std::floor(draw({first.min, first.max + 1}, m.key, "start_frame"));
    frame = book.crossfade ? frame : std::floor(frame);
    const auto wrapped = static_cast<float>(frame - std::floor(frame / count) * count);
    return wrapped >= 0 && wrapped < count ? wrapped : 0;
  }

  [[nodiscard]] glm::vec3 dissolve(const Moment& m) const {
    const Dissolve& spec = *spec_.dissolve;
    const double amount = draw(spec.amount_over_life, m.share, m.key, "amount_over_life");
    const bool shifted = spec.texture.name.starts_with("builtin:");
    return {std::clamp(amount, 0.0, 1.0), shifted ? uniform(m.key, "dissolve u") : 0,
            shifted ? uniform(m.key, "dissolve v") : 0};
  }

  /// In radians a second, before friction and `spin_over_life`.
  [[nodiscard]] double turning(const Moment& m) const {
    const Vec3 about_axes =
        spec_.spin_3d ? draw(*spec_.spin_3d, m.born, m.key, "spin_3d") : Vec3(0);
    return (std::abs(draw(spec_.spin, m.born, m.key, "spin")) + glm::length(about_axes)) *
           (portable::kPi / 180);
  }

 private:
  [[nodiscard]] double spun_seconds(size_t i, const Moment& m) const {
    const double seconds =
        always(spec_.spin_over_life, 1)
            ? m.age
            : m.life * integral(spec_.spin_over_life, m.share, m.key, "spin_over_life");
    return program_.brakes ? seconds - pool_.spin[i].seconds : seconds;
  }

  /// Of a liquid particle's width. It dwindles before it dies, so that the surface does not jump,
  /// and each at its own moment, so that a sheet breaks up and does not vanish whole.
  [[nodiscard]] double shown_part(size_t i, const Moment& m) const {
    constexpr double kDwindling = 0.25;
    const double lived = pool_.death[i] - pool_.birth[i];
    const double left = (lived - m.age) / std::min(kDwindling / spec_.pace, lived / 3);
    const double volume = std::min(2 * left - draw(Range(0.0, 1.0), m.key, "dwindling"), 1.0) *
                          (pool_.share.empty() ? 1 : pool_.share[i]);
    return volume >= 1
               ? 1
               : portable::pow(std::max(volume, 0.0), 1.0 / (program_.two_dimensional ? 2 : 3));
  }

  [[nodiscard]] double unscaled_speed(size_t i) const {
    const double speed = glm::length(pool_.true_velocity(i));
    return spec_.space == Space::local ? speed : scale(i) > 0 ? speed / scale(i) : 0;
  }

  [[nodiscard]] double cell_aspect(uint16_t texture) const {
    if (spec_.mesh) {
      return 1;
    }
    const Image16& image = *spec_.textures[texture].image;
    const double whole = static_cast<double>(image.height) / image.width;
    return spec_.flipbook ? whole * spec_.flipbook->columns / spec_.flipbook->rows : whole;
  }

  const Program& program_;
  const Emitter& spec_;
  const Pool& pool_;
  float emitter_scale_;
  bool by_speed_;
  bool reshaped_;
  bool spins_;
  bool shifts_hue_;
  Color tint_;
  DrawnField<ColorRange> color_{spec_.color, "color"};
  DrawnField<ColorRange> color_over_life_{spec_.color_over_life, "color_over_life"};
  DrawnField<Range<double>> alpha_over_life_{spec_.alpha_over_life, "alpha_over_life"};
  DrawnField<Range<double>> intensity_{spec_.intensity, "intensity"};
  DrawnField<Range<double>> intensity_over_life_{spec_.intensity_over_life, "intensity_over_life"};
  DrawnField<Range<double>> size_{*spec_.size, "size"};
  DrawnField<Range<double>> size_over_life_{spec_.size_over_life, "size_over_life"};
  DrawnField<Range<double>> rotation_{spec_.rotation, "rotation"};
  DrawnField<Range<double>> rotation_over_life_{spec_.rotation_over_life, "rotation_over_life"};
};

}  // namespace pfx
