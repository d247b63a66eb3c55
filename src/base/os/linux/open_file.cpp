#include "base/os/open_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace pfx::os {
namespace {

/// Repeats a call that a signal cut short.
template <class Call>
auto checked(const Call& call) {
  while (true) {
    if (const auto result = call(); result >= 0) {
      return result;
    }
    if (errno != EINTR) {
      throw FileFault(last_error());
    }
  }
}

int descriptor_of(const OpenFile& file) {
  return static_cast<int>(file.handle());
}

struct stat status_of(const OpenFile& file) {
  struct stat status {};
  checked([&] { return fstat(descriptor_of(file), &status); });
  return status;
}

int open_for(const fs::path& path, OpenFile::Purpose purpose) {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const int flags = O_CLOEXEC | O_NONBLOCK |
                    (purpose == OpenFile::Purpose::read ? O_RDONLY : O_WRONLY | O_NOFOLLOW) |
                    (purpose == OpenFile::Purpose::create ? O_CREAT : 0);
  return checked([&] { return open(path.c_str(), flags, 0666); });
}

int64_t nanoseconds(const timespec& time) {
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

std::string last_error() {
  return std::generic_category().message(errno);
}

OpenFile::OpenFile(const fs::path& path, Purpose purpose) : OpenFile(open_for(path, purpose)) {
  if (const mode_t mode = purpose == Purpose::read ? status_of(*this).st_mode : S_IFREG;
      !S_ISREG(mode)) {
    throw FileFault(S_ISDIR(mode) ? "it is a folder" : "it is not a regular file");
  }
}

bool OpenFile::release() noexcept {
  return handle_ < 0 || ::close(static_cast<int>(std::exchange(handle_, -1))) == 0;
}

OpenFile OpenFile::duplicate() const {
  return OpenFile(checked([&] { return fcntl(descriptor_of(*this), F_DUPFD_CLOEXEC, 0); }));
}

size_t OpenFile::size() const {
  return status_of(*this).st_size;
}

size_t OpenFile::read_some(size_t offset, std::span<char> bytes) const {
  return checked([&] {
    return pread(descriptor_of(*this), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  });
}

size_t OpenFile::write_some(size_t offset, std::string_view bytes) const {
  return checked([&] {
    return pwrite(descriptor_of(*this), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  });
}

void OpenFile::truncate() const {
  checked([&] { return ftruncate(descriptor_of(*this), 0); });
}

OpenFile::Lock OpenFile::lock(bool waits) const {
  return flock(descriptor_of(*this), LOCK_EX | (waits ? 0 : LOCK_NB)) == 0 ? Lock::held
         : errno == EWOULDBLOCK                                            ? Lock::busy
                                                                           : Lock::unsupported;
}

bool OpenFile::is_named(const fs::path& path) const {
  struct stat named {};
  return stat(path.c_str(), &named) == 0 && status_of(*this).st_ino == named.st_ino;
}

void rename_over(const fs::path& file, const fs::path& target) {
  checked([&] { return ::rename(file.c_str(), target.c_str()); });
}

bool make_private_folder(const fs::path& folder) {
  const bool is_made = mkdir(folder.c_str(), 0700) == 0;
  if (!is_made && errno != EEXIST) {
    throw FileFault(last_error());
  }
  return is_made;
}

bool is_own_folder(const fs::path& folder) {
  struct stat status {};
  return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid();
}

FileStamp stamp_of(const fs::path& file) {
  struct stat status {};
  return stat(file.c_str(), &status) != 0
             ? FileStamp{}
             : FileStamp{nanoseconds(status.st_ctim), static_cast<int64_t>(status.st_ino),
                         status.st_size};
}

int64_t write_time(const fs::path& file) {
  struct stat status {};
  return stat(file.c_str(), &status) != 0 ? 0 : nanoseconds(status.st_mtim);
}

int64_t file_clock_now() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds(now);
}

fs::path resolved(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::absolute(file, error);
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

fs::path as_on_disk(const fs::path& file) {
  return file;
}

fs::path folded(const fs::path& file) {
  return file;
}

std::optional<std::string> fault_in_name(const fs::path& /*file*/) {
  return std::nullopt;
}

}  // namespace pfx::os
