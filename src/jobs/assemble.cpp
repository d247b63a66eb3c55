#include "output/assemble.hpp"

#include <fmt/core.h>

#include <deque>

#include "jobs/bakes.hpp"
#include "jobs/sheet_files.hpp"
#include "pipeline/sheet.hpp"

namespace pfx {
namespace {

using Sequences = std::vector<StoredSequence>;

Sequences find_selected(const AssembleRequest& request, Job& job, Diagnostics& warnings) {
  Sequences sequences = find_sequences(request.folder, request.fps, warnings);
  for (StoredSequence& sequence : sequences) {
    for (const auto& file : sequence.files) {
      job.files().protect(file.second);
    }
    if (request.frames) {
      sequence.info.frames = request.frames->frames(sequence.info.frame_count);
    }
  }
  check_complete(sequences);
  return sequences;
}

std::vector<fs::path> assemble_animations(const AssembleRequest& request,
                                          const Sequences& sequences, Job& job,
                                          Diagnostics& warnings) {
  if (!request.layout.empty()) {
    throw Error(Failure::input,
                request.layout.front().where.file->name + " is for sheets, not animations");
  }
  const OutputPattern pattern(request.output, request.encoding);
  for (const StoredSequence& sequence : sequences) {
    job.files().claim(pattern.files(sequence.info), sequence.info.name);
    job.refuse_foreign(pattern.side_files(sequence.info));
    if (sequence.info.target_space != ColorSpace::srgb && !sequence.info.opaque) {
      warnings.warning({},
                       fmt::format("'{}' was rendered for blending in linear light, but players "
                                   "blend in sRGB; render it with --target-space srgb",
                                   sequence.info.name));
    }
  }
  std::vector<fs::path> files;
  for (const StoredSequence& sequence : sequences) {
    if (job.refuses(warnings)) {
      break;
    }
    const std::unique_ptr<Sink> sink = pattern.make_sink(sequence.info);
    feed_sequence(sequence, *sink, request.jobs, job.on_progress());
    const std::vector<fs::path> written = sink->finish(warnings);
    files.insert(files.end(), written.begin(), written.end());
  }
  return files;
}

/// The layout options are checked as the `sheet:` block of a scene that has nothing else.
SheetOptions layout_of(const AssembleRequest& request, Diagnostics& warnings) {
  check_options(format_of(sheet_path(request.output, {"a"})), request.encoding);
  SheetBlock block = sheet_block({.document = Node::map()}, request.layout, warnings);
  block.bit_depth = request.encoding.bit_depth;
  SheetOptions options = sheet_options(block, request.encoding.compression);
  options.texture_formats = request.encoding.texture_formats;
  return options;
}

std::vector<fs::path> assemble_sheets(const AssembleRequest& request, const Sequences& sequences,
                                      Job& job, Diagnostics& warnings) {
  const SheetOptions options = layout_of(request, warnings);
  std::map<fs::path, std::vector<const StoredSequence*>> atlases;
  for (const StoredSequence& sequence : sequences) {
    atlases[sheet_path(request.output, sequence.info.name)].push_back(&sequence);
  }
  std::deque<SheetBuilder> builders;
  for (const auto& [image, members] : atlases) {
    std::vector<SequenceInfo> animations(members.size());
    std::ranges::transform(members, animations.begin(), &StoredSequence::info);
    const std::vector<fs::path> first = builders.emplace_back(image, animations, options).files();
    check_sheet_files(first, request.output, job);
    job.files().claim(first, members.front()->info.name);
  }
  std::vector<fs::path> files;
  for (const auto& [image, members] : atlases) {
    SheetBuilder builder = std::move(builders.front());
    builders.pop_front();
    const std::vector<fs::path> claimed = builder.files();
    for (size_t i = 0; i < members.size(); ++i) {
      feed_sequence(*members[i], *builder.sink(i), request.jobs, job.on_progress());
    }
    builder.prepare(warnings);
    if (job.refuses(warnings)) {
      break;
    }
    const std::vector<fs::path> written =
        write_sheet(builder, claimed, members.front()->info.name, request.jobs, job);
    files.insert(files.end(), written.begin(), written.end());
  }
  return files;
}

}  // namespace

std::vector<fs::path> assemble_frames(const AssembleRequest& request, Job& job) {
  std::vector<fs::path> files;
  job.attempt([&](Diagnostics& warnings) {
    const bool is_animation =
        !names_folder(request.output) && format_of(request.output).is_animation();
    const Sequences sequences = find_selected(request, job, warnings);
    files =
        (is_animation ? assemble_animations : assemble_sheets)(request, sequences, job, warnings);
  });
  return files;
}

}  // namespace pfx
