#include "base/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx {

fs::path real_path(const fs::path& file) {
  return os::resolved(file);
}

bool is_on_share(const fs::path& file) {
  return os::kIsWindows && path_text(file).starts_with("//");
}

fs::path tidy_path(const fs::path& file) {
  return is_on_share(file) ? fs::path("/") += file.lexically_normal() : file.lexically_normal();
}

fs::path real_name(const fs::path& file) {
  return real_path(file.has_parent_path() ? file.parent_path() : ".") / file.filename();
}

std::optional<fs::path> near_name(const fs::path& file) {
  fs::path found;
  std::error_code error;
  for (const fs::path& part : file) {
    fs::path match = part;
    if (!fs::exists(found / part, error)) {
      for (fs::directory_iterator entry(found.empty() ? "." : found, error), end;
           !error && entry != end; entry.increment(error)) {
        const fs::path name = entry->path().filename();
        match = caseless(path_text(name)) == caseless(path_text(part)) ? name : match;
      }
    }
    found /= match;
  }
  return found != file && fs::exists(found, error) ? std::optional(found) : std::nullopt;
}

bool is_taken(const fs::path& file) {
  std::error_code error;
  return fs::exists(fs::symlink_status(file, error));
}

std::string extension_of(const fs::path& file) {
  return lower_case(file.extension().string());
}

bool is_yaml_name(const fs::path& file) {
  return extension_of(file) == ".yaml" || extension_of(file) == ".yml";
}

std::optional<NumberField> find_number_field(std::string_view name) {
  std::optional<NumberField> field;
  for (size_t at = 0; at < name.size(); ++at) {
    if (name[at] == '#') {
      const size_t end = std::min(name.find_first_not_of('#', at), name.size());
      const bool numbers_a_take =
          end == at + 1 && end < name.size() && name[end] >= '0' && name[end] <= '9';
      if (!numbers_a_take) {  // as in "take #1.png"
        field = {at, end, static_cast<int64_t>(end - at)};
      }
      at = end - 1;
    } else if (name[at] == '%') {
      const size_t end = name.find_first_not_of("0123456789", at + 1);
      if (end != std::string_view::npos && name[end] == 'd') {
        const std::string_view width = name.substr(at + 1, end - at - 1);
        field = {at, end + 1, width.empty() ? 1 : parse_integer(width).value_or(INT64_MAX)};
      }
    }
  }
  return field;
}

std::vector<std::string> list_files(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; !entry->is_directory(ignored)) {
      files.push_back(path_text(entry->path().lexically_relative(folder)));
    }
  }
  if (error) {
    throw Error(Failure::input, "cannot read the folder: " + error.message(),
                file_location(folder));
  }
  std::ranges::sort(files);
  return files;
}

void FileLedger::refuse_if_input(const fs::path& output) const {
  if (inputs_.contains(os::folded(real_path(output)))) {
    throw Error(Failure::input, "this output would replace an input; choose another name",
                file_location(output));
  }
}

void FileLedger::refuse_to_replace(const std::vector<fs::path>& foreign) const {
  constexpr size_t kMostNamed = 8;
  Diagnostics problems;
  for (size_t i = 0; i < std::min(foreign.size(), kMostNamed) && !force_; ++i) {
    const size_t more = i + 1 == kMostNamed ? foreign.size() - kMostNamed : 0;
    problems.error(
        file_location(foreign[i]),
        fmt::format("pfxrender did not write this file{}, or it was edited since, so it is not "
                    "replaced; move it, choose another name or format, or give --force",
                    more > 0 ? fmt::format(" (nor {} more)", more) : ""));
  }
  problems.throw_if_errors();
}

bool FileLedger::writes_in(const fs::path& folder) const {
  const fs::path real = os::folded(real_path(folder));
  return std::ranges::any_of(owners_,
                             [&](const auto& claim) { return claim.first.parent_path() == real; });
}

void FileLedger::claim(const std::vector<fs::path>& outputs, const std::string& owner) {
  std::map<fs::path, fs::path> real_folders;  // finding one takes several calls to the system
  for (const fs::path& output : outputs) {
    if (const std::optional<std::string> fault = os::fault_in_name(output)) {
      throw Error(Failure::input, *fault + "; choose another name", file_location(output));
    }
    fs::path& folder = real_folders[output.parent_path()];
    if (folder.empty()) {
      folder = real_name(output).parent_path();
    }
    const fs::path name = folder / output.filename();
    if (os::stamp_of(name) != os::FileStamp{}) {
      refuse_if_input(output);
    }
    if (const auto [claim, is_new] = owners_.emplace(os::folded(name), owner); !is_new) {
      throw Error(
          Failure::input,
          fmt::format("{} and {} would both write this file{}; put {{name}} in the output, "
                      "or give the scenes different names",
                      claim->second, owner, os::kIsWindows ? " (Windows ignores letter case)" : ""),
          file_location(output));
    }
  }
}

}  // namespace pfx
