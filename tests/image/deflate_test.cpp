#include "image/deflate.hpp"

#include <random>

#include "support/catch.hpp"

namespace pfx {

TEST_CASE("what one library deflates, another inflates, however it repeats") {
  std::mt19937 random(1);
  for (const size_t size : {0, 1, 7, 8, 9, 24, 300, 5'000, 70'000, 400'000}) {
    for (const size_t period : {1, 3, 8, 257, 1'000'000}) {
      std::vector<uint8_t> bytes(size);
      for (size_t i = 0; i < size; ++i) {
        bytes[i] =
            i < period || random() % 500 == 0 ? static_cast<uint8_t>(random()) : bytes[i - period];
      }
      std::vector<uint8_t> packed(deflate_bound(size));
      packed.resize(deflate_into(bytes, packed, Compression::fast));
      std::vector<uint8_t> again(size);
      CAPTURE(size, period);
      REQUIRE(inflate_into(std::string(packed.begin(), packed.end()), again));
      CHECK((again == bytes));
    }
  }
}

}  // namespace pfx
