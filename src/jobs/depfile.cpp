#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "base/wildcards.hpp"
#include "jobs/bakes.hpp"

namespace pfx {
namespace {

/// Make reads fx[1].png as a pattern if there is an fx1.png, and Ninja knows no way to prevent it.
bool matches_other_file(const std::string& name) {
  const std::vector<fs::path> found = find_matches(name);
  return !found.empty() && found.front() != name;
}

/// A file name as both Make and Ninja read it.
std::string depfile_word(const fs::path& path, bool is_target = false) {
  // Past a symbolic link, ".." does not lead back, and Ninja would think that it does.
  const fs::path plain = tidy_path(path);
  const fs::path chosen = real_path(plain) == real_path(path) ? plain : real_path(path);
  const std::string name = path_text(chosen);
  std::string word = path_text(chosen.root_name());  // the colon of a drive needs no quoting
  const bool is_pattern = name.find('[') != std::string::npos && matches_other_file(name);
  for (const char c : name.substr(word.size())) {
    if (static_cast<uint8_t>(c) < ' ' || (is_target && c == '%') || (is_pattern && c == '[') ||
        std::string_view(R"(=;|&'"`*?<>^\)").find(c) != std::string_view::npos) {
      throw Error(
          Failure::input,
          fmt::format(
              "a depfile cannot name this file, as Make or Ninja would misread its {}; rename it",
              c == '\n' ? "line break"
              : c < ' ' ? "control character"
                        : fmt::format("'{}'", c)),
          file_location(path));
    }
    word += c == '$' ? "$" : c == ' ' || c == '#' || c == ':' ? "\\" : "";
    word += c;
  }
  return word;
}

/// A folder's time changes when a scene is added to it. One that is written to would never be
/// older than the target.
std::set<fs::path> input_folders(const BakeRequest& request, const Job& job) {
  std::set<fs::path> folders;
  std::error_code error;
  for (const fs::path root : request.scenes.paths) {
    if (fs::is_directory(root, error)) {
      folders.insert((root / "").parent_path());
      for (const fs::path below : list_files(root)) {
        for (fs::path part = below.parent_path(); !part.empty(); part = part.parent_path()) {
          folders.insert(root / part);
        }
      }
    }
  }
  std::erase_if(folders, [&](const fs::path& folder) { return job.files().writes_in(folder); });
  return folders;
}

// Ninja wants the first target to be the rule's own, and refuses any that it does not know, so the
// first file stands for them all. Each input gets an empty rule, so that Make survives its removal.
std::string depfile_text(const BakeRequest& request, const fs::path& first_output, const Job& job) {
  std::string rule = depfile_word(request.depfile_target.value_or(first_output), true) + ":";
  std::string empty_rules;
  std::set<fs::path> inputs = input_folders(request, job);
  inputs.insert(job.inputs().begin(), job.inputs().end());
  for (const fs::path& input : inputs) {
    if (std::error_code error; fs::exists(input, error)) {
      rule += " " + depfile_word(input);
      empty_rules += depfile_word(input) + ":\n";
    }
  }
  return rule + "\n" + empty_rules;
}

}  // namespace

void claim_depfile(const BakeRequest& request, const fs::path& first_output, Job& job) {
  if (request.depfile) {
    job.files().claim({*request.depfile}, "--depfile");
    depfile_text(request, first_output, job);
  } else if (request.depfile_target) {
    throw Error(Failure::input, "--depfile-target needs --depfile");
  }
}

void write_depfile(const BakeRequest& request, const std::vector<TakeSummary>& baked,
                   const Job& job) {
  if (request.depfile && job.exit_code() == 0 && !baked.empty()) {
    write_file(*request.depfile, depfile_text(request, baked.front().files.front(), job));
  }
}

}  // namespace pfx
