#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "base/scratch.hpp"

namespace pfx {

/// A new, empty folder that is removed with its contents.
class TempDir {
 public:
  TempDir() { fs::create_directory(path_); }

  [[nodiscard]] const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

  /// Writes a file below the folder and returns its path.
  fs::path write(const fs::path& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const fs::path& name) const;
  /// Every file in and below a subfolder, hidden ones too, relative to it and sorted.
  [[nodiscard]] std::vector<std::string> list(const fs::path& folder = ".") const;

 private:
  ScratchFolder scratch_;
  fs::path path_ = scratch_.path() / "test";  ///< away from the lock file
};

}  // namespace pfx
