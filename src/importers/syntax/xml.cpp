#include <fmt/core.h>

#include <pugixml.hpp>

#include "importers/syntax/parsers.hpp"

namespace pfx::importers {
namespace {

std::string tag_of(const pugi::xml_node& element) {
  return lower_case(element.name());
}

class XmlFile {
 public:
  /// What comes before any damage is kept, so the root is known even then.
  XmlFile(std::string_view bytes, const std::string& name)
      : source_(make_source(bytes, name)),
        result_(document_.load_buffer(bytes.data(), bytes.size())) {}

  void refuse_damage() {
    if (const size_t nul = source_->text.find('\0'); nul != std::string::npos) {
      throw Error(Failure::input, "the XML is damaged: it holds a NUL byte", locator_.at(nul));
    }
    if (!result_) {
      throw Error(Failure::input,
                  "the XML is damaged or cut short: " + lower_case(result_.description()),
                  at(result_.offset));
    }
  }

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  Location place(const pugi::xml_node& element) { return at(element.offset_debug() - 1); }

  [[noreturn]] void fail(const pugi::xml_node& element, const std::string& message) {
    throw Error(Failure::input, message, place(element));
  }

 private:
  /// pugixml counts the bytes of the text as UTF-8, with the three of any mark.
  Location at(ptrdiff_t offset) {
    return locator_.at(std::max<ptrdiff_t>(offset - (source_->marked ? 3 : 0), 0));
  }

  Source source_;
  Locator locator_{source_};
  pugi::xml_document document_;
  pugi::xml_parse_result result_;
};

pugi::xml_node element_from(pugi::xml_node node) {
  while (!node.empty() && node.type() != pugi::node_element) {
    node = node.next_sibling();
  }
  return node;
}

Node plist_value(const pugi::xml_node& element, XmlFile& file) {
  const std::string tag = tag_of(element);
  if (tag == "dict" || tag == "array") {
    return {.kind = tag == "dict" ? Node::Kind::map : Node::Kind::list,
            .where = file.place(element)};
  }
  return scalar_at(tag == "true" || tag == "false" ? tag : element.text().get(),
                   file.place(element));
}

}  // namespace

std::optional<Node> parse_plist(std::string_view bytes, const std::string& name, bool insist) {
  if (bytes.starts_with("bplist")) {
    return parse_binary_plist(bytes, name);
  }
  XmlFile file(bytes, name);
  const pugi::xml_node root = file.root();
  if (!insist && tag_of(root) != "plist" && tag_of(root) != "dict") {
    return std::nullopt;
  }
  file.refuse_damage();
  const pugi::xml_node dictionary =
      tag_of(root) == "plist" ? element_from(root.first_child()) : root;
  if (tag_of(dictionary) != "dict") {
    file.fail(root, "expected a property list that holds a <dict>");
  }
  Node map{.kind = Node::Kind::map, .where = file.place(dictionary)};
  for (pugi::xml_node key = element_from(dictionary.first_child()); !key.empty();) {
    const pugi::xml_node value = element_from(key.next_sibling());
    if (tag_of(key) != "key") {
      file.fail(key, fmt::format("expected a <key>, not <{}>", key.name()));
    }
    if (value.empty() || tag_of(value) == "key") {
      file.fail(key, fmt::format("'{}' has no value", key.text().get()));
    }
    map.add(std::string(trim(key.text().get())), plist_value(value, file));
    key = element_from(value.next_sibling());
  }
  return map;
}

std::optional<Node> parse_pex(std::string_view bytes, const std::string& name, bool insist) {
  XmlFile file(bytes, name);
  const pugi::xml_node root = file.root();
  const bool is_pex = tag_of(root) == "particleemitterconfig";
  if (!insist && !is_pex) {
    return std::nullopt;
  }
  file.refuse_damage();
  if (!is_pex) {
    file.fail(root, fmt::format("expected <particleEmitterConfig>, not <{}>", root.name()));
  }
  Node map{.kind = Node::Kind::map, .where = file.place(root)};
  for (pugi::xml_node element = element_from(root.first_child()); !element.empty();
       element = element_from(element.next_sibling())) {
    const Location where = file.place(element);
    if (element.first_attribute().empty() && tag_of(element) != "texture") {
      map.add(element.name(), scalar_at(element.text().get(), where));
    }
    for (const pugi::xml_attribute& attribute : element.attributes()) {
      const std::string part = lower_case(attribute.name()) == "value" ? "" : attribute.name();
      map.add(element.name() + part, scalar_at(attribute.value(), where));
    }
  }
  return map;
}

}  // namespace pfx::importers
