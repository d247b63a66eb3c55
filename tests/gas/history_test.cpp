#include "gas/history.hpp"

#include "base/file.hpp"
#include "gas/tank.hpp"

namespace pfx {
namespace {

/// A small plume, which counts the ticks that it solves.
struct CountedFilm {
  explicit CountedFilm(std::shared_ptr<GasStore> store = std::make_shared<GasStore>(),
                       float heat = 1)
      : history({.settings = {.cells = {12, 16, 12}, .buoyancy = 80, .vorticity = 5},
                 .first_tick = -1,
                 .make_inputs = [heat]() -> GasInputs {
                   return [heat](int64_t) {
                     return GasInput{.stamps = {ball_of({1, heat, 0}, {6, 4, 6}, 2.5F)}};
                   };
                 },
                 .has_riders = true},
                {.store = std::move(store), .on_tick = [this](double) { ++solved; }}) {}

  uint64_t hash(double time) { return hash_gas(*history.frame(time), 0); }

  int solved = 0;
  GasHistory history;
};

}  // namespace

TEST_CASE("a frame does not depend on what was asked before") {
  CountedFilm busy;
  const uint64_t early = busy.hash(0.104);
  busy.hash(0.31);
  const uint64_t late = busy.hash(0.405);
  CHECK(late == CountedFilm().hash(0.405));
  CHECK(early == busy.hash(0.104));
  CHECK(early != late);
}

TEST_CASE("expected frames that the flow passes are not solved twice") {
  CountedFilm ahead;
  ahead.history.expect({0.104, 0.2});
  CHECK(ahead.history.flow(0.5)->velocity.at({6, 6, 6}).y > 1);
  CHECK(ahead.hash(0.104) == CountedFilm().hash(0.104));
  CHECK(ahead.hash(0.2) == CountedFilm().hash(0.2));
  CHECK(ahead.solved == 31);
}

TEST_CASE("a lasting store gets all that is expected, under keys that follow the input") {
  const ScratchFolder folder;
  const auto store = [&] {
    return std::make_shared<GasStore>(std::make_shared<CacheFolder>(folder.path(), 1 << 30));
  };
  CountedFilm first(store());
  first.history.expect({0.1, 0.2, 0.3});
  first.hash(0.1);
  first.history.rest();

  CountedFilm second(store());
  CHECK(second.hash(0.3) == CountedFilm().hash(0.3));
  CHECK(second.solved == 0);
  CHECK(CountedFilm(store(), 2).hash(0.3) != second.hash(0.3));
}

TEST_CASE("an encoded frame comes back whole, and any damage is seen") {
  const auto frame = CountedFilm().history.frame(0.05);
  const std::string bytes = encode_gas(*frame, 7);
  CHECK(hash_gas(decode_gas(bytes, 7).value(), 0) == hash_gas(*frame, 0));
  CHECK_FALSE(decode_gas(bytes, 8));
  for (size_t at = 0; at < bytes.size(); at += 7) {
    std::string damaged = bytes;
    damaged[at] ^= 0x40;
    CHECK_FALSE(decode_gas(damaged, 7));
    CHECK_FALSE(decode_gas(bytes.substr(0, at), 7));
  }
}

}  // namespace pfx
