#pragma once

#include <vector>

#include "base/file.hpp"

namespace pfx {

/// Writes a range of (path, bytes): all of them or, short of a failing rename, none.
template <class Files>
void write_files(const Files& files) {
  std::vector<PendingFile> pending;
  pending.reserve(files.size());
  for (const auto& [path, bytes] : files) {
    pending.emplace_back(path).append(bytes);
    pending.back().close();
  }
  for (PendingFile& file : pending) {
    file.commit();
  }
}

}  // namespace pfx
