#pragma once

#include "output/sink.hpp"

namespace pfx {

/// Keeps the frames, in order.
struct MemorySink : Sink {
  std::vector<Frame> frames;

  void write(Frame frame) override { frames.push_back(std::move(frame)); }
  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }
};

}  // namespace pfx
