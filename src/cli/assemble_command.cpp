#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/layout_options.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "cli/summary.hpp"
#include "output/assemble.hpp"
#include "output/names.hpp"
#include "output/pattern.hpp"
#include "pipeline/sheet_job.hpp"

namespace pfx {
namespace {

struct AssembleArguments {
  Argument folder;
  Argument output;
  Argument frames;
  Argument fps;
  Argument jobs;
  LayoutOptions layout;
  EncodingOptions encoding;
  bool strict = false;
  bool json = false;
  bool quiet = false;
};

using Sequences = std::vector<StoredSequence>;

Sequences find_selected(const AssembleArguments& arguments, Diagnostics& warnings) {
  const std::optional<double> fps = arguments.fps ? parse_number(*arguments.fps) : std::nullopt;
  if (arguments.fps && !(fps >= 0.001 && fps <= 100000)) {
    throw Error(Failure::input,
                "--fps takes a number from 0.001 to 100000, not '" + *arguments.fps + "'");
  }
  const std::optional<FrameSelection> selection = parse_frames(arguments.frames);
  Sequences sequences = find_sequences(*arguments.folder, fps, warnings);
  for (StoredSequence& sequence : sequences) {
    if (selection) {
      sequence.info.frames = selection->frames(sequence.info.frame_count);
    }
  }
  check_complete(sequences);
  return sequences;
}

std::vector<fs::path> assemble_animations(const AssembleArguments& arguments,
                                          const Sequences& sequences, Run& run,
                                          Diagnostics& warnings) {
  if (const Overrides layout = arguments.layout.overrides(); !layout.empty()) {
    throw Error(Failure::input, layout.front().where.file->name + " is for sheets, not animations");
  }
  const OutputPattern pattern(*arguments.output, arguments.encoding.output_options());
  for (const StoredSequence& sequence : sequences) {
    run.claim(pattern.files(sequence.info), sequence.info.name);
    if (sequence.info.target_space != ColorSpace::srgb && !sequence.info.opaque) {
      warnings.warning({},
                       fmt::format("'{}' was rendered for blending in linear light, but players "
                                   "blend in sRGB; render it with --target-space srgb",
                                   sequence.info.name));
    }
  }
  std::vector<fs::path> files;
  for (const StoredSequence& sequence : sequences) {
    if (arguments.strict && !warnings.all().empty()) {
      break;
    }
    const std::unique_ptr<Sink> sink = pattern.make_sink(sequence.info);
    feed_sequence(sequence, *sink, parse_jobs(arguments.jobs));
    const std::vector<fs::path> written = sink->finish(warnings);
    files.insert(files.end(), written.begin(), written.end());
  }
  return files;
}

/// The layout options are checked as the `sheet:` block of a scene that has nothing else.
SheetOptions layout_of(const AssembleArguments& arguments, Diagnostics& warnings) {
  const OutputOptions encoding = arguments.encoding.output_options();
  check_options(FileFormat::png, encoding);
  SheetBlock block = sheet_block({.document = Node::map()}, arguments.layout.overrides(), warnings);
  block.bit_depth = encoding.bit_depth;
  return sheet_options(block, encoding.compression);
}

std::vector<fs::path> assemble_sheets(const AssembleArguments& arguments,
                                      const Sequences& sequences, Diagnostics& warnings) {
  const SheetOptions options = layout_of(arguments, warnings);
  const int jobs = parse_jobs(arguments.jobs);
  std::map<fs::path, std::vector<const StoredSequence*>> atlases;
  for (const StoredSequence& sequence : sequences) {
    atlases[sheet_path(*arguments.output, sequence.info.name)].push_back(&sequence);
  }
  std::vector<fs::path> files;
  for (const auto& [image, members] : atlases) {
    std::vector<SequenceInfo> animations;
    for (const StoredSequence* member : members) {
      animations.push_back(member->info);
    }
    SheetBuilder builder(image, animations, options);
    for (size_t i = 0; i < members.size(); ++i) {
      feed_sequence(*members[i], *builder.sink(i), jobs);
    }
    builder.prepare(warnings);
    if (arguments.strict && !warnings.all().empty()) {
      break;
    }
    const std::vector<fs::path> written = builder.write(jobs);
    files.insert(files.end(), written.begin(), written.end());
  }
  return files;
}

int assemble(const AssembleArguments& arguments) {
  Run run(arguments.strict);
  std::vector<fs::path> files;
  run.attempt([&](Diagnostics& warnings) {
    const bool is_animation =
        !names_folder(*arguments.output) && traits_of(format_of(*arguments.output)).animation;
    const Sequences sequences = find_selected(arguments, warnings);
    files = is_animation ? assemble_animations(arguments, sequences, run, warnings)
                         : assemble_sheets(arguments, sequences, warnings);
  });
  if (arguments.json) {
    print_result(fmt::format("{{\"files\": {}}}\n", json_files(files)));
  } else if (!arguments.quiet && !files.empty()) {
    print_result(describe_files(files) + "\n");
  }
  return run.exit_code();
}

}  // namespace

Command assemble_command() {
  const auto a = std::make_shared<AssembleArguments>();
  std::vector<Option> options{
      {"DIR", "", "A folder of numbered frames", &a->folder, true},
      {"-o,--output", "OUT", "A sheet (.png) or an animation; {name} gives one a sequence",
       &a->output, true},
      frames_option(a->frames),
      {"--fps", "N", "Frames a second, instead of the rate that the frames record", &a->fps}};
  a->layout.declare(options);
  a->encoding.declare(options, true);
  options.insert(options.end(), {jobs_option(a->jobs), strict_option(a->strict),
                                 json_option(a->json), quiet_option(a->quiet)});
  return {"assemble",
          "Make a sheet or an animation from rendered frames",
          {"pfxrender assemble out/ -o fire.png --pack", "pfxrender assemble out/ -o fire.mp4"},
          options,
          [a] { return assemble(*a); }};
}

}  // namespace pfx
