// Folders among the system's temporary files.
#pragma once

#include "base/os/open_file.hpp"
#include "base/transient.hpp"

namespace pfx {

/// Goes with this object. It holds a lock while it lives, so that another process can tell if it
/// was left by one that was killed.
class ScratchFolder {
 public:
  /// Throws an output Error.
  ScratchFolder();
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }

 private:
  Transient folder_;
  os::OpenFile lock_;  ///< it goes first, since Windows keeps a folder with an open file
};

/// Ends a message about a temporary file: it names the variable that says where those go.
std::string see_scratch_setting();

/// Removes this user's scratch folders whose processes have died.
void remove_abandoned_scratch();

}  // namespace pfx
