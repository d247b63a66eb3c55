#include "output/sheet/meta/godot_text.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "output/sheet/engines/engines.hpp"

namespace pfx {
namespace {

/// Equal for the headings of one resource in two versions of a file; empty for any other line.
std::string resource_of(std::string_view line) {
  return line.starts_with("[gd_resource ") || line.starts_with("[gd_scene ") ? "/"
         : line.starts_with("[ext_resource ")
             ? fs::path(attribute_of(line, "path")).filename().string()
             : "";
}

}  // namespace

std::string godot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') {
      quoted += '\\';
    }
    quoted += c == '\n' ? 'n' : c;
  }
  return quoted + '"';
}

std::string godot_floats(std::span<const float> values) {
  const auto* first = reinterpret_cast<const uint8_t*>(values.data());
  return fmt::format("PackedByteArray({})", fmt::join(first, first + values.size_bytes(), ", "));
}

std::string godot_timeline(const Atlas& atlas) {
  const auto mark_text = [](const AtlasMark& mark) {
    return fmt::format(R"({{"frame": {}, "name": {}, "time": {:.6f}}})", mark.frame,
                       godot_string(mark.name), mark.time);
  };
  std::map<std::string, std::vector<std::string>> dictionaries;
  for (const AtlasAnimation& animation : atlas.animations) {
    const std::string key = godot_string(animation.info.name) + ": ";
    if (!animation.marks.empty()) {
      dictionaries["marks"].push_back(key + "[" + join(texts_of(animation.marks, mark_text), ", ") +
                                      "]");
    }
    if (!animation.info.next.empty()) {
      dictionaries["next"].push_back(key + godot_string(animation.info.next));
    }
  }
  std::string text;
  for (const auto& [name, entries] : dictionaries) {
    text += fmt::format("metadata/{} = {{\n{}\n}}\n", name, join(entries, ",\n"));
  }
  return text;
}

std::string_view attribute_of(std::string_view heading, std::string_view name) {
  const std::string key = fmt::format(" {}=\"", name);
  const size_t start = heading.rfind(key);
  const std::string_view rest =
      start == std::string_view::npos ? "" : heading.substr(start + key.size());
  return rest.substr(0, rest.find('"'));
}

std::string godot_uid(const MetaJob& job, const std::string& name) {
  constexpr std::string_view kDigits = "abcdefghijklmnopqrstuvwxy012345678";
  std::string digits;
  for (uint64_t id = stable_id(job, name, "project.godot") >> 1; id > 0; id /= kDigits.size()) {
    digits.insert(digits.begin(), kDigits[id % kDigits.size()]);
  }
  return "uid://" + digits;
}

MetaFile godot_file(const MetaJob& job, std::string name, const std::string& text) {
  std::map<std::string, std::string> uids;
  if (job.atlas.options.engine == find_engine("godot")) {
    uids["/"] = godot_uid(job, name);
  }
  const std::string earlier = job.earlier(name);
  for (const std::string_view line : split(earlier, '\n')) {
    const std::string_view uid = attribute_of(line, "uid");
    if (!resource_of(line).empty() && uid.starts_with("uid://") &&
        uid.find('\\') == std::string_view::npos) {
      uids[resource_of(line)] = uid;
    }
  }
  const auto with_uid = [&](std::string_view line) {
    const auto uid = uids.find(resource_of(line));
    const size_t at = std::min(line.find(" path="), line.size() - 1);
    return uid == uids.end()
               ? std::string(line)
               : std::string(line).insert(at, fmt::format(" uid=\"{}\"", uid->second));
  };
  return {std::move(name), join(texts_of(split(text, '\n'), with_uid), "\n")};
}

}  // namespace pfx
