// Telling the files that any release of pfxrender wrote from other people's.
#pragma once

#include "base/file.hpp"

namespace pfx {

/// Whether writing this output would destroy something that pfxrender did not make. It goes by the
/// content alone, in the format that the name's extension stands for.
bool is_foreign(const fs::path& file);

/// The same for a file of any kind, given a test of the bytes that pfxrender writes.
bool is_foreign(const fs::path& file, bool (*is_own)(std::string_view bytes));

}  // namespace pfx
