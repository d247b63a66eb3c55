#include "base/os/system.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "base/os/windows/api.hpp"

// A laptop with two GPUs then gives this program its faster one.
extern "C" {
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;
}

namespace pfx::os {
namespace {

/// The manifest asks for paths of over 260 characters, but Windows grants them only if a setting
/// is on that few users have. The grant is one bit in the process's environment block, the PEB.
void allow_long_paths() {
  constexpr int kPebInThreadBlock = 0x60;
  constexpr int kFlagsInPeb = 3;
  constexpr uint8_t kIsLongPathAware = 0x80;
  auto* const thread_block = reinterpret_cast<uint8_t*>(NtCurrentTeb());
  (*reinterpret_cast<uint8_t**>(thread_block + kPebInThreadBlock))[kFlagsInPeb] |= kIsLongPathAware;
}

/// The console outlives the process, so it gets its own code page back.
void print_utf8() {
  static const UINT before = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(before);
  });
}

}  // namespace

void prepare_process() {
  allow_long_paths();
  print_utf8();
  for (FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
    // With no buffer a console gets a byte at a time, which flickers and tears UTF-8 apart.
    std::setvbuf(stream, nullptr, _IOFBF, 1 << 14);
  }
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // nobody is there to click
}

fs::path running_program() {
  return path_from(
      [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

fs::path program_folder() {
  return resolved(running_program()).parent_path();
}

std::string program_name() {
  return __argv[0];
}

std::optional<int> core_quota() {
  return std::nullopt;
}

bool errors_go_to_terminal() {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(errors, &mode) != FALSE &&
         SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

std::optional<size_t> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  const bool is_known =
      GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) != FALSE;
  return is_known ? std::optional<size_t>(screen.srWindow.Right - screen.srWindow.Left + 1)
                  : std::nullopt;
}

std::optional<fs::path> folder_for_double_click() {
  DWORD process = 0;
  DWORD mode = 0;
  std::array<wchar_t, MAX_PATH> folder{};
  const bool is_alone = GetConsoleProcessList(&process, 1) == 1 &&
                        GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != FALSE;
  return is_alone && SHGetFolderPathW(nullptr, CSIDL_PERSONAL, nullptr, 0, folder.data()) == S_OK
             ? std::optional(fs::path(folder.data()))
             : std::nullopt;
}

void* open_library(const fs::path& file) {
  HMODULE library = LoadLibraryW(fs::path(file).make_preferred().c_str());
  if (library == nullptr) {
    throw std::runtime_error(file.string() + ": " + last_error());
  }
  return library;
}

void* find_function(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace pfx::os
