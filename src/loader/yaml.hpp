// YAML text to and from a Node tree. yaml-cpp is used nowhere else.
#pragma once

#include "scene/node.hpp"

namespace pfx {

constexpr size_t kMaxSceneBytes = size_t{1} << 20;
constexpr size_t kMaxNesting = 64;
constexpr size_t kMaxNodes = 200'000;  ///< in one file, after aliases are expanded

/// Parses the file's text from a byte offset on. A syntax error is thrown. Duplicate keys are
/// reported to the diagnostics, so that reading can go on.
Node parse_yaml(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics,
                size_t offset = 0);

/// Short values go on one line.
std::string to_yaml(const Node& root);

/// On one line, whatever its length.
std::string to_flow_yaml(const Node& node);

/// How many values the tree holds.
size_t count_nodes(const Node& root);

}  // namespace pfx
