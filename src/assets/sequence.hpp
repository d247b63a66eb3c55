#pragma once

#include <cstdint>
#include <filesystem>

namespace pfx {

/// One file of a sequence. Unlike other assets, it is too large to keep, and is read when it plays.
struct SequenceFile {
  std::filesystem::path path;
  /// Of a file in a Blender cache, the one that says where it lies in its domain; or else empty.
  std::filesystem::path domain{};
  uint64_t hash = 0;  ///< of both, when the scene was loaded
};

/// Throws an input Error if it is no longer what the scene was loaded with. Call it after reading.
void check_unchanged(const SequenceFile& file);

}  // namespace pfx
