#include "output/frame_files.hpp"

#include <algorithm>
#include <map>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/record.hpp"
#include "output/format.hpp"

namespace pfx {
namespace {

std::vector<fs::path> list_images(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const std::string& name : list_files(folder)) {
    if (is_readable_image(name)) {
      paths.push_back(folder / name);
    }
  }
  return paths;
}

struct DigitRun {
  size_t start;
  size_t end;
  int value;
};

/// The last number in a name; or, if one is `wanted`, the longest run of digits that spells it.
std::optional<DigitRun> find_digits(std::string_view stem, std::optional<int> wanted) {
  constexpr std::string_view kDigits = "0123456789";
  std::optional<DigitRun> best;
  for (size_t start = stem.find_first_of(kDigits); start != std::string_view::npos;) {
    const size_t end = std::min(stem.find_first_not_of(kDigits, start), stem.size());
    const int64_t value = parse_integer(stem.substr(start, end - start)).value_or(INT64_MAX);
    const bool longest = !best || end - start >= best->end - best->start;
    if (wanted ? value == *wanted && longest : value < INT32_MAX) {
      best = {start, end, static_cast<int>(value)};
    }
    start = stem.find_first_of(kDigits, end);
  }
  return best;
}

std::string name_without(const std::string& stem, const DigitRun& digits, PlaneKind plane) {
  std::string name = stem.substr(0, digits.start);
  if (name.ends_with('_') || name.ends_with('-') || name.ends_with('.')) {
    name.pop_back();
  }
  if (const std::string suffix = plane->suffix(); name.ends_with(suffix)) {
    name.resize(name.size() - suffix.size());
  }
  const std::string rest = stem.substr(digits.end);
  return name + (name.empty() && rest.starts_with('_') ? rest.substr(1) : rest);
}

/// Frames that are only numbers are named after their folder.
std::string group_name(const fs::path& root, const fs::path& file, const std::string& name) {
  const fs::path below = file.lexically_relative(root).parent_path();
  if (!name.empty()) {
    return (below / name).generic_string();
  }
  return below.empty() ? real_path(root).filename().string() : below.generic_string();
}

}  // namespace

std::vector<FrameGroup> find_frame_files(const fs::path& folder) {
  std::map<std::string, std::vector<FrameFile>> by_name;
  for (const fs::path& path : list_images(folder)) {
    const std::string stem = path.stem().string();
    std::optional<DigitRun> digits = find_digits(stem, std::nullopt);
    if (!digits) {
      continue;
    }
    const std::string line = read_record(read_file(path, kMaxFrameFileSize)).value_or("");
    std::optional<FrameRecord> record = parse_record(line);
    if (const auto agreeing = record ? find_digits(stem, record->frame) : std::nullopt) {
      digits = agreeing;
    } else {
      record.reset();
    }
    const std::string name = name_without(stem, *digits, record ? record->plane : kColorPlane);
    by_name[group_name(folder, path, name)].push_back(
        {path, digits->value, std::move(record), line.starts_with(kPassRecordStart)});
  }
  std::vector<FrameGroup> groups;
  groups.reserve(by_name.size());
  for (auto& [name, files] : by_name) {
    groups.push_back({name, std::move(files)});
  }
  return groups;
}

}  // namespace pfx
