// Where a system's particles are born, and how they are launched.
#include <glm/geometric.hpp>

#include "importers/unity/system.hpp"

namespace pfx::importers::unity {
namespace {

enum Kind {
  kSphere = 0,
  kSphereShell = 1,
  kHemisphere = 2,
  kHemisphereShell = 3,
  kCone = 4,
  kBox = 5,
  kConeShell = 7,
  kConeVolume = 8,
  kConeVolumeShell = 9,
  kCircle = 10,
  kCircleEdge = 11,
  kEdge = 12,
  kBoxShell = 15,
  kBoxEdge = 16,
  kDonut = 17,
  kRectangle = 18,
};

/// Older files have a bare number where newer ones have {value, mode, ...}.
double swept_value(const Value& field, double fallback) {
  return std::abs((field.is_map() ? field["value"] : field).number(fallback));
}

/// The arc or the edge may be filled in turn, or only at some places.
void read_order(const System& system, const Value& field, Emitter& emitter,
                std::vector<double>& rates) {
  constexpr double kMostPlaces = 1e6;
  if (!field.is_map()) {
    return;
  }
  Shape& shape = emitter.shape;
  const int mode = field["mode"].whole();
  const double step = field["spread"].number();
  const double laps = std::abs(Amount(field["speed"], 1).average()) * system.pace;
  const double rate = emitter.rate.first();
  shape.even = mode != 0 || step > 0;
  if (mode == 2) {
    system.lose(field["mode"], "it goes to and fro along its shape, and a loop stands in");
  }
  if ((mode == 1 || mode == 2) && laps > 0 && rate > 0) {
    shape.places = static_cast<int>(std::clamp(std::round(rate / laps), 1.0, kMostPlaces));
    rates.push_back(rate / *shape.places);
    if (Amount(field["speed"], 1).average() < 0 && shape.type != ShapeType::line) {
      shape.arc_start += shape.arc;
      shape.arc *= -1;
    }
  } else if (step > 0) {
    const bool is_closed = shape.type != ShapeType::line && std::abs(shape.arc) >= 360;
    shape.places =
        static_cast<int>(std::clamp(std::round(1 / step) + (is_closed ? 0 : 1), 1.0, kMostPlaces));
  }
}

/// The twelve edges of a unit cube.
std::vector<Vec3> cube_edges() {
  std::vector<Vec3> ends;
  for (int edge = 0; edge < 12; ++edge) {
    for (const double end : {-0.5, 0.5}) {
      Vec3& point = ends.emplace_back();
      point[edge / 4] = end;
      point[(edge / 4 + 1) % 3] = (edge & 1) - 0.5;
      point[(edge / 4 + 2) % 3] = (edge >> 1 & 1) - 0.5;
    }
  }
  return ends;
}

void read_round(const Value& block, int kind, Shape& shape) {
  const bool is_old_shell = kind == kSphereShell || kind == kHemisphereShell ||
                            kind == kConeShell || kind == kConeVolumeShell || kind == kCircleEdge;
  const double thickness =
      is_old_shell ? 0 : std::clamp(block["radiusThickness"].number(1), 0.0, 1.0);
  shape.radius = swept_value(block["radius"], 1);
  shape.shell = thickness == 0;
  shape.hollow = shape.shell ? 0 : 1 - thickness;
  shape.arc = std::min(swept_value(block["arc"], 360), 360.0);
  if (kind <= kHemisphereShell) {
    shape.type = ShapeType::sphere;
    shape.arc = kind >= kHemisphere ? 180 : shape.arc;
  } else if (kind == kDonut) {
    shape.type = ShapeType::torus;
    shape.thickness = 2 * std::abs(block["donutRadius"].number(0.2));
  } else if (kind >= kCircle) {
    shape.type = ShapeType::circle;
  } else {
    shape.type = ShapeType::cone;
    shape.angle = std::clamp(block["angle"].number(25), 0.0, kind >= kConeVolume ? 89.0 : 90.0);
    shape.arc = shape.arc < 360 || block["arc"].is_map() ? -shape.arc
                                                         : shape.arc;  // it is turned onto its side
    if (kind >= kConeVolume) {
      shape.length =
          std::abs(block["length"].number(5)) * std::cos(shape.angle / 2 / kDegreesPerRadian);
      shape.fill = Fill::radius;
    }
    shape.fan = shape.length == 0 && !shape.shell && shape.angle != 0;
  }
}

void warn_of_shape(const System& system, const Value& block, const Shape& shape) {
  const bool is_outward = shape.type == ShapeType::sphere || shape.type == ShapeType::circle;
  if (block["sphericalDirectionAmount"].number() > 0 && !is_outward) {
    system.lose(block["sphericalDirectionAmount"], "its directions are not spherized");
  }
  if (block["randomPositionAmount"].number() > 0) {
    system.lose(block["randomPositionAmount"], "its places of birth are not randomized");
  }
  if (Reference(block["m_Texture"]).id != 0) {
    system.lose(block["m_Texture"], "its shape's texture is left out");
  }
}

}  // namespace

void read_shape(const System& system, Emitter& emitter, std::vector<double>& rates) {
  const Value block = system.enabled("ShapeModule");
  Shape& shape = emitter.shape;
  const int kind = block["type"].whole(kCone);
  const Vec3 old_box =
      kind == kBox || kind == kBoxShell || kind == kBoxEdge
          ? Vec3(block["boxX"].number(1), block["boxY"].number(1), block["boxZ"].number(1))
          : Vec3(1);
  Vec3 scale = read_vector(block["m_Scale"], old_box);
  bool launches_forward = true;  // along Unity's +Z, where a scene's shape has +Y
  if (!block) {
    shape.type = ShapeType::cone;
  } else if (kind == kBox || kind == kBoxShell || kind == kRectangle) {
    shape.type = ShapeType::box;
    shape.shell = kind == kBoxShell;
    shape.size = Extent{glm::abs(Vec3(scale.x, kind == kRectangle ? 0 : scale.z, scale.y)), false};
    scale = Vec3(1);
  } else if (kind == kBoxEdge && glm::length(scale) > 1e-3) {
    shape.type = ShapeType::path;
    shape.points = cube_edges();
    shape.segments = true;
  } else if (kind == kEdge) {
    shape.type = ShapeType::line;
    shape.size = Extent{Vec3(2 * swept_value(block["radius"], 1))};
    read_order(system, block["radius"], emitter, rates);
    launches_forward = false;
  } else if ((kind >= kSphere && kind <= kCircleEdge && kind != kBox + 1) || kind == kDonut) {
    read_round(block, kind, shape);
    launches_forward =
        shape.type == ShapeType::cone || kind == kHemisphere || kind == kHemisphereShell;
    if (shape.type != ShapeType::sphere) {
      read_order(system, block["arc"], emitter, rates);
    }
    shape.arc = shape.even || std::abs(shape.arc) < 360 ? shape.arc : 360;
  } else {
    system.lose(block["type"], "it emits from a mesh or a sprite, and a sphere stands in");
    shape.type = ShapeType::sphere;
    shape.radius = 0.5;
    shape.shell = true;
  }
  const Vec3 degrees = read_vector(block["m_Rotation"]) * Vec3(-1, -1, 1);
  const glm::dmat3 lying =
      launches_forward ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1);
  const glm::dmat3 own = engine_rotation(degrees / kDegreesPerRadian) * lying;
  shape.scale = launches_forward ? Vec3(scale.x, scale.z, scale.y) : scale;
  shape.offset = mirrored(read_vector(block["m_Position"]));
  turn_and_stretch(shape, own, system.placing.stretch);
  shape.offset = glm::round(system.frame * shape.offset * 1e5) / 1e5;
  const bool is_ball =
      shape.type == ShapeType::sphere && shape.arc == 360 && shape.scale == Vec3(shape.scale.x);
  shape.orientation = is_ball ? Vec3(0) : euler_degrees(system.frame * own);

  // A direction is mixed with a random one, which at a half reaches a right angle.
  const double random = std::clamp(
      block["randomDirectionAmount"].number(block["randomDirection"].number()), 0.0, 1.0);
  emitter.spread =
      random <= 0.5 ? std::asin(random / (1 - random)) * kDegreesPerRadian : 180 * random;
  emitter.rotate_to_launch = block["alignToDirection"].flag();
  if (emitter.rotate_to_launch) {
    system.lose(block["alignToDirection"],
                "its sprites turn to their launch on screen, and not in depth");
  }
  warn_of_shape(system, block, shape);
}

}  // namespace pfx::importers::unity
