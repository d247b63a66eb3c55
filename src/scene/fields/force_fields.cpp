// The fields of forces. scene/forces.def says which type reads which.
#include "base/text.hpp"
#include "scene/fields/records.hpp"

namespace pfx {
namespace {

constexpr std::pair<const char*, const char*> kForceFields[] = {
#define PFX_FORCE(name, number, power, fields, help) {#name, fields},
#include "scene/forces.def"
};

constexpr int kStrengthPowers[] = {
#define PFX_FORCE(name, number, power, fields, help) (power),
#include "scene/forces.def"
};

}  // namespace

template <>
Record declare<Force>() {
  Fields<Force> f("force",
                  "Something that pushes particles once they are born. Each picture shows their "
                  "paths without it, and with it.\n\nIn the equations, a is the acceleration, v "
                  "the velocity, and s is `strength` times `strength_over_life`. r points from "
                  "`position` to the particle, and t points round the `axis`; both have a length "
                  "of 1.\n\n| type | what it does | |\n| --- | --- | --- |"
#define PFX_FORCE(name, number, power, fields, help) \
  "\n| `" #name "` | " help " | ![](images/reference/forces." #name ".webp) |"
#include "scene/forces.def"
  );
  f.add("type", &Force::type, "Which force.").required();
  f.add("name", &Force::name, "A name for `--set`. It also gives it random numbers of its own.");
  f.add<PerParticle>("strength", &Force::strength,
                     "How strong it is. With a range, each particle gets its own. Keyframes act on "
                     "particles that are already alive.")
      .shows({"0", "4", "12"});
  f.add<LifeCurve>("strength_over_life", &Force::strength_over_life,
                   "Makes it stronger or weaker as a particle ages. It multiplies `strength`.");
  f.add<Keyed<Vector>>("direction", &Force::direction,
                       "The way that it pushes, in the world. A longer vector pushes harder.");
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
  f.add<Keyed<Vector>>("position", &Force::position, "The point that it acts from.").unit("units");
  f.add("axis", &Force::axis, "The line that it turns particles round, counter-clockwise.")
      .implied("Z; Y for a vortex in three dimensions");
  f.add("radius", &Force::radius,
        "It fades to nothing at this distance from its centre, or from a vortex's axis.")
      .unit("units")
      .above(0)
      .implied("no fading");
  f.add("kill_radius", &Force::kill_radius, "Particles die on coming this close.")
      .unit("units")
      .min(0);
  f.add("pull", &Force::pull, "Draws particles in towards the axis.").unit("units/s^2");
  f.add<Maybe<LifeCurve>>("radius_over_life", &Force::radius_over_life,
                          "Holds the particle at this distance from the axis.")
      .unit("units");
  f.add("size", &Force::size, "How large the swirls are.")
      .shows({"0.4", "1.5", "5"})
      .unit("units")
      .above(0)
      .implied("1; 64 in two dimensions");
  f.add("octaves", &Force::octaves,
        "Adds finer swirls. Each has half the size and half the strength of the last.")
      .range(1, 4);
  f.add("evolution", &Force::evolution, "How fast the swirls change.")
      .unit("cycles/s")
      .range(0, 1000);
  f.on_retime([](Force& force, double pace) {
    for (Key<Range<double>>& key : force.strength.keys) {
      Retimed<Span>::apply(key.value, pace, kStrengthPowers[static_cast<size_t>(force.type)]);
    }
  });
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
