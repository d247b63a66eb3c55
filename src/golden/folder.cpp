#include "golden/folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/record.hpp"
#include "output/frame_record.hpp"

namespace pfx {
namespace {

constexpr size_t kMaxGoldenRecordSize = size_t{64} << 20;

/// Puts the next folder of the scene's path before its name. False if there is none.
bool lengthen_name(SceneFile& scene) {
  fs::path folder = real_name(scene.path);
  for ([[maybe_unused]] const fs::path& part : fs::path(scene.name)) {
    folder = folder.parent_path();
  }
  if (folder.has_filename()) {
    scene.name = path_text((folder.filename() / scene.name));
  }
  return folder.has_filename();
}

void separate_names(std::vector<SceneFile>& scenes, const std::set<fs::path>& settled) {
  for (bool again = true; std::exchange(again, false);) {
    std::map<std::string, int> users;
    for (const SceneFile& scene : scenes) {
      ++users[scene.name];
    }
    for (SceneFile& scene : scenes) {
      if (users[scene.name] > 1 && !settled.contains(scene.path)) {
        if (!lengthen_name(scene)) {
          throw Error(Failure::input,
                      "another scene differs from this one only by its extension; rename one",
                      file_location(scene.path));
        }
        again = true;
      }
    }
  }
}

bool has_golden_tag(const fs::path& image) {
  try {
    return split(read_record(read_file(image, kMaxFrameFileSize)).value_or(""), ' ').front() ==
           kGoldenTag;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

GoldenFolder::GoldenFolder(fs::path root) : root_(std::move(root)) {
  if (root_.empty()) {
    throw Error(Failure::input, "the golden folder's name is empty");
  }
  if (std::error_code error; !fs::exists(root_, error)) {
    return;
  }
  for (const std::string& file : list_files(root_)) {
    if (file.ends_with(kGoldenRecordSuffix)) {
      records_[file.substr(0, file.size() - kGoldenRecordSuffix.size())] =
          parse_golden_record(read_file(root_ / file, kMaxGoldenRecordSize));
    } else if (file.ends_with(".png")) {
      images_.push_back(file);
    }
  }
}

fs::path GoldenFolder::record_path(const std::string& name) const {
  return root_ / fmt::format("{}{}", name, kGoldenRecordSuffix);
}

std::optional<GoldenRecord> GoldenFolder::record(const std::string& name) const {
  const auto found = records_.find(name);
  return found == records_.end() ? std::nullopt : found->second;
}

std::string GoldenFolder::source_of(const SceneFile& scene) const {
  return path_text(
      real_name(scene.path).lexically_relative(real_name(record_path(scene.name)).parent_path()));
}

/// Empty if the record does not tell.
fs::path GoldenFolder::recorded_source(const std::string& name) const {
  const std::optional<GoldenRecord>& found = records_.at(name);
  return found && !found->source.empty()
             ? real_name(record_path(name).parent_path() / found->source)
             : fs::path();
}

std::set<fs::path> GoldenFolder::recorded_sources() const {
  std::set<fs::path> sources;
  for (const auto& entry : records_) {
    sources.insert(recorded_source(entry.first));
  }
  return sources;
}

std::vector<SceneFile> GoldenFolder::name_scenes(std::vector<SceneFile> scenes) const {
  std::set<fs::path> seen;
  std::erase_if(scenes, [&](const SceneFile& s) { return !seen.insert(real_name(s.path)).second; });

  std::map<fs::path, std::set<std::string>> recorded_names;
  for (const auto& entry : records_) {
    recorded_names[recorded_source(entry.first)].insert(entry.first);
  }
  std::set<fs::path> settled;
  for (SceneFile& scene : scenes) {
    if (const auto& names = recorded_names[real_name(scene.path)]; !names.empty()) {
      scene.name = names.contains(scene.name) ? scene.name : *names.begin();
      settled.insert(scene.path);
    }
  }
  separate_names(scenes, settled);
  return scenes;
}

/// The scenes that exist, or may, but did not run.
std::set<std::string> GoldenFolder::unseen_scenes(const Coverage& coverage) const {
  std::set<std::string> unseen;
  std::set<fs::path> found;
  for (const SceneFile& scene : coverage.scenes) {
    unseen.insert(scene.name);
    found.insert(real_name(scene.path));
  }
  for (const auto& entry : records_) {
    const fs::path source = recorded_source(entry.first);
    std::error_code error;
    const bool is_gone = !source.empty() && !fs::exists(source, error) && !error;
    if (!found.contains(source) && !(is_gone && coverage.from_folders)) {
      unseen.insert(entry.first);
    }
  }
  std::erase_if(unseen, [&](const std::string& name) { return coverage.tested.contains(name); });
  return unseen;
}

std::vector<Orphan> GoldenFolder::orphans(const Coverage& coverage) const {
  const std::set<std::string> unseen = unseen_scenes(coverage);
  // Every image of a scene is named NAME_..., whatever its variants and frames.
  const auto may_be_unseen = [&](const std::string& file) {
    return std::ranges::any_of(unseen, [&](const std::string& name) {
      return file.starts_with(name + "_") && file.find('/', name.size()) == std::string::npos;
    });
  };
  std::set<fs::path> listed;
  std::vector<Orphan> found;
  for (const auto& [name, record] : records_) {
    if (record && !unseen.contains(name)) {
      for (const auto& image : record->images) {
        listed.insert(fs::path(name).parent_path() / image.first);
      }
      if (!coverage.tested.contains(name)) {
        found.push_back({record_path(name), true});
      }
    }
  }
  for (const std::string& image : images_) {
    if (!coverage.images.contains(image) && !may_be_unseen(image)) {
      found.push_back({root_ / image, listed.contains(image) || has_golden_tag(root_ / image)});
    }
  }
  std::ranges::sort(found, {}, &Orphan::path);
  return found;
}

std::vector<fs::path> GoldenFolder::files() const {
  std::vector<fs::path> all(images_.size());
  std::ranges::transform(images_, all.begin(),
                         [&](const std::string& image) { return root_ / image; });
  for (const auto& entry : records_) {
    all.push_back(record_path(entry.first));
  }
  return all;
}

void GoldenFolder::remove(const Orphan& orphan) const {
  std::error_code error;
  if (fs::remove(orphan.path, error); error) {
    throw Error(Failure::output, "cannot remove it: " + error.message(),
                file_location(orphan.path));
  }
  // fs::remove() refuses a folder that is not empty.
  fs::path below = orphan.path.lexically_relative(root_).parent_path();
  while (!below.empty() && fs::remove(root_ / below, error)) {
    below = below.parent_path();
  }
}

}  // namespace pfx
