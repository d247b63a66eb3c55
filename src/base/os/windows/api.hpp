// The Windows API, without the macros that clash with C++.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
// These two need the one above.
#include <shellapi.h>
#include <shlobj.h>

#include "base/os/open_file.hpp"

namespace pfx::os {

inline HANDLE handle_of(const OpenFile& file) {
  return reinterpret_cast<HANDLE>(file.handle());
}

/// Windows marks a failure as null or as -1, by the call.
inline OpenFile owned(HANDLE handle) {
  return OpenFile(handle != nullptr ? reinterpret_cast<intptr_t>(handle) : -1);
}

/// For the many calls that fill a buffer with a path, and return its length or 0.
template <class Call>
fs::path path_from(const Call& call) {
  constexpr DWORD kLongestPath = 32'768;
  std::wstring text(kLongestPath, L'\0');
  const DWORD length = call(text.data(), kLongestPath);
  return text.substr(0, length < kLongestPath ? length : 0);
}

}  // namespace pfx::os
