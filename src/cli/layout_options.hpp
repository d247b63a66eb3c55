#pragma once

#include "cli/command.hpp"
#include "scene/scene.hpp"

namespace pfx {

/// How a sheet is laid out. Each option stands for a field of the scene's `sheet:` block.
struct LayoutOptions {
  Argument grid;
  Argument padding;
  Argument extrude;
  bool pot = false;
  bool pack = false;
  Argument max_size;
  Argument meta;

  void declare(std::vector<Option>& options);
  [[nodiscard]] Overrides overrides() const;
};

/// "a,b" as the YAML list "[a,b]".
Argument as_list(const Argument& words);

}  // namespace pfx
