#include "jobs/bakes.hpp"

namespace pfx {
namespace {

/// A file name as both Make and Ninja read it.
std::string depfile_word(const fs::path& path) {
  std::string word;
  for (const char c : path.lexically_normal().string()) {
    if (c == '\n') {
      throw Error(Failure::input, "a depfile cannot name a file with a line break in its name");
    }
    word += c == '$' ? "$" : c == ' ' || c == '#' || c == ':' ? "\\" : "";
    word += c;
  }
  return word;
}

}  // namespace

void write_depfile(const BakeRequest& request, const std::vector<TakeSummary>& baked,
                   const Job& job) {
  if (!request.depfile || job.exit_code() != 0 || baked.empty()) {
    return;
  }
  // Ninja wants the first target to be the rule's own, and refuses any that it does not know, so
  // the first file stands for them all. Each input gets an empty rule, so that Make survives its
  // removal.
  std::string rule = depfile_word(baked.front().files.front()) + ":";
  std::string empty_rules;
  for (const fs::path& input : std::set(job.inputs().begin(), job.inputs().end())) {
    if (std::error_code error; fs::exists(input, error)) {
      rule += " " + depfile_word(input);
      empty_rules += depfile_word(input) + ":\n";
    }
  }
  write_file(*request.depfile, rule + "\n" + empty_rules);
}

}  // namespace pfx
