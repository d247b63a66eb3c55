// A Godot scene: which of its nodes are played, and how they act on each other.
#include <fmt/core.h>

#include "importers/godot/system.hpp"
#include "importers/import.hpp"

namespace pfx::importers {
namespace godot {
namespace {

/// A script may show the root. A clip's switch becomes part of the colour.
bool is_shown(const TreeNode& particles) {
  for (const TreeNode* node = &particles; node != nullptr && node->parent != nullptr;
       node = node->carrier()) {
    if (!node->properties()["visible"].flag(true) &&
        std::ranges::count(node->channels, "visible", &Channel::property) == 0) {
      return false;
    }
  }
  return true;
}

/// Its z_index, and whether it is before or behind its parent there.
double layer_of(const TreeNode& node) {
  const Properties p = node.properties();
  const bool is_relative = p.flag("z_as_relative", true) && node.carrier() != nullptr;
  return p.number("z_index") - (p.flag("show_behind_parent") ? 0.001 : 0) +
         (is_relative ? layer_of(*node.carrier()) : 0);
}

bool is_endless(const Emitter& e) {
  return e.repeat || (!e.duration && e.rate.keys.back().value > 0);
}

class SceneBuilder {
 public:
  SceneBuilder(const Value& root, const Context& context)
      : root_(root),
        textures_(context.textures),
        project_(root, context.path, context.assets),
        tree_(project_) {
    std::ranges::copy_if(tree_.nodes(), std::back_inserter(nodes_), &TreeNode::is_particles);
    check_system_count(nodes_.size(), root, "GPUParticles, CPUParticles or Particles node");
    playing_ = play_clips(tree_, project_, context.clip);
    if (!context.clip && only_leads_in()) {
      hold_clips_at_end(tree_);
      playing_ = {};
    }
  }

  Scene build() {
    choose_nodes();
    scene_.dimensions = nodes_.front()->is_2d() ? 2 : 3;
    scene_.color_space = scene_.dimensions == 2 || project_.uses_compatibility()
                             ? ColorSpace::srgb
                             : ColorSpace::linear;
    std::deque<System> systems;
    for (TreeNode* node : nodes_) {
      const System& system = systems.emplace_back(*node, project_, textures_, playing_);
      names_of_[node] = names_.take(node->name);
      if (const TreeNode* child = sub_emitter_of(*node)) {
        parents_[child] = &system;
      }
    }
    const auto is_on = [&](const System& system) {
      Emitter ignored;
      return !parents_.contains(&system.node) && read_emission(system, false, ignored);
    };
    const bool insist = std::ranges::none_of(systems, is_on);
    for (size_t i = 0; i < systems.size(); ++i) {
      add(systems[i], *nodes_[i], insist);
    }
    finish_links(scene_.emitters, root_);
    warn_of_the_rest(tree_);
    finish();
    return std::move(scene_);
  }

 private:
  /// Whether the clips only fade in or start up an effect that then stands and runs for ever.
  bool only_leads_in() {
    if (playing_.length == 0 || playing_.loops) {
      return false;
    }
    return std::ranges::all_of(nodes_, [&](const TreeNode* node) {
      const System system(*node, project_, textures_, playing_);
      Emitter emitter;
      return read_emission(system, false, emitter) && is_endless(emitter) &&
             modulation(system, playing_.length).a > 0 &&
             std::ranges::count(system.placings, system.placings[0].position, &Placing::position) ==
                 std::ssize(system.placings);
    });
  }

  void choose_nodes() {
    const bool shows_any =
        std::ranges::any_of(nodes_, [](const TreeNode* node) { return is_shown(*node); });
    std::erase_if(nodes_, [&](const TreeNode* node) { return shows_any && !is_shown(*node); });
    const bool is_2d = nodes_.front()->is_2d();
    std::erase_if(nodes_, [&](const TreeNode* node) {
      if (node->is_2d() != is_2d) {
        lose(node->layers.front(), node->name,
             fmt::format("the first particles are {}, so it is left out", is_2d ? "2D" : "3D"));
      }
      return node->is_2d() != is_2d;
    });
    std::ranges::stable_sort(nodes_, {}, [](const TreeNode* node) { return layer_of(*node); });
  }

  const TreeNode* sub_emitter_of(TreeNode& node) const {
    const std::string path = node_path_in(node.properties()["sub_emitter"]);
    TreeNode* child = path.empty() ? nullptr : tree_.follow(node, path);
    return child != &node && std::ranges::count(nodes_, child) > 0 ? child : nullptr;
  }

  void link(const System& system, const TreeNode& child, Emitter& emitter) {
    const Properties& p = system.process;
    const int mode = p.whole("sub_emitter_mode");
    SubEmitter sub;
    sub.emitter = names_of_.at(&child);
    sub.event = mode == 1   ? Event::path
                : mode == 2 ? Event::death
                : mode == 3 ? Event::collision
                            : Event::birth;
    sub.inherit_velocity = p.flag("sub_emitter_keep_velocity") ? 1 : 0;
    if (mode == 1) {
      sub.rate = std::max(p.number("sub_emitter_frequency", 4), 0.01) * system.pace({});
    } else {
      sub.count = std::max(p.whole(fmt::format("sub_emitter_amount_at_{}", mode == 2   ? "end"
                                                                           : mode == 3 ? "collision"
                                                                                       : "start"),
                                   1),
                           0);
    }
    if (mode > 0 && (mode != 3 || emitter.collision)) {
      emitter.sub_emitters.push_back(sub);
    }
  }

  void add(const System& system, TreeNode& node, bool insist) {
    Emitter emitter;
    emitter.name = names_of_.at(&node);
    place(emitter, system.placings, system.length);
    const auto parent = parents_.find(&node);
    if (!read_emission(system, insist, emitter) && parent == parents_.end()) {
      system.lose(system.own["emitting"], "it is not emitting, and is left out");
      return;
    }
    warn_of_losses(system);
    read_shape(system, emitter);
    read_motion(system, emitter);
    if (parent != parents_.end()) {
      wait_for_parent(system, *parent->second, emitter);
    }
    read_surroundings(system, tree_, scene_.objects, emitter);
    if (const TreeNode* child = sub_emitter_of(node)) {
      link(system, *child, emitter);
    }
    constexpr int kMostPasses = 4;
    const int passes = system.is_gpu && !system.is_2d
                           ? std::clamp(system.own.whole("draw_passes", 1), 1, kMostPasses)
                           : 1;
    for (int pass = 1; pass <= passes; ++pass) {
      const Value mesh = system.own[system.is_gpu ? fmt::format("draw_pass_{}", pass) : "mesh"];
      if (!mesh && pass > 1) {
        continue;
      }
      Emitter drawn = pass == 1 ? emitter : twin_of(emitter, names_.take(emitter.name));
      const Surface surface = read_drawing(system, mesh, drawn);
      read_appearance(system, surface, drawn);
      drawn.visible = system.is_2d || mesh;
      if (!drawn.visible && emitter.sub_emitters.empty()) {
        system.lose(mesh, "it has no mesh, so it shows nothing");
      }
      add_with_glow(system, surface, drawn);
      if (make_restarts(system, drawn)) {
        drawn.name = names_.take(drawn.name + "_again");
        add_with_glow(system, surface, drawn);
      }
    }
  }

  void add_with_glow(const System& system, const Surface& surface, const Emitter& emitter) {
    add_with_followers(system, emitter);
    if (surface.glow) {
      Emitter twin = twin_of(emitter, names_.take(emitter.name + "_glow"));
      twin.random_as = emitter.random_as.empty() ? twin.random_as : emitter.random_as;
      draw_glow(*surface.glow, twin);
      add_with_followers(system, std::move(twin));
    }
  }

  static void wait_for_parent(const System& system, const System& parent, Emitter& emitter) {
    Emission emission;
    emission.life = emitter.life;
    emission.life_share = emitter.life_share;
    emission.max_particles = std::max(system.own.whole("amount", 8), 1);
    static_cast<Emission&>(emitter) = emission;
    emitter.space = Space::world;
    if (parent.process.flag("sub_emitter_keep_velocity")) {
      emitter.speed = Span(0);
    }
  }

  /// Godot 3 makes a trail of several particles in a row that have the same random numbers.
  void add_with_followers(const System& system, Emitter emitter) {
    constexpr int kMostFollowers = 16;
    const int amount = std::max(system.own.whole("amount", 8), 1);
    const int divisor = std::clamp(system.process.whole("trail_divisor", 1), 1, amount);
    const int count = std::min(divisor, kMostFollowers);
    const Shaping size = read_curve(system, system.process["trail_size_modifier"]);
    const Ramp color = read_ramp(system, system.process["trail_color_modifier"]);
    if (count < divisor) {
      system.lose(system.process["trail_divisor"],
                  fmt::format("each trail has {} of its {} particles", count, divisor));
    }
    double gap = emitter.rate.first() > 0 ? 1 / emitter.rate.first() : 0;
    for (Key<double>& key : emitter.rate.keys) {
      key.value /= divisor;
    }
    for (Burst& burst : emitter.bursts) {
      const auto fewer = [&](int births) { return (births + divisor - 1) / divisor; };
      gap = burst.interval.value_or(0);
      burst.count = fewer(burst.count.max);
      if (burst.interval) {
        *burst.interval *= divisor;
        burst.cycles = fewer(*burst.cycles);
      }
    }
    for (int i = 0; i < count; ++i) {
      Emitter follower = i == 0 ? emitter : twin_of(emitter, names_.take(emitter.name));
      follower.random_as = emitter.random_as.empty() ? follower.random_as : emitter.random_as;
      const double along = count > 1 ? i / (count - 1.0) : 0;
      follower.start += gap * along * (divisor - 1);
      multiply(*follower.size, size && divisor > 1 ? std::abs(size(along)) : 1);
      for (Key<Color>& key : follower.tint.keys) {
        key.value *= color && divisor > 1 ? glm::max(color(along), 0.0) : Color(1);
      }
      settle(follower, scene_.color_space);
      scene_.emitters.push_back(std::move(follower));
    }
  }

  void finish() {
    if (scene_.dimensions == 3) {
      set_stage(scene_);
    }
    double end = playing_.length;
    for (const Emitter& emitter : scene_.emitters) {
      const bool ends = !emitter.repeat && !emitter.bursts.empty();
      end = std::max(end,
                     ends ? emitter.start + emitter.bursts.back().time + largest(emitter.life) : 0);
    }
    choose_length(scene_, root_, playing_.loops ? std::optional(playing_.length) : std::nullopt,
                  {.shortest = end, .quiet_nudge = kEngineNudge});
    if (playing_.length > 0 && !playing_.loops) {
      scene_.loop = false;
      scene_.duration = std::ranges::any_of(scene_.emitters, is_endless)
                            ? MaybeAuto{round_period(end)}
                            : MaybeAuto{.automatic = true};
    }
  }

  Value root_;
  TextureLibrary& textures_;
  Project project_;
  Tree tree_;
  std::vector<TreeNode*> nodes_;
  Playing playing_;
  Names names_;
  std::map<const TreeNode*, std::string> names_of_;
  std::map<const TreeNode*, const System*> parents_;  ///< of each sub-emitter
  Scene scene_;
};

}  // namespace
}  // namespace godot

Scene convert_godot(const Value& root, const Context& context) {
  root.ignore();
  return godot::SceneBuilder(root, context).build();
}

std::vector<fs::path> sift_godot(std::vector<fs::path> files) {
  std::erase_if(files, [](const fs::path& path) {
    try {
      Assets assets;
      Diagnostics said_later;
      Document document(*parse_godot(read_file(path, kMaxEffectBytes), path_text(path), true),
                        said_later);
      godot::Project project(document.root(), path, assets);
      const godot::Tree tree(project);
      return tree.nodes().empty() || !tree.nodes().front()->holds_particles;
    } catch (const Error&) {
      return false;
    }
  });
  return files;
}

}  // namespace pfx::importers
