// A document as JSON, for the editor's page.
#pragma once

#include <nlohmann/json.hpp>

#include "scene/node.hpp"

namespace pfx {

using OrderedJson = nlohmann::ordered_json;

/// Numbers, true and false become JSON's own, unless they were quoted or JavaScript would round
/// them.
OrderedJson json_of(const Node& node);

/// `{"$yaml": TEXT}` stands for that text's value. Throws an input Error past the limits of a file.
Node node_of(const OrderedJson& json);

}  // namespace pfx
