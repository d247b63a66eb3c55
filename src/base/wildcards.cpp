#include "base/wildcards.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

/// UTF-8 sorts as its characters do, so these compare rightly as they are.
std::string_view take_character(std::string_view& text) {
  const std::string_view first = text.substr(0, utf8_offset(text, 1));
  text.remove_prefix(first.size());
  return first;
}

/// Takes one item other than `*` off the pattern, and says whether the character fits it.
bool take_item(std::string_view& pattern, std::string_view character) {
  const std::string_view item = take_character(pattern);
  const bool is_negated = pattern.starts_with('!') || pattern.starts_with('^');
  const size_t first = is_negated ? 1 : 0;
  const size_t end = item == "[" ? pattern.find(']', first + 1) : std::string_view::npos;
  if (end == std::string_view::npos) {
    return item == "?" || (item == "\\" ? take_character(pattern) : item) == character;
  }
  bool is_listed = false;
  for (std::string_view list = pattern.substr(first, end - first); !list.empty();) {
    const std::string_view low = take_character(list);
    const bool is_range = list.size() > 1 && list.starts_with('-');
    list.remove_prefix(is_range ? 1 : 0);
    const std::string_view high = is_range ? take_character(list) : low;
    is_listed = is_listed || (low <= character && character <= high);
  }
  pattern.remove_prefix(end + 1);
  return is_listed != is_negated;
}

}  // namespace

// Only the last `*` need ever take more, so the time is at most the product of the two lengths.
bool matches_wildcards(std::string_view pattern, std::string_view name) {
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {pattern, name};
    } else if (pattern.empty() || !take_item(pattern, take_character(name))) {
      if (!after_star) {
        return false;
      }
      take_character(after_star->second);
      std::tie(pattern, name) = *after_star;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

std::vector<fs::path> find_matches(const fs::path& pattern) {
  if (path_text(pattern).find_first_of("*?[") == std::string::npos) {
    return is_taken(pattern) ? std::vector{pattern} : std::vector<fs::path>();
  }
  const std::string wanted = os::folded(pattern.filename()).string();
  std::vector<fs::path> found;
  for (const fs::path& folder :
       pattern.has_parent_path() ? find_matches(pattern.parent_path()) : std::vector<fs::path>(1)) {
    std::error_code error;
    if (wanted.find_first_of("*?[") == std::string::npos) {
      if (is_taken(folder / pattern.filename())) {
        found.push_back(folder / pattern.filename());
      }
      continue;
    }
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end; entry.increment(error)) {
      const std::string name = os::folded(entry->path().filename()).string();
      if (matches_wildcards(wanted, name) && (wanted.starts_with('.') || !name.starts_with('.'))) {
        found.push_back(folder / entry->path().filename());
      }
    }
  }
  std::ranges::sort(found);
  return found;
}

bool is_pattern(const std::string& name) {
  return name.find_first_of("*?") != std::string::npos && !is_taken(name);
}

std::vector<std::string> expand_argument(const std::string& name) {
  if (!is_pattern(name)) {
    return {os::as_on_disk(name).string()};
  }
  std::string pattern;
  for (const char c : name) {
    pattern += c == '[' ? "[[]" : std::string(1, c);  // on Windows it is part of a name
  }
  const std::vector<std::string> found = texts_of(
      find_matches(pattern), [](const fs::path& file) { return path_text(os::as_on_disk(file)); });
  return found.empty() ? std::vector{name} : found;
}

}  // namespace pfx
