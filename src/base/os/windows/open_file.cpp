#include "base/os/open_file.hpp"

#include <algorithm>
#include <chrono>

#include "base/os/windows/api.hpp"
#include "base/text.hpp"

namespace pfx::os {
namespace {

constexpr const char* kHeldOpen = "another program has it open";
/// One call moves at most this much; a network drive refuses much more.
constexpr size_t kLargestPiece = size_t{16} << 20;

void require(BOOL succeeded) {
  if (succeeded == FALSE) {
    throw FileFault(last_error());
  }
}

/// Engines, editors and virus scanners open a file that has changed, for a moment, and share
/// nothing meanwhile. Repeats the call for as long as that may be the cause of its failure.
template <class Call, class Test>
bool patiently(const Call& call, const Test& is_held) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(3);
  while (!call()) {
    const DWORD error = GetLastError();
    if (!is_held(error)) {
      SetLastError(error);
      return false;
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw FileFault(kHeldOpen);
    }
    Sleep(10);
  }
  return true;
}

bool has_attribute(const fs::path& path, DWORD attribute) {
  const DWORD all = GetFileAttributesW(path.c_str());
  return all != INVALID_FILE_ATTRIBUTES && (all & attribute) != 0;
}

OpenFile open_shared(const fs::path& path, DWORD access, DWORD creation, DWORD flags) {
  return owned(CreateFileW(path.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           creation, flags, nullptr));
}

/// Only to ask about a file or a folder.
OpenFile open_name(const fs::path& path) {
  return open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

FileStamp stamp_of_open(const OpenFile& file) {
  FILE_BASIC_INFO times{};
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof times) == FALSE ||
      GetFileInformationByHandle(handle_of(file), &facts) == FALSE) {
    return {};
  }
  const auto joined = [](DWORD high, DWORD low) { return int64_t{high} << 32 | low; };
  return {std::max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart),  // FAT has only one
          joined(facts.nFileIndexHigh, facts.nFileIndexLow),
          joined(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

int64_t ticks_of(FILETIME time) {
  return int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

OVERLAPPED position(uint64_t offset) {
  OVERLAPPED at{};
  at.Offset = static_cast<DWORD>(offset);
  at.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return at;
}

DWORD piece_of(size_t size) {
  return static_cast<DWORD>(std::min(size, kLargestPiece));
}

bool is_device_name(std::string_view name) {
  const std::string stem = lower_case(trim(name.substr(0, name.find('.'))));
  constexpr std::array<std::string_view, 6> kPlain{"con", "prn", "aux", "nul", "conin$", "conout$"};
  constexpr std::array<std::string_view, 12> kPorts{"1", "2", "3", "4", "5", "6",
                                                    "7", "8", "9", "¹", "²", "³"};
  return std::ranges::count(kPlain, stem) > 0 ||
         ((stem.starts_with("com") || stem.starts_with("lpt")) &&
          std::ranges::count(kPorts, stem.substr(3)) > 0);
}

}  // namespace

std::string last_error() {
  const auto code = static_cast<int>(GetLastError());
  return code == ERROR_SHARING_VIOLATION
             ? kHeldOpen
             : std::system_category().default_error_condition(code).message();
}

OpenFile::OpenFile(const fs::path& path, Purpose purpose) {
  const bool reads = purpose == Purpose::read;
  const auto try_open = [&] {
    *this = open_shared(path, reads ? GENERIC_READ : GENERIC_WRITE,
                        purpose == Purpose::create ? OPEN_ALWAYS : OPEN_EXISTING,
                        reads ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    return handle_ != -1;
  };
  if (!patiently(try_open, [](DWORD error) { return error == ERROR_SHARING_VIOLATION; })) {
    const std::string reason = last_error();
    throw FileFault(has_attribute(path, FILE_ATTRIBUTE_DIRECTORY) ? "it is a folder" : reason);
  }
  if (GetFileType(handle_of(*this)) != FILE_TYPE_DISK) {
    release();
    throw FileFault("it is not a regular file");
  }
}

bool OpenFile::release() noexcept {
  return handle_ == -1 ||
         CloseHandle(reinterpret_cast<HANDLE>(std::exchange(handle_, -1))) != FALSE;
}

OpenFile OpenFile::duplicate() const {
  HANDLE copy = nullptr;
  require(DuplicateHandle(GetCurrentProcess(), handle_of(*this), GetCurrentProcess(), &copy, 0,
                          FALSE, DUPLICATE_SAME_ACCESS));
  return owned(copy);
}

size_t OpenFile::size() const {
  LARGE_INTEGER size{};
  require(GetFileSizeEx(handle_of(*this), &size));
  return size.QuadPart;
}

size_t OpenFile::read_some(size_t offset, std::span<char> bytes) const {
  OVERLAPPED at = position(offset);
  DWORD count = 0;
  require(ReadFile(handle_of(*this), bytes.data(), piece_of(bytes.size()), &count, &at) != FALSE ||
          GetLastError() == ERROR_HANDLE_EOF);
  return count;
}

size_t OpenFile::write_some(size_t offset, std::string_view bytes) const {
  OVERLAPPED at = position(offset);
  DWORD count = 0;
  require(WriteFile(handle_of(*this), bytes.data(), piece_of(bytes.size()), &count, &at));
  return count;
}

void OpenFile::truncate() const {
  FILE_END_OF_FILE_INFO end{};
  require(SetFileInformationByHandle(handle_of(*this), FileEndOfFileInfo, &end, sizeof end));
}

// Windows bars others from the bytes that are locked, so this is one that no file reaches.
OpenFile::Lock OpenFile::lock(bool waits) const {
  OVERLAPPED at = position(uint64_t{1} << 62);
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (waits ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  return LockFileEx(handle_of(*this), flags, 0, 1, 0, &at) != FALSE ? Lock::held
         : GetLastError() == ERROR_LOCK_VIOLATION                   ? Lock::busy
                                                                    : Lock::unsupported;
}

bool OpenFile::is_named(const fs::path& path) const {
  const OpenFile named = open_name(path);
  return named.handle_ != -1 && stamp_of_open(named)[1] == stamp_of_open(*this)[1];
}

void rename_over(const fs::path& file, const fs::path& target) {
  const auto try_rename = [&] {
    return MoveFileExW(file.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != FALSE;
  };
  const auto is_held = [&](DWORD error) {
    if (has_attribute(target, FILE_ATTRIBUTE_READONLY)) {
      throw FileFault("it is read-only");  // as Perforce leaves a file that is not checked out
    }
    return error == ERROR_SHARING_VIOLATION || error == ERROR_ACCESS_DENIED;
  };
  require(patiently(try_rename, is_held));
}

// Each user has a temporary folder that is closed to the others, so these two need not check that.
bool make_private_folder(const fs::path& folder) {
  const bool is_made = CreateDirectoryW(folder.c_str(), nullptr) != FALSE;
  require(is_made || GetLastError() == ERROR_ALREADY_EXISTS);
  return is_made;
}

bool is_own_folder(const fs::path& folder) {
  return has_attribute(folder, FILE_ATTRIBUTE_DIRECTORY) &&
         !has_attribute(folder, FILE_ATTRIBUTE_REPARSE_POINT);
}

FileStamp stamp_of(const fs::path& file) {
  const OpenFile named = open_name(file);
  return named.handle() != -1 ? stamp_of_open(named) : FileStamp{};
}

int64_t write_time(const fs::path& file) {
  WIN32_FILE_ATTRIBUTE_DATA facts{};
  GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &facts);
  return ticks_of(facts.ftLastWriteTime);
}

int64_t file_clock_now() {
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  return ticks_of(now);
}

fs::path resolved(const fs::path& file) {
  fs::path whole = path_from([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(file.c_str(), size, text, nullptr);
  });
  fs::path missing;
  for (fs::path part = whole; part.has_relative_path(); part = part.parent_path()) {
    if (const OpenFile named = open_name(part); named.handle() != -1) {
      const std::wstring real = path_from([&](wchar_t* text, DWORD size) {
        return GetFinalPathNameByHandleW(handle_of(named), text, size, 0);
      });
      if (real.empty()) {
        break;  // some drivers of virtual disks cannot tell
      }
      const fs::path plain = real.starts_with(LR"(\\?\UNC\)") ? L'\\' + real.substr(7)  //
                                                              : real.substr(4);
      return missing.empty() ? plain : plain / missing;
    }
    missing = missing.empty() ? part.filename() : part.filename() / missing;
  }
  return whole;
}

fs::path folded(const fs::path& file) {
  std::wstring text = file.native();
  CharUpperBuffW(text.data(), static_cast<DWORD>(text.size()));
  return text;
}

fs::path as_on_disk(const fs::path& file) {
  fs::path spelled = file.root_path();
  for (const fs::path& part : file.relative_path()) {
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileW((spelled / part).c_str(), &found);
    if (search != INVALID_HANDLE_VALUE) {
      FindClose(search);
    }
    spelled /= folded(found.cFileName) == folded(part) ? found.cFileName : part;
  }
  return spelled;
}

std::optional<std::string> fault_in_name(const fs::path& file) {
  for (const fs::path& part : file.relative_path()) {
    const std::string name = part.string();
    const auto is_barred = [](char c) {
      return static_cast<uint8_t>(c) < ' ' ||
             std::string_view("<>:\"|?*").find(c) != std::string_view::npos;
    };
    if (std::ranges::count(name, '"') == 1) {  // the shell took \" for a quote that is text
      return "on Windows, a name cannot have a \", and one in quotes must not end in a backslash";
    }
    if (std::ranges::any_of(name, is_barred)) {
      return "on Windows, a name cannot have a control character or any of < > : \" | ? *";
    }
    if (name != "." && name != ".." && (name.ends_with('.') || name.ends_with(' '))) {
      return "on Windows, a name cannot end in a dot or a space";
    }
    if (part.native().size() > 255) {
      return "this name is too long for Windows, which allows 255 characters";
    }
    if (is_device_name(name)) {
      return "Windows reserves the name '" + name + "' for a device";
    }
  }
  return std::nullopt;
}

}  // namespace pfx::os
