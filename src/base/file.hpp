// Reading with a limit, and writing so that a file appears whole or not at all.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pfx {

namespace fs = std::filesystem;

/// The bytes of a regular file. Throws an input Error that names it.
std::string read_file(const fs::path& path, size_t max_bytes);

/// A file being written under a hidden name beside its target. Nothing shows at the target until
/// commit(), and the hidden file is removed if that never comes. Folders are created as needed.
/// Every failure is an output Error.
///
/// To replace several files together, write and close() them all, then commit() each.
class PendingFile {
 public:
  explicit PendingFile(fs::path target);
  PendingFile(PendingFile&& other) noexcept;
  PendingFile& operator=(PendingFile&&) = delete;
  ~PendingFile();

  void append(std::string_view bytes);
  void overwrite(size_t offset, std::string_view bytes);
  /// Ends writing, and reports errors that the system had put off.
  void close();
  void commit();

  [[nodiscard]] const fs::path& target() const { return target_; }
  /// The hidden file, for another program to write to.
  [[nodiscard]] const fs::path& partial() const { return partial_; }

 private:
  fs::path target_;
  fs::path partial_;
  int lock_ = -1;  ///< holds the hidden name against other processes until it is renamed
  int descriptor_ = -1;
  size_t size_ = 0;
};

void write_file(const fs::path& path, std::string_view bytes);

using FileBytes = std::pair<fs::path, std::string>;

/// Writes all of them or, short of a failing rename, none. Their names must differ.
void write_files(const std::vector<FileBytes>& files);

/// Removes the hidden file that a killed process may have left for this target.
void remove_partial(const fs::path& target);

}  // namespace pfx
