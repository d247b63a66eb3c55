#include "base/math.hpp"

#include <cmath>

#include "support/catch.hpp"

namespace pfx {

TEST_CASE("portable functions agree with the C library") {
  for (int i = -400; i <= 400; ++i) {
    const double x = i * 0.0173;
    const auto turns = static_cast<float>(x);
    const auto [sin, cos] = portable::sin_cos_turns(turns);
    REQUIRE(sin == Near(std::sin(turns * 2 * portable::kPi), 2e-7));
    REQUIRE(cos == Near(std::cos(turns * 2 * portable::kPi), 2e-7));
    REQUIRE(portable::exp(x) / std::exp(x) == Near(1, 1e-13));
    REQUIRE(portable::log(std::exp(x)) == Near(x, 1e-13));
    REQUIRE(portable::atan2(x, 0.5 - x * x) == Near(std::atan2(x, 0.5 - x * x), 1e-13));
  }
}

TEST_CASE("quarter turns are exact") {
  CHECK(portable::sin_cos_degrees(90).cos == 0);
  CHECK(portable::sin_cos_degrees(-90).sin == -1);
  CHECK(portable::sin_cos_degrees(540).cos == -1);
}

}  // namespace pfx
