// Each target feeds bytes to one reader, and uses what comes out as the program would.
// Files that the bytes name are looked for in the current folder.
#pragma once

#include <string_view>

namespace pfx {

/// Throws an Error if the input is refused. Anything else but a return is a bug.
using FuzzTarget = void (*)(std::string_view bytes);

void fuzz_request(std::string_view bytes);
void fuzz_cache(std::string_view bytes);
void fuzz_records(std::string_view bytes);
void fuzz_palette(std::string_view bytes);
void fuzz_image(std::string_view bytes);

/// Throws std::invalid_argument if there is none of this name.
FuzzTarget find_fuzz_target(std::string_view name);

}  // namespace pfx
