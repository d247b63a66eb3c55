// The things of a scene, as the editor's timeline and its handles in the picture show them.
#pragma once

#include <nlohmann/json.hpp>

#include "pipeline/take.hpp"

namespace pfx {

class TimelineLanes {
 public:
  /// The take must outlive them.
  explicit TimelineLanes(const Take& take);

  /// For each: its label, and the list and the index of the scene's own item that it belongs to.
  [[nodiscard]] nlohmann::ordered_json describe() const;

  /// For each: how much of it there is; and if it can be dragged, where it is in the picture, and
  /// how its `position` changes for a step of the picture's whole width or height.
  [[nodiscard]] nlohmann::ordered_json at(const Snapshot& snapshot) const;

 private:
  struct Lane {
    const Thing* thing;
    const char* list;
    size_t index;
    const Placed* placed;  ///< null if it cannot be dragged
    int node;
  };

  template <class T>
  void add(const Instance<T>& instance, const char* list, size_t index, const Placed* placed);

  const Take& take_;
  std::vector<Lane> lanes_;
};

}  // namespace pfx
