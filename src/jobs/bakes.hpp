// The jobs that make frames, animations and sheets. Each checks all its input before it writes.
#pragma once

#include "jobs/job.hpp"
#include "output/pattern.hpp"
#include "pipeline/shard.hpp"

namespace pfx {

struct BakeRequest {
  SceneRequest scenes;
  std::string output;  ///< as for `-o`
  OutputOptions encoding;
  std::optional<fs::path> depfile;         ///< written if all goes well
  std::optional<fs::path> depfile_target;  ///< instead of the first output
};

struct RenderRequest : BakeRequest {
  std::optional<Shard> shard;
  bool resume = false;
};

/// Throws an input Error if the request makes no sense, whatever its scenes.
OutputPattern pattern_of(const RenderRequest& request);

std::vector<TakeSummary> render_scenes(const RenderRequest& request, Studio& studio, Job& job);
std::vector<TakeSummary> bake_sheets(const BakeRequest& request, Studio& studio, Job& job);

/// Before anything is baked: throws an input Error if the depfile cannot name one of its files.
void claim_depfile(const BakeRequest& request, const fs::path& first_output, Job& job);

/// Writes the request's depfile, if it has one and the job has baked something without a failure.
void write_depfile(const BakeRequest& request, const std::vector<TakeSummary>& baked,
                   const Job& job);

struct AssembleRequest {
  fs::path folder;
  std::string output;
  std::optional<FrameSelection> frames;
  std::optional<double> fps;
  Overrides layout;  ///< of the `sheet:` block
  OutputOptions encoding;
  int jobs = 1;
};

/// Makes sheets or animations from frames on disk, and returns the files written.
std::vector<fs::path> assemble_frames(const AssembleRequest& request, Job& job);

}  // namespace pfx
