// Godot's binary resources, read into the tree that their text form would give.
#include <fmt/core.h>
#include <zstd.h>

#include <cstring>
#include <map>

#include "base/base64.hpp"
#include "importers/import.hpp"
#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers {
namespace {

class ByteReader {
 public:
  ByteReader(std::string_view bytes, Location where) : bytes_(bytes), where_(std::move(where)) {}

  [[noreturn]] void fail(const std::string& message) const {
    throw Error(Failure::input, message, where_);
  }

  std::string_view take(uint64_t count) {
    if (at_ > bytes_.size() || count > bytes_.size() - at_) {
      fail("this binary resource is damaged or cut short");
    }
    at_ += count;
    return bytes_.substr(at_ - count, count);
  }

  template <class T = uint32_t>
  T get() {
    T value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  void seek(uint64_t place) { at_ = place; }
  [[nodiscard]] const Location& where() const { return where_; }

 private:
  std::string_view bytes_;
  Location where_;
  uint64_t at_ = 0;
};

/// The editor compresses all that follows the first four bytes, in blocks.
std::string unpack(ByteReader& file) {
  constexpr uint32_t kZstandard = 2;
  const auto method = file.get();
  const auto block_size = file.get();
  const auto size = file.get();
  if (method != kZstandard || block_size == 0 || size > kMaxEffectBytes) {
    file.fail(size > kMaxEffectBytes
                  ? fmt::format("it unpacks past the limit of {} MiB", kMaxEffectBytes >> 20)
                  : "this binary resource is damaged, or not compressed as Godot's editor does it");
  }
  ByteReader sizes(file.take((uint64_t{size} / block_size + 1) * 4), file.where());
  std::string bytes(size, '\0');
  for (size_t at = 0; at < size; at += block_size) {
    const std::string_view block = file.take(sizes.get());
    const size_t wanted = std::min<size_t>(block_size, size - at);
    if (ZSTD_decompress(&bytes[at], wanted, block.data(), block.size()) != wanted) {
      file.fail("this binary resource is damaged");
    }
  }
  return bytes;
}

class ResourceReader {
 public:
  explicit ResourceReader(ByteReader in) : in_(std::move(in)) {}

  Node read() {
    Node sections = make(Node::Kind::list);
    sections.items.push_back(header());
    for (auto count = in_.get(); count > 0; --count) {
      spend(1);
      names_.push_back(string());
    }
    for (uint32_t i = 0, count = in_.get(); i < count; ++i) {
      const std::string type = string();
      sections.items.push_back(
          section("ext_resource", {{"type", type}, {"path", string()}, {"id", std::to_string(i)}}));
      in_.take(has(kUids) ? 8 : 0);
    }
    std::vector<std::pair<std::string, uint64_t>> own;
    for (uint32_t i = 0, count = in_.get(); i < count; ++i) {
      spend(1);
      const std::string path = string();  // in Godot 3, local://ID
      own.emplace_back(has(kNamedIds) ? std::to_string(i) : path.substr(path.rfind('/') + 1),
                       in_.get<uint64_t>());
    }
    for (const auto& [id, place] : own) {
      in_.seek(place);
      const char* tag = &id == &own.back().first ? "resource" : "sub_resource";
      Node& added = sections.items.emplace_back(section(tag, {{"type", string()}, {"id", id}}));
      for (auto count = in_.get(); count > 0; --count) {
        std::string key = name();
        added.entries.back().value.entries.push_back({std::move(key), value(0), in_.where()});
      }
    }
    return sections;
  }

 private:
  enum Flag { kNamedIds = 1, kUids = 2, kDoubles = 4, kScriptClass = 8 };
  enum class Number { real, single, twice, whole, long_whole };

  [[nodiscard]] bool has(Flag flag) const { return (flags_ & flag) != 0; }

  /// Resources may lie on top of each other, so the file's size does not bound the work.
  void spend(uint64_t values, uint64_t bytes = 0) {
    values_ += values;
    bytes_ += bytes;
    if (values_ > kMaxGodotValues || bytes_ > kMaxEffectBytes) {
      in_.fail(fmt::format("the file passes the limit of {} values or {} MiB", kMaxGodotValues,
                           kMaxEffectBytes >> 20));
    }
  }

  Node make(Node::Kind kind, std::string text = "") {
    spend(1, text.size());
    return {.kind = kind, .text = std::move(text), .where = in_.where()};
  }

  Node quoted(std::string text) {
    Node node = make(Node::Kind::scalar, std::move(text));
    node.quoted = true;
    return node;
  }

  Node section(const char* tag, const std::vector<std::pair<std::string, std::string>>& words) {
    Node heading = make(Node::Kind::map);
    for (const auto& [key, text] : words) {
      heading.add(key, make(Node::Kind::scalar, text));
    }
    Node whole = make(Node::Kind::map, tag);
    whole.add("heading", std::move(heading));
    whole.add("properties", make(Node::Kind::map));
    return whole;
  }

  Node header() {
    constexpr uint32_t kNewestFormat = 6;
    constexpr uint64_t kReservedBytes = 44;
    const bool is_big_endian = in_.get() != 0;
    in_.get();
    const auto godot = in_.get();
    in_.get();
    format_ = in_.get();
    if (is_big_endian || format_ > kNewestFormat) {
      in_.fail("this kind of binary resource is not read; in Godot, save it as .tres");
    }
    const std::string type = string();
    in_.get<uint64_t>();
    flags_ = in_.get();
    in_.get<uint64_t>();
    if (has(kScriptClass)) {
      string();
    }
    in_.take(kReservedBytes);
    return section("gd_resource", {{"type", type}, {"format", godot < 4 ? "2" : "3"}});
  }

  std::string string(uint32_t length) {
    const std::string_view bytes = in_.take(length);
    spend(0, length);
    return as_utf8(bytes.substr(0, bytes.find('\0')));
  }

  std::string string() { return string(in_.get()); }

  /// From the table, or written in place.
  std::string name() {
    constexpr uint32_t kInPlace = 0x80000000;
    const auto index = in_.get();
    if (index < kInPlace && index >= names_.size()) {
      in_.fail("this binary resource is damaged");
    }
    spend(1, index < kInPlace ? names_[index].size() : 0);
    return index < kInPlace ? names_[index] : string(index - kInPlace);
  }

  std::string number(Number kind) {
    if (kind == Number::whole || kind == Number::long_whole) {
      return std::to_string(kind == Number::whole ? in_.get<int32_t>() : in_.get<int64_t>());
    }
    return kind == Number::twice || (kind == Number::real && has(kDoubles))
               ? fmt::format("{}", in_.get<double>())
               : fmt::format("{}", in_.get<float>());
  }

  Node call(const char* function, std::string argument) {
    Node node = make(Node::Kind::list, function);
    node.items.push_back(quoted(std::move(argument)));
    return node;
  }

  Node object() {
    const auto kind = in_.get();
    if (kind == 1 || kind > 3) {
      in_.fail("this kind of binary resource is not read; in Godot, save it as .tres");
    }
    return kind == 0 ? make(Node::Kind::null)
                     : call(kind == 2 ? "SubResource" : "ExtResource", std::to_string(in_.get()));
  }

  Node node_path() {
    constexpr uint32_t kFirstWithoutProperty = 3;
    const int nodes = in_.get<uint16_t>();
    const int below = (in_.get<uint16_t>() & 0x7FFF) + (format_ < kFirstWithoutProperty ? 1 : 0);
    std::string path;
    for (int i = 0; i < nodes + below; ++i) {
      path += (i >= nodes ? ":" : i > 0 ? "/" : "") + name();
    }
    return call("NodePath", path);
  }

  Node collection(uint32_t type, size_t depth) {
    Node node = make(type == kDictionary ? Node::Kind::map : Node::Kind::list);
    for (auto count = in_.get() & 0x7FFFFFFF; count > 0; --count) {
      Node first = type == kStrings ? quoted(string()) : value(depth + 1);
      if (type == kDictionary) {
        node.entries.push_back({std::move(first.text), value(depth + 1), in_.where()});
      } else {
        node.items.push_back(std::move(first));
      }
    }
    return node;
  }

  /// Nothing if the type is not made of numbers.
  std::optional<Node> numbers(uint32_t type) {
    using enum Number;
    using Layouts = std::map<uint32_t, std::pair<Number, uint64_t>>;
    static const Layouts kPlain{{3, {whole, 1}},  {4, {real, 1}},        {10, {real, 2}},
                                {11, {real, 4}},  {12, {real, 3}},       {13, {real, 4}},
                                {14, {real, 4}},  {15, {real, 6}},       {16, {real, 9}},
                                {17, {real, 12}}, {18, {real, 6}},       {20, {single, 4}},
                                {23, {whole, 1}}, {40, {long_whole, 1}}, {41, {twice, 1}},
                                {45, {whole, 2}}, {46, {whole, 4}},      {47, {whole, 3}},
                                {50, {real, 4}},  {51, {whole, 4}},      {52, {real, 16}}};
    static const Layouts kPacked{{32, {whole, 1}},  {33, {single, 1}}, {35, {real, 3}},
                                 {36, {single, 4}}, {37, {real, 2}},   {48, {long_whole, 1}},
                                 {49, {twice, 1}},  {53, {real, 4}}};
    if (const auto found = kPlain.find(type); found != kPlain.end()) {
      Node list = make(Node::Kind::list);
      while (list.items.size() < found->second.second) {
        list.items.push_back(make(Node::Kind::scalar, number(found->second.first)));
      }
      return std::move(list.items.size() == 1 ? list.items[0] : list);
    }
    if (const auto found = kPacked.find(type); found != kPacked.end()) {
      std::string text;
      for (uint64_t count = in_.get() * found->second.second; count > 0; --count) {
        text += number(found->second.first) + ',';
      }
      return make(Node::Kind::scalar, std::move(text));
    }
    return std::nullopt;
  }

  enum Type : uint32_t {
    kNothing = 1,
    kFlag = 2,
    kText = 5,
    kNodePath = 22,
    kObject = 24,
    kDictionary = 26,
    kArray = 30,
    kBytes = 31,
    kStrings = 34,
    kCallable = 42,
    kSignal = 43,
    kName = 44,
  };

  Node value(size_t depth) {
    if (depth > kMaxNesting) {
      in_.fail(fmt::format("values are nested deeper than the limit of {}", kMaxNesting));
    }
    switch (const auto type = in_.get()) {
      case kNothing:
      case kCallable:
      case kSignal:
        return make(Node::Kind::null);
      case kFlag:
        return make(Node::Kind::scalar, in_.get() != 0 ? "true" : "false");
      case kText:
      case kName:
        return quoted(string());
      case kNodePath:
        return node_path();
      case kObject:
        return object();
      case kDictionary:
      case kArray:
      case kStrings:
        return collection(type, depth);
      case kBytes: {
        const uint64_t size = in_.get();
        return quoted(encode_base64(in_.take((size + 3) / 4 * 4).substr(0, size)));
      }
      default:
        if (std::optional<Node> read = numbers(type)) {
          return std::move(*read);
        }
        in_.fail("this binary resource is damaged");
    }
  }

  ByteReader in_;
  uint32_t format_ = 0;
  uint32_t flags_ = 0;
  std::vector<std::string> names_;
  uint64_t values_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace

Node parse_godot_binary(std::string_view bytes, const std::string& name) {
  ByteReader file(bytes, file_location(name));
  const std::string_view mark = file.take(4);
  if (mark != "RSRC" && mark != "RSCC") {
    file.fail("this is not a binary resource of Godot's");
  }
  return mark == "RSRC" ? ResourceReader(file).read()
                        : ResourceReader({unpack(file), file.where()}).read();
}

}  // namespace pfx::importers
