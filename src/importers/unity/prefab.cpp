#include "importers/unity/prefab.hpp"

#include <fmt/core.h>

#include <limits>

#include "base/paths.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers::unity {
namespace {

constexpr int64_t kLongestArray = 1024;

bool is_read_whole(int type) {
  return type == kGameObject || type == kTransform || type == kRectTransform || type == kLight ||
         type == kParticleSystem || type == kParticleRenderer;
}

bool is_warned_of(int type) {
  return type == kMeshRenderer || type == kAnimator || type == kTrailRenderer ||
         type == kAnimation || type == kScript || type == kLineRenderer ||
         type == kSkinnedMeshRenderer || type == kSpriteRenderer;
}

/// A script's own fields may hold anything, so only the line that names its owner is read.
Node owner_of(const Section& section) {
  constexpr std::string_view kKey = "m_GameObject: {fileID:";
  const size_t at = std::min(section.text.find(kKey), section.text.size());
  const std::string_view rest =
      section.text.substr(std::min(at + kKey.size(), section.text.size()));
  Node body = Node::map(
      {{"m_GameObject",
        Node::map({{"fileID", scalar_at(trim(rest.substr(0, rest.find('}'))), section.where)}})}});
  body.where = section.where;
  return body;
}

template <class Rename>
void rename_references(Node& node, const Rename& rename) {
  if (Node* id = node.find("fileID"); id != nullptr && node.find("guid") == nullptr) {
    const int64_t old = parse_integer(id->text).value_or(0);
    id->text = std::to_string(old != 0 ? rename(old) : 0);
  }
  for (Node& item : node.items) {
    rename_references(item, rename);
  }
  for (Node::Entry& entry : node.entries) {
    rename_references(entry.value, rename);
  }
}

class Unfolder {
 public:
  Unfolder(const Value& root, Project& project) : root_(root), project_(project) {}

  std::vector<Part> unfold(const Source& source) {
    open_.push_back(source.get());
    const std::vector<Section> sections = split_sections(source);
    project_.spend(sections.size() + source->text.size() / 256, {source, 1, 1});
    StandIns stand_ins;
    for (const Section& section : sections) {
      if (section.is_stripped) {
        const Node body = project_.parse(section);
        stand_ins[{Reference(body.find("m_PrefabInstance")).id,
                   Reference(body.find("m_CorrespondingSourceObject")).id}] = section.id;
      }
    }
    std::vector<Part> parts;
    for (const Section& section : sections) {
      if (section.type == kPrefabInstance) {
        std::ranges::move(instance(section, stand_ins), std::back_inserter(parts));
      } else if (!section.is_stripped &&
                 (is_read_whole(section.type) || is_warned_of(section.type))) {
        parts.push_back(
            {section.type, section.id,
             is_read_whole(section.type) ? project_.parse(section) : owner_of(section)});
      }
    }
    open_.pop_back();
    return parts;
  }

 private:
  /// The ids that a file gives to objects of its instances, by the instance and their own id.
  using StandIns = std::map<std::pair<int64_t, int64_t>, int64_t>;

  std::vector<Part> open_nested(const Value& source) {
    const Reference reference(source);
    const std::optional<fs::path> file =
        reference.guid.empty() ? std::nullopt : project_.find(reference.guid);
    if (!file && !reference.guid.empty()) {
      source.remark(fmt::format("the nested prefab with the guid {} is missing, and is left out",
                                reference.guid));
    }
    if (!file || extension_of(*file) != ".prefab") {  // a model has no particles
      return {};
    }
    const Source nested = project_.open(*file);
    if (open_.size() > kMaxInstanceDepth || std::ranges::count(open_, nested.get()) > 0) {
      throw Error(
          Failure::input,
          fmt::format("'{}' is nested in itself, or prefabs are nested deeper than the limit of {}",
                      path_text(*file), kMaxInstanceDepth),
          source.where());
    }
    return unfold(nested);
  }

  std::vector<Part> instance(const Section& section, const StandIns& stand_ins) {
    const Node body = project_.parse(section);
    const Value instance = root_.view(body);
    const Value changes = instance["m_Modification"];
    std::vector<Part> parts = open_nested(instance["m_SourcePrefab"]);
    const auto rename = [&](int64_t id) {
      const auto found = stand_ins.find({section.id, id});
      return found != stand_ins.end() ? found->second
                                      : (section.id ^ id) & std::numeric_limits<int64_t>::max();
    };
    std::map<int64_t, Part*> by_old_id;
    for (Part& part : parts) {
      project_.spend(open_.size() > 1 ? count_nodes(part.body) / 16 : 0, section.where);
      by_old_id[part.id] = &part;
      part.id = rename(part.id);
      rename_references(part.body, rename);
      Node* father = part.body.find("m_Father");
      if (father != nullptr && Reference(father).id == 0 && changes["m_TransformParent"]) {
        *father = *changes["m_TransformParent"].node();
      }
    }
    for (const Value& change : changes["m_Modifications"].items()) {
      if (const auto target = by_old_id.find(Reference(change["target"]).id);
          target != by_old_id.end()) {
        apply(change, target->second->body);
      }
    }
    for (const char* list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
      for (const Value& removed : changes[list].items()) {
        if (const auto target = by_old_id.find(Reference(removed).id); target != by_old_id.end()) {
          target->second->body.add("removed", Node::boolean(true));
        }
      }
    }
    std::erase_if(parts, [](const Part& part) {
      return part.type != kGameObject && part.body.find("removed") != nullptr;
    });
    return parts;
  }

  /// A new item is a copy of the last, as in Unity.
  void resize(Node& list, int64_t size, const Location& where) {
    const Node last = list.items.empty() ? Node{.where = where} : list.items.back();
    const auto count = static_cast<size_t>(std::clamp<int64_t>(size, 0, kLongestArray));
    project_.spend(count > list.items.size() ? (count - list.items.size()) * count_nodes(last) : 0,
                   where);
    list.kind = Node::Kind::list;
    list.items.resize(count, last);
  }

  /// Its path is such as `EmissionModule.m_Bursts.Array.data[0].time`.
  void apply(const Value& change, Node& body) {
    const std::string path = change["propertyPath"].text();
    const std::vector<std::string_view> steps = split(path, '.');
    const Value value = change["value"];
    Node* node = &body;
    for (size_t i = 0; i < std::min(steps.size(), kMaxNesting); ++i) {
      const std::string_view step = steps[i];
      if (step == "Array" && i + 1 < steps.size()) {
        const std::string_view item = steps[++i];
        if (item == "size") {
          resize(*node, parse_integer(value.text()).value_or(0), change.where());
          return;
        }
        const int64_t index = item.starts_with("data[")
                                  ? parse_integer(item.substr(5, item.size() - 6)).value_or(-1)
                                  : -1;
        if (index < 0 || index >= std::ssize(node->items)) {
          return;  // Unity too ignores a change that has lost its target
        }
        node = &node->items[index];
        continue;
      }
      if (node->find(step) == nullptr) {
        node->kind = Node::Kind::map;
        node->add(std::string(step), {.where = change.where()});
      }
      node = node->find(step);
    }
    const Value reference = change["objectReference"];
    if (reference && (Reference(reference).id != 0 || node->find("fileID") != nullptr)) {
      *node = *reference.node();
    } else if (value && !node->is_map() && !value.text().empty()) {
      *node = *value.node();
    }
  }

  Value root_;
  Project& project_;
  std::vector<const SourceFile*> open_;
};

}  // namespace

std::vector<Part> unfold_prefab(const Value& root, Project& project) {
  return Unfolder(root, project).unfold(root.where().file);
}

}  // namespace pfx::importers::unity
