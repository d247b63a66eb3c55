#include "importers/syntax/parsers.hpp"

#ifdef PFX_WITH_PLIST

#include <fmt/core.h>
#include <plist/plist.h>

#include <cstdlib>

#include "base/base64.hpp"
#include "importers/textures/embedded.hpp"

namespace pfx::importers {
namespace {

Node binary_value(plist_t item, const Location& where) {
  uint64_t whole = 0;
  switch (plist_get_node_type(item)) {
    case PLIST_BOOLEAN: {
      uint8_t flag = 0;
      plist_get_bool_val(item, &flag);
      return scalar_at(flag != 0 ? "true" : "false", where);
    }
    case PLIST_UINT:
      plist_get_uint_val(item, &whole);
      return scalar_at(std::to_string(static_cast<int64_t>(whole)), where);
    case PLIST_REAL: {
      double real = 0;
      plist_get_real_val(item, &real);
      return scalar_at(fmt::format("{}", real), where);
    }
    case PLIST_STRING: {
      const char* text = plist_get_string_ptr(item, &whole);
      return scalar_at(text == nullptr ? "" : text, where);
    }
    case PLIST_DATA: {
      const char* bytes = plist_get_data_ptr(item, &whole);
      return scalar_at(encode_base64({bytes, whole}), where);
    }
    default:
      return {.kind = Node::Kind::list, .where = where};
  }
}

}  // namespace

Node parse_binary_plist(std::string_view bytes, const std::string& name) {
  const Location where = file_location(name);
  plist_t root = nullptr;
  plist_from_bin(bytes.data(), static_cast<uint32_t>(bytes.size()), &root);
  const std::unique_ptr<void, decltype(&plist_free)> root_owner(root, plist_free);
  if (root == nullptr || plist_get_node_type(root) != PLIST_DICT) {
    throw Error(Failure::input,
                "the binary property list is damaged, cut short, or holds no dictionary", where);
  }
  plist_dict_iter cursor = nullptr;
  plist_dict_new_iter(root, &cursor);
  const std::unique_ptr<void, decltype(&std::free)> cursor_owner(cursor, std::free);

  Node map{.kind = Node::Kind::map, .where = where};
  while (true) {
    plist_t item = nullptr;
    plist_dict_next_item(root, cursor, nullptr, &item);
    if (item == nullptr) {
      return map;
    }
    // libplist aborts if it is asked for a key that holds a NUL, and shows that only as XML.
    char* xml = nullptr;
    uint32_t length = 0;
    plist_to_xml(plist_dict_item_get_key(item), &xml, &length);
    const std::unique_ptr<char, decltype(&std::free)> xml_owner(xml, std::free);
    if (xml == nullptr || std::string_view(xml).size() < length) {
      throw Error(Failure::input, "the binary property list has a damaged key", where);
    }
    char* key = nullptr;
    plist_dict_get_item_key(item, &key);
    const std::unique_ptr<char, decltype(&std::free)> key_owner(key, std::free);
    map.add(key, binary_value(item, where));
  }
}

}  // namespace pfx::importers

#else

pfx::Node pfx::importers::parse_binary_plist(std::string_view /*bytes*/, const std::string& name) {
  throw Error(Failure::input,
              "this pfxrender was built without libplist (PFX_WITH_PLIST=OFF), so it cannot read a "
              "binary property list; convert it to XML with 'plistutil' or 'plutil -convert xml1'",
              file_location(name));
}

#endif
