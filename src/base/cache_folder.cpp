#include "base/cache_folder.hpp"

#include <algorithm>
#include <tuple>

#include "base/diagnostic.hpp"
#include "base/hash.hpp"
#include "base/os/system.hpp"

namespace pfx {
namespace {

/// The folder may pass its size by this share of it, for each process, before it is looked at.
constexpr uint64_t kTrimsPerFill = 8;

/// The folder may hold other people's files too.
bool is_cache_entry(const fs::path& file) {
  const std::string stem = file.stem().string();
  const std::string extension = file.extension().string();
  return stem.size() == 16 && stem.find_first_not_of("0123456789abcdef") == std::string::npos &&
         (extension == kGasEntry || extension == kCrowdEntry || extension == kFrameEntry ||
          extension == kFitEntry);
}

}  // namespace

fs::path CacheFolder::file_of(uint64_t key, std::string_view extension) const {
  static const uint64_t program = hash_bytes(read_file(os::running_program(), SIZE_MAX));
  return folder_ / to_hex(key ^ program).append(extension);
}

std::optional<std::string> CacheFolder::find(uint64_t key, std::string_view extension,
                                             size_t max_bytes) const {
  const fs::path file = file_of(key, extension);
  std::error_code error;
  if (!fs::is_regular_file(file, error)) {
    return std::nullopt;
  }
  fs::last_write_time(file, fs::file_time_type::clock::now(), error);
  try {
    return read_file(file, max_bytes);
  } catch (const Error&) {
    return std::nullopt;  // it is made again
  }
}

bool CacheFolder::add(uint64_t key, std::string_view extension, std::string_view bytes) {
  try {
    write_file(file_of(key, extension), bytes);
  } catch (const Error& error) {
    const std::scoped_lock lock(mutex_);
    trouble_ = error.diagnostics().front().message;
    return false;
  }
  added_ += bytes.size();
  if (added_ > most_bytes_ / kTrimsPerFill) {
    trim();
  }
  return true;
}

std::string CacheFolder::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

void CacheFolder::trim() noexcept {
  added_ = 0;
  std::vector<std::tuple<fs::file_time_type, uint64_t, fs::path>> entries;
  uint64_t total = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;  // another process may be trimming too
    if (const uint64_t size = entry->file_size(gone); !gone && is_cache_entry(entry->path())) {
      entries.emplace_back(entry->last_write_time(gone), size, entry->path());
      total += size;
    }
  }
  std::ranges::sort(entries);
  for (size_t i = 0; total > most_bytes_; ++i) {
    fs::remove(std::get<fs::path>(entries[i]), error);
    total -= std::get<uint64_t>(entries[i]);
  }
}

std::string seal_entry(std::string_view bytes, uint64_t key) {
  return to_hex(hash_bytes(bytes, key)).append(bytes);
}

std::optional<std::string_view> unseal_entry(std::string_view entry, uint64_t key) {
  constexpr size_t kSealSize = 16;
  const std::string_view bytes = entry.substr(std::min(kSealSize, entry.size()));
  return entry.starts_with(to_hex(hash_bytes(bytes, key))) ? std::optional(bytes) : std::nullopt;
}

}  // namespace pfx
