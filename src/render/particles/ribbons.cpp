#include "render/particles/ribbons.hpp"

#include <glm/geometric.hpp>

namespace pfx {
namespace {

/// Points closer than this on screen give no steady direction, and are passed over.
constexpr float kShortestSegment = 0.25F;
constexpr float kFarthestPixel = 1e7F;

/// The cosine of the sharpest turn that is mitred: 120 degrees, where the mitre is twice the width.
constexpr float kSharpestTurn = -0.5F;

/// How many segments each way are searched for the crossing that closes a fold.
constexpr size_t kFoldSearch = 24;

/// A trail point on screen.
struct Knot {
  const TrailPoint* point;
  glm::vec3 position;  ///< in view space
  glm::vec2 pixel;
  glm::vec2 onward{0};  ///< the unit direction to the next knot, in pixels
  float half_width;     ///< in pixels
  float from_head = 0;  ///< in pixels
  glm::vec3 side{0};    ///< in view space, unless the ribbon faces the view
};

float cross2(const glm::vec2& a, const glm::vec2& b) {
  return a.x * b.y - a.y * b.x;
}

/// Where the segments from edge[i] and from edge[j] cross.
std::optional<glm::vec2> crossing(std::span<const glm::vec2> edge, size_t i, size_t j) {
  const glm::vec2 first = edge[i + 1] - edge[i];
  const glm::vec2 second = edge[j + 1] - edge[j];
  const float along_first = cross2(edge[j] - edge[i], second) / cross2(first, second);
  const float along_second = cross2(edge[j] - edge[i], first) / cross2(first, second);
  if (along_first >= 0 && along_first <= 1 && along_second >= 0 && along_second <= 1) {
    return edge[i] + first * along_first;
  }
  return std::nullopt;
}

/// Gathers the loop that holds the segment from edge[fold] at its crossing, if it has one.
bool close_loop(std::span<glm::vec2> edge, size_t fold) {
  const size_t end = std::min(fold + kFoldSearch, edge.size() - 1);
  for (size_t i = fold - std::min(fold, kFoldSearch); i < fold; ++i) {
    for (size_t j = end - 1; j > fold; --j) {
      if (const std::optional<glm::vec2> point = crossing(edge, i, j)) {
        std::fill(&edge[i + 1], &edge[j + 1], *point);
        return true;
      }
    }
  }
  return false;
}

/// Inside a turn that is tighter than the ribbon is wide, its edge runs backwards, and the overlap
/// would be blended twice. Such a stretch is drawn together into one point.
void remove_folds(std::span<glm::vec2> edge, std::span<const Knot> knots) {
  for (size_t i = 0; i + 1 < edge.size(); ++i) {
    if (glm::dot(edge[i + 1] - edge[i], knots[i].onward) < 0 && !close_loop(edge, i)) {
      edge[i + 1] = edge[i];
    }
  }
}

/// In the world: where the same share of a ribbon's length is, and its side there.
std::pair<glm::vec3, glm::vec3> place_along(const RibbonRef& of, float along) {
  const auto points =
      std::span(of.particles->trail_points).subspan(of.ribbon.first, of.ribbon.count);
  const auto after =
      std::ranges::lower_bound(points.subspan(1, points.size() - 2), along, {}, &TrailPoint::along);
  const TrailPoint& before = *std::prev(&*after);
  const float span = after->along - before.along;
  const float share = span > 0 ? std::clamp((along - before.along) / span, 0.0F, 1.0F) : 0;
  const std::vector<glm::vec3>& sides = of.particles->trail_sides;
  const size_t i = &before - of.particles->trail_points.data();
  return {glm::mix(before.position, after->position, share),
          sides.empty() ? glm::vec3(0) : glm::mix(sides[i], sides[i + 1], share)};
}

class RibbonBuilder {
 public:
  RibbonBuilder(const RibbonRef& now, const RibbonRef& next, const Material& material,
                const Stage& stage, RibbonStrip& strip)
      : now_(now),
        next_(next),
        material_(material),
        stage_(stage),
        view_(*stage.view),
        strip_(strip),
        tiles_(static_cast<float>(material.emitter().trail->tiles)),
        margin_(material.is_smooth() ? 0.5F : 0) {}

  void add(const TrailPoint& point) {
    const glm::vec3 position = view_.point(point.position);
    Knot knot{&point, position, view_.pixel(position), glm::vec2(0),
              std::min(point.width * view_.zoom_at(position) / 2, kFarthestPixel)};
    if (view_.clips(position) || !(glm::length(knot.pixel) < kFarthestPixel)) {
      end_piece();
      return;
    }
    if (!knots_.empty()) {
      const float distance = glm::distance(knot.pixel, knots_.back().pixel);
      if (distance < kShortestSegment) {
        return;
      }
      const glm::vec2 onward = (knot.pixel - knots_.back().pixel) / distance;
      if (knots_.size() > 1 && glm::dot(onward, knots_.end()[-2].onward) < kSharpestTurn) {
        const Knot corner = knots_.back();
        end_piece();
        knots_.push_back(corner);
      }
      knots_.back().onward = onward;
      knot.from_head = knots_.back().from_head + distance;
    } else {
      fade_length_ = std::max(knot.half_width, 0.5F);
    }
    knots_.push_back(knot);
  }

  /// For a ribbon that does not face the view. `side` is in the world.
  void add(const TrailPoint& point, const glm::vec3& side) {
    const glm::vec3 position = view_.point(point.position);
    Knot knot{.point = &point,
              .position = position,
              .pixel = view_.pixel(position),
              .side = view_.vector(side)};
    const glm::vec2 top = view_.pixel(position + knot.side);
    const glm::vec2 bottom = view_.pixel(position - knot.side);
    if (view_.clips(position + knot.side) || view_.clips(position - knot.side) ||
        !(glm::length(top) + glm::length(bottom) < kFarthestPixel)) {
      end_piece();
      return;
    }
    knot.half_width = glm::distance(top, bottom) / 2;
    if (knots_.empty()) {
      fade_length_ = std::max(knot.half_width, 0.5F);
    } else {
      const Knot& last = knots_.back();
      knot.from_head = last.from_head + glm::distance(top, view_.pixel(last.position + last.side));
    }
    knots_.push_back(knot);
  }

  void end_piece() {
    if (knots_.size() > 1 && !now_.particles->trail_sides.empty()) {
      add_flat_piece();
    } else if (knots_.size() > 1) {
      knots_.back().onward = knots_.end()[-2].onward;
      add_piece();
    }
    knots_.clear();
  }

 private:
  void add_piece() {
    std::vector<glm::vec2> tangents;
    std::vector<glm::vec2> upper;
    std::vector<glm::vec2> lower;
    for (size_t i = 0; i < knots_.size(); ++i) {
      const Knot& knot = knots_[i];
      tangents.push_back(glm::normalize(knot.onward + knots_[i > 0 ? i - 1 : 0].onward));
      const glm::vec2 mitre =
          glm::vec2(-tangents[i].y, tangents[i].x) / glm::dot(tangents[i], knot.onward);
      upper.push_back(knot.pixel - mitre * (knot.half_width + margin_));
      lower.push_back(knot.pixel + mitre * (knot.half_width + margin_));
    }
    remove_folds(upper, knots_);
    remove_folds(lower, knots_);
    for (size_t i = 0; i < knots_.size(); ++i) {
      const auto offset_to = [&](const glm::vec2& pixel) {
        const glm::vec2 step = (pixel - knots_[i].pixel) / view_.zoom_at(knots_[i].position);
        return glm::vec3(step.x, -step.y, 0);
      };
      add_rung(i, offset_to(upper[i]), offset_to(lower[i]), {tangents[i].x, -tangents[i].y, 0});
      strip_.pixels.add(upper[i]);
      strip_.pixels.add(lower[i]);
    }
  }

  void add_flat_piece() {
    for (size_t i = 0; i < knots_.size(); ++i) {
      const Knot& knot = knots_[i];
      const Knot& before = knots_[i > 0 ? i - 1 : 0];
      const Knot& after = knots_[std::min(i + 1, knots_.size() - 1)];
      const glm::vec3 side = knot.side * (1 + margin_ / std::max(knot.half_width, 0.05F));
      add_rung(i, side, -side, (after.position + after.side) - (before.position + before.side));
      strip_.pixels.add(view_.pixel(knot.position + side));
      strip_.pixels.add(view_.pixel(knot.position - side));
    }
  }

  /// The two vertices of a knot. A piece's first and last are doubled, to part it from the others.
  void add_rung(size_t i, const glm::vec3& up, const glm::vec3& down, const glm::vec3& tangent) {
    const bool is_last = i + 1 == knots_.size();
    auto& vertices = strip_.vertices;
    vertices.insert(vertices.end(), i == 0 ? 2 : 1, vertex(knots_[i], up, tangent, -1));
    vertices.insert(vertices.end(), is_last ? 2 : 1, vertex(knots_[i], down, tangent, 1));
    if (!is_last) {
      strip_.segments.emplace_back(knots_[i].point, vertices.size() - 2);
    }
    if (material_.is_detailed(stage_)) {
      const std::vector<float>& amounts = now_.particles->trail_dissolve;
      const size_t point = knots_[i].point - now_.particles->trail_points.data();
      // The texture moves on and up, so the place that is read moves back and down.
      const glm::vec2 shift = now_.ribbon.scroll * glm::vec2(-1, 1);
      strip_.details.resize(vertices.size(), {.scroll = shift,
                                              .dissolve = {amounts.empty() ? 0 : amounts[point],
                                                           now_.ribbon.noise_shift + shift}});
    }
  }

  /// A chain's texture keeps its place along the length, which on a smooth chain is where `slid`
  /// is. On a jagged one a birth or a death throws that to another particle, while the line itself
  /// only moves with its own.
  [[nodiscard]] glm::vec3 next_in_chain(const Knot& knot, const glm::vec3& tangent,
                                        const glm::vec3& slid) const {
    const Particles& particles = *now_.particles;
    const glm::vec3& velocity =
        particles.trail_velocities[knot.point - particles.trail_points.data()];
    const glm::vec3 carried =
        stage_.next->view.point(knot.point->position + velocity * stage_.next->interval);
    const glm::vec2 along(unit_or({tangent.x, tangent.y, 0}, {1, 0, 0}));
    const glm::vec2 slip = slid - carried;
    const bool stays_on_line =
        std::abs(slip.x * along.y - slip.y * along.x) < knot.point->width / 4 &&
        glm::length(slip) < knot.point->width + 2 * glm::length(velocity) * stage_.next->interval;
    return stays_on_line ? slid : carried;
  }

  [[nodiscard]] RibbonVertex vertex(const Knot& knot, const glm::vec3& offset,
                                    const glm::vec3& tangent, float side) const {
    const TrailPoint& point = *knot.point;
    const float tiles = tiles_ * (knots_.back().point->along - knots_.front().point->along);
    const float length = knots_.back().from_head - knots_.front().from_head;
    const AtlasCell& cell = material_.atlas().cell(0, 0, {length / tiles, 2 * knot.half_width});
    glm::vec3 next = knot.position;
    if (stage_.next != nullptr && next_.particles == nullptr) {
      next = stage_.next->view.point(point.position);
    } else if (stage_.next != nullptr) {
      const auto [place, next_side] = place_along(next_, point.along);
      next = stage_.next->view.point(place - next_side * side) + knot.side * side;
      next = now_.particles->trail_velocities.empty() ? next : next_in_chain(knot, tangent, next);
    }
    return {.position = knot.position + offset,
            .intensity = point.intensity,
            .color = point.color,
            .region = atlas_region(cell, kWholeCell),
            .u = point.along * tiles_,
            .from_middle = side * (knot.half_width + margin_),
            .half_width = knot.half_width,
            .from_head = knot.from_head / fade_length_,
            .spine = knot.position,
            .radius = point.width / 2,
            .tangent = tangent,
            .next_position = next + offset};
  }

  const RibbonRef& now_;
  const RibbonRef& next_;
  const Material& material_;
  const Stage& stage_;
  const View& view_;
  RibbonStrip& strip_;
  float tiles_;
  float margin_;  ///< pixels past each edge, over which the shader fades it
  std::vector<Knot> knots_;
  float fade_length_ = 1;  ///< in pixels
};

}  // namespace

void add_ribbon(const RibbonRef& now, const RibbonRef& next, const Material& material,
                const Stage& stage, RibbonStrip& strip) {
  RibbonBuilder builder(now, next, material, stage, strip);
  const Particles& particles = *now.particles;
  for (size_t i = now.ribbon.first; i < now.ribbon.first + now.ribbon.count; ++i) {
    particles.trail_sides.empty()
        ? builder.add(particles.trail_points[i])
        : builder.add(particles.trail_points[i], particles.trail_sides[i]);
  }
  builder.end_piece();
}

}  // namespace pfx
