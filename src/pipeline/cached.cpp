#include "pipeline/cached.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/threads.hpp"
#include "image/png_chunks.hpp"
#include "pipeline/fit.hpp"
#include "pipeline/frame_entry.hpp"
#include "pipeline/zoom.hpp"

namespace pfx {
namespace {

/// A larger frame is not kept: zlib's sizes have 32 bits.
constexpr size_t kMostCachedPixels = size_t{8192} * 8192;
constexpr size_t kLargestEntry = size_t{8} << 30;

/// Of all that decides a take's pictures, and of the limits that it may meet on the way. Unlike
/// `inputs_hash`, it owes nothing to other takes but the framing that they led to.
uint64_t picture_key(const Take& take, uint64_t seed) {
  const SequenceInfo& info = take.info;
  const uint64_t key =
      hash_bytes(fmt::format("{} {}x{} {} {} {} {} {} {} {}", take.scene_hash, info.width,
                             info.height, info.frame_count, take.timing.prewarm, take.timing.fps,
                             static_cast<int>(info.alpha), static_cast<int>(info.target_space),
                             take.limits.particles, take.limits.cells),
                 seed);
  return hash_values<Framing>(take.close_ups, hash_values<Framing>({&take.framing, 1}, key));
}

/// Those that the job or the cache knows by this key, or else those that `find` gives.
const std::vector<Framing>& remembered(
    uint64_t key, size_t count, CacheFolder* cache, Framings& known, Diagnostics& warnings,
    const std::function<std::vector<Framing>(Diagnostics&)>& find) {
  const size_t size = count * sizeof(Framing);
  const std::string entry =
      cache != nullptr ? cache->find(key, kFitEntry, size + 1024).value_or("") : "";
  if (const auto bytes = unseal_entry(entry, key); bytes && bytes->size() == size) {
    known[key].resize(count);
    std::memcpy(static_cast<void*>(known[key].data()), bytes->data(), size);
  }
  if (!known.contains(key)) {
    Diagnostics found;
    std::vector<Framing> framings = find(found);
    std::ranges::for_each(found.all(), [&](const Diagnostic& warning) { warnings.add(warning); });
    if (cache != nullptr && found.all().empty()) {
      cache->add(key, kFitEntry,
                 seal_entry({reinterpret_cast<const char*>(framings.data()), size}, key));
    }
    known[key] = std::move(framings);
  }
  return known.at(key);
}

/// Keeps each frame on its way to another sink. An entry is the frame's facts, and then its planes.
class KeepingSink : public Sink {
 public:
  KeepingSink(Sink& sink, CacheFolder& cache, uint64_t key)
      : sink_(sink), cache_(cache), key_(key) {}

  [[nodiscard]] PixelType pixel_type() const override { return sink_.pixel_type(); }
  [[nodiscard]] bool concurrent() const override { return sink_.concurrent(); }

  void announce(int frame, const FrameFacts& facts) {
    const std::scoped_lock lock(mutex_);
    announced_[frame] = big_endian(facts.particles) + facts.symptoms;
  }

  void write(Frame frame) override {
    std::unique_lock lock(mutex_);
    const std::string facts = std::move(announced_.extract(frame.number).mapped());
    lock.unlock();
    const uint64_t key = subkey(key_, frame.number);
    cache_.add(key, kFrameEntry, seal_entry(facts + pack_planes(frame.planes), key));
    sink_.write(std::move(frame));
  }
  std::vector<fs::path> finish(Diagnostics& warnings) override { return sink_.finish(warnings); }

 private:
  Sink& sink_;
  CacheFolder& cache_;
  uint64_t key_;
  std::mutex mutex_;
  std::map<int, std::string> announced_;
};

/// Writes the frames that the cache has, and returns the facts of each selected frame that it did
/// write. A sink that needs them in order gets none after the first that is missing.
std::vector<std::optional<FrameFacts>> replay(Studio& studio, const Take& take, Sink& sink,
                                              uint64_t take_key) {
  const std::vector<int>& frames = take.info.frames;
  const std::string driver = studio.driver().identity();
  const size_t facts_size = 4 + take.things->size();
  std::vector<std::optional<FrameFacts>> found(frames.size());
  std::atomic<size_t> count = 0;
  const auto replay_one = [&](size_t i) {
    take.cancellation.check();
    const uint64_t key = subkey(take_key, frames[i]);
    const std::string entry = take.cache->find(key, kFrameEntry, kLargestEntry).value_or("");
    const std::string_view bytes = unseal_entry(entry, key).value_or("");
    if (auto planes = bytes.size() > facts_size ? unpack_planes(bytes.substr(facts_size),
                                                                take.info.width, take.info.height)
                                                : std::nullopt) {
      sink.write({frames[i], std::move(*planes), driver});
      found[i] = {from_big_endian(bytes.substr(0, 4)),
                  std::string(bytes.substr(4, facts_size - 4))};
      take.on_progress(
          {"taking " + take.info.name + " from the cache", share_of(++count, frames.size()), true});
    }
  };
  if (sink.concurrent()) {
    parallel_for(frames.size(), studio.jobs(), replay_one);
  } else {
    for (size_t i = 0; i < frames.size() && (i == 0 || found[i - 1]); ++i) {
      replay_one(i);
    }
  }
  return found;
}

}  // namespace

BakeResult bake_changed(Studio& studio, const Take& take, Sink& sink, const FrameOptions& options) {
  if (!take.cache || static_cast<size_t>(take.info.width) * take.info.height > kMostCachedPixels) {
    return bake(studio, take, sink, options);
  }
  uint64_t key =
      hash_bytes(fmt::format("{} {}", options.has_color, static_cast<int>(sink.pixel_type())),
                 picture_key(take, hash_bytes(studio.driver().identity())));
  for (const PlaneKind plane : options.data) {
    key = hash_bytes(plane->name, key);
  }
  const std::vector<std::optional<FrameFacts>> found = replay(studio, take, sink, key);
  Take rest = take;
  rest.info.frames.clear();
  for (size_t i = 0; i < found.size(); ++i) {
    if (!found[i]) {
      rest.info.frames.push_back(take.info.frames[i]);
    }
  }
  BakeResult result;
  if (!rest.info.frames.empty()) {
    KeepingSink keeping(sink, *take.cache, key);
    FrameOptions announcing = options;
    announcing.on_frame = [&](int frame, const Snapshot& snapshot) {
      keeping.announce(frame, facts_of(take, snapshot));
      if (options.on_frame) {
        options.on_frame(frame, snapshot);
      }
    };
    result = bake(studio, rest, keeping, announcing);
  }
  for (size_t i = 0; i < found.size(); ++i) {
    if (found[i]) {
      result.note(take, take.info.frames[i], *found[i]);
    }
  }
  result.cached_frames = take.info.frames.size() - rest.info.frames.size();
  return result;
}

void fit_changed(Studio& studio, std::vector<Take>& takes, Framings& known, Diagnostics& warnings,
                 float widen) {
  const auto fitted = std::ranges::find_if(takes, &Take::needs_fit);
  if (fitted == takes.end()) {
    return;
  }
  CacheFolder* cache = fitted->cache.get();
  uint64_t key = cache != nullptr ? hash_bytes(studio.driver().identity()) : 0;
  for (const Take& take : fitted->framed_with ? *fitted->framed_with : takes) {
    key = take.needs_fit ? picture_key(take, key) : key;
  }
  Framing framing = remembered(key, 1, cache, known, warnings, [&](Diagnostics& found) {
                      fit_takes(studio, takes, found);
                      return std::vector{fitted->framing};
                    }).front();
  framing.widen *= widen;
  for (Take& take : takes) {
    if (take.info.fitted) {
      take.needs_fit = false;
      take.set_framing(framing);
    }
  }
}

void zoom_changed(Studio& studio, std::vector<Take>& takes, Framings& known) {
  for (Take& take : takes) {
    if (take.info.zooms && take.close_ups.empty()) {
      const std::string driver = take.cache ? studio.driver().identity() : "";
      const uint64_t key =
          picture_key(take, hash_bytes(driver + take.scene->sheet->engine.value_or("zoom")));
      Diagnostics none;
      take.set_framing(take.framing, remembered(key, take.info.frame_count, take.cache.get(), known,
                                                none, [&](Diagnostics& /*found*/) {
                                                  return find_close_ups(studio, take);
                                                }));
    }
  }
}

}  // namespace pfx
