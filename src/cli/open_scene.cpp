#include "cli/open_scene.hpp"

namespace pfx {

void OpenOptions::declare(std::vector<Option>& /*options*/) {}

void open_scene(SceneSource& source, const OpenOptions& /*options*/, Diagnostics& /*warnings*/) {
  source.document = source.loader->read(source.file.path);
}

}  // namespace pfx
