// What is done to a scene before and after its fields are read, in this order.
#pragma once

#include "assets/assets.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// Finds `[1, 0,5]` and `{life: 0,5}`, which YAML reads as one value more than was meant.
void warn_of_decimal_commas(const Node& node, Diagnostics& diagnostics);

template <class T, class U>
void default_to(Resolved<T>& field, U&& value) {
  if (!field.has_value()) {
    field = T(std::forward<U>(value));
  }
}

template <class T>
void name_if_alone(std::vector<T>& things, const char* name) {
  if (things.size() == 1 && things[0].name.empty()) {
    things[0].name = name;
  }
}

/// Fills in the defaults that depend on other fields, and loads the default assets.
void complete(Scene& scene, Assets& assets);
/// The part of that which an emitter's assets play no part in.
void complete_numbers(Emitter& emitter, const Scene& scene);
void complete_forces(std::vector<Force>& forces, const Scene& scene);
void complete_shape(Shape& shape);
/// For a liquid, or particles that pile.
void complete_crowd(Emitter& emitter, const Scene& scene);
void complete_volumes(Scene& scene);
/// Its name; empty if there is none, or more than one.
std::string only_volume(const Scene& scene);
bool feeds_gas(const Emitter& emitter, const Scene& scene);

/// Reports what is wrong between the fields of one file: names, references, cycles and conflicts.
/// The scene may hold fields that failed to read.
void validate(const Scene& scene, Diagnostics& diagnostics);

void validate_passes(const Scene& scene, Diagnostics& out);
/// Sections and marks.
void validate_timeline(const Scene& scene, Diagnostics& out);
/// Ribbons, cutoffs and tiles.
void validate_style(const Scene& scene, Diagnostics& out);

/// Warns of the fields that do nothing where they stand. The first comes before complete(), and the
/// last once the effect's own scene is loaded.
void warn_of_overruled_fields(const Scene& scene, Diagnostics& out);
void warn_of_idle_fields(const Scene& scene, Diagnostics& out);
void warn_of_fields_left_behind(const Effect& effect, const Scene& scene, Diagnostics& out);
/// The same for the outermost scene, with all that it places.
void warn_of_fields_idle_in_whole(const Scene& scene, Diagnostics& out);
void warn_of_idle_warm_up(const Scene& scene, Diagnostics& out);

/// "'life' has no effect " and the reason, for each of the fields that is given.
void warn_of_unused(const Origin& origin, std::initializer_list<const char*> fields,
                    const char* why, Diagnostics& out);
/// Only if it stands in the scene's own file: one that is included may serve other scenes.
void warn_of_unused_here(const Scene& scene, const Origin& origin, const char* field,
                         const char* why, Diagnostics& out);

/// The part of validate() that needs nothing outside the emitter.
void validate_emitter(const Emitter& emitter, Diagnostics& out);
void validate_forces(const std::vector<Force>& forces, Diagnostics& out);
void validate_crowd(const Emitter& emitter, Diagnostics& out);
void validate_shape(const Shape& shape, Diagnostics& out);

void validate_cutoff(const std::optional<Cutoff>& cutoff, Diagnostics& out);

void validate_volumes(const Scene& scene, Diagnostics& out);
/// That each `gas` force has its volume.
void validate_riding(const std::vector<Force>& forces, const Scene& scene, Diagnostics& out);

/// Names each keyframed field whose value at the end of a loop is not that at its start.
void warn_of_open_keyframes(const Node& document, double period, Diagnostics& diagnostics);

}  // namespace pfx
