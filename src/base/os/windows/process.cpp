#include "base/os/process.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <system_error>

#include "base/os/system.hpp"
#include "base/os/windows/api.hpp"

namespace pfx {
namespace {

void require_started(bool succeeded) {
  if (!succeeded) {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
  }
}

/// Beside this program, or on the PATH. Windows itself would also run one in the current folder.
fs::path find_program(const fs::path& name) {
  const wchar_t* path = _wgetenv(L"PATH");
  const std::wstring folders =
      os::program_folder().native() + L';' + (path != nullptr ? path : L"");
  fs::path program = os::path_from([&](wchar_t* text, DWORD size) {
    return SearchPathW(folders.c_str(), name.c_str(), L".exe", size, text, nullptr);
  });
  if (program.empty()) {
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  }
  return program;
}

/// A program gets one line, and splits it: backslashes count only before a quote.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    size_t backslashes = 0;
    line += '"';
    for (const char c : argument) {
      line.append(c == '"' ? backslashes + 1 : 0, '\\').push_back(c);
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    line.append(backslashes, '\\').append("\" ");
  }
  return fs::path(line).native();
}

/// Windows keeps it in memory while it can, and removes it however the process ends.
os::OpenFile nameless_file() {
  static std::atomic<int> count = 0;
  const fs::path name =
      fs::temp_directory_path() / fmt::format("pfxrender-{}-{}", GetCurrentProcessId(), count++);
  os::OpenFile file =
      os::owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  require_started(file.handle() != -1);
  return file;
}

/// The program inherits these three and no other, though other threads may be starting theirs.
HANDLE spawn_with(const std::vector<std::string>& arguments, std::array<HANDLE, 3> streams) {
  const fs::path program = find_program(arguments.front());
  for (HANDLE stream : streams) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  STARTUPINFOEXW start{
      .StartupInfo = {.cb = sizeof start,
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = streams[0],
                      .hStdOutput = streams[1],
                      .hStdError = streams[2]},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
  require_started(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size) != FALSE);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)>
      attributes(start.lpAttributeList, DeleteProcThreadAttributeList);
  std::wstring line = command_line_of(arguments);
  PROCESS_INFORMATION started{};
  require_started(UpdateProcThreadAttribute(attributes.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                            streams.data(), sizeof streams, nullptr,
                                            nullptr) != FALSE &&
                  CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                 EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &start.StartupInfo,
                                 &started) != FALSE);
  CloseHandle(started.hThread);
  return started.hProcess;
}

DWORD wait_for(intptr_t process) {
  const os::OpenFile owner(process);
  DWORD code = 0;
  WaitForSingleObject(os::handle_of(owner), INFINITE);
  GetExitCodeProcess(os::handle_of(owner), &code);
  return code;
}

}  // namespace

// What the program prints goes to files, which never fill up and block it.
ChildProcess::ChildProcess(const std::vector<std::string>& arguments)
    : output_(nameless_file()), messages_(nameless_file()) {
  std::array<HANDLE, 2> ends{};
  require_started(CreatePipe(&ends[0], &ends[1], nullptr, 1 << 20) != FALSE);
  const os::OpenFile theirs = os::owned(ends[0]);
  input_ = os::owned(ends[1]);
  process_ = reinterpret_cast<intptr_t>(
      spawn_with(arguments, {ends[0], os::handle_of(output_), os::handle_of(messages_)}));
}

ChildProcess::~ChildProcess() {
  if (process_ != -1) {
    TerminateProcess(reinterpret_cast<HANDLE>(process_), 1);
    wait_for(process_);
  }
}

bool ChildProcess::feed(std::string_view bytes) const {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    const auto piece = static_cast<DWORD>(std::min<size_t>(bytes.size(), 1 << 20));
    if (WriteFile(os::handle_of(input_), bytes.data(), piece, &count, nullptr) == FALSE) {
      return false;
    }
  }
  return true;
}

ChildProcess::Outcome ChildProcess::wait() {
  if (process_ == -1) {
    return {};
  }
  input_ = {};
  const DWORD code = wait_for(std::exchange(process_, -1));
  const bool has_crashed = code >= 0xc000'0000;
  return outcome(code == 0     ? ""
                 : has_crashed ? fmt::format("exception {:#x}", code)
                               : fmt::format("exit code {}", code),
                 has_crashed);
}

bool open_in_browser(const std::string& address) {
  constexpr intptr_t kLastError = 32;
  return reinterpret_cast<intptr_t>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr,
                                                  nullptr, SW_SHOWNORMAL)) > kLastError;
}

}  // namespace pfx
