#include "base/text.hpp"
#include "base/threads.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "jobs/bakes.hpp"

namespace pfx {
namespace {

struct AssembleArguments {
  Argument folder;
  Argument output;
  Argument frames;
  Argument fps;
  std::optional<int> jobs;
  LayoutOptions layout;
  EncodingOptions encoding;
  bool force = false;
  bool strict = false;
  bool json = false;
  bool quiet = false;
};

int assemble(const AssembleArguments& arguments, const Invocation& call) {
  AssembleRequest request{.folder = *arguments.folder,
                          .output = *arguments.output,
                          .frames = parse_frames(arguments.frames),
                          .fps = parse_number(arguments.fps.value_or("")),
                          .encoding = arguments.encoding.output_options(),
                          .jobs = arguments.jobs.value_or(available_cores())};
  if (arguments.fps && !(request.fps >= 0.001 && request.fps <= 100000)) {
    throw Error(Failure::input,
                "--fps takes a number from 0.001 to 100000, not '" + *arguments.fps + "'");
  }
  arguments.layout.add_overrides(request.layout);
  Console console(arguments.quiet);
  Job job(console, call.cancellation, {arguments.strict, arguments.force});
  std::vector<fs::path> files;
  job.run(call.warnings, [&] { files = assemble_frames(request, job); });
  console.wipe_bar();
  if (arguments.json) {
    print_json({{"files", json_of(files)}}, job.problems());
  } else if (!arguments.quiet && !files.empty()) {
    print_result(describe_files(files) + "\n");
  }
  return job.exit_code();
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
  options.insert(options.end(),
                 {jobs_option(a->jobs), force_option(a->force), strict_option(a->strict),
                  json_option(a->json), quiet_option(a->quiet)});
  return {"assemble",
          "Make a sheet or an animation from rendered frames",
          {"pfxrender assemble out/ -o fire.png --pack", "pfxrender assemble out/ -o fire.mp4"},
          options,
          [a](const Invocation& call) { return assemble(*a, call); }};
}

}  // namespace pfx
