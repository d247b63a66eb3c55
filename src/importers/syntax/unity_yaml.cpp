// Unity's YAML, by way of libyaml: a prefab can have megabytes, which yaml-cpp needs seconds for.
#include <fmt/core.h>
#include <yaml.h>

#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers {
namespace {

class UnityReader {
 public:
  UnityReader(std::string_view text, const Location& start, size_t& budget)
      : start_(start), budget_(budget) {
    if (yaml_parser_initialize(&parser_) == 0) {
      throw std::bad_alloc();
    }
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  UnityReader(const UnityReader&) = delete;
  ~UnityReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Node read() {
    while (advance() == YAML_STREAM_START_EVENT || event_.type == YAML_DOCUMENT_START_EVENT) {
    }
    if (event_.type == YAML_STREAM_END_EVENT) {
      return {.where = start_};
    }
    Node root = value(0);
    advance();  // damage after the root shows here
    advance();
    return root;
  }

 private:
  [[nodiscard]] Location locate(const yaml_mark_t& mark) const {
    return {start_.file, start_.line + static_cast<int>(mark.line),
            static_cast<int>(mark.column) + 1};
  }

  yaml_event_type_t advance() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) {
      const bool is_conflict = start_.file->text.find("\n<<<<<<< ") != std::string::npos;
      throw Error(Failure::input,
                  fmt::format("the file is damaged or cut short: {}{}",
                              parser_.problem != nullptr ? parser_.problem : "it is not YAML",
                              is_conflict ? "; it has the marks of a merge conflict" : ""),
                  locate(parser_.problem_mark));
    }
    return event_.type;
  }

  /// That which the current event starts. Unity writes no aliases.
  Node value(size_t depth) {
    Node node{.where = locate(event_.start_mark)};
    if (depth > kMaxNesting || budget_-- == 0) {
      throw Error(Failure::input,
                  fmt::format("the prefab passes the limit of {} levels or of {} values",
                              kMaxNesting, kMaxUnityValues),
                  node.where);
    }
    if (event_.type == YAML_SCALAR_EVENT) {
      node.kind = Node::Kind::scalar;
      node.text.assign(reinterpret_cast<const char*>(event_.data.scalar.value),
                       event_.data.scalar.length);
    } else if (event_.type == YAML_SEQUENCE_START_EVENT) {
      node.kind = Node::Kind::list;
      while (advance() != YAML_SEQUENCE_END_EVENT) {
        node.items.push_back(value(depth + 1));
      }
    } else if (event_.type == YAML_MAPPING_START_EVENT) {
      node.kind = Node::Kind::map;
      while (advance() != YAML_MAPPING_END_EVENT) {
        std::string key = value(depth + 1).text;
        ++budget_;
        advance();
        node.entries.push_back({std::move(key), value(depth + 1)});
      }
    }
    return node;
  }

  yaml_parser_t parser_{};
  yaml_event_t event_{};
  const Location& start_;
  size_t& budget_;
};

}  // namespace

std::optional<Node> parse_unity(std::string_view bytes, const std::string& name, bool insist) {
  constexpr size_t kStart = 256;
  const SourceFile start = decode_source(bytes.substr(0, kStart), name);
  if (trim(start.text).starts_with("%YAML") && start.text.find("%TAG !u!") != std::string::npos) {
    return Node{.kind = Node::Kind::map, .where = {make_source(bytes, name), 1, 1}};
  }
  if (!insist) {
    return std::nullopt;
  }
  throw Error(Failure::input,
              start.text.starts_with("version https://git-lfs")
                  ? "this is only a Git LFS pointer; fetch the file with 'git lfs pull'"
                  : "this is not a Unity file in text form; in Unity, set Project Settings > "
                    "Editor > Asset Serialization to Force Text, and save it again",
              file_location(name));
}

Node parse_unity_yaml(std::string_view text, const Location& start, size_t& budget) {
  return UnityReader(text, start, budget).read();
}

}  // namespace pfx::importers
