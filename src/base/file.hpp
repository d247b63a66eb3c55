// Reading with a limit, and writing so that a file appears whole or not at all.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/open_file.hpp"
#include "base/transient.hpp"

namespace pfx {

/// A path in UTF-8, with `/` between its parts on every system. So messages, metadata and records
/// do not depend on where they were made.
std::string path_text(const fs::path& path);

/// The bytes of a regular file. Throws an input Error that names it.
std::string read_file(const fs::path& path, size_t max_bytes);
/// The same for no more than its first bytes.
std::string read_head(const fs::path& path, size_t count);

/// A file being written under a hidden name beside its target. Nothing shows at the target until
/// commit(), and the hidden file is removed if that never comes. Folders are created as needed.
/// Every failure is an output Error.
class PendingFile {
 public:
  explicit PendingFile(fs::path target);

  void append(std::string_view bytes);
  void overwrite(size_t offset, std::string_view bytes);
  /// Ends writing, and reports errors that the system had put off.
  void close();
  void commit();

  [[nodiscard]] const fs::path& target() const { return target_; }
  /// The hidden file, for another program to write to.
  [[nodiscard]] const fs::path& partial() const { return partial_; }

 private:
  friend class PendingFiles;

  fs::path target_;
  fs::path partial_;
  os::OpenFile
      lock_;  ///< holds the hidden name against other processes until it is renamed or removed
  std::optional<Transient> unfinished_;
  os::OpenFile writer_;
  size_t size_ = 0;
};

/// Files that replace their targets together: all or, short of a failing rename, none. Their names
/// must differ. However many they are, they hold one descriptor.
class PendingFiles {
 public:
  void add(const fs::path& target, std::string_view bytes);
  void commit();

 private:
  std::list<PendingFile> files_;
};

void write_file(const fs::path& path, std::string_view bytes);

using FileBytes = std::pair<fs::path, std::string>;

/// As PendingFiles.
void write_files(const std::vector<FileBytes>& files);

/// Removes the hidden file that a killed process may have left for this target.
void remove_partial(const fs::path& target);

}  // namespace pfx
