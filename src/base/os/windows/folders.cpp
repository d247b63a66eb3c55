// std::filesystem lists a folder with these three calls, and MinGW's own stop at 260 characters.
// They are linked in place of those.
#include <dirent.h>

#include <cerrno>
#include <cwchar>
#include <memory>

#include "base/os/windows/api.hpp"

namespace {

struct Listing {
  HANDLE search = nullptr;
  WIN32_FIND_DATAW found{};
  bool is_first = true;
  _wdirent entry{};
};

}  // namespace

extern "C" {

_WDIR* _wopendir(const wchar_t* folder) {
  auto listing = std::make_unique<Listing>();
  listing->search = FindFirstFileW((pfx::fs::path(folder) / "*").c_str(), &listing->found);
  if (listing->search == INVALID_HANDLE_VALUE) {
    const DWORD attributes = GetFileAttributesW(folder);
    errno = attributes == INVALID_FILE_ATTRIBUTES          ? ENOENT
            : (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0 ? ENOTDIR
                                                           : EACCES;
    return nullptr;
  }
  return reinterpret_cast<_WDIR*>(listing.release());
}

_wdirent* _wreaddir(_WDIR* folder) {
  auto& listing = *reinterpret_cast<Listing*>(folder);
  if (!std::exchange(listing.is_first, false) &&
      FindNextFileW(listing.search, &listing.found) == FALSE) {
    errno = GetLastError() == ERROR_NO_MORE_FILES ? 0 : EIO;
    return nullptr;
  }
  std::wcscpy(listing.entry.d_name, listing.found.cFileName);
  return &listing.entry;
}

int _wclosedir(_WDIR* folder) {
  const std::unique_ptr<Listing> listing(reinterpret_cast<Listing*>(folder));
  return FindClose(listing->search) != FALSE ? 0 : -1;
}

}  // extern "C"
