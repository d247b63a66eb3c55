#include "support/temp_dir.hpp"

#include <algorithm>
#include <fstream>

namespace pfx {

fs::path TempDir::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path() / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string TempDir::read(const fs::path& name) const {
  return read_file(path() / name, size_t{1} << 30);
}

std::vector<std::string> TempDir::list(const fs::path& folder) const {
  std::vector<std::string> names;
  if (fs::exists(path() / folder)) {
    for (const auto& entry : fs::recursive_directory_iterator(path() / folder)) {
      if (!entry.is_directory()) {
        names.push_back(path_text(entry.path().lexically_relative(path() / folder)));
      }
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace pfx
