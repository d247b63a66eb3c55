// What Mesa's settings need on Linux.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/os/open_file.hpp"

namespace pfx::os {

/// The user's own folder, by the system's list of users; empty if they have none.
fs::path home_folder();
bool can_write_in(const fs::path& folder);
/// A name for the folder that a list such as PATH can hold. It may keep the folder open for good.
std::string name_without_colons(const fs::path& folder);
/// The loaded library that offers this function to every other one, if any does.
std::optional<fs::path> library_with(const char* function);

/// Settings, as NAME=VALUE, that only one call sees. Unlike setenv(), that is safe while other
/// threads read the environment, and leaves nothing to the rest of the process or its children.
class Environment {
 public:
  std::vector<std::string> forced;    ///< these win over the user's
  std::vector<std::string> defaults;  ///< and these give way

  /// Only once for each object.
  void during(const std::function<void()>& call);

 private:
  std::vector<char*> entries_;  ///< kept, since another thread may still be reading them
};

}  // namespace pfx::os
