#include "pipeline/cached.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/threads.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/frame_entry.hpp"

namespace pfx {
namespace {

/// A larger frame is not kept: zlib's sizes have 32 bits.
constexpr size_t kMostCachedPixels = size_t{8192} * 8192;
constexpr size_t kLargestEntry = size_t{8} << 30;

/// Of the program's own file and the driver, since any change of either may change a pixel.
uint64_t maker_key(Studio& studio) {
  static const uint64_t program = hash_bytes(read_file("/proc/self/exe", kLargestEntry));
  return hash_bytes(studio.driver().identity(), program);
}

/// Of all that decides a take's pictures. Unlike `inputs_hash`, it owes nothing to other takes but
/// the framing that they led to.
uint64_t picture_key(const Take& take, uint64_t seed) {
  const SequenceInfo& info = take.info;
  const Framing& framing = take.framing;
  return hash_bytes(fmt::format("{} {}x{} {} {} {} {} {} {} {}", take.scene_hash, info.width,
                                info.height, info.frame_count, static_cast<int>(info.alpha),
                                static_cast<int>(info.target_space), framing.back, framing.centre.x,
                                framing.centre.y, framing.widen),
                    seed);
}

/// Keeps each frame on its way to another sink.
class KeepingSink : public Sink {
 public:
  KeepingSink(Sink& sink, CacheFolder& cache, uint64_t key)
      : sink_(sink), cache_(cache), key_(key) {}

  [[nodiscard]] PixelType pixel_type() const override { return sink_.pixel_type(); }
  [[nodiscard]] bool concurrent() const override { return sink_.concurrent(); }

  void write(Frame frame) override {
    const uint64_t key = subkey(key_, frame.number);
    cache_.add(key, kFrameEntry, seal_entry(pack_planes(frame.planes), key));
    sink_.write(std::move(frame));
  }
  std::vector<fs::path> finish(Diagnostics& warnings) override { return sink_.finish(warnings); }

 private:
  Sink& sink_;
  CacheFolder& cache_;
  uint64_t key_;
};

/// Writes the frames that the cache has, and returns the others. A sink that needs them in order
/// gets none after the first that is missing.
std::vector<int> replay(Studio& studio, const Take& take, Sink& sink, uint64_t take_key) {
  const std::vector<int>& frames = take.info.frames;
  const std::string driver = studio.driver().identity();
  std::vector<int> missing = frames;
  const auto replay_one = [&](size_t i) {
    take.cancellation.check();
    const uint64_t key = subkey(take_key, frames[i]);
    const std::string entry = take.cache->find(key, kFrameEntry, kLargestEntry).value_or("");
    const std::optional<std::string_view> bytes = unseal_entry(entry, key);
    if (auto planes =
            bytes ? unpack_planes(*bytes, take.info.width, take.info.height) : std::nullopt) {
      sink.write({frames[i], std::move(*planes), driver});
      missing[i] = -1;
    }
  };
  if (sink.concurrent()) {
    parallel_for(frames.size(), studio.jobs(), replay_one);
  } else {
    for (size_t i = 0; i < frames.size() && (i == 0 || missing[i - 1] < 0); ++i) {
      replay_one(i);
    }
  }
  std::erase(missing, -1);
  return missing;
}

}  // namespace

BakeResult bake_changed(Studio& studio, const Take& take, Sink& sink, const BakeOptions& options) {
  if (!take.cache || static_cast<size_t>(take.info.width) * take.info.height > kMostCachedPixels) {
    return bake(studio, take, sink, options);
  }
  uint64_t key =
      hash_bytes(fmt::format("{} {}", options.has_color, static_cast<int>(sink.pixel_type())),
                 picture_key(take, maker_key(studio)));
  for (const PlaneKind plane : options.data) {
    key = hash_bytes(plane->name, key);
  }
  Take rest = take;
  rest.info.frames = replay(studio, take, sink, key);
  BakeResult result;
  if (!rest.info.frames.empty()) {
    KeepingSink keeping(sink, *take.cache, key);
    result = bake(studio, rest, keeping, options);
  }
  // A frame that gave a warning is drawn each time, so that the warning comes each time.
  for (const int frame : result.sides.frames()) {
    take.cache->remove(subkey(key, frame), kFrameEntry);
  }
  result.cached_frames = take.info.frames.size() - rest.info.frames.size();
  return result;
}

void fit_changed(Studio& studio, std::vector<Take>& takes, Framings& known, Diagnostics& warnings) {
  const auto fitted = std::ranges::find_if(takes, &Take::needs_fit);
  if (fitted == takes.end()) {
    return;
  }
  const std::shared_ptr<CacheFolder>& cache = fitted->cache;
  uint64_t key = cache ? maker_key(studio) : 0;
  for (const Take& take : fitted->framed_with ? *fitted->framed_with : takes) {
    key = take.needs_fit ? picture_key(take, key) : key;
  }
  const std::string entry = cache ? cache->find(key, kFitEntry, 1024).value_or("") : "";
  if (const auto bytes = unseal_entry(entry, key); bytes && bytes->size() == sizeof(Framing)) {
    std::memcpy(static_cast<void*>(&known[key]), bytes->data(), sizeof(Framing));
  }
  if (known.contains(key)) {
    for (Take& take : takes) {
      if (std::exchange(take.needs_fit, false)) {
        take.set_framing(known.at(key));
      }
    }
    return;
  }
  Diagnostics found;
  fit_takes(studio, takes, found);
  std::ranges::for_each(found.all(), [&](const Diagnostic& warning) { warnings.add(warning); });
  known[key] = fitted->framing;
  if (cache && found.all().empty()) {
    cache->add(key, kFitEntry,
               seal_entry({reinterpret_cast<const char*>(&fitted->framing), sizeof(Framing)}, key));
  }
}

}  // namespace pfx
