#include "render/volumes/tracking.hpp"

#include "base/threads.hpp"
#include "render/volumes/lighting.hpp"

namespace pfx {
namespace {

constexpr int kRounds = 4;

/// The gas in one fixed light, with no objects.
const std::vector<GasBand>& landmarks_of(GasMedia& gas, const View& view, int jobs) {
  if (!gas.landmarks || gas.landmarks->first != view) {
    SmokeLighting lighting{.is_daylight = true, .view = &view};
    add_daylight(glm::mat3(1), lighting.lights);
    lighting.lights.resize(1);
    std::vector<const Medium*> media;
    for (Medium& medium : gas.all()) {
      light_smoke(medium, lighting, jobs);
      media.push_back(&medium);
    }
    GasTrace* known = gas.find(media, view, false);
    GasTrace& trace = known != nullptr ? *known : gas.keep({media, view, 1, true});
    gas.landmarks.emplace(view, trace.picture({.jobs = jobs}));
  }
  return gas.landmarks->second;
}

/// A picture's bands as one image, with a clear border.
class Marks {
 public:
  explicit Marks(const std::vector<GasBand>& bands) {
    for (const GasBand& band : bands) {
      area_ = united(area_, band.area);
    }
    area_ = {area_.x - 1, area_.y - 1, area_.width + 3, area_.height + 3};
    pixels_.resize(static_cast<size_t>(area_.width) * area_.height, glm::vec4(0));
    for (const GasBand& band : bands) {
      for (int y = 0; y < band.area.height; ++y) {
        const glm::vec4* row = &band.pixels[static_cast<size_t>(y) * band.area.width];
        std::transform(row, row + band.area.width, &pixels_[index(band.area.x, band.area.y + y)],
                       [](const glm::vec4& pixel) { return glm::min(pixel, 1.0F); });
      }
    }
  }

  struct Sample {
    glm::vec4 value;
    glm::vec4 along_x;
    glm::vec4 along_y;
  };

  [[nodiscard]] glm::vec4 at(glm::vec2 place) const {
    place = glm::clamp(place, glm::vec2(area_.x, area_.y),
                       glm::vec2(area_.x + area_.width - 2, area_.y + area_.height - 2));
    const glm::vec2 low = glm::floor(place);
    const glm::vec2 t = place - low;
    const glm::vec4* p = &pixels_[index(static_cast<int>(low.x), static_cast<int>(low.y))];
    return glm::mix(glm::mix(p[0], p[1], t.x), glm::mix(p[area_.width], p[area_.width + 1], t.x),
                    t.y);
  }

  /// Of a pixel that is not on the border.
  [[nodiscard]] Sample sample(int x, int y) const {
    const glm::vec4* p = &pixels_[index(x, y)];
    return {*p, (p[1] - p[-1]) * 0.5F, (p[area_.width] - p[-area_.width]) * 0.5F};
  }

 private:
  [[nodiscard]] size_t index(int x, int y) const {
    return static_cast<size_t>(y - area_.y) * area_.width + x - area_.x;
  }

  Rect area_;
  std::vector<glm::vec4> pixels_;
};

template <class T>
void share_with_neighbours(Lattice<T>& lattice) {
  const std::vector<T> own = lattice.points;
  lattice.blur();
  for (size_t i = 0; i < own.size(); ++i) {
    lattice.points[i] = glm::mix(lattice.points[i], own[i], 0.4F);
  }
}

/// How much of the change in coverage is all one loss, from 0 to 1. In gas that only fades,
/// tracking would find motion that is not there.
float fading_share(const Marks& now, const Marks& next, const Rect& area,
                   const std::vector<glm::vec2>& targets) {
  glm::dvec2 sums(0, 1e-9);
  for (size_t i = 0; i < targets.size(); ++i) {
    const float before = now.at(Size(area.x, area.y) + Size(i % area.width, i / area.width)).a;
    const float loss = before > 0 ? before - next.at(targets[i]).a : 0;
    sums += glm::dvec2(loss, std::abs(loss));
  }
  return static_cast<float>(sums.x / sums.y);
}

/// Corrections in pixels, on a lattice about a cell of gas apart.
class Tracker {
 public:
  Tracker(const Rect& area, int step)
      : area_(area),
        step_(step),
        shifts_(
            {area.width / step + 1, area.height / step + 1, 1},
            glm::vec3(area.x, area.y, 0) + glm::vec3(0.5F, 0.5F, 0) * static_cast<float>(step - 1),
            static_cast<float>(step)) {}

  /// `targets` says where the flow takes each pixel of the area.
  void improve(const Marks& now, const Marks& next, const std::vector<glm::vec2>& targets,
               float farthest, int jobs) {
    Lattice<glm::vec3> slopes(shifts_.layout.size, shifts_.corner, shifts_.step);
    Lattice<glm::vec2> pulls(shifts_.layout.size, shifts_.corner, shifts_.step);
    parallel_for(shifts_.layout.size.y, jobs, [&](size_t layer) {
      std::vector<glm::vec2> shifts(area_.width);
      const int top = static_cast<int>(layer) * step_;
      for (int y = top; y < std::min(top + step_, area_.height); ++y) {
        read(area_.y + y, shifts);
        const int first = shifts_.layout.at(0, static_cast<int>(layer), 0);
        for (int x = 0; x < area_.width; ++x) {
          const auto [value, dx, dy] = now.sample(area_.x + x, area_.y + y);
          if (value != glm::vec4(0)) {
            const glm::vec4 error =
                value - next.at(targets[static_cast<size_t>(y) * area_.width + x] + shifts[x]);
            slopes.points[first + x / step_] +=
                glm::vec3(glm::dot(dx, dx), glm::dot(dx, dy), glm::dot(dy, dy));
            pulls.points[first + x / step_] += glm::vec2(glm::dot(dx, error), glm::dot(dy, error));
          }
        }
      }
    });
    share_with_neighbours(slopes);
    share_with_neighbours(pulls);
    // Where the picture is flat, the flow is kept.
    constexpr float kStiffness = 5e-4F;
    const float most = 0.4F * static_cast<float>(step_);
    for (size_t i = 0; i < shifts_.points.size(); ++i) {
      const glm::vec3 m = slopes.points[i] + glm::vec3(kStiffness, 0, kStiffness);
      const glm::vec2 pull = pulls.points[i];
      shifts_.points[i] +=
          glm::clamp(glm::vec2(m.z * pull.x - m.y * pull.y, m.x * pull.y - m.y * pull.x) /
                         std::max(m.x * m.z - m.y * m.y, kStiffness * kStiffness),
                     -most, most);
      shifts_.points[i] = glm::clamp(shifts_.points[i], -farthest, farthest);
    }
  }

  void read(int y, std::span<glm::vec2> row) const { shifts_.read({area_.x, y, 0}, row); }

 private:
  Rect area_;
  int step_;
  Lattice<glm::vec2> shifts_;
};

}  // namespace

void track_gas(GasMedia& now, const View& view, GasMedia& next, const View& next_view,
               std::vector<GasBand>& motion, int jobs) {
  const Marks before(landmarks_of(now, view, jobs));
  const Marks after(landmarks_of(next, next_view, jobs));
  const Rect area = united(motion.front().area, motion.back().area);
  std::vector<glm::vec2> targets;
  for (const GasBand& band : motion) {
    for (const glm::vec4& pixel : band.pixels) {
      targets.push_back(glm::clamp(next_view.pixel(pixel) - 0.5F, -1e6F, 1e6F));
    }
  }
  const Medium& first = now.all().front();
  const float cell = view.zoom_at(view.point(first.to_world.point(Vec3(first.layout.size) / 2.0))) *
                     static_cast<float>(first.to_world.scale);
  const int step = static_cast<int>(std::clamp(std::round(cell), 2.0F, 64.0F));
  Tracker tracker(area, step);
  const float moving = 1 - glm::smoothstep(0.4F, 0.9F, fading_share(before, after, area, targets));
  for (int round = 0; round < kRounds; ++round) {
    tracker.improve(before, after, targets, moving * 1.5F * static_cast<float>(step), jobs);
  }
  std::vector<glm::vec2> shifts(area.width);
  for (GasBand& band : motion) {
    for (int y = 0; y < band.area.height; ++y) {
      tracker.read(band.area.y + y, shifts);
      for (int x = 0; x < area.width; ++x) {
        glm::vec4& place = band.pixels[static_cast<size_t>(y) * area.width + x];
        place += glm::vec4(shifts[x].x, -shifts[x].y, 0, 0) / next_view.zoom_at(place);
      }
    }
  }
}

}  // namespace pfx
