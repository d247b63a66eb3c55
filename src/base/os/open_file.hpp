// Files as the operating system has them. Other code uses base/file.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace pfx {

namespace fs = std::filesystem;

namespace os {

/// What all of these throw. It holds only the reason.
struct FileFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// It is closed with this object. While it is open, others may read, write, rename and remove it.
class OpenFile {
 public:
  enum class Purpose { read, write, create };
  enum class Lock { held, busy, unsupported };

  OpenFile() = default;
  /// Takes over a descriptor or a HANDLE. -1 is none.
  explicit OpenFile(intptr_t handle) : handle_(handle) {}
  /// Only a regular file can be read. One that is to be written keeps its bytes, and is no link.
  OpenFile(const fs::path& path, Purpose purpose);
  OpenFile(OpenFile&& other) noexcept : handle_(std::exchange(other.handle_, -1)) {}
  OpenFile& operator=(OpenFile other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~OpenFile() { release(); }

  [[nodiscard]] intptr_t handle() const { return handle_; }
  /// The two share a lock.
  [[nodiscard]] OpenFile duplicate() const;
  /// Reports errors that the system had put off.
  void close();

  [[nodiscard]] size_t size() const;
  /// The start of the file.
  [[nodiscard]] std::string read(size_t max_bytes) const;
  void write_at(size_t offset, std::string_view bytes) const;
  void truncate() const;

  /// It keeps out only those who ask for it, and ends with the process.
  [[nodiscard]] Lock lock(bool waits) const;
  [[nodiscard]] bool is_named(const fs::path& path) const;

 private:
  /// These two may do only a part, and return how much.
  [[nodiscard]] size_t read_some(size_t offset, std::span<char> bytes) const;
  [[nodiscard]] size_t write_some(size_t offset, std::string_view bytes) const;
  bool release() noexcept;

  intptr_t handle_ = -1;
};

/// The reason for this thread's last failed call.
std::string last_error();

/// In one step. On Windows it waits a few seconds for a program that has the target open.
void rename_over(const fs::path& file, const fs::path& target);

/// Makes a folder for this user alone. False if the name is taken.
bool make_private_folder(const fs::path& folder);
bool is_own_folder(const fs::path& folder);

/// The time of a file's last change, its identity and its size; zeros if it is gone.
using FileStamp = std::array<int64_t, 3>;
FileStamp stamp_of(const fs::path& file);
/// When its bytes were last written, or 0. MinGW's std::filesystem tells only whole seconds.
int64_t write_time(const fs::path& file);
/// The clock that files are stamped with.
int64_t file_clock_now();

/// Absolute, and with the links followed, as far as it exists.
fs::path resolved(const fs::path& file);
/// The same for all names that the system takes for one: Windows ignores letter case.
fs::path folded(const fs::path& file);
/// The same path, in the letter case that its files have on disk.
fs::path as_on_disk(const fs::path& file);
/// Why no file can have this name, such as NUL on Windows.
std::optional<std::string> fault_in_name(const fs::path& file);

}  // namespace os
}  // namespace pfx
