#include "importers/unity/project.hpp"

#include <fmt/core.h>

#include "base/paths.hpp"
#include "importers/import.hpp"

namespace pfx::importers::unity {
namespace {

/// How far up to look from a prefab that is in no Assets folder.
constexpr size_t kLooseLevels = 4;

std::string guid_in(const fs::path& meta) {
  constexpr size_t kStart = 192;
  constexpr size_t kDigits = 32;
  const std::string text = decode_source(read_start(meta, kStart), "").text;
  const size_t at = text.find("guid:");
  return at == std::string::npos
             ? ""
             : lower_case(trim(std::string_view(text).substr(at + 5)).substr(0, kDigits));
}

}  // namespace

std::vector<Section> split_sections(const Source& source) {
  constexpr std::string_view kHead = "--- !u!";
  const std::string_view text = source->text;
  std::vector<Section> sections;
  int line = 1;
  for (size_t at = 0; at < text.size(); ++line) {
    const size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
    if (text.substr(at).starts_with(kHead)) {
      const std::vector<std::string_view> words =
          split(trim(text.substr(at + kHead.size(), end - at - kHead.size())), ' ');
      const auto type = parse_integer(words[0]);
      const auto id = words.size() > 1 && words[1].starts_with('&')
                          ? parse_integer(words[1].substr(1))
                          : std::nullopt;
      if (!type || !id) {
        throw Error(Failure::input, "this line should be '--- !u!CLASS &ID'", {source, line, 1});
      }
      sections.push_back({static_cast<int>(*type),
                          *id,
                          words.back() == "stripped",
                          text.substr(end, 0),
                          {source, line + 1, 1}});
    } else if (!sections.empty()) {
      sections.back().text = {sections.back().text.data(), sections.back().text.size() + end - at};
    }
    at = end;
  }
  return sections;
}

Reference::Reference(const Node* node) {
  const Node* number = node != nullptr ? node->find("fileID") : nullptr;
  const Node* asset = node != nullptr ? node->find("guid") : nullptr;
  id = number != nullptr ? parse_integer(number->text).value_or(0) : 0;
  guid = asset != nullptr ? lower_case(asset->text) : "";
}

Project::Project(const fs::path& prefab, Assets& assets) : assets_(assets) {
  const std::vector<fs::path> above = folders_above(prefab);
  for (const fs::path& folder : above) {
    const fs::path name = real_path(folder).filename();
    if (name == "Assets" || (name == "Packages" && is_taken(folder / "../Assets"))) {
      root_ = tidy_path(folder / "..");
      if (is_taken(root_ / "ProjectSettings")) {  // or else it may be a folder of that name within
        break;
      }
    }
  }
  if (!root_.empty()) {
    unsearched_ = {
        {root_ / "Assets", ""}, {root_ / "Packages", ""}, {root_ / "Library/PackageCache", ""}};
    return;
  }
  for (size_t i = 0; i < std::min(above.size(), kLooseLevels); ++i) {
    unsearched_.emplace_back(above[i], i > 0 ? above[i - 1] : "");
  }
}

std::optional<fs::path> Project::find(const std::string& guid) {
  for (; !by_guid_.contains(guid) && !unsearched_.empty(); unsearched_.pop_front()) {
    std::vector<fs::path> metas;
    walk_project(unsearched_.front().first, unsearched_.front().second, entries_left_,
                 [&](const fs::path& file) {
                   if (path_text(file).ends_with(".meta")) {
                     metas.push_back(file);
                   }
                 });
    std::ranges::sort(metas, {}, &fs::path::native);  // a copied file has the same guid
    for (fs::path& meta : metas) {
      std::string own = guid_in(meta);
      by_guid_.emplace(std::move(own), std::move(meta.replace_extension()));
    }
  }
  const auto found = by_guid_.find(guid);
  return found != by_guid_.end() && !guid.empty() && is_taken(found->second)
             ? std::optional(found->second)
             : std::nullopt;
}

Source Project::open(const fs::path& file) {
  Source& source = sources_[file];
  if (!source) {
    source = parse_unity(assets_.read(file, kMaxEffectBytes), path_text(file), true)->where.file;
  }
  return source;
}

Node Project::parse(const Section& section) {
  Node whole = parse_unity_yaml(section.text, section.where, values_left_);
  if (whole.entries.size() != 1 || !whole.entries[0].value.is_map()) {
    throw Error(Failure::input, "the file is damaged or cut short: an object should start here",
                section.where);
  }
  return std::move(whole.entries[0].value);
}

const Node& Project::material(const fs::path& file, int64_t id) {
  constexpr int kMaterial = 21;
  const auto [place, is_new] = parsed_.try_emplace({file, id});
  for (const Section& section : is_new ? split_sections(open(file)) : std::vector<Section>()) {
    if (section.type == kMaterial && (section.id == id || !place->second.is_map())) {
      place->second = parse(section);
    }
  }
  return place->second;
}

const Node& Project::settings_of(const fs::path& file) {
  const fs::path meta = path_text(file) + ".meta";
  const auto [place, is_new] = parsed_.try_emplace({meta, 0});
  if (is_new) {
    const Source source = make_source(assets_.read(meta, kMaxEffectBytes), path_text(meta));
    place->second = parse_unity_yaml(source->text, {source, 1, 1}, values_left_);
  }
  return place->second;
}

bool Project::is_linear() {
  const fs::path settings = root_ / "ProjectSettings/ProjectSettings.asset";
  return !root_.empty() && is_taken(settings) &&
         decode_source(assets_.read(settings, kMaxEffectBytes), "")
                 .text.find("m_ActiveColorSpace: 1") != std::string::npos;
}

void Project::spend(size_t values, const Location& where) {
  if (values > values_left_) {
    throw Error(Failure::input,
                fmt::format("with those nested in it, the prefab passes the limit of {} values",
                            kMaxUnityValues),
                where);
  }
  values_left_ -= values;
}

}  // namespace pfx::importers::unity
