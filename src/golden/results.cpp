#include "golden/results.hpp"

#include <algorithm>
#include <array>

namespace pfx {

std::string_view verdict_word(Verdict verdict) {
  return std::array{"passed", "updated", "missing", "failed", "error"}.at(
      static_cast<size_t>(verdict));
}

Verdict Case::verdict() const {
  if (!errors.empty()) {
    return Verdict::error;
  }
  Verdict worst = record_updated ? Verdict::updated : Verdict::passed;
  for (const Check& check : checks) {
    worst = std::max(worst, check.verdict);
  }
  return worst;
}

size_t Results::count(Verdict verdict) const {
  return std::ranges::count(cases, verdict, &Case::verdict);
}

bool Results::differ() const {
  return count(Verdict::failed) + count(Verdict::missing) > 0;
}

}  // namespace pfx
