#include "importers/godot/tree.hpp"

#include <fmt/core.h>

#include "base/file.hpp"
#include "importers/engines/placing.hpp"
#include "importers/engines/tracks.hpp"

namespace pfx::importers::godot {
namespace {

constexpr size_t kMaxTreeNodes = 100'000;
constexpr size_t kMaxTreeDepth = 128;

glm::dmat4 matrix_2d(const Properties& p, When when) {
  // A Control has the names of a rectangle.
  const Vec3 corner(p.number(p.either("offset_left", "margin_left")),
                    p.number(p.either("offset_top", "margin_top")), 0);
  const Vec3 position = p.vector(p.either("position", "rect_position"), corner, when);
  const double radians = p.number("rotation", 0, when);
  const double degrees =
      p.number(p.either("rotation_degrees", "rect_rotation"), radians * kDegreesPerRadian, when);
  const Vec3 scale = p.vector(p.either("scale", "rect_scale"), Vec3(1), when);
  return compose_matrix({position.x, -position.y, 0},
                        engine_rotation({0, 0, -degrees / kDegreesPerRadian}),
                        {scale.x, scale.y, 1});
}

glm::dmat4 matrix_3d(const Properties& p, When when) {
  constexpr size_t kNumbers = 12;  // the basis by rows, then the origin
  glm::dmat4 matrix(1);
  if (const Value given = p["transform"]) {
    const std::vector<double> n = packed_numbers(*given.node());
    if (n.size() == kNumbers) {
      matrix = {n[0], n[3], n[6], 0, n[1], n[4],  n[7],  0,
                n[2], n[5], n[8], 0, n[9], n[10], n[11], 1};
    } else {
      given.fail("must have 12 numbers");
    }
  }
  matrix[3] = Color(p.vector(p.either("position", "translation"), matrix[3], when), 1);
  const Placing saved = decompose(matrix, false);
  const std::optional<glm::dmat3> rotation =
      p.has("quaternion")
          ? std::optional(quaternion_rotation(p.parts("quaternion", {0, 0, 0, 1}, when)))
      : p.has("rotation") ? std::optional(engine_rotation(p.vector("rotation", Vec3(0), when)))
      : p.has("rotation_degrees")
          ? std::optional(
                engine_rotation(p.vector("rotation_degrees", Vec3(0), when) / kDegreesPerRadian))
          : std::nullopt;
  if (!rotation && !p.has("scale")) {
    return matrix;
  }
  return compose_matrix(saved.position, rotation.value_or(saved.rotation),
                        p.vector("scale", saved.stretch * saved.scale, when));
}

}  // namespace

bool TreeNode::is_particles() const {
  static const std::set<std::string_view> kTypes{"Particles",      "Particles2D",  "GPUParticles2D",
                                                 "GPUParticles3D", "CPUParticles", "CPUParticles2D",
                                                 "CPUParticles3D"};
  return kTypes.contains(type);
}

const TreeNode* TreeNode::carrier() const {
  static const std::set<std::string_view> kPlaceless{
      "Node", "CanvasLayer", "Viewport", "SubViewport", "WorldEnvironment", "AnimationPlayer",
      "Timer"};
  return parent == nullptr || kPlaceless.contains(parent->type) || properties().flag("top_level")
             ? nullptr
             : parent;
}

glm::dmat4 TreeNode::to_world(bool flat, When when) const {
  const auto own = [&](When time) {
    return flat ? matrix_2d(properties(), time) : matrix_3d(properties(), time);
  };
  glm::dmat4 matrix = own(when);
  if (parent == nullptr) {  // where the root stands is up to the game
    matrix[3] -= Color(Vec3(own({})[3]), 0);
  }
  const TreeNode* above = carrier();
  return above != nullptr ? above->to_world(flat, when) * matrix : matrix;
}

Tree::Tree(Project& project) : project_(project) {
  unfold(project.main(), nullptr);
  std::vector<TreeNode*> waiting;
  if (!nodes_.empty()) {
    waiting.push_back(&nodes_.front());
  }
  while (!waiting.empty()) {
    TreeNode* node = order_.emplace_back(waiting.back());
    waiting.pop_back();
    waiting.insert(waiting.end(), node->children.rbegin(), node->children.rend());
    for (TreeNode* up = node; up != nullptr && node->is_particles(); up = up->parent) {
      up->holds_particles = true;
    }
  }
}

TreeNode& Tree::child(TreeNode* parent, const std::string& name, const Value& where) {
  if (parent != nullptr && parent->by_name.contains(name)) {
    return *parent->by_name.at(name);
  }
  size_t depth = 0;
  for (const TreeNode* up = parent; up != nullptr; up = up->parent) {
    ++depth;
  }
  if (depth > kMaxTreeDepth || nodes_.size() >= kMaxTreeNodes) {
    throw Error(Failure::input,
                fmt::format("the scene passes the limit of {} nodes, or of {} levels",
                            kMaxTreeNodes, kMaxTreeDepth),
                where.where());
  }
  TreeNode& node = nodes_.emplace_back();
  node.name = name;
  node.parent = parent;
  node.layers.push_back(where);
  if (parent != nullptr) {
    parent->children.push_back(&node);
    parent->by_name[name] = &node;
  }
  return node;
}

void Tree::unfold(const File& file, TreeNode* root) {
  open_.push_back(&file);
  for (const Node& section : file.sections.node()->items) {
    if (section.text != "node") {
      continue;
    }
    if (++sections_ > 2 * kMaxTreeNodes) {
      throw Error(Failure::input,
                  fmt::format("the scene passes the limit of {} nodes", kMaxTreeNodes),
                  section.where);
    }
    const Value heading = file.sections.view(*section.find("heading"));
    const Value properties = file.sections.view(*section.find("properties"));
    // It has no properties, but a place for messages.
    const Value blank = file.sections.view(blanks_.emplace_back(Node{.where = section.where}));
    const std::string name = heading["name"].text();
    TreeNode* node = root = root != nullptr ? root : &child(nullptr, name, blank);
    if (heading["parent"]) {
      const std::string path = heading["parent"].text();
      for (const std::string_view step : split(path, '/')) {
        node = step == "." || step.empty() ? node : &child(node, std::string(step), blank);
      }
      node = &child(node, name, blank);
    }
    if (heading["type"]) {
      node->type = heading["type"].text();
      node->is_old = file.is_old && !node->type.starts_with("GPU") && !node->type.ends_with("3D");
    }
    if (const File* placed = project_.resolve(heading["instance"], name).text) {
      if (open_.size() > kMaxInstanceDepth || std::ranges::count(open_, placed) > 0) {
        throw Error(
            Failure::input,
            fmt::format("'{}' places itself, or scenes are placed deeper than the limit of {}",
                        path_text(placed->path), kMaxInstanceDepth),
            section.where);
      }
      unfold(*placed, node);
    }
    node->layers.push_back(properties);
  }
  open_.pop_back();
}

TreeNode* Tree::follow(TreeNode& from, std::string_view path) const {
  TreeNode* node = &from;
  for (const std::string_view step : split(path, '/')) {
    if (node == nullptr || step == "." || step.empty()) {
      continue;
    }
    if (step.starts_with('%')) {  // a name that is unique in its scene
      const auto found = std::ranges::find(order_, step.substr(1), &TreeNode::name);
      node = found != order_.end() ? *found : nullptr;
    } else if (step == "..") {
      node = node->parent;
    } else {
      const auto found = node->by_name.find(step);
      node = found != node->by_name.end() ? found->second : nullptr;
    }
  }
  return node;
}

std::string node_path_in(const Value& path) {
  return path.is_list() && !path.items().empty() ? path.items().front().text() : path.text();
}

}  // namespace pfx::importers::godot
