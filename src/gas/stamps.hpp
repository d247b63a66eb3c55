// What the sources do in one step.
#pragma once

#include <map>

#include "gas/swelling.hpp"

namespace pfx {

class GasStamps {
 public:
  /// Those that are on between two shares of the tick.
  GasStamps(const std::vector<GasStamp>& stamps, float from, float to, const GasSettings& settings,
            const CellBox& room);

  /// The cells that each may touch.
  [[nodiscard]] std::vector<CellBox> boxes() const;

  /// A stamp, where it meets a tile.
  struct Touch {
    size_t number;
    CellBox part;
    glm::ivec3 laps;
  };
  using Touches = std::vector<Touch>;

  /// For each tile of a grid that is so many times as fine.
  [[nodiscard]] std::vector<Touches> touches(const TileSet& tiles, int times) const;

  /// Makes the noise of those that have some. It must come before raise().
  void roughen();

  /// Each raises a tile's cells to its values.
  GivenFuel raise(GasGrid& grid, int tile, const Touches& touches, const Reaction& reaction) const;
  void raise(FineGrid& grid, int tile, const Touches& touches) const;

 private:
  struct Active {
    GasStamp stamp;  ///< at the step's end, and with the travel of this step
    CellBox box;
    float share_on;  ///< of the step
    const GasNoise* noise = nullptr;
    float gain = 1;  ///< that brings the noise's mean to 1
  };

  /// Calls visit(place, share, amount, noise) for each cell that it covers.
  template <class Visit>
  void for_covered(const Active& active, const CellBox& part, const glm::ivec3& laps, int times,
                   Visit visit) const;

  const GasSettings& settings_;
  std::vector<Active> active_;
  std::map<std::tuple<uint32_t, uint32_t, float>, GasNoise> noises_;
};

}  // namespace pfx
