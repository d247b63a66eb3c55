// The options that several commands share, spelt the same in each.
#pragma once

#include "cli/command.hpp"
#include "jobs/job.hpp"
#include "output/format.hpp"

namespace pfx {

/// Adds an override for an option that stands for a scene field, which then checks its value.
void add_override(Overrides& overrides, const std::string& path, const std::string& option,
                  const Argument& value);

void warn_of_idle_option(std::string_view option, const FileFormat& format, Diagnostics& warnings);

/// How another tool's effect is read: --texture, --y-axis and --clip.
struct OpenOptions {
  std::vector<std::string> textures;
  Argument y_axis;
  Argument clip;
  bool engine_effects = false;

  void declare(std::vector<Option>& options);
  [[nodiscard]] ImportOptions import_options() const;
};

/// Which scenes, and all that changes their takes. A command declares the groups that it has.
struct SceneOptions : OpenOptions {
  std::vector<std::string> paths;
  Argument frames;

  std::vector<std::string> set;
  std::vector<std::string> params;
  std::vector<std::string> variants;
  Argument fps;
  Argument seed;
  std::vector<std::string> limits;
  Argument cache;
  std::optional<int> cache_size;
  std::optional<int> jobs;

  Argument size;
  Argument background;
  Argument alpha;
  Argument target_space;
  bool fit = false;

  /// --size, --background, --alpha, --target-space and --fit.
  void declare_picture(std::vector<Option>& options);
  /// --set, --param, --variant, --fps, --seed, --limit, --cache, --cache-size and --jobs, and the
  /// options for effects.
  void declare_simulation(std::vector<Option>& options);
  [[nodiscard]] SceneRequest request() const;
  void warn_if_idle(const FileFormat& format, Diagnostics& warnings) const;
};

/// How files are encoded: --compression, --bit-depth, --texture-format and, if asked for,
/// --quality.
struct EncodingOptions {
  Argument compression;
  Argument bit_depth;
  Argument texture_format;
  std::optional<int> quality;

  void declare(std::vector<Option>& options, bool with_quality);
  [[nodiscard]] OutputOptions output_options() const;
  void warn_if_idle(const FileFormat& format, Diagnostics& warnings) const;
};

/// How a sheet is laid out. Each option stands for a field of the scene's `sheet:` block.
struct LayoutOptions {
  Argument grid;
  Argument padding;
  Argument extrude;
  bool pot = false;
  bool pack = false;
  Argument max_size;
  Argument meta;
  Argument engine;
  Argument corners;

  void declare(std::vector<Option>& options);
  void add_overrides(Overrides& overrides) const;
};

/// "a,b" as the YAML list "[a,b]".
Argument as_list(const Argument& words);

Option directions_option(std::optional<int>& directions);
/// For the commands that follow `sheet.directions`.
void add_directions(Overrides& overrides, std::optional<int> directions);

Option indexed_option(bool& indexed);
Option pass_option(Argument& pass);
/// The names in the option's value. Throws an input Error for one that is no pass.
std::vector<std::string> parse_passes(const std::string& list);

Option jobs_option(std::optional<int>& jobs);

Option frames_option(Argument& frames);
std::optional<FrameSelection> parse_frames(const Argument& frames);

Option device_option(Argument& device);
DeviceChoice parse_device(const Argument& device, const std::string& usual = "auto");

Option watch_option(bool& watch);
Option json_option(bool& json);
Option quiet_option(bool& quiet);
Option strict_option(bool& strict);
Option force_option(bool& force);

}  // namespace pfx
