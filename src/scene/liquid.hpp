// What makes an emitter's particles a liquid. Its fields are declared in fields/liquid_fields.cpp.
#pragma once

#include "scene/values.hpp"

namespace pfx {

enum class LiquidType { water, blood, slime, lava };

struct Toon {
  int bands = 3;
  double outline = 1.5;
  std::optional<Color> outline_color;
  Origin origin;

  bool operator==(const Toon& other) const {
    return bands == other.bands && outline == other.outline && outline_color == other.outline_color;
  }
};

/// What is not given comes from the type.
struct Liquid {
  LiquidType type = LiquidType::water;
  bool pool = false;
  Resolved<double> viscosity;
  Resolved<double> surface_tension;
  Resolved<double> stickiness;
  Resolved<Color> color;
  Resolved<double> clarity;
  Resolved<double> gloss;
  Resolved<double> refraction;
  Resolved<double> glow;
  Resolved<double> crust;
  std::optional<Toon> toon;
  Origin origin;
};

}  // namespace pfx
