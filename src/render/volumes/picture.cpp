#include "render/volumes/picture.hpp"

#include <glm/matrix.hpp>

#include "base/threads.hpp"
#include "render/shading/one_lane.hpp"
#include "render/volumes/march.hpp"

namespace pfx {
namespace {

constexpr float kNoDistance = 1e30F;

/// What a ray has met so far.
struct RaySums {
  float clear = 1;       ///< what is left of the background
  float clear_fire = 1;  ///< and of a flame, which other flames dim too
  glm::vec3 light{0};
  glm::vec3 vector{0};
  float weight = 0;
  float distance = 0;

  /// Returns how much the segment adds to what is seen.
  float add(const GasSegment& segment, bool is_color, bool shows_fire) {
    const float passed = attenuation(segment.smoke);
    const float covered = clear * (1 - passed);
    glm::vec3 fire(0);
    if (segment.flame > 0) {
      const float through = passed * attenuation(segment.flame);
      fire = segment.fire * (shows_fire ? clear_fire * (1 - through) : 0);
      clear_fire *= through;
      clear *= segment.cover > segment.smoke ? attenuation(segment.cover) : passed;
    } else {
      clear_fire *= passed;
      clear *= passed;
    }
    const glm::vec3 gained = is_color ? segment.shade * covered + fire : fire;
    const float seen = covered + std::min(shading::brightest(fire), 1.0F);
    light += gained;
    vector += segment.shade * seen;
    weight += seen;
    distance += (segment.start + segment.end) / 2 * seen;
    return is_color ? shading::brightest(gained) : seen;
  }
};

/// The distances by which each seventh of the amounts has gone by.
std::array<glm::vec4, 2> profile_of(const std::vector<GasSegment>& segments,
                                    const std::vector<float>& amounts) {
  const float total = std::accumulate(amounts.begin(), amounts.end(), 0.0F);
  std::array<glm::vec4, 2> knots{glm::vec4(segments.back().end), glm::vec4(segments.back().end)};
  float sum = 0;
  int knot = 0;
  for (size_t i = 0; i < segments.size() && knot < 8; sum += amounts[i++]) {
    for (; knot < 8 && amounts[i] > 0; ++knot) {
      // The faintest wisps at either end would stretch the first and the last seventh.
      const float wanted = total * std::clamp(static_cast<float>(knot) / 7, 0.002F, 0.998F);
      if (wanted > sum + amounts[i]) {
        break;
      }
      knots[knot / 4][knot % 4] =
          glm::mix(segments[i].start, segments[i].end, (wanted - sum) / amounts[i]);
    }
  }
  return knots;
}

class Painter {
 public:
  Painter(std::span<const Medium* const> media, const View& view, const PictureRequest& request)
      : media_(media), view_(view), request_(request) {
    for (const Medium* medium : media) {
      to_cells_.push_back(matrix_of(inverse(medium->to_world)) * glm::inverse(view.from_world));
    }
  }

  void paint(const glm::vec2& pixel, float solid, GasPicture& picture, size_t index) {
    const glm::vec2 across = (pixel - view_.axis) * glm::vec2(1, -1) / view_.zoom;
    const glm::vec3 origin(view_.orthographic ? across : glm::vec2(0), 0);
    const glm::vec3 direction(view_.orthographic ? glm::vec2(0) : across, -1);
    gather(origin, direction, solid);
    if (segments_.empty()) {
      return;
    }
    const bool shows_fire = request_.content != PictureRequest::Content::smoke;
    const bool is_color = request_.content == PictureRequest::Content::color || !shows_fire;
    RaySums sums;
    amounts_.resize(segments_.size());
    for (size_t i = 0; i < segments_.size(); ++i) {
      amounts_[i] = sums.add(segments_[i], is_color, shows_fire);
    }
    const float coverage = 1 - sums.clear;
    const float per_weight = 1 / std::max(sums.weight, 1e-20F);
    const float distance = sums.distance * per_weight;
    picture.reach[index] = {coverage, distance,
                            shows_fire ? std::max(coverage, 1 - sums.clear_fire) : coverage, 0};
    if (is_color) {
      picture.pixels[index] = {stored(sums.light, shows_fire ? 1 - sums.clear_fire : coverage),
                               coverage};
    } else {
      const bool adds_place = request_.content == PictureRequest::Content::places;
      picture.pixels[index] = {
          sums.vector * per_weight + (adds_place ? origin + direction * distance : glm::vec3(0)),
          std::clamp(shading::brightest(sums.light), coverage, 1.0F)};
    }
    if (request_.wants_profiles) {
      const std::array light = profile_of(segments_, amounts_);
      std::ranges::transform(segments_, amounts_.begin(), &GasSegment::cover);
      const std::array depth = profile_of(segments_, amounts_);
      for (size_t half = 0; half < 2; ++half) {
        picture.profiles[half][index] = depth[half];
        picture.profiles[2 + half][index] = light[half];
      }
    }
  }

 private:
  void gather(const glm::vec3& origin, const glm::vec3& direction, float solid) {
    segments_.clear();
    for (size_t i = 0; i < media_.size(); ++i) {
      const auto earlier = std::ssize(segments_);
      march(*media_[i],
            {to_cells_[i] * glm::vec4(origin, 1), to_cells_[i] * glm::vec4(direction, 0),
             view_.orthographic ? -kNoDistance : view_.near, solid},
            segments_);
      // Of two planes in one place, the later one is in front, as with emitters.
      if (earlier > 0) {
        std::rotate(segments_.begin(), segments_.begin() + earlier, segments_.end());
        std::ranges::inplace_merge(segments_, segments_.end() - earlier, {}, &GasSegment::start);
      }
    }
  }

  /// In sRGB, it is the gas's own colour that is encoded, and then thinned, as with a particle.
  [[nodiscard]] glm::vec3 stored(const glm::vec3& light, float thickness) const {
    if (request_.space == ColorSpace::linear || thickness <= 0) {
      return glm::min(light, kBrightest);
    }
    return shading::linear_to_srgb(glm::min(light / thickness, kBrightest)) * thickness;
  }

  std::span<const Medium* const> media_;
  const View& view_;
  const PictureRequest& request_;
  std::vector<glm::mat4> to_cells_;
  std::vector<GasSegment> segments_;
  std::vector<float> amounts_;
};

}  // namespace

Rect area_of(std::span<const Medium* const> media, const View& view) {
  Rect area;
  for (const Medium* medium : media) {
    const Bounds3 box{glm::max(medium->own.low - 1, 0),
                      glm::min(medium->own.high, medium->layout.size - 1)};
    const Bounds3 seen = transformed(box, view.from_world * matrix_of(medium->to_world));
    area = united(area, covered_area(view.pixel_bounds(seen), view.size));
  }
  return area;
}

GasPicture picture_of(std::span<const Medium* const> media, const View& view, const Rect& area,
                      const std::vector<RgbaF>& solids, const PictureRequest& request) {
  const std::vector blank(static_cast<size_t>(area.width) * area.height, glm::vec4(0));
  GasPicture picture{area, blank, blank};
  if (request.wants_profiles) {
    picture.profiles.fill(blank);
  }
  parallel_for(area.height, request.jobs, [&](size_t row) {
    Painter painter(media, view, request);
    for (int x = 0; x < area.width; ++x) {
      const size_t index = row * area.width + x;
      painter.paint(glm::vec2(area.x + x, area.y + static_cast<int>(row)) + 0.5F,
                    solids.empty() ? kNoDistance : solids[index].r, picture, index);
    }
  });
  return picture;
}

}  // namespace pfx
