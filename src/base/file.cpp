#include "base/file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/hash.hpp"

namespace pfx {
namespace {

using os::FileFault;
using os::OpenFile;

/// Turns the system's failure into an output Error.
template <class Step>
void writing(const fs::path& target, const Step& step) {
  try {
    step();
  } catch (const FileFault& fault) {
    throw Error(Failure::output, fmt::format("cannot write: {}", fault.what()),
                file_location(target));
  }
}

/// The same for every process, so that writing a target again clears up after a killed writer.
fs::path partial_name(const fs::path& target) {
  return target.parent_path() /
         fmt::format(".{}.partial", to_hex(hash_bytes(os::folded(target.filename()).string())));
}

/// Opens the hidden file, waiting for any other live writer of the same target to finish.
OpenFile open_locked(const fs::path& partial) {
  while (true) {
    OpenFile file(partial, OpenFile::Purpose::create);
    // Some network file systems have no locks; writing is still right with one writer a target.
    if (file.lock(true) != OpenFile::Lock::held || file.is_named(partial)) {
      return file;
    }
  }
}

void make_room_for(const fs::path& target) {
  if (const std::optional<std::string> fault = os::fault_in_name(target)) {
    throw FileFault(*fault);
  }
  std::error_code error;
  if (const auto status = fs::status(target, error); exists(status) && !is_regular_file(status)) {
    throw FileFault(is_directory(status) ? "it is a folder" : "it is not a regular file");
  }
  if (target.has_parent_path()) {
    fs::create_directories(target.parent_path(), error);
    if (error) {
      throw FileFault(error.message());
    }
  }
}

std::string read_bytes(const fs::path& path, size_t max_bytes, bool needs_all) {
  try {
    const OpenFile file(path, OpenFile::Purpose::read);
    if (needs_all && file.size() > max_bytes) {
      throw FileFault(fmt::format("it has {} bytes, and the limit is {}", file.size(), max_bytes));
    }
    return file.read(max_bytes);
  } catch (const FileFault& fault) {
    throw Error(Failure::input, fmt::format("cannot read: {}", fault.what()), file_location(path));
  }
}

}  // namespace

// generic_string() would make one slash of the two that start a Windows share.
std::string path_text(const fs::path& path) {
  std::string text = path.string();
  std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

std::string read_file(const fs::path& path, size_t max_bytes) {
  return read_bytes(path, max_bytes, true);
}

std::string read_head(const fs::path& path, size_t count) {
  return read_bytes(path, count, false);
}

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)), partial_(partial_name(target_)) {
  writing(target_, [&] {
    make_room_for(target_);
    lock_ = open_locked(partial_);
    unfinished_.emplace(partial_);
    lock_.truncate();
    writer_ = lock_.duplicate();
  });
}

void PendingFile::append(std::string_view bytes) {
  overwrite(size_, bytes);
}

void PendingFile::overwrite(size_t offset, std::string_view bytes) {
  writing(target_, [&] { writer_.write_at(offset, bytes); });
  size_ = std::max(size_, offset + bytes.size());
}

void PendingFile::close() {
  writing(target_, [&] { writer_.close(); });
}

void PendingFile::commit() {
  close();
  writing(target_, [&] { os::rename_over(partial_, target_); });
  unfinished_->keep();
  lock_ = {};
}

// The first file's lock stands for them all, so that file is the last to be renamed or removed.
void PendingFiles::add(const fs::path& target, std::string_view bytes) {
  PendingFile& file =
      *files_.emplace(files_.empty() ? files_.end() : std::prev(files_.end()), target);
  file.append(bytes);
  file.close();
  if (files_.size() > 1) {
    file.lock_ = {};
  }
}

void PendingFiles::commit() {
  for (PendingFile& file : files_) {
    file.commit();
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

void remove_partial(const fs::path& target) {
  const fs::path partial = partial_name(target);
  try {
    const OpenFile file(partial, OpenFile::Purpose::write);
    if (std::error_code ignored; file.lock(false) != OpenFile::Lock::busy) {
      fs::remove(partial, ignored);
    }
  } catch (const FileFault&) {
    // There is none.
  }
}

void write_files(const std::vector<FileBytes>& files) {
  PendingFiles pending;
  for (const auto& [path, bytes] : files) {
    pending.add(path, bytes);
  }
  pending.commit();
}

}  // namespace pfx
