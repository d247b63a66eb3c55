#include "jobs/gas_export.hpp"

#include <fmt/core.h>

#include <deque>
#include <future>

#include "base/hash.hpp"
#include "gas/detail.hpp"
#include "gas/vdb.hpp"
#include "pipeline/stopwatch.hpp"
#include "sim/volumes/volume_run.hpp"

namespace pfx {
namespace {

std::string gas_record(const Take& take, int frame) {
  return fmt::format("pfxrender-gas inputs={} frame={}", to_hex(take.info.inputs_hash), frame);
}

}  // namespace

void require_gas(const Take& take) {
  if (take.world->volumes().empty()) {
    throw Error(Failure::input, "a .vdb file holds gas, and this scene has no 'volumes'",
                take.scene->origin.where);
  }
}

std::vector<int> gas_frames_to_do(const Take& take, const OutputPattern& pattern) {
  std::vector<int> frames = take.info.frames;
  std::erase_if(frames, [&](int frame) {
    const fs::path file = pattern.file(take.info.names(), kColorPlane, frame);
    remove_partial(file);
    bool is_done = false;
    failure_of(
        [&] { is_done = is_whole_vdb(read_file(file, kMaxGasBytes), gas_record(take, frame)); });
    return is_done;
  });
  return frames;
}

BakeResult export_gas(const Take& take, const OutputPattern& pattern, int jobs,
                      Listener& listener) {
  BakeResult result;
  Simulation simulation = take.start();
  // Each file has a process of its own, so a few are written at once.
  constexpr int kMostWriters = 4;
  std::deque<std::future<void>> writing;
  const auto wait_for = [&](int left) {
    for (; std::ssize(writing) > left; writing.pop_front()) {
      writing.front().get();
      listener.drew(take.info.name);
    }
  };
  for (const int frame : take.info.frames) {
    Stopwatch watch;
    const Snapshot snapshot = simulation.sample(take.timing.time_of(frame));
    result.note(take, frame, facts_of(take, snapshot));
    result.simulate_seconds += std::exchange(watch, {}).seconds();
    std::vector<VdbVolume> volumes;
    for (const VolumeState& volume : snapshot.volumes) {
      Transform to_world = inverse({.rotation = take.world->surroundings()}) * volume.to_world();
      const bool has_detail = volume.spec->detail > 0 && !volume.spec->file;
      if (has_detail) {
        to_world = to_world * finer_cells(2, volume.gas->facts.cells.z == 1);
      }
      volumes.push_back(
          {volumes.empty() ? "" : take.world->volumes()[volumes.size()].name + "_",
           has_detail ? with_detail(*volume.gas, static_cast<float>(volume.spec->detail), jobs)
                      : *volume.gas});
      GasFrame::Facts& facts = volumes.back().gas.facts;
      facts.turn = to_world.rotation;
      facts.cell_size = static_cast<float>(to_world.scale);
      facts.middle = to_world.point(Vec3(facts.cells - 1) / 2.0);
    }
    wait_for(std::min(jobs, kMostWriters) - 1);
    writing.push_back(std::async(std::launch::async, write_vdb,
                                 pattern.file(take.info.names(), kColorPlane, frame),
                                 std::move(volumes), take.info.fps, gas_record(take, frame)));
    result.write_seconds += watch.seconds();
  }
  wait_for(0);
  simulation.gas().rest();
  return result;
}

}  // namespace pfx
