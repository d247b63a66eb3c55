#include <fmt/core.h>

#include "assets/assets.hpp"
#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr size_t kMaxSequenceFileBytes = size_t{2} << 30;

std::vector<fs::path> numbered_files(const fs::path& pattern, const NumberField& field) {
  const std::string name = pattern.filename().string();
  const std::string before = name.substr(0, field.start);
  const std::string after = name.substr(field.end);
  std::map<int64_t, fs::path> found;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(pattern.parent_path() / ".", error)) {
    const std::string other = entry.path().filename().string();
    if (other.size() > before.size() + after.size() && other.starts_with(before) &&
        other.ends_with(after)) {
      const std::string digits =
          other.substr(before.size(), other.size() - before.size() - after.size());
      if (const auto number = parse_integer(digits);
          number && digits == fmt::format("{:0{}}", *number, std::min<int64_t>(field.digits, 99))) {
        found[*number] = pattern.parent_path() / other;
      }
    }
  }
  if (found.empty()) {
    throw Error(Failure::input, "no file has this name, with a number in it");
  }
  std::vector<fs::path> files;
  for (const auto& [number, file] : found) {
    if (const int64_t next = found.begin()->first + std::ssize(files); number != next) {
      throw Error(Failure::input, fmt::format("number {} is missing from the sequence", next));
    }
    files.push_back(file);
  }
  return files;
}

/// Blender keeps `config/config_0007.uni` beside `data/fluid_data_0007.vdb`.
fs::path domain_file_of(const fs::path& file) {
  const std::string stem = file.stem().string();
  const fs::path domain =
      file.parent_path() / ".." / "config" /
      fmt::format("config{}.uni", stem.substr(std::min(stem.rfind('_'), stem.size())));
  std::error_code error;
  return stem.starts_with("fluid_") && fs::is_regular_file(domain, error) ? domain : fs::path();
}

template <class Read>
uint64_t hash_file(const SequenceFile& file, Read read) {
  const uint64_t hash = hash_bytes(read(file.path, kMaxSequenceFileBytes));
  return file.domain.empty() ? hash : hash_bytes(read(file.domain, kMaxAssetBytes), hash);
}

}  // namespace

void check_unchanged(const SequenceFile& file) {
  if (hash_file(file, read_file) != file.hash) {
    throw Error(Failure::input, "it was changed after the run began; run the command again",
                file_location(file.path));
  }
}

std::vector<SequenceFile> Assets::sequence(const std::string& name, const Location& named_at) {
  const fs::path path = resolve_path(name, named_at);
  try {
    const std::optional<NumberField> field = find_number_field(path.stem().string());
    std::vector<SequenceFile> files;
    uint64_t hash = 0;
    for (const fs::path& found : field ? numbered_files(path, *field) : std::vector{path}) {
      SequenceFile& file = files.emplace_back(SequenceFile{found, domain_file_of(found)});
      file.hash = hash_file(file, std::bind_front(&Assets::read, this));
      hash = hash_bytes(to_hex(file.hash), hash);
    }
    hash_ += hash_bytes(name, hash);
    return files;
  } catch (const Error& error) {
    throw Error(Failure::input,
                fmt::format("'{}': {}", path_text(path), error.diagnostics().front().message),
                named_at);
  }
}

}  // namespace pfx
