// Telling from their names and records which files of a folder belong together.
#pragma once

#include "output/frame_record.hpp"

namespace pfx {

struct FrameFile {
  fs::path path;
  int number = 0;
  std::optional<FrameRecord> record;  ///< only if the file is whole and its name agrees
  bool is_pass = false;               ///< it holds a data plane
};

struct FrameGroup {
  /// The path below the folder, without number, plane and extension: `fx/fire_add_0007.png`
  /// belongs to `fx/fire`.
  std::string name;
  std::vector<FrameFile> files;  ///< sorted by path; never empty
};

/// Sorted by name. Hidden files and folders are skipped.
std::vector<FrameGroup> find_frame_files(const fs::path& folder);

}  // namespace pfx
