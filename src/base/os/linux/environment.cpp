#include "base/os/linux/environment.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <pwd.h>
#include <unistd.h>

#include <mutex>

namespace pfx::os {

fs::path home_folder() {
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_dir : "";
}

bool can_write_in(const fs::path& folder) {
  return access(folder.c_str(), W_OK | X_OK) == 0;
}

std::string name_without_colons(const fs::path& folder) {
  return folder.native().find(':') == std::string::npos
             ? folder.native()
             : "/proc/self/fd/" + std::to_string(open(folder.c_str(), O_PATH | O_CLOEXEC));
}

std::optional<fs::path> library_with(const char* function) {
  Dl_info found{};
  return dladdr(dlsym(RTLD_DEFAULT, function), &found) != 0 ? std::optional(found.dli_fname)
                                                            : std::nullopt;
}

void Environment::during(const std::function<void()>& call) {
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  for (std::string& setting : forced) {
    entries_.push_back(setting.data());
  }
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    entries_.push_back(*entry);
  }
  for (std::string& setting : defaults) {
    entries_.push_back(setting.data());  // getenv() takes the first of a name
  }
  entries_.push_back(nullptr);
  const auto restore = [](char** original) { environ = original; };
  const std::unique_ptr<char*, decltype(restore)> original(std::exchange(environ, entries_.data()));
  call();
}

}  // namespace pfx::os
