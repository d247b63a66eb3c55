// Looking inside OpenEXR files. encode.hpp declares the writer.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pfx {

bool is_exr(std::string_view bytes);

/// As read_record.
std::optional<std::string> exr_record(std::string_view bytes);

}  // namespace pfx
