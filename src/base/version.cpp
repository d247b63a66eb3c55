#include "base/version.hpp"

namespace pfx {

std::string_view program_version() {
  return PFX_VERSION;
}

}  // namespace pfx
