// Which files there are, and which names mean the same one.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "base/file.hpp"

namespace pfx {

/// One spelling for all the names that lead to a file, whether it exists or not.
fs::path real_path(const fs::path& file);

/// The same for a name in a folder: a link at the very end is not followed, as a write replaces it.
fs::path real_name(const fs::path& file);

/// On Windows, as in //server/art/fire.yaml. std::filesystem takes those two slashes for one.
bool is_on_share(const fs::path& file);

/// Without `.` and `..`, by its spelling alone. Unlike lexically_normal(), it keeps a share.
fs::path tidy_path(const fs::path& file);

/// The file that a missing one would be on a system that ignores letter case and Unicode form.
std::optional<fs::path> near_name(const fs::path& file);

/// Whether a write would replace something, even a dead link.
bool is_taken(const fs::path& file);

/// In lower case, with its dot.
std::string extension_of(const fs::path& file);
bool is_yaml_name(const fs::path& file);

/// Where `%03d` or `###` stands in a name.
struct NumberField {
  size_t start;
  size_t end;
  int64_t digits;
};

/// The last such field. Any other `%` or `#` is text.
std::optional<NumberField> find_number_field(std::string_view name);

/// The files in and below a folder, relative to it and sorted. Hidden files and folders are left
/// out. Throws an input Error.
std::vector<std::string> list_files(const fs::path& folder);

/// The files that one job reads and writes. It claims each output before writing it.
class FileLedger {
 public:
  /// With `force`, other people's files may be replaced. Inputs never may.
  explicit FileLedger(bool force = false) : force_(force) {}

  void protect(const fs::path& input) { inputs_.insert(os::folded(real_path(input))); }

  /// These throw an input Error for an output that is an input, has another claim, or has a name
  /// that the system does not allow.
  void refuse_if_input(const fs::path& output) const;
  void claim(const std::vector<fs::path>& outputs, const std::string& owner);

  /// Throws an input Error for these outputs, which exist and are not ours, unless it is forced.
  void refuse_to_replace(const std::vector<fs::path>& foreign) const;
  [[nodiscard]] bool is_forced() const { return force_; }

  /// Whether it is an input or an output.
  [[nodiscard]] bool uses(const fs::path& file) const {
    return inputs_.contains(os::folded(real_path(file))) ||
           owners_.contains(os::folded(real_name(file)));
  }
  /// Whether an output lies right in this folder.
  [[nodiscard]] bool writes_in(const fs::path& folder) const;

 private:
  bool force_;
  std::set<fs::path> inputs_;
  std::map<fs::path, std::string> owners_;
};

}  // namespace pfx
