#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/diagnostic.hpp"
#include "base/hash.hpp"
#include "base/os/descriptor.hpp"

namespace pfx {
namespace {

std::string last_error() {
  return std::generic_category().message(errno);
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& reason) {
  throw Error(Failure::output, "cannot write: " + reason, file_location(path.string()));
}

/// The same for every process, so that writing a target again clears up after a killed writer.
fs::path partial_name(const fs::path& target) {
  return target.parent_path() /
         fmt::format(".{}.partial", to_hex(hash_bytes(target.filename().string())));
}

bool still_named(int descriptor, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

/// Opens the hidden file, waiting for any other live writer of the same target to finish.
int open_locked(const fs::path& partial) {
  while (true) {
    Descriptor file{open(partial.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)};
    // Some network file systems have no locks; writing is still right with one writer a target.
    if (file.value < 0 || flock(file.value, LOCK_EX) != 0 || still_named(file.value, partial)) {
      return std::exchange(file.value, -1);
    }
  }
}

std::string read_bytes(const fs::path& path, size_t max_bytes, bool needs_all) {
  const auto failure = [&](const std::string& reason) {
    return Error(Failure::input, "cannot read: " + reason, file_location(path.string()));
  };
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
  struct stat status {};
  if (file.value < 0 || fstat(file.value, &status) != 0) {
    throw failure(last_error());
  }
  if (!S_ISREG(status.st_mode)) {
    throw failure(S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
  }
  const auto size = static_cast<size_t>(status.st_size);
  if (needs_all && size > max_bytes) {
    throw failure(fmt::format("it has {} bytes, and the limit is {}", size, max_bytes));
  }
  std::string bytes(std::min(size, max_bytes), '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = read(file.value, bytes.data() + done, bytes.size() - done);
    if (count > 0) {
      done += static_cast<size_t>(count);
    } else if (count == 0) {
      bytes.resize(done);
    } else if (errno != EINTR) {
      throw failure(last_error());
    }
  }
  return bytes;
}

}  // namespace

Descriptor::~Descriptor() {
  if (value >= 0) {
    ::close(value);
  }
}

std::string read_file(const fs::path& path, size_t max_bytes) {
  return read_bytes(path, max_bytes, true);
}

std::string read_head(const fs::path& path, size_t count) {
  return read_bytes(path, count, false);
}

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)), partial_(partial_name(target_)) {
  std::error_code error;
  if (const auto status = fs::status(target_, error); exists(status) && !is_regular_file(status)) {
    fail_to_write(target_, is_directory(status) ? "it is a folder" : "it is not a regular file");
  }
  if (target_.has_parent_path()) {
    fs::create_directories(target_.parent_path(), error);
    if (error) {
      fail_to_write(target_, error.message());
    }
  }
  Descriptor lock{open_locked(partial_)};
  if (lock.value < 0) {
    fail_to_write(target_, last_error());
  }
  unfinished_.emplace(partial_);
  descriptor_ = ftruncate(lock.value, 0) == 0 ? fcntl(lock.value, F_DUPFD_CLOEXEC, 0) : -1;
  if (descriptor_ < 0) {
    fail_to_write(target_, last_error());
  }
  lock_ = std::exchange(lock.value, -1);
}

PendingFile::~PendingFile() {
  const Descriptor writer{descriptor_};
  unfinished_.reset();
  unlock();
}

void PendingFile::unlock() {
  const Descriptor lock{std::exchange(lock_, -1)};
}

void PendingFile::append(std::string_view bytes) {
  overwrite(size_, bytes);
}

void PendingFile::overwrite(size_t offset, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
      offset += static_cast<size_t>(count);
    } else if (errno != EINTR) {
      fail_to_write(target_, last_error());
    }
  }
  size_ = std::max(size_, offset);
}

void PendingFile::close() {
  if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) {
    fail_to_write(target_, last_error());
  }
}

void PendingFile::commit() {
  close();
  if (rename(partial_.c_str(), target_.c_str()) != 0) {
    fail_to_write(target_, last_error());
  }
  unfinished_->keep();
  unlock();
}

// The first file's lock stands for them all, so that file is the last to be renamed or removed.
void PendingFiles::add(const fs::path& target, std::string_view bytes) {
  PendingFile& file =
      *files_.emplace(files_.empty() ? files_.end() : std::prev(files_.end()), target);
  file.append(bytes);
  file.close();
  if (files_.size() > 1) {
    file.unlock();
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
  const Descriptor file{open(partial.c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)};
  if (file.value >= 0 && (flock(file.value, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)) {
    unlink(partial.c_str());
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
