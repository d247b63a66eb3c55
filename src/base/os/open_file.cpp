#include "base/os/open_file.hpp"

#include <algorithm>

namespace pfx::os {

void OpenFile::close() {
  if (!release()) {
    throw FileFault(last_error());
  }
}

std::string OpenFile::read(size_t max_bytes) const {
  std::string bytes(std::min(size(), max_bytes), '\0');
  for (size_t done = 0; done < bytes.size();) {
    const size_t count = read_some(done, std::span(bytes).subspan(done));
    done += count;
    bytes.resize(count > 0 ? bytes.size() : done);
  }
  return bytes;
}

void OpenFile::write_at(size_t offset, std::string_view bytes) const {
  for (size_t done = 0; done < bytes.size();) {
    done += write_some(offset + done, bytes.substr(done));
  }
}

}  // namespace pfx::os
