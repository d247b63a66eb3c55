#include "base/listing.hpp"

#include <algorithm>

#include "base/diagnostic.hpp"

namespace pfx {

std::vector<std::string> list_files(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; !entry->is_directory(ignored)) {
      files.push_back(entry->path().lexically_relative(folder).string());
    }
  }
  if (error) {
    throw Error(Failure::input, "cannot read the folder: " + error.message(),
                file_location(folder.string()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace pfx
