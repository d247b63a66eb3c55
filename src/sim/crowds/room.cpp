// Particles are born anywhere in their shape, even all at one point. Each is put on a free site of
// a lattice, so that a liquid starts at its own density and nothing has to burst apart.
#include <unordered_map>

#include "sim/crowds/crowd.hpp"
#include "sim/crowds/solver.hpp"

namespace pfx {
namespace {

/// Directions in which one looks for room, before it stays where it is.
constexpr uint64_t kSearches = 6;

class Lattice {
 public:
  Lattice(const glm::vec3& origin, float pitch, bool is_flat)
      : origin_(origin), pitch_(pitch), axes_(1, 1, is_flat ? 0 : 1) {}

  [[nodiscard]] glm::vec3 site_of(const glm::vec3& place) const {
    return glm::round((place - origin_) / pitch_) * axes_;
  }
  /// In a flat world, `beside` gives the Z.
  [[nodiscard]] glm::vec3 place_of(const glm::vec3& site, const glm::vec3& beside) const {
    return glm::mix(beside, origin_ + site * pitch_, axes_);
  }
  [[nodiscard]] const glm::vec3& axes() const { return axes_; }

  /// How many sites there are around one, with itself as number 0; and the way to each.
  [[nodiscard]] int block() const { return axes_.z > 0 ? 27 : 9; }
  static glm::vec3 around(int n) {
    return {(n + 1) % 3 - 1, (n / 3 + 1) % 3 - 1, (n / 9 + 1) % 3 - 1};
  }

  [[nodiscard]] bool is_free(const glm::vec3& site) const {
    const auto [block, bit] = address(site);
    if (block != last_.first) {
      const auto found = taken_.find(block);
      last_ = {block, found != taken_.end() ? found->second : 0};
    }
    return (last_.second & bit) == 0;
  }
  void take(const glm::vec3& site) {
    const auto [block, bit] = address(site);
    last_ = {block, taken_[block] |= bit};
  }

 private:
  /// Its block of 4x4x4 sites, and its bit in that.
  static std::pair<uint64_t, uint64_t> address(const glm::vec3& site) {
    const glm::u64vec3 at(glm::i64vec3(glm::clamp(site, -1e15F, 1e15F)));
    const glm::u64vec3 block = at >> uint64_t{2} & uint64_t{0x1fffff};
    return {block.x | block.y << 21 | block.z << 42,
            uint64_t{1} << (at.x % 4 + at.y % 4 * 4 + at.z % 4 * 16)};
  }

  glm::vec3 origin_;
  float pitch_;
  glm::vec3 axes_;
  std::unordered_map<uint64_t, uint64_t> taken_;
  mutable std::pair<uint64_t, uint64_t> last_{UINT64_MAX, 0};  ///< the block last asked for
};

/// The newborn of one emitter.
class Usher {
 public:
  Usher(const CrowdPart& part, std::vector<size_t> newborn, float pitch, const Step& step,
        bool is_flat)
      : pool_(part.pool),
        newborn_(std::move(newborn)),
        pitch_(pitch),
        lattice_(pool_.position[newborn_.front()], pitch, is_flat),
        walls_(pose_colliders(part.program, {step.to, step.to + 1e-4}), 1e-4, is_flat) {
    for (const size_t i : newborn_) {
      low_ = glm::min(low_, pool_.position[i]);
      high_ = glm::max(high_, pool_.position[i]);
      mean_velocity_ += pool_.velocity[i] / static_cast<float>(newborn_.size());
    }
    // As far as they would reach if they all lay in one layer.
    farthest_ = 6 + static_cast<int>(std::sqrt(static_cast<double>(newborn_.size())));
  }

  void note(const glm::vec3& place) {
    const glm::vec3 outside = glm::max(low_ - place, place - high_) * lattice_.axes();
    if (std::max({outside.x, outside.y, outside.z}) < static_cast<float>(farthest_ + 2) * pitch_) {
      lattice_.take(lattice_.site_of(place));
    }
  }

  /// `looseness` is the share of the pitch by which each may lie off its site.
  void seat(float looseness) {
    for (const size_t i : newborn_) {
      glm::vec3& place = pool_.position[i];
      std::optional<glm::vec3> site = site_beside(place);
      for (uint64_t search = 0; search < kSearches && !site; ++search) {
        // Those that fly apart make room along their own ways.
        const glm::vec3 apart = search == 0 ? pool_.velocity[i] - mean_velocity_ : glm::vec3(0);
        const Vec3 any = draw_direction(subkey(pool_.key[i], search), "room");
        const bool flies = glm::length(apart) > 0.05F * glm::length(mean_velocity_);
        site = site_along(place,
                          unit_or((flies ? Vec3(apart) : any) * Vec3(lattice_.axes()), {1, 0, 0}));
      }
      const glm::vec3 before = place;
      if (site) {
        lattice_.take(*site);
        place = lattice_.place_of(*site, place);
      }
      if (place != before || !site) {
        shake(i, looseness);
      }
    }
  }

  /// A pool has its lattice already, and only leaves out what lies in an object.
  void fill() {
    for (const size_t i : newborn_) {
      near_.clear();
      walls_.add_near(pool_.position[i], pitch_ / 4, near_);
      pool_.death[i] = near_.empty() ? pool_.death[i] : pool_.birth[i];
      shake(i, 0.2F);
    }
  }

 private:
  /// A perfect lattice would show in the splash.
  void shake(size_t i, float looseness) {
    const glm::vec3 way = draw(Range<Vec3>(Vec3(-0.5), Vec3(0.5)), pool_.key[i], "shake");
    const glm::vec3 place = pool_.position[i] + way * lattice_.axes() * (looseness * pitch_);
    pool_.position[i] = can_reach(pool_.position[i], place) ? place : pool_.position[i];
  }

  bool can_reach(const glm::vec3& from, const glm::vec3& to) {
    near_.clear();
    walls_.add_near(from, glm::distance(from, to) + pitch_, near_);
    return std::ranges::all_of(near_, [&](const Wall& wall) {
      return wall.distance(to) >= std::min(0.3F * pitch_, wall.gap);
    });
  }

  /// The nearest free one of its own site and those around it.
  std::optional<glm::vec3> site_beside(const glm::vec3& place) {
    const glm::vec3 own = lattice_.site_of(place);
    std::optional<glm::vec3> best;
    float least = HUGE_VALF;
    for (int n = 0; n < lattice_.block() && best != own; ++n) {
      const glm::vec3 site = own + Lattice::around(n);
      const glm::vec3 there = lattice_.place_of(site, place);
      if (glm::distance(place, there) < least && lattice_.is_free(site) &&
          can_reach(place, there)) {
        least = glm::distance(place, there);
        best = site;
      }
    }
    return best;
  }

  /// The free site beside a free one that has the most taken ones around it. It keeps a heap
  /// smooth.
  [[nodiscard]] glm::vec3 nestled(const glm::vec3& site) const {
    std::pair best(-1, site);
    for (int n = 0; n < lattice_.block(); ++n) {
      const glm::vec3 other = site + Lattice::around(n);
      if (lattice_.is_free(other)) {
        int taken = 0;
        for (int k = 1; k < lattice_.block(); ++k) {
          taken += lattice_.is_free(other + Lattice::around(k)) ? 0 : 1;
        }
        best = taken > best.first ? std::pair(taken, other) : best;
      }
    }
    return best.second;
  }

  std::optional<glm::vec3> site_along(const glm::vec3& place, const glm::vec3& direction) {
    for (int n = 1; n <= farthest_; ++n) {
      const glm::vec3 site = lattice_.site_of(place + direction * (static_cast<float>(n) * pitch_));
      if (lattice_.is_free(site)) {
        const glm::vec3 snug = nestled(nestled(site));
        return can_reach(place, lattice_.place_of(snug, place)) ? std::optional(snug)
                                                                : std::nullopt;
      }
    }
    return std::nullopt;
  }

  Pool& pool_;
  std::vector<size_t> newborn_;
  float pitch_;
  Lattice lattice_;
  Walls walls_;
  std::vector<Wall> near_;
  glm::vec3 low_{HUGE_VALF};
  glm::vec3 high_{-HUGE_VALF};
  glm::vec3 mean_velocity_{0};
  int farthest_ = 0;
};

}  // namespace

void make_room(const Crowd& crowd, std::span<const CrowdPart> parts, const Step& step) {
  for (const CrowdPart& part : parts) {
    const Pool& pool = part.pool;
    const MemberSizes size_of(part.program, pool, step.to);
    std::vector<size_t> newborn;
    double sizes = 0;
    for (size_t i = 0; i < pool.count(); ++i) {
      if (pool.slack[i] == kNewborn && pool.death[i] > step.to &&
          can_join(pool.position[i], pool.velocity[i], size_of(i))) {
        newborn.push_back(i);
        sizes += size_of(i);
      }
    }
    if (newborn.empty()) {
      continue;
    }
    const auto pitch = static_cast<float>(sizes / static_cast<double>(newborn.size()));
    Usher usher(part, std::move(newborn), pitch, step, crowd.is_flat);
    if (part.program.spec->is_pool()) {
      usher.fill();
      continue;
    }
    for (const CrowdPart& other : parts) {
      for (size_t i = 0; i < other.pool.count(); ++i) {
        const bool is_seated =
            &other < &part || other.program.spec->is_pool() || other.pool.slack[i] != kNewborn;
        if (is_seated && other.pool.death[i] > step.to) {
          usher.note(other.pool.position[i]);
        }
      }
    }
    usher.seat(crowd.is_liquid ? 0.25F : 0.6F);
  }
}

}  // namespace pfx
