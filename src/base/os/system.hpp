// Small questions to the operating system. Only this folder includes its headers.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "base/file.hpp"

namespace pfx::os {

/// A name under which the running program's own bytes can be read, even if it has been replaced.
fs::path running_program();
fs::path program_folder();

/// A container's limit on processor time, in cores.
std::optional<int> core_quota();

bool errors_go_to_terminal();
/// Of the terminal that results go to.
std::optional<size_t> terminal_columns();

/// Keeps freed memory for the next frame, rather than fault it in again page by page.
void keep_freed_memory();
/// Gives back what has been freed, or the next images would lie beside its holes.
void return_freed_memory();
bool has_memory_for(size_t bytes);

/// The time of a file's last change in nanoseconds, its identity and its size; zeros if it is gone.
using FileStamp = std::array<int64_t, 3>;
FileStamp stamp_of(const fs::path& file);
/// The clock that files are stamped with.
int64_t file_clock_now();

/// By `*`, `?` and `[...]`.
bool matches_wildcards(const std::string& pattern, const std::string& name);
/// The first file that such a pattern finds; empty if there is none.
std::string first_match(const std::string& pattern);

/// The user's own folder, by the system's list of users; empty if they have none.
fs::path home_folder();
bool can_write_in(const fs::path& folder);

/// Opens a shared library for good. Throws std::runtime_error with the system's reason.
void* open_library(const char* name);
/// Null if it has none of that name.
void* find_function(void* library, const char* name);

/// Settings, as NAME=VALUE, that only one call sees. Unlike setenv(), that is safe while other
/// threads read the environment, and leaves nothing to the rest of the process or its children.
class Environment {
 public:
  std::vector<std::string> forced;    ///< these win over the user's
  std::vector<std::string> defaults;  ///< and these give way

  void during(const std::function<void()>& call);

 private:
  std::vector<char*> entries_;  ///< kept, since another thread may still be reading them
};

}  // namespace pfx::os
