#include "base/cache_folder.hpp"

#include "support/catch.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

TEST_CASE("a cache stays within an eighth of its size while it is being filled") {
  const TempDir dir;
  CacheFolder cache(dir.path(), 8000);
  for (uint64_t key = 0; key < 200; ++key) {
    cache.add(key, kFrameEntry, std::string(100, 'x'));
  }
  const auto entries = std::distance(fs::directory_iterator(dir.path()), {});
  CHECK((entries > 40 && entries <= 90));
}

}  // namespace pfx
