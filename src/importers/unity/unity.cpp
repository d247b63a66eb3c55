// A Unity prefab: which of its systems are played, and how they act on each other.
#include <fmt/core.h>

#include <glm/matrix.hpp>

#include "importers/unity/hierarchy.hpp"
#include "importers/unity/system.hpp"

namespace pfx::importers {
namespace unity {
namespace {

/// A particle dies at a hit unless its speed is then between two limits.
void read_kill_speeds(const System& system, const Value& block, const Emitter& emitter,
                      Collision& collision) {
  constexpr double kUsualMost = 10'000;
  const double least = block["minKillSpeed"].number();
  const double most = block["maxKillSpeed"].number(kUsualMost);
  if (least <= 0 && most >= kUsualMost) {
    return;
  }
  const double speed =
      std::abs(mean(emitter.speed->first())) / system.pace * (1 - collision.dampen);
  const bool dies = speed < least || speed > most;
  collision.life_loss = dies ? 1 : collision.life_loss;
  system.lose(block[least > 0 ? "minKillSpeed" : "maxKillSpeed"],
              fmt::format("its kill speeds are judged by the start speed, so {} at a hit",
                          dies ? "all die" : "none dies"));
}

class PrefabBuilder {
 public:
  PrefabBuilder(const Value& root, const Context& context)
      : root_(root),
        textures_(context.textures),
        project_(context.path, context.assets),
        hierarchy_(root, project_),
        played_(hierarchy_.systems()) {
    check_system_count(played_.size(), root, "ParticleSystem");
    scene_.color_space = project_.is_linear() ? ColorSpace::linear : ColorSpace::srgb;
  }

  Scene build() {
    choose_systems();
    std::vector<System> systems;
    for (const Thing* thing : played_) {
      systems.push_back(system_of(*thing));
      names_of_[thing] = names_.take(thing->name());
      for (const auto& [child, link] : links_of(systems.back())) {
        children_.insert(child);
      }
    }
    bool insist = true;
    for (size_t i = 0; i < systems.size(); ++i) {
      Emitter tried;
      read_emission(systems[i], false, tried);
      insist = insist && (children_.contains(played_[i]) || !gives_birth(tried));
    }
    for (size_t i = 0; i < systems.size(); ++i) {
      add(*played_[i], systems[i], insist);
    }
    finish_links(scene_.emitters, root_);
    hierarchy_.warn_of_the_rest(played_);
    set_stage(scene_);
    choose_length(scene_, root_, std::nullopt, wishes_);
    return std::move(scene_);
  }

 private:
  static bool gives_birth(const Emitter& emitter) {
    return !emitter.bursts.empty() || !emitter.rate.constant() || emitter.rate.first() > 0;
  }

  void choose_systems() {
    const bool has_active = std::ranges::any_of(played_, &Thing::is_active);
    std::erase_if(played_, [&](const Thing* thing) { return has_active && !thing->is_active(); });
    std::ranges::stable_sort(played_, {}, [](const Thing* thing) {
      const Value& renderer = thing->renderer;
      return std::tuple(renderer["m_SortingLayer"].number(), renderer["m_SortingOrder"].number(),
                        -renderer["m_SortingFudge"].number(), thing->line().size());
    });
  }

  System system_of(const Thing& thing) {
    constexpr int kLocalAlignment = 2;
    const Value& main = thing.system;
    System system{project_,
                  textures_,
                  scene_.color_space,
                  thing.name(),
                  main,
                  thing.renderer["m_Enabled"].flag(true) ? thing.renderer : main["m_Enabled"]};
    system.placing = thing.placing();
    system.frame = system.renderer["m_RenderAlignment"].whole() == kLocalAlignment
                       ? glm::dmat3(1)
                       : system.placing.rotation;
    system.pace = std::clamp(main["simulationSpeed"].number(main["speed"].number(1)), 0.01, 100.0);
    system.cycle = std::max(std::min(main["lengthInSec"].number(5), 1e5) / system.pace, 0.01);
    system.loops = main["looping"].flag();
    return system;
  }

  /// Each sub-emitter, with its event and what it inherits.
  std::vector<std::pair<const Thing*, SubEmitter>> links_of(const System& system) const {
    const Value block = system.enabled("SubModule");
    std::vector<std::pair<const Thing*, SubEmitter>> links;
    const auto add = [&](const Value& reference, int type, const Value& more) {
      const Thing* child = hierarchy_.find(reference);
      if (std::ranges::count(played_, child) == 0 || type < 0 || type > 2) {
        if (Reference(reference).id != 0 && (child == nullptr || child->is_active())) {
          system.lose(reference,
                      "one of its sub-emitters is outside the prefab or waits for a script, and is "
                      "not linked");
        }
        return;
      }
      SubEmitter& link = links.emplace_back(child, SubEmitter()).second;
      link.event = type == 0 ? Event::birth : type == 1 ? Event::collision : Event::death;
      link.probability = std::clamp(more["emitProbability"].number(1), 0.0, 1.0);
      link.inherit_color = (more["properties"].whole() & 1) != 0;
      if (more["properties"].whole() > 1) {
        system.lose(more["properties"], "its sub-emitter inherits only colour");
      }
    };
    for (const Value& item : block["subEmitters"].items()) {
      add(item["emitter"], item["type"].whole(), item);
    }
    for (int i = 0; i < 6; ++i) {  // before 5.5
      add(block[fmt::format("subEmitter{}{}",
                            i < 2   ? "Birth"
                            : i < 4 ? "Collision"
                                    : "Death",
                            i % 2 == 0 ? "" : "1")],
          i / 2, block["none"]);
    }
    return links;
  }

  /// A child's bursts come at the event. At a birth, its rates also run along the parent's path.
  void link(const System& system, Emitter& emitter) {
    for (auto [thing, link] : links_of(system)) {
      const System child = system_of(*thing);
      const Value emission = child.enabled("EmissionModule");
      Emitter own;
      read_emission(child, false, own);
      link.emitter = names_of_.at(thing);
      const Value inherited = child.enabled("InheritVelocityModule");
      link.inherit_velocity = Amount(inherited["m_Curve"]).average();
      if (inherited["m_Mode"].whole() == 1 && link.inherit_velocity != 0) {
        child.lose(inherited["m_Mode"], "it inherits its parent's velocity only at its birth");
      }
      double at_once = 0;
      for (const Burst& burst : own.bursts) {
        const bool is_rate = burst.count.max == 1 && burst.interval;
        at_once += is_rate ? 0
                           : (burst.count.min + burst.count.max) / 2.0 * burst.cycles.value_or(1) *
                                 burst.probability;
      }
      link.count = static_cast<int>(std::min(std::round(at_once), 1e7));
      if (link.count > 0 && (link.event != Event::collision || emitter.collision)) {
        emitter.sub_emitters.push_back(link);
      }
      const double rate =
          Amount(emission["rate"] ? emission["rate"] : emission["rateOverTime"]).average() *
              child.pace +
          Amount(emission["rateOverDistance"]).average() * std::abs(mean(emitter.speed->first())) *
              system.placing.scale;
      if (link.event == Event::birth && rate > 1e-3) {
        link.event = Event::path;
        link.count = 1;
        link.rate = rate;
        emitter.sub_emitters.push_back(link);
      }
    }
  }

  void add_planes(const System& system, Emitter& emitter) {
    constexpr double kEndless = 10'000;
    constexpr int kOldSlots = 6;
    const Value block = system.enabled("CollisionModule");
    std::vector<Value> planes = block["m_Planes"].items();
    for (int i = 0; i < kOldSlots; ++i) {
      planes.push_back(block[fmt::format("plane{}", i)]);
    }
    Collision collision;
    for (const Value& reference : planes) {
      const Thing* plane = block["type"].whole() == 0 ? hierarchy_.find(reference) : nullptr;
      if (plane != nullptr && !planes_.contains(plane)) {
        Object& object = scene_.objects.emplace_back();
        Placing placing = decompose(plane->to_world(), false);
        placing.scale = 1;
        place(object, {placing}, 0);
        object.name = planes_[plane] = names_.take(plane->name());
        object.type = ObjectType::plane;
        object.size = Extent{Vec3(kEndless)};
        object.visible = false;
      }
      if (plane != nullptr) {
        collision.with.push_back(planes_.at(plane));
      }
    }
    if (!collision.with.empty()) {
      const Span bounce =
          Amount(block["m_Bounce"] ? block["m_Bounce"] : block["bounce"], 1).first() *
          (1 - Amount(block["m_Dampen"] ? block["m_Dampen"] : block["dampen"]).average());
      collision.bounce = {std::clamp(bounce.min, 0.0, 1.0), std::clamp(bounce.max, 0.0, 1.0)};
      collision.dampen = std::clamp(
          Amount(block["m_Dampen"] ? block["m_Dampen"] : block["dampen"]).average(), 0.0, 1.0);
      collision.life_loss =
          std::clamp(Amount(block["m_EnergyLossOnCollision"] ? block["m_EnergyLossOnCollision"]
                                                             : block["energyLossOnCollision"])
                         .average(),
                     0.0, 1.0);
      read_kill_speeds(system, block, emitter, collision);
      if (collision.life_loss == 1) {
        collision = {.with = collision.with, .response = Response::die};
      }
      collision.radius =
          std::max(mean(emitter.size->first()) / 2 * block["radiusScale"].number(1), 0.0);
      emitter.collision = std::move(collision);
    } else if (block) {
      system.lose(block, "it collides with nothing that is in the prefab");
    }
  }

  void add_light(const System& system, Emitter& emitter) const {
    const Value block = system.enabled("LightsModule");
    const Thing* lamp = hierarchy_.find(block["light"]);
    for (size_t i = 0; lamp != nullptr && i < lamp->others.size() && block["ratio"].number() > 0;
         ++i) {
      if (const Value light = root_.view(lamp->others[i]->body); lamp->others[i]->type == kLight) {
        emitter.light.emplace();
        emitter.light->intensity = std::max(
            light["m_Intensity"].number(1) * Amount(block["intensityCurve"], 1).average(), 0.0);
        const double size = block["range"].flag(true) ? mean(emitter.size->first()) : 1;
        emitter.light->range = std::max(
            light["m_Range"].number(10) * Amount(block["rangeCurve"], 1).average() * size, 1e-3);
        emitter.light->max_lights = std::clamp(block["maxLights"].whole(20), 1, 64);
      }
    }
    if (block && !emitter.light) {
      system.lose(block, "its particles' lights are left out");
    }
  }

  void add(const Thing& thing, const System& system, bool insist) {
    const bool is_child = children_.contains(&thing);
    Emitter emitter;
    emitter.name = names_of_.at(&thing);
    Placing placing = system.placing;
    placing.rotation *= glm::transpose(system.frame);
    place(emitter, {placing}, 0);
    read_emission(system, insist && !is_child, emitter);
    if (is_child) {
      Emission waiting;
      waiting.life = emitter.life.first();
      static_cast<Emission&>(emitter) = waiting;
    } else if (!gives_birth(emitter)) {
      if (emitter.rate_over_distance > 0) {
        system.lose(system.main["EmissionModule"], "it emits only while it moves, and is left out");
      }
      return;  // often only a handle that starts its children
    }
    warn_of_losses(system);
    read_shape(system, emitter, wishes_.rates);
    read_motion(system, emitter);
    read_appearance(system, emitter);
    add_planes(system, emitter);
    add_light(system, emitter);
    link(system, emitter);
    const bool has_keys = !emitter.rate.constant() || !emitter.life.constant() ||
                          !emitter.speed->constant() || !emitter.size->constant() ||
                          !emitter.color.constant() || !emitter.rotation.constant();
    if (system.loops && !is_child && (has_keys || !emitter.bursts.empty())) {
      emitter.repeat = system.cycle;
    } else if (!system.loops && !is_child) {
      const double last =
          emitter.duration.value_or(emitter.bursts.empty() ? 0 : emitter.bursts.back().time);
      wishes_.shortest = std::max(wishes_.shortest, emitter.start + last + largest(emitter.life));
    }
    if (system.placing.is_stretched() && system.main["scalingMode"].whole(2) != 2) {
      system.lose(thing.transform["m_LocalScale"],
                  "its uneven scale reaches its shape, but not its particles' sizes and speeds");
    }
    for (Emitter& drawn : read_drawing(system, emitter, names_)) {
      settle(drawn, scene_.color_space);
      scene_.emitters.push_back(std::move(drawn));
    }
  }

  Value root_;
  TextureLibrary& textures_;
  Project project_;
  Hierarchy hierarchy_;
  std::vector<const Thing*> played_;
  std::set<const Thing*> children_;  ///< which play only as sub-emitters
  Names names_;
  std::map<const Thing*, std::string> names_of_;
  std::map<const Thing*, std::string> planes_;
  LoopWishes wishes_{.quiet_nudge = kEngineNudge};
  Scene scene_;
};

}  // namespace
}  // namespace unity

Scene convert_unity(const Value& root, const Context& context) {
  return unity::PrefabBuilder(root, context).build();
}

}  // namespace pfx::importers
