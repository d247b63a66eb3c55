// Folders among the system's temporary files.
#pragma once

#include "base/os/descriptor.hpp"
#include "base/transient.hpp"

namespace pfx {

/// Goes with this object. It holds a lock while it lives, so that another process can tell if it
/// was left by one that was killed.
class ScratchFolder {
 public:
  /// Throws an output Error.
  ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }

 private:
  Descriptor lock_;  ///< first, so that it is held until the folder has gone
  Transient folder_;
};

/// Removes this user's scratch folders whose processes have died.
void remove_abandoned_scratch();

}  // namespace pfx
