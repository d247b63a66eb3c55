// What a message adds, when a name or a value is not understood. Each is empty, or starts with ";
// ".
#pragma once

#include "scene/node.hpp"

namespace pfx {

/// It knows the names that other engines have, and the usual slips.
std::string field_hint(std::string_view record, const std::string& key,
                       const std::vector<std::string>& fields);
std::string word_hint(const std::string& word, const std::vector<std::string>& words);

/// For curly quotes and no-break spaces, which word processors and web pages bring.
std::string pasting_hint(std::string_view text);

/// For a value that looks like arithmetic with no parameters, and gives no number.
std::string arithmetic_hint(const Node& node);

/// For a value that the field does not take.
std::string value_hint(const std::string& field, const Node& node);

}  // namespace pfx
