// What --json prints.
#pragma once

#include <nlohmann/json.hpp>

#include "base/diagnostic.hpp"
#include "base/file.hpp"

namespace pfx {

using Json = nlohmann::ordered_json;

Json json_of(const std::vector<fs::path>& files);

/// Prints an object on one line, with the key `problems` added.
void print_json(Json object, const std::vector<Diagnostic>& problems);

}  // namespace pfx
