#include "render/shadows/deep_shadows.hpp"

#include "base/threads.hpp"

namespace pfx {
namespace {

/// What a cloud's opacity is multiplied by, between a light and a receiver.
float strength_of(const Cloud& cloud, const LightPose& light, const void* receiver) {
  if (cloud.puffs.empty()) {
    return 0;
  }
  const float cast = cloud.casts && light.shadows ? 1 : 0;
  return cloud.owner != receiver ? cast : std::max(cloud.self_shadow, cloud.is_solid ? cast : 0);
}

}  // namespace

float Screens::reaching(size_t light, const glm::vec3& position, float radius) const {
  float share = 1;
  for (const DeepMap* map : maps_[light]) {
    share *= map->reaching(position, radius);
  }
  return share;
}

Clearness Screens::at(const glm::vec3& position, float radius) const {
  Clearness clearness{};
  for (size_t light = 0; light < maps_.size(); ++light) {
    clearness[light] = reaching(light, position, radius);
  }
  return clearness;
}

DeepShadows::DeepShadows(const std::vector<Cloud>& clouds,
                         const std::vector<const void*>& receivers, const Lighting& lighting,
                         int jobs) {
  using Recipe = std::tuple<const Cloud*, size_t, float>;
  const auto for_each_screen = [&](const auto& visit) {
    for (const void* receiver : receivers) {
      for (const Cloud& cloud : clouds) {
        for (size_t light = 0; light < lighting.dimmed; ++light) {
          if (const float strength = strength_of(cloud, lighting.lights[light], receiver);
              strength > 0) {
            visit(receiver, Recipe(&cloud, light, strength));
          }
        }
      }
    }
  };
  std::map<Recipe, size_t> numbers;
  std::vector<Recipe> recipes;
  for_each_screen([&](const void* /*receiver*/, const Recipe& recipe) {
    if (numbers.try_emplace(recipe, recipes.size()).second) {
      recipes.push_back(recipe);
    }
  });
  maps_.resize(recipes.size());
  parallel_for(recipes.size(), jobs, [&](size_t i) {
    const auto& [cloud, light, strength] = recipes[i];
    maps_[i].emplace(*cloud, lighting.lights[light], strength);
  });
  for_each_screen([&](const void* receiver, const Recipe& recipe) {
    auto& maps = screens_[receiver].maps_;
    maps.resize(lighting.dimmed);
    maps[std::get<size_t>(recipe)].push_back(&*maps_[numbers.at(recipe)]);
  });
}

const Screens* DeepShadows::before(const void* receiver) const {
  const auto found = screens_.find(receiver);
  return found != screens_.end() ? &found->second : nullptr;
}

}  // namespace pfx
