// The options that several commands share, spelt the same in each.
#pragma once

#include "cli/command.hpp"
#include "gl/context.hpp"
#include "output/format.hpp"
#include "pipeline/take.hpp"

namespace pfx {

/// An option's value as a whole number in a range. Throws an input Error.
int parse_count(const std::string& option, const std::string& text, int least, int most);

/// Adds an override for an option that stands for a scene field, which then checks its value.
void add_override(Overrides& overrides, const std::string& path, const std::string& option,
                  const Argument& value);

/// What changes the simulation: --set, --fps, --seed and --limit, with --jobs.
struct SceneOptions {
  std::vector<std::string> set;
  Argument fps;
  Argument seed;
  std::vector<std::string> limits;
  Argument jobs;

  void declare(std::vector<Option>& options);
  [[nodiscard]] TakeOptions take_options() const;
};

/// What changes the picture: --size, --background, --alpha, --target-space and --fit.
struct PictureOptions {
  Argument size;
  Argument background;
  Argument alpha;
  Argument target_space;
  bool fit = false;

  void declare(std::vector<Option>& options);
  void apply(TakeOptions& options) const;
};

/// How files are encoded: --compression, --bit-depth and, if asked for, --quality.
struct EncodingOptions {
  Argument compression;
  Argument bit_depth;
  Argument quality;

  void declare(std::vector<Option>& options, bool with_quality);
  [[nodiscard]] OutputOptions output_options() const;
};

Option jobs_option(Argument& jobs);
int parse_jobs(const Argument& jobs);

Option frames_option(Argument& frames);
std::optional<FrameSelection> parse_frames(const Argument& frames);

Option device_option(Argument& device);
gl::DeviceChoice parse_device(const Argument& device, const std::string& usual = "auto");

Option json_option(bool& json);
Option quiet_option(bool& quiet);
Option strict_option(bool& strict);

}  // namespace pfx
