#include "output/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "image/decode.hpp"
#include "output/format.hpp"
#include "output/frame_files.hpp"
#include "output/names.hpp"

namespace pfx {
namespace {

/// Frames from other tools run from the lowest number found to the highest.
SequenceInfo describe_foreign(const std::vector<FrameFile>& files) {
  const auto [first, last] = std::ranges::minmax_element(files, {}, &FrameFile::number);
  constexpr int kMaxSpan = 1'000'000;
  if (last->number - first->number >= kMaxSpan) {
    throw Error(Failure::input,
                fmt::format("this is numbered too far from '{}' to be of one sequence",
                            first->path.filename().string()),
                file_location(last->path.string()));
  }
  SequenceInfo info;
  info.frame_count = last->number + 1;
  info.frames.resize(info.frame_count - first->number);
  std::iota(info.frames.begin(), info.frames.end(), first->number);
  return info;
}

/// What most of the files say, so that the odd ones out get the blame.
SequenceInfo describe_recorded(const std::vector<FrameFile>& files, Diagnostics& problems) {
  const auto render_of = [](const FrameRecord& record) {
    return format_record(record.info, record.info.inputs_hash, 0, kColorPlane);
  };
  std::map<std::string, std::vector<const FrameFile*>> renders;
  for (const FrameFile& file : files) {
    if (file.record) {
      renders[render_of(*file.record)].push_back(&file);
    }
  }
  const auto& [usual, members] =
      *std::ranges::max_element(renders, {}, [](const auto& entry) { return entry.second.size(); });
  for (const FrameFile& file : files) {
    if (!file.record || render_of(*file.record) != usual) {
      problems.error(file_location(file.path.string()),
                     fmt::format("this frame {} '{}'; render it again, or remove it",
                                 file.record ? "was made from another scene or other options than"
                                             : "is damaged, edited or renamed, unlike",
                                 members.front()->path.filename().string()));
    }
  }
  SequenceInfo info = members.front()->record->info;
  info.frames.resize(info.frame_count);
  std::iota(info.frames.begin(), info.frames.end(), 0);
  return info;
}

bool is_recorded(const FrameGroup& group) {
  return std::ranges::any_of(group.files, [](auto& file) { return file.record.has_value(); });
}

StoredSequence describe(const FrameGroup& group, std::optional<double> fps, Diagnostics& problems) {
  const fs::path& sample = group.files.front().path;
  StoredSequence sequence{.folder = sample.parent_path()};
  SequenceInfo& info = sequence.info;
  if (is_recorded(group)) {
    info = describe_recorded(group.files, problems);
  } else {
    info = describe_foreign(group.files);
    if (!fps) {
      problems.error(file_location(sample.string()),
                     "these frames do not say how fast they play; give --fps");
    }
  }
  info.name = group.name;
  info.fps = fps.value_or(info.fps);
  for (const FrameFile& file : group.files) {
    const PlaneKind plane = file.record ? file.record->plane : kColorPlane;
    if (const auto [other, added] = sequence.files.try_emplace({plane, file.number}, file.path);
        !added) {
      problems.error(file_location(file.path.string()),
                     fmt::format("this and '{}' are both frame {} of '{}'; remove one",
                                 other->second.filename().string(), file.number, info.name));
    }
  }
  problems.throw_if_errors();
  const std::string bytes = read_file(sample, kMaxFrameFileSize);
  const Image8 image = decode_image8(bytes, sample.string());
  info.width = image.width;
  info.height = image.height;
  if (const bool jpeg = bytes.starts_with("\xff\xd8"); jpeg) {
    info.opaque = true;  // it was laid over black
  }
  return sequence;
}

template <class T>
Image<T> sized(Image<T> image, const SequenceInfo& info, const fs::path& path) {
  if (image.width != info.width || image.height != info.height) {
    throw Error(Failure::input,
                fmt::format("this frame is {}x{}, but the first is {}x{}", image.width,
                            image.height, info.width, info.height),
                file_location(path.string()));
  }
  return image;
}

Frame load_frame(const StoredSequence& sequence, int number, PixelType type) {
  Frame frame{.number = number};
  for (const PlaneKind kind : color_planes(sequence.info.alpha)) {
    const fs::path& path = sequence.files.at({kind, number});
    const std::string bytes = read_file(path, kMaxFrameFileSize);
    Plane& plane = frame.planes.emplace_back(Plane{.kind = kind});
    if (type == PixelType::u8) {
      plane.image = sized(decode_image8(bytes, path.string()), sequence.info, path);
    } else {
      plane.image = sized(decode_image16(bytes, path.string()), sequence.info, path);
    }
  }
  return frame;
}

}  // namespace

std::vector<StoredSequence> find_sequences(const fs::path& folder, std::optional<double> fps,
                                           Diagnostics& warnings) {
  const std::vector<FrameGroup> groups = find_frame_files(folder);
  if (groups.empty()) {
    throw Error(Failure::input,
                fmt::format("found no numbered {} frames, such as fire_0000.png, in this folder",
                            join_choices(extensions_with(FileFormat::readable), "or")),
                file_location(folder.string()));
  }
  const bool any_recorded = std::ranges::any_of(groups, is_recorded);
  std::vector<StoredSequence> sequences;
  for (const FrameGroup& group : groups) {
    if (any_recorded && !is_recorded(group)) {
      // Most likely a page of an earlier sheet, or a texture.
      warnings.warning(file_location(group.files.front().path.string()),
                       "left out, since unlike the other frames here it has no frame record");
    } else {
      Diagnostics problems;
      sequences.push_back(describe(group, fps, problems));
    }
  }
  return sequences;
}

void check_complete(const std::vector<StoredSequence>& sequences) {
  Diagnostics problems;
  for (const StoredSequence& sequence : sequences) {
    std::vector<int> missing = sequence.info.frames;
    std::erase_if(missing, [&](int frame) {
      return std::ranges::all_of(color_planes(sequence.info.alpha), [&](PlaneKind plane) {
        return sequence.files.contains({plane, frame});
      });
    });
    if (!missing.empty()) {
      problems.error(file_location(sequence.folder.string()),
                     fmt::format("'{}' is missing {} {}; finish it with 'pfxrender render "
                                 "--resume', or choose frames with --frames",
                                 sequence.info.name, missing.size() == 1 ? "frame" : "frames",
                                 frame_list(missing)));
    }
  }
  problems.throw_if_errors();
}

void feed_sequence(const StoredSequence& sequence, Sink& sink, int jobs) {
  check_complete({sequence});
  if (sink.pixel_type() == PixelType::f32) {
    throw Error(Failure::input, "EXR needs the unclamped light; render it from the scene");
  }
  const std::vector<int>& numbers = sequence.info.frames;
  for (size_t first = 0; first < numbers.size();) {
    std::vector<Frame> batch(std::min<size_t>(std::max(jobs, 1), numbers.size() - first));
    parallel_for(batch.size(), jobs, [&](size_t i) {
      batch[i] = load_frame(sequence, numbers[first + i], sink.pixel_type());
    });
    for (Frame& frame : batch) {
      sink.write(std::move(frame));
    }
    first += batch.size();
  }
}

}  // namespace pfx
