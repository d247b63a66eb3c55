#include "pipeline/plan.hpp"

#include "pipeline/shard.hpp"
#include "support/catch.hpp"

namespace pfx {
namespace {

std::vector<Sample> planned(const Timing& timing, const std::vector<int>& frames) {
  std::vector<Sample> samples;
  plan_samples(timing, frames, [&](const Sample& sample) {
    samples.push_back(sample);
    return true;
  });
  return samples;
}

}  // namespace

TEST_CASE("frames that are not selected are not drawn") {
  const std::vector<Sample> samples = planned({.fps = 10, .prewarm = 1}, {3, 40});
  REQUIRE(samples.size() == 2);
  CHECK(samples[1].time == 5);
  CHECK(samples[1].finish == 40);
}

TEST_CASE("the blur is replayed only as far as it reaches") {
  CHECK(passes_to_fade(0.02) == 50);
  CHECK(passes_to_fade(0.3) == 4);
  const std::vector<Sample> samples = planned({.fps = 30, .blur_passes = 50}, {100, 101, 200});
  REQUIRE(samples.size() == 51 + 2 + 51);
  CHECK((samples[0].reset_blur && samples[0].time == 2.5));
  CHECK((samples[50].blur_pass && samples[50].draw == 0 && samples[50].finish == 100));
  CHECK_FALSE(samples[51].reset_blur);
  CHECK(samples[53].reset_blur);
}

TEST_CASE("a frame between passes draws with the part of a pass gone by") {
  const Sample last = planned({.fps = 24, .blur_passes = 50}, {1}).back();
  CHECK_FALSE(last.blur_pass);
  CHECK(*last.draw == Near(0.5, 1e-9));
}

TEST_CASE("shutter samples are centred on the frame") {
  const std::vector<Sample> samples =
      planned({.fps = 1, .shutter = 0.5, .shutter_samples = 2}, {1});
  REQUIRE(samples.size() == 2);
  CHECK((samples[0].time == 0.875 && !samples[0].finish));
  CHECK((samples[1].time == 1.125 && samples[1].finish == 1));
}

TEST_CASE("shards are balanced runs across a batch") {
  SequenceInfo a{.frames = {0, 1, 2, 3}};
  SequenceInfo b{.frames = {0, 2, 4, 6, 8, 10}};
  keep_shard(parse_shard("2/3"), {&a, &b});
  CHECK(a.frames == std::vector{3});
  CHECK(b.frames == std::vector{0, 2});
  for (const char* bad : {"0/2", "3/2", "1", "1/2/3", "a/b"}) {
    CHECK_THROWS_WITH(parse_shard(bad), Has("--shard takes I/N"));
  }
}

}  // namespace pfx
