#include "output/leftovers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "output/names.hpp"

namespace pfx {

void Leftovers::warn(const SequenceInfo& info, Diagnostics& warnings) {
  const PlaneKind plane = pattern_.planes(info.alpha).front();
  const auto name_of = [&](int frame) {
    return pattern_.file(info.names(), plane, frame).filename().string();
  };
  const std::string first = name_of(0);
  const std::string prefix(first.begin(), std::ranges::mismatch(first, name_of(INT32_MAX)).in1);
  const std::vector<std::string>& names =
      names_in(pattern_.file(info.names(), plane, 0).parent_path());
  std::set<int> frames;
  for (auto name = std::ranges::lower_bound(names, prefix);
       name != names.end() && name->starts_with(prefix); ++name) {
    const std::string rest = name->substr(prefix.size());
    const int64_t frame =
        parse_integer(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(-1);
    if (frame >= info.frame_count && frame <= INT32_MAX &&
        *name == name_of(static_cast<int>(frame))) {
      frames.insert(static_cast<int>(frame));
    }
  }
  if (!frames.empty()) {
    warnings.warning(
        file_location(pattern_.file(info.names(), plane, *frames.begin())),
        fmt::format(
            "'{}' now ends at frame {}, so these are left from an earlier render: {}; remove them",
            info.name, info.frame_count - 1, frame_list({frames.begin(), frames.end()})));
  }
}

const std::vector<std::string>& Leftovers::names_in(const fs::path& folder) {
  const auto [known, is_new] = folders_.try_emplace(folder);
  if (is_new && pattern_.is_numbered()) {
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
      known->second.push_back(entry->path().filename().string());
    }
    std::ranges::sort(known->second);
  }
  return known->second;
}

}  // namespace pfx
