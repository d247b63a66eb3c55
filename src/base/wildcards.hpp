// Patterns as a shell has them: `*`, `?`, `[a-z]` and `[!a-z]`, and `\` to quote.
#pragma once

#include <vector>

#include "base/file.hpp"

namespace pfx {

bool matches_wildcards(std::string_view pattern, std::string_view name);

/// The files and folders that a pattern finds, sorted. Only a dot finds a hidden one.
std::vector<fs::path> find_matches(const fs::path& pattern);

/// Whether it has `*` or `?`, and is no file's own name.
bool is_pattern(const std::string& name);

/// What a name with `*` or `?` stands for, since the shells of Windows leave that to the program. A
/// name that is a file's, or that finds none, stands for itself. Each comes in its file's own
/// letter case, so that outputs have the same names on every system.
std::vector<std::string> expand_argument(const std::string& name);

}  // namespace pfx
