// Small questions to the operating system. Only this folder includes its headers.
#pragma once

#include <optional>

#include "base/os/open_file.hpp"

namespace pfx::os {

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

/// The first call of main().
void prepare_process();

/// A name under which the running program's own bytes can be read, even if it has been replaced.
fs::path running_program();
fs::path program_folder();
/// As the user typed it.
std::string program_name();

/// A container's limit on processor time, in cores.
std::optional<int> core_quota();

/// Also gets that terminal ready for colour.
bool errors_go_to_terminal();
/// Of the terminal that results go to.
std::optional<size_t> terminal_columns();

/// If Windows opened a console just for this program, as it does after a double click: the folder
/// in which the user keeps documents.
std::optional<fs::path> folder_for_double_click();

/// Gives back what has been freed, or the next images would lie beside its holes.
void return_freed_memory();
bool has_memory_for(size_t bytes);

/// Opens a shared library for good. Throws std::runtime_error with the system's reason.
void* open_library(const fs::path& file);
/// Null if it has none of that name.
void* find_function(void* library, const char* name);

}  // namespace pfx::os
