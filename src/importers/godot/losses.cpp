// Warnings of what a scene has that is not carried over.
#include <fmt/core.h>

#include "importers/godot/system.hpp"

namespace pfx::importers::godot {
namespace {

bool starts_with_any(std::string_view text, std::string_view words) {
  return std::ranges::any_of(split(words, ' '),
                             [&](std::string_view word) { return text.starts_with(word); });
}

/// The starts of the properties that are read, or that have no bearing on a bake.
constexpr std::string_view kKnownProperties =
    "_ alpha_curve amount angle angular_velocity anim_ attractor_interaction auto_translate "
    "cast_shadow clip_children collision_ color custom_aabb damping direction draw_ editor "
    "emission_ emitting explosiveness extra_cull fixed_fps flag_ flatness fract_delta gi_ gravity "
    "h_frames hue_variation ignore_occlusion inherit_velocity initial_velocity interpolate layers "
    "lifetime light_mask linear_accel local_coords lod_ material mesh metadata/ modulate "
    "normal one_shot orbit_velocity particle_flag_ pause_mode physics_ portal_ position preprocess "
    "process_ radial_ randomness render_priority resource_ rotation scale script seed "
    "self_modulate show_behind sorting_ speed_scale split_scale spread sub_emitter "
    "tangential_accel "
    "texture top_level trail_ transform translation transparency turbulence_ unique_name "
    "use_fixed_seed use_in_baked use_parent_material v_frames velocity_ visibility_ visible y_sort "
    "z_";

}  // namespace

void warn_of_losses(const System& system) {
  const bool is_shader = system.material.type == "ShaderMaterial";
  if (system.is_gpu && (is_shader || !system.material.properties)) {
    system.lose(
        system.own["process_material"],
        fmt::format("{}, so the default motion stands in",
                    is_shader ? "its process shader is not run" : "it has no process material"));
  }
  for (const Properties* properties : {&system.own, &system.process}) {
    for (const Node::Entry* entry : properties->entries()) {
      if (!starts_with_any(entry->key, kKnownProperties) && !entry->key.starts_with("shader")) {
        system.lose((*properties)[entry->key], fmt::format("'{}' is not carried over", entry->key));
      }
    }
  }
  if (system.usual.is_stretched()) {
    system.lose(system.node.layers.back(),
                "its uneven scale reaches its shape, direction and sprites, but not its spread");
  }
  if (!system.own.flag("one_shot") && system.length > 0 &&
      system.pace(0) != system.pace(system.length)) {
    system.lose(
        system.own["speed_scale"],
        "its changing speed_scale reaches each particle's life and speed only at its birth");
  }
}

void warn_of_the_rest(const Tree& tree) {
  std::vector<std::string> drawn;
  Value first;
  for (const TreeNode* node : tree.nodes()) {
    const Value script = node->properties()["script"];
    if (node->holds_particles && script) {
      lose(script, node->name, "its script is not run");
    }
    for (const Channel& channel : node->channels) {
      const auto differs = [&](const Channel::Key& key) {
        return key.value != channel.keys[0].value;
      };
      if (!channel.is_followed && std::ranges::any_of(channel.keys, differs)) {
        lose(channel.where, node->name,
             fmt::format("the animation of {} is not played", channel.property));
      }
    }
    if (starts_with_any(node->type,
                        "Sprite AnimatedSprite MeshInstance MultiMesh Line2D Polygon2D CSG Decal "
                        "ColorRect TextureRect Light2D PointLight2D OmniLight SpotLight")) {
      first = drawn.empty() ? node->layers.front() : first;
      drawn.push_back(node->name);
    }
  }
  warn_of_other_drawing(first, drawn);
}

}  // namespace pfx::importers::godot
