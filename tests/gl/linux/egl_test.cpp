#include <unistd.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "gl/linux/grant.hpp"
#include "gl/linux/mesa.hpp"
#include "support/catch.hpp"

namespace pfx::gl {

TEST_CASE("asking for software overrides the settings that would give a GPU under WSL") {
  const bool only_software = GENERATE(false, true);
  std::array<std::string, 2> own{"GALLIUM_DRIVER=d3d12", "LIBGL_ALWAYS_SOFTWARE=0"};
  std::array<char*, 3> environment{own[0].data(), own[1].data(), nullptr};
  char** const before = std::exchange(environ, environment.data());
  std::string seen;
  mesa_settings(1, only_software).during([&] {
    seen = std::string(std::getenv("GALLIUM_DRIVER")) + " " + std::getenv("LIBGL_ALWAYS_SOFTWARE");
  });
  environ = before;
  CHECK(seen == (only_software ? "llvmpipe true" : "d3d12 0"));
}

TEST_CASE("only the GPUs that CUDA_VISIBLE_DEVICES grants are tried, however they are numbered") {
  using Indices = std::vector<int>;
  const std::vector<Gpu> all{{0, true, 2}, {1, true, 0}, {2, true, 1}, {3}};
  CHECK(granted_gpus(all, std::nullopt) == Indices{0, 1, 2, 3});
  CHECK(granted_gpus(all, "2, 1") == Indices{0, 2, 3});
  CHECK(granted_gpus(all, "1,-1,2") == Indices{2, 3});
  for (const char* none : {"", "-1", "NoDevFiles", "7"}) {
    CHECK(granted_gpus(all, none) == Indices{3});
  }
  const std::vector<Gpu> filtered{{0, true}, {1, true}, {2, true, 0}};
  CHECK(granted_gpus(filtered, "1") == Indices{2});
  CHECK(granted_gpus(filtered, "GPU-8932f937") == Indices{2});
  const std::vector<Gpu> untold{{0, true}, {1, true}};
  CHECK(granted_gpus(untold, "1") == Indices{1});
}

}  // namespace pfx::gl
