#pragma once

#include <map>

#include "output/pattern.hpp"

namespace pfx {

/// Finds the frames of an earlier, longer render that a new one would leave in place.
class Leftovers {
 public:
  explicit Leftovers(const OutputPattern& pattern) : pattern_(pattern) {}

  void warn(const SequenceInfo& info, Diagnostics& warnings);

 private:
  /// Sorted, and read only once however many scenes share the folder.
  const std::vector<std::string>& names_in(const fs::path& folder);

  const OutputPattern& pattern_;
  std::map<fs::path, std::vector<std::string>> folders_;
};

}  // namespace pfx
