#include "support/temp_dir.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace pfx {

TempDir::TempDir() {
  std::string pattern = (fs::temp_directory_path() / "pfxrender-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make " + pattern);
  }
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempDir::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string TempDir::read(const fs::path& name) const {
  return read_file(path_ / name, size_t{1} << 30);
}

std::vector<std::string> TempDir::list(const fs::path& folder) const {
  std::vector<std::string> names;
  if (fs::exists(path_ / folder)) {
    for (const auto& entry : fs::recursive_directory_iterator(path_ / folder)) {
      if (!entry.is_directory()) {
        names.push_back(fs::relative(entry.path(), path_ / folder).string());
      }
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace pfx
