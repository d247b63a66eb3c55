#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "base/file.hpp"

namespace pfx {

/// Files that can be made again, each named by a key of 16 digits and an extension. Only the
/// build that added one finds it, since any change of the program may change a bit. Any thread may
/// use it, and several processes may share the folder. Past its size, those that were used longest
/// ago are removed.
class CacheFolder {
 public:
  CacheFolder(fs::path folder, uint64_t most_bytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}
  CacheFolder(const CacheFolder&) = delete;
  ~CacheFolder() { trim(); }

  /// Nothing if there is none, or it cannot be read. The caller checks that it is not damaged.
  [[nodiscard]] std::optional<std::string> find(uint64_t key, std::string_view extension,
                                                size_t max_bytes) const;
  /// False if it could not be written, as on a full or read-only disk.
  bool add(uint64_t key, std::string_view extension, std::string_view bytes);

  [[nodiscard]] const fs::path& path() const { return folder_; }
  /// Why an add() has failed; empty if none has.
  [[nodiscard]] std::string trouble() const;

 private:
  [[nodiscard]] fs::path file_of(uint64_t key, std::string_view extension) const;
  void trim() noexcept;

  fs::path folder_;
  uint64_t most_bytes_;
  std::atomic<uint64_t> added_ = 0;  ///< since the last trim
  mutable std::mutex mutex_;
  std::string trouble_;
};

/// The bytes behind a checksum of them and the key.
std::string seal_entry(std::string_view bytes, uint64_t key);
/// Nothing if the entry is damaged, or is of another key.
std::optional<std::string_view> unseal_entry(std::string_view entry, uint64_t key);

constexpr std::string_view kGasEntry = ".gas";
constexpr std::string_view kCrowdEntry = ".crowd";
constexpr std::string_view kFrameEntry = ".frame";
constexpr std::string_view kFitEntry = ".fit";

}  // namespace pfx
