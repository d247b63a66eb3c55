#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "assets/model/model.hpp"
#include "base/text.hpp"
#include "loader/steps.hpp"

namespace pfx {
namespace {

constexpr size_t kMaxChain = 32;

template <class T>
std::vector<std::string> names_of(const std::vector<T>& things) {
  return texts_of(things, &T::name);
}

template <class T>
const T* named(const std::vector<T>& things, const std::string& name) {
  const auto found =
      std::find_if(things.begin(), things.end(), [&](const T& t) { return t.name == name; });
  return found == things.end() ? nullptr : &*found;
}

/// Whether several of a kind must each have one.
template <class T>
constexpr bool kNeedsName =
    !std::is_same_v<T, Beam> && !std::is_same_v<T, Object> && !std::is_same_v<T, Light>;

template <class T>
void check_names(const std::vector<T>& things, const char* kind, bool needed, Diagnostics& out) {
  std::set<std::string> seen;
  for (const T& thing : things) {
    const Location& where = thing.origin.of("name");
    if (thing.name.empty()) {
      if (needed && !thing.origin.has("name")) {
        out.error(where, fmt::format("this {} needs a 'name', since there are several", kind));
      }
    } else if (thing.name.find('/') != std::string::npos) {
      out.error(where, fmt::format("the name '{}' must not contain '/'", thing.name));
    } else if (!seen.insert(thing.name).second) {
      out.error(where, fmt::format("there is already another {} named '{}'", kind, thing.name));
    }
  }
}

/// Finds cycles, and chains too long to follow, among things that refer to each other.
class ChainCheck {
 public:
  explicit ChainCheck(const char* what) : what_(what) {}

  void link(const Placed& from, const Placed& to, const Location& where) {
    links_[&from].push_back({&to, where});
    order_.push_back(&from);
  }

  void report(Diagnostics& out) {
    for (const Placed* start : order_) {
      if (!visit(start, out)) {
        return;
      }
    }
  }

 private:
  struct Link {
    const Placed* to;
    Location where;
  };

  bool visit(const Placed* thing, Diagnostics& out) {
    if (lengths_.contains(thing)) {
      return true;
    }
    path_.push_back(thing);
    size_t length = 0;
    for (const Link& link : links_[thing]) {
      if (const auto first = std::find(path_.begin(), path_.end(), link.to); first != path_.end()) {
        std::string chain;
        std::for_each(first, path_.end(), [&](const Placed* p) { chain += p->name + " -> "; });
        out.error(link.where, fmt::format("{} form a cycle: {}{}", what_, chain, link.to->name));
        return false;
      }
      if (path_.size() <= kMaxChain && !visit(link.to, out)) {
        return false;
      }
      length = path_.size() > kMaxChain ? path_.size() : std::max(length, lengths_[link.to] + 1);
      if (length > kMaxChain) {
        out.error(link.where,
                  fmt::format("{} form a chain longer than the limit of {}", what_, kMaxChain));
        return false;
      }
    }
    path_.pop_back();
    lengths_[thing] = length;
    return true;
  }

  const char* what_;
  std::map<const Placed*, std::vector<Link>> links_;
  std::vector<const Placed*> order_;
  std::map<const Placed*, size_t> lengths_;
  std::vector<const Placed*> path_;
};

/// Checks `parent` and `joint`, and returns the parent.
template <class T>
const Placed* check_parent(const T& child, const Scene& scene, Diagnostics& out) {
  const Object* object = child.parent.empty() ? nullptr : named(scene.objects, child.parent);
  const Placed* parent = object;
  if (parent == nullptr && !child.parent.empty()) {
    parent = named(scene.emitters, child.parent);
    if (parent == nullptr) {
      out.error(child.origin.of("parent"),
                fmt::format("'parent' names no object or emitter '{}'{}", child.parent,
                            did_you_mean(child.parent, names_of(scene.objects))));
      return nullptr;
    }
  }
  if (child.joint.empty()) {
    return parent;
  }
  if (object == nullptr || object->type != ObjectType::model) {
    out.error(child.origin.of("joint"), "'joint' needs a 'parent' that is a model");
  } else if (const auto& model = object->file.model; model && find_joint(*model, child.joint) < 0) {
    const std::vector<std::string> joints = names_of(model->nodes);
    const std::string suggestion = did_you_mean(child.joint, joints);
    out.error(child.origin.of("joint"),
              fmt::format("'{}' has no joint '{}'{}", object->file.name, child.joint,
                          suggestion.empty() ? "; it has " + join(joints, ", ") : suggestion));
  }
  return parent;
}

void check_parents(const Scene& scene, Diagnostics& out) {
  ChainCheck chains("parents");
  scene.for_each_kind([&]<class T>(const char* /*kind*/, const std::vector<T>& things) {
    if constexpr (std::is_base_of_v<Placed, T>) {
      for (const Placed& thing : things) {
        if (const Placed* parent = check_parent(thing, scene, out)) {
          chains.link(thing, *parent, thing.origin.of("parent"));
        }
      }
    }
  });
  check_parent(scene.camera, scene, out);
  for (const Beam& beam : scene.beams) {
    check_parent(beam.from, scene, out);
    check_parent(beam.to, scene, out);
  }
  chains.report(out);
}

void check_sub_emitters(const Scene& scene, Diagnostics& out) {
  ChainCheck chains("sub-emitters");
  for (const Emitter& emitter : scene.emitters) {
    for (const SubEmitter& sub : emitter.sub_emitters) {
      if (const Emitter* child = named(scene.emitters, sub.emitter)) {
        chains.link(emitter, *child, sub.origin.of("emitter"));
      } else if (!sub.emitter.empty()) {
        out.error(sub.origin.of("emitter"),
                  fmt::format("there is no emitter '{}'{}", sub.emitter,
                              did_you_mean(sub.emitter, names_of(scene.emitters))));
      }
    }
  }
  chains.report(out);
}

void check_colliders(const Collision& collision, const Scene& scene, Diagnostics& out) {
  for (const std::string& name : collision.with) {
    if (named(scene.objects, name) == nullptr) {
      out.error(collision.origin.of("with"),
                fmt::format("there is no object '{}'{}", name,
                            did_you_mean(name, names_of(scene.objects))));
    }
  }
}

void check_object(const Object& object, Diagnostics& out) {
  if (object.type == ObjectType::model && !object.origin.has("file")) {
    out.error(object.origin.where, "an object of type 'model' needs 'file'");
  } else if (object.type == ObjectType::model && object.file.model && !find_clip(object)) {
    out.error(object.origin.of("animation"),
              fmt::format("'{}' has no animation '{}'; it has: {}", object.file.name,
                          *object.animation, join(names_of(object.file.model->clips), ", ")));
  }
}

void check_settings(const Scene& scene, Diagnostics& out) {
  const Origin& origin = scene.origin;
  if (scene.loop && scene.duration.automatic) {
    out.error(origin.of("duration"), "a loop needs a 'duration' in seconds, not 'auto'");
  }
  if (!scene.duration.automatic && scene.duration.value * scene.fps < 0.5) {
    out.error(origin.of("duration"), fmt::format("a 'duration' of {} s at {} fps gives no frame",
                                                 scene.duration.value, scene.fps));
  }
  if (scene.sheet && scene.sheet->bit_depth % 8 != 0) {
    out.error(scene.sheet->origin.of("bit_depth"), "'bit_depth' must be 8 or 16");
  }
  const bool perspective = scene.camera.projection == Projection::perspective;
  if (const char* unused = perspective ? "height" : "fov"; scene.camera.origin.has(unused)) {
    out.warning(scene.camera.origin.of(unused),
                fmt::format("'{}' has no effect on {} camera", unused,
                            perspective ? "a perspective" : "an orthographic"));
  }
  if (perspective && scene.camera.max_height) {
    out.warning(scene.camera.origin.of("max_height"),
                "'max_height' has no effect on a perspective camera");
  }
  if (scene.post.dither > 0 && scene.post.palette.entries.empty() && !scene.post.hard_alpha) {
    out.warning(scene.post.origin.of("dither"),
                "'dither' has no effect without 'palette' or 'hard_alpha'");
  }
  for (const Light& light : scene.lights) {
    for (const Key<Vec3>& key : light.direction.keys) {
      if (key.value == Vec3(0)) {
        out.error(light.origin.of("direction"), "'direction' must not be a vector of length 0");
      }
    }
  }
}

}  // namespace

void validate(const Scene& scene, Diagnostics& diagnostics) {
  check_settings(scene, diagnostics);
  validate_passes(scene, diagnostics);
  validate_timeline(scene, diagnostics);
  validate_style(scene, diagnostics);
  scene.for_each_kind([&]<class T>(const char* kind, const std::vector<T>& things) {
    if constexpr (!std::is_same_v<T, Force>) {  // validate_forces() checks theirs
      check_names(things, kind, kNeedsName<T>, diagnostics);
    }
  });
  check_parents(scene, diagnostics);
  check_sub_emitters(scene, diagnostics);
  validate_forces(scene.forces, diagnostics);
  validate_riding(scene.forces, scene, diagnostics);
  validate_volumes(scene, diagnostics);
  for (const Object& object : scene.objects) {
    check_object(object, diagnostics);
  }
  for (const Emitter& emitter : scene.emitters) {
    validate_emitter(emitter, diagnostics);
    validate_riding(emitter.forces, scene, diagnostics);
    if (emitter.collision) {
      check_colliders(*emitter.collision, scene, diagnostics);
    }
  }
}

}  // namespace pfx
