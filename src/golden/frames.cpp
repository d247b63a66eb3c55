// A thing may be hidden just when it is largest, so frames are judged by drawing them without it.
#include "golden/frames.hpp"

#include <set>

#include "image/compare.hpp"
#include "image/pixels.hpp"
#include "pipeline/frame_source.hpp"

namespace pfx {
namespace {

/// In levels. A thing whose loss changes a pixel by this much is well guarded.
constexpr int kPlainlySeen = 32;
/// Besides its peak, a thing is looked for in this many frames, spread over its time.
constexpr int kSpreadTrials = 4;
/// After this many pictures, each further thing gets its first candidate untried.
constexpr int kMostTrialPictures = 400;

class FrameTrials {
 public:
  FrameTrials(Studio& studio, const Take& take)
      : take_(take), source_(studio, take, {.edit = [this](Snapshot& snapshot) {
                               if (hidden_ != nullptr) {
                                 hidden_->hide(snapshot);
                               }
                             }}) {}

  void rest() const { source_.simulation().gas().rest(); }

  /// The largest change of a pixel when the thing is left out.
  int loss_without(const ThingSeen& thing, int frame) {
    if (drawn_ >= kMostTrialPictures) {
      return kPlainlySeen;
    }
    const std::vector<Image8> without = draw(frame, thing.thing);
    if (whole_.first != frame) {
      whole_ = {frame, draw(frame, nullptr)};
    }
    int largest = 0;
    for (size_t plane = 0; plane < without.size(); ++plane) {
      for (size_t i = 0; i < without[plane].pixels.size(); ++i) {
        const Rgba8& a = without[plane].pixels[i];
        const Rgba8& b = whole_.second[plane].pixels[i];
        largest = std::max({largest, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                            std::abs(a.a - b.a)});
      }
    }
    return largest;
  }

 private:
  std::vector<Image8> draw(int frame, const Thing* hidden) {
    ++drawn_;
    hidden_ = hidden;
    std::vector<Image8> levels;
    for (const Plane& plane : source_.frame(frame).planes) {
      levels.push_back(premultiplied_levels({change_depth<uint16_t>(std::get<Image8>(plane.image)),
                                             plane.kind->alpha_use(take_.info.alpha)}));
    }
    return levels;
  }

  const Take& take_;
  const Thing* hidden_ = nullptr;
  FrameSource source_;
  std::pair<int, std::vector<Image8>> whole_{-1, {}};  ///< the last frame that was tried
  int drawn_ = 0;
};

/// The frames in which the thing is in view, in the order in which they are tried.
std::vector<int> candidates_for(const ThingSeen& thing, const std::set<int>& chosen,
                                const std::vector<int>& earlier) {
  const std::vector<double>& weights = thing.weights;
  std::vector<int> wanted(chosen.begin(), chosen.end());
  std::ranges::stable_sort(wanted, std::greater(), [&](int frame) { return weights[frame]; });
  wanted.insert(wanted.end(), earlier.begin(), earlier.end());
  wanted.push_back(static_cast<int>(std::ranges::max_element(weights) - weights.begin()));
  const Presence& presence = thing.presence;
  for (int64_t i = 0; i < kSpreadTrials; ++i) {
    wanted.push_back(presence.first + static_cast<int>((presence.last + 1 - presence.first) *
                                                       (2 * i + 1) / (int64_t{2} * kSpreadTrials)));
  }
  std::set<int> listed;
  std::erase_if(wanted, [&](int frame) {
    return frame >= std::ssize(weights) || weights[frame] <= 0 || !listed.insert(frame).second;
  });
  return wanted;
}

}  // namespace

std::vector<int> default_golden_frames(int frame_count) {
  std::vector<int> frames;
  for (const int64_t sixths : {1, 3, 5}) {
    const auto frame = static_cast<int>(frame_count * sixths / 6);
    if (frames.empty() || frames.back() != frame) {
      frames.push_back(frame);
    }
  }
  return frames;
}

std::vector<int> choose_golden_frames(Studio& studio, const Take& take,
                                      const std::vector<ThingSeen>& things,
                                      const std::vector<int>& earlier) {
  const std::vector<int> usual = default_golden_frames(take.info.frame_count);
  std::set<int> chosen(usual.begin(), usual.end());
  FrameTrials trials(studio, take);
  for (const ThingSeen& thing : things) {
    take.on_progress({"choosing the frames of " + take.info.name,
                      share_of(&thing - things.data(), things.size())});
    // A further frame must show it twice as well as the best so far.
    std::pair<int, std::optional<int>> best{Thresholds().tolerance, std::nullopt};
    for (const int frame : candidates_for(thing, chosen, earlier)) {
      const int loss = trials.loss_without(thing, frame);
      if (loss > best.first * (best.second && !chosen.contains(frame) ? 2 : 1)) {
        best = {loss, frame};
      }
      if (best.first >= kPlainlySeen) {
        break;
      }
    }
    if (best.second) {
      chosen.insert(*best.second);
    }
  }
  trials.rest();
  return {chosen.begin(), chosen.end()};
}

}  // namespace pfx
