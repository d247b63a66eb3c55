// The fields of forces. scene/forces.def says which type reads which.
#include "base/text.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

constexpr std::pair<const char*, const char*> kForceFields[] = {
#define PFX_FORCE(name, number, fields, equation) {#name, fields},
#include "scene/forces.def"
};

}  // namespace

template <>
Record declare<Force>() {
  Fields<Force> f(
      "force",
      "Below, s is `strength` times `strength_over_life`, r is the unit vector from `position` to "
      "the particle (0 at the centre), and t is `axis` x r, normalised.\n\n"
      "| type | effect |\n| --- | --- |"
#define PFX_FORCE(name, number, fields, equation) "\n| `" #name "` | " equation " |"
#include "scene/forces.def"
  );
  f.add("type", &Force::type, "Which force.").required();
  f.add("name", &Force::name, "For `--set`. It also keeps its random draws apart from others'.");
  f.add<PerParticle>("strength", &Force::strength,
                     "A range is drawn once for each particle. Keyframes act on living particles.");
  f.add<LifeCurve>("strength_over_life", &Force::strength_over_life, "Multiplies `strength`.");
  f.add<Keyed<Vector>>("direction", &Force::direction, "In world axes. Its length counts.");
  f.add("drag", &Force::drag,
        "How fast particles take up the velocity of the wind or gas. For `gas` the default is 8.")
      .unit("1/s")
      .min(0);
  f.add("rate", &Force::rate, "How fast the speed above the limit is lost.")
      .unit("1/s")
      .above(0)
      .implied("at once");
  f.add("volume", &Force::volume, "The name of the volume, in this file, whose gas carries them.")
      .implied("the only one");
  f.add<Keyed<Vector>>("position", &Force::position, "The centre.").unit("units");
  f.add("axis", &Force::axis, "Turns are counter-clockwise about it.")
      .implied("Z; Y for a vortex in three dimensions");
  f.add("radius", &Force::radius,
        "The force fades linearly to 0 at this distance from the centre, or a vortex's axis.")
      .unit("units")
      .above(0)
      .implied("no fading");
  f.add("kill_radius", &Force::kill_radius, "Particles die on coming this close.")
      .unit("units")
      .min(0);
  f.add("pull", &Force::pull, "Acceleration towards the axis.").unit("units/s^2");
  f.add<Maybe<LifeCurve>>("radius_over_life", &Force::radius_over_life,
                          "Holds the particle at this distance from the axis.")
      .unit("units");
  f.add("size", &Force::size, "The wavelength of the largest swirls.")
      .unit("units")
      .above(0)
      .implied("1; 64 in two dimensions");
  f.add("octaves", &Force::octaves, "Each adds swirls of half the size and half the strength.")
      .range(1, 4);
  f.add("evolution", &Force::evolution, "How fast the swirls change.")
      .unit("cycles/s")
      .range(0, 1000);
  Record record = f.record();
  for (const auto& [type, fields] : kForceFields) {
    for (Field& field : record.fields) {
      if (std::ranges::count(split(fields, ' '), field.name()) > 0) {
        field.only(type);
      }
    }
  }
  return record;
}

}  // namespace pfx
