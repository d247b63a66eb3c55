// What the writers of JSON share.
#pragma once

#include <nlohmann/json.hpp>

#include "output/sheet/meta/meta.hpp"

namespace pfx {

using OrderedJson = nlohmann::ordered_json;

/// For the key "meta". By it is_own_json() knows the file.
OrderedJson maker_json();
std::string json_text(const OrderedJson& json);

/// One page in TexturePacker's hash format.
OrderedJson page_json(const MetaJob& job, size_t page);

}  // namespace pfx
