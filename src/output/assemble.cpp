#include "output/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "base/threads.hpp"
#include "image/decode.hpp"
#include "image/record.hpp"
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
                file_location(last->path));
  }
  SequenceInfo info;
  info.frame_count = last->number + 1;
  info.frames.resize(info.frame_count - first->number);
  std::iota(info.frames.begin(), info.frames.end(), first->number);
  return info;
}

/// The same for all frames of one render.
std::string render_of(FrameRecord record) {
  record.info.pivots = {Pivot()};
  record.info.pixels_per_unit = 0;  // a frame with a long record lacks it
  return format_record(record.info, record.info.inputs_hash, 0, kColorPlane);
}

/// The record of the render that wrote last; of two as new, the one with more frames here.
const FrameRecord& newest_render(const std::vector<FrameFile>& files) {
  using Rank = std::pair<int64_t, int>;
  std::map<std::string, std::pair<Rank, const FrameRecord*>> renders;
  for (const FrameFile& file : files) {
    if (file.record) {
      const int64_t time = os::write_time(file.path);
      Rank& rank = renders.try_emplace(render_of(*file.record), Rank(time, 0), &*file.record)
                       .first->second.first;
      rank = {std::max(rank.first, time), rank.second + 1};
    }
  }
  return *std::ranges::max_element(renders, {}, [](const auto& entry) {
            return entry.second.first;
          })->second.second;
}

void warn_of_drivers(const FrameGroup& group, Diagnostics& warnings) {
  const FrameFile* first = nullptr;
  for (const FrameFile& file : group.files) {
    if (file.record && !file.record->driver.empty()) {
      first = first != nullptr ? first : &file;
      if (file.record->driver != first->record->driver) {
        warnings.warning(file_location(file.path),
                         fmt::format("this frame was drawn by another OpenGL driver than '{}', so "
                                     "the two may differ slightly",
                                     first->path.filename().string()));
        return;
      }
    }
  }
}

/// Drops from the group all that is left from earlier renders.
SequenceInfo describe_recorded(FrameGroup& group, Diagnostics& problems, Diagnostics& warnings) {
  const FrameRecord newest = newest_render(group.files);
  const auto is_old = [&](const FrameFile& file) {
    return file.record ? render_of(*file.record) != render_of(newest)
                       : file.number >= newest.info.frame_count;
  };
  std::set<int> old;
  for (const FrameFile& file : group.files) {
    if (is_old(file)) {
      old.insert(file.number);
    } else if (!file.record) {
      problems.error(file_location(file.path),
                     "this frame is damaged, edited or renamed, unlike the others; render it "
                     "again, or remove it");
    }
  }
  if (!old.empty()) {
    warnings.warning(file_location(std::ranges::find_if(group.files, is_old)->path),
                     fmt::format("these frames of '{}' are left out, since they were made from "
                                 "another scene or other options than its newest: {}",
                                 group.name, frame_list({old.begin(), old.end()})));
  }
  std::erase_if(group.files, is_old);
  warn_of_drivers(group, warnings);
  SequenceInfo info = newest.info;
  info.frames.resize(info.frame_count);
  std::iota(info.frames.begin(), info.frames.end(), 0);
  for (const FrameFile& file : group.files) {
    if (file.record && file.record->info.pivots != newest.info.pivots) {
      info.pivots.resize(info.frame_count, newest.info.pivots.front());
      info.pivots[file.number] = file.record->info.pivots.front();
    }
    if (file.record && file.record->span) {
      info.starts.resize(info.frame_count + 1);
      std::tie(info.starts[file.number], info.starts[file.number + 1]) = *file.record->span;
    }
  }
  return info;
}

bool is_recorded(const FrameGroup& group) {
  return std::ranges::any_of(group.files, [](auto& file) { return file.record.has_value(); });
}

StoredSequence describe(FrameGroup group, std::optional<double> fps, Diagnostics& warnings) {
  Diagnostics problems;
  StoredSequence sequence{.folder = group.files.front().path.parent_path()};
  SequenceInfo& info = sequence.info;
  if (is_recorded(group)) {
    info = describe_recorded(group, problems, warnings);
  } else {
    info = describe_foreign(group.files);
    if (!fps) {
      problems.error(file_location(group.files.front().path),
                     "these frames do not say how fast they play; give --fps");
    }
  }
  info.name = group.name;
  info.fps = fps.value_or(info.fps);
  for (const FrameFile& file : group.files) {
    const PlaneKind plane = file.record ? file.record->plane : kColorPlane;
    if (const auto [other, added] = sequence.files.try_emplace({plane, file.number}, file.path);
        !added) {
      problems.error(file_location(file.path),
                     fmt::format("this and '{}' are both frame {} of '{}'; remove one",
                                 other->second.filename().string(), file.number, info.name));
    }
  }
  problems.throw_if_errors();
  const fs::path& sample = group.files.front().path;
  const std::string bytes = read_file(sample, kMaxFrameFileSize);
  const Image8 image = decode_image8(bytes, path_text(sample));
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
                file_location(path));
  }
  return image;
}

/// The second plane of a split pair adds light, and no coverage.
void add_light(ImageF& sum, ImageF plane) {
  if (sum.pixels.empty()) {
    sum = std::move(plane);
    return;
  }
  std::ranges::transform(sum.pixels, plane.pixels, sum.pixels.begin(),
                         [](const RgbaF& a, const RgbaF& b) {
                           return RgbaF{a.r + b.r, a.g + b.g, a.b + b.b, a.a};
                         });
}

Frame load_frame(const StoredSequence& sequence, int number, PixelType type) {
  Frame frame{.number = number};
  ImageF light;
  for (const PlaneKind kind : color_planes(sequence.info.alpha)) {
    const fs::path& path = sequence.files.at({kind, number});
    const std::string bytes = read_file(path, kMaxFrameFileSize);
    if (is_exr(bytes)) {
      add_light(light, sized(decode_exr(bytes, path_text(path)), sequence.info, path));
      continue;
    }
    Plane& plane = frame.planes.emplace_back(Plane{.kind = kind});
    if (type == PixelType::u8) {
      plane.image = sized(decode_image8(bytes, path_text(path)), sequence.info, path);
    } else {
      plane.image = sized(decode_image16(bytes, path_text(path)), sequence.info, path);
    }
  }
  if (!light.pixels.empty()) {
    frame.planes =
        export_light(light, {sequence.info.alpha, sequence.info.target_space, type}).planes;
  }
  return frame;
}

}  // namespace

std::vector<StoredSequence> find_sequences(const fs::path& folder, std::optional<double> fps,
                                           Diagnostics& warnings) {
  std::vector<FrameGroup> groups = find_frame_files(folder);
  std::erase_if(groups, [&](const FrameGroup& group) {
    const bool is_pass = std::ranges::all_of(group.files, &FrameFile::is_pass);
    if (is_pass) {
      warnings.warning(file_location(group.files.front().path),
                       "left out, since only colour is assembled; for a sheet of this pass, use "
                       "'pfxrender sheet --pass'");
    }
    return is_pass;
  });
  if (groups.empty()) {
    throw Error(Failure::input,
                fmt::format("found no numbered {} frames, such as fire_0000.png, in this folder",
                            join_choices(extensions_with(FileFormat::readable), "or")),
                file_location(folder));
  }
  const bool any_recorded = std::ranges::any_of(groups, is_recorded);
  std::vector<StoredSequence> sequences;
  for (const FrameGroup& group : groups) {
    if (any_recorded && !is_recorded(group)) {
      // Most likely a page of an earlier sheet, or a texture.
      warnings.warning(file_location(group.files.front().path),
                       "left out, since unlike the other frames here it has no frame record");
    } else {
      sequences.push_back(describe(group, fps, warnings));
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
      problems.error(file_location(sequence.folder),
                     fmt::format("'{}' is missing {} {}; finish it with 'pfxrender render "
                                 "--resume', or choose frames with --frames",
                                 sequence.info.name, missing.size() == 1 ? "frame" : "frames",
                                 frame_list(missing)));
    }
  }
  problems.throw_if_errors();
}

void feed_sequence(const StoredSequence& sequence, Sink& sink, int jobs,
                   const OnProgress& on_progress) {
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
    on_progress({"assembling " + sequence.info.name, share_of(first, numbers.size())});
  }
}

}  // namespace pfx
