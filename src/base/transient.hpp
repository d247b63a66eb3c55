// Files that must not outlive the process.
#pragma once

#include <filesystem>

namespace pfx {

/// A file or folder that is removed with this object, or by remove_transients() before that.
class Transient {
 public:
  explicit Transient(std::filesystem::path path);
  Transient(const Transient&) = delete;
  Transient& operator=(const Transient&) = delete;
  ~Transient();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Leaves the name alone after all, as when the file has been renamed.
  void keep();

 private:
  std::filesystem::path path_;
};

/// For a process that is about to end without unwinding. From then on, a thread that makes or
/// drops a Transient waits for that end.
void remove_transients();

}  // namespace pfx
