// Mesa takes its settings only from the environment, and only while a driver starts.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pfx::gl {

/// They silence the messages about devices that cannot be opened and a cache that cannot be
/// written, and give llvmpipe its threads. The user's own values win, except where they would lead
/// `only_software` to a GPU.
class MesaSettings {
 public:
  MesaSettings(int threads, bool only_software);

  /// The environment has them only during the call. Unlike setenv(), that is safe while other
  /// threads read it, and leaves nothing to the rest of the process or its children.
  void apply(const std::function<void()>& start_driver);

 private:
  std::vector<std::string> forced_;
  std::vector<std::string> settings_;
  std::vector<char*> environment_;  ///< kept, since another thread may still be reading it
};

}  // namespace pfx::gl
