// A scene's nodes, with those of the scenes that it places.
#pragma once

#include <glm/mat4x4.hpp>

#include "importers/godot/project.hpp"
#include "importers/godot/properties.hpp"

namespace pfx::importers::godot {

struct TreeNode {
  std::string name;
  std::string type;
  bool is_old = false;  ///< of Godot 3
  TreeNode* parent = nullptr;
  std::vector<TreeNode*> children;
  std::map<std::string, TreeNode*, std::less<>> by_name;
  std::vector<Value> layers;  ///< of properties: its own, then those of each scene around it
  std::vector<Channel> channels;
  bool holds_particles = false;  ///< itself, or below it

  [[nodiscard]] Properties properties() const { return {layers, channels}; }
  [[nodiscard]] bool is_particles() const;
  [[nodiscard]] bool is_2d() const { return type.ends_with("2D"); }
  /// The parent whose place and colour it takes, or null.
  [[nodiscard]] const TreeNode* carrier() const;
  /// To the scene's axes, in which +Y is up.
  [[nodiscard]] glm::dmat4 to_world(bool flat, When when) const;
};

class Tree {
 public:
  explicit Tree(Project& project);

  /// Parents first, in the order of drawing. Empty for a file that is a resource.
  [[nodiscard]] const std::vector<TreeNode*>& nodes() const { return order_; }
  /// Null if the path leads nowhere.
  [[nodiscard]] TreeNode* follow(TreeNode& from, std::string_view path) const;

 private:
  TreeNode& child(TreeNode* parent, const std::string& name, const Value& where);
  void unfold(const File& file, TreeNode* root);

  Project& project_;
  std::deque<TreeNode> nodes_;
  std::deque<Node> blanks_;
  std::vector<TreeNode*> order_;
  std::vector<const File*> open_;
  size_t sections_ = 0;
};

/// The text of a NodePath.
std::string node_path_in(const Value& path);

}  // namespace pfx::importers::godot
