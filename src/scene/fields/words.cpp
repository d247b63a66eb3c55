#include "scene/fields/words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/fields/schema.hpp"

namespace pfx {
namespace {

std::string anchor_of(const Record& record) {
  std::string anchor = record.name;
  std::replace(anchor.begin(), anchor.end(), ' ', '-');
  return anchor;
}

}  // namespace

std::vector<std::string> split_words(std::string_view text) {
  const auto words = split(trim(text), ' ');
  return {words.begin(), words.end()};
}

std::string describe_words(const std::vector<std::string>& words) {
  return "`" + join(words, "`, `") + "`";
}

std::string describe_block(const Record& record) {
  return fmt::format("[{}](#{})", record.name, anchor_of(record));
}

Schema block_schema(const Record& record) {
  return reference_schema(anchor_of(record));
}

}  // namespace pfx
