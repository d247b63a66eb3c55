#include "output/sheet/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "base/memory.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "output/names.hpp"
#include "output/pattern.hpp"
#include "output/sheet/layout.hpp"

namespace pfx {
namespace {

void check_animations(const fs::path& image, const std::vector<SequenceInfo>& animations) {
  Diagnostics problems;
  const auto refuse = [&](const std::string& message) {
    problems.error(file_location(image), message);
  };
  if (const std::vector<std::string> kinds{".png", ".exr", ".dds", ".ktx2"};
      std::ranges::count(kinds, extension_of(image)) == 0) {
    refuse("a sheet's name must end with " + join_choices(kinds, "or"));
  }
  if (animations.empty()) {
    refuse("there is nothing to put in this sheet");
  }
  std::set<std::string> names;
  for (const SequenceInfo& info : animations) {
    if (!names.insert(printable(info.name)).second) {
      refuse(fmt::format("two animations are named '{}'; rename one", info.name));
    }
    if (info.frames.empty()) {
      refuse(fmt::format("no frame of '{}' is selected", info.name));
    }
    if (info.ranges != animations.front().ranges) {
      refuse(fmt::format("'{}' and '{}' share the sheet, so their 'passes' must be the same",
                         animations.front().name, info.name));
    }
    if (info.alpha != animations.front().alpha) {
      refuse(
          fmt::format("'{}' has {} alpha and '{}' {}; give --alpha, or use {{name}} in -o for a "
                      "sheet each",
                      animations.front().name, alpha_mode_word(animations.front().alpha), info.name,
                      alpha_mode_word(info.alpha)));
    }
  }
  problems.throw_if_errors();
}

/// Those that fall within the selected frames.
std::vector<AtlasMark> place_marks(const SequenceInfo& info) {
  constexpr double kSlack = 1e-4;
  const auto start_of = [&](int frame) { return info.starts.empty() ? frame : info.starts[frame]; };
  const Playback playback(info);
  const double first = start_of(info.frames.front());
  std::vector<AtlasMark> marks;
  for (const SequenceMark& mark : info.marks) {
    const double time = (mark.at - first) / info.fps;
    const auto shown = std::ranges::lower_bound(info.frames, mark.at - kSlack, {}, start_of);
    if (mark.at >= first - kSlack &&
        time <= playback.start(playback.count()) / playback.fps() + kSlack) {
      marks.push_back({printable(mark.name),
                       std::min<size_t>(shown - info.frames.begin(), info.frames.size() - 1),
                       std::max(std::round(time * 1e6) / 1e6, 0.0)});
    }
  }
  std::ranges::stable_sort(marks, {}, &AtlasMark::time);
  return marks;
}

AtlasAnimation name_frames(SequenceInfo info) {
  info.name = printable(info.name);
  info.next = printable(info.next);
  AtlasAnimation animation{.playback = Playback(info), .marks = place_marks(info)};
  // Engines sort frames by name, so all numbers need the same length.
  const size_t digits = std::max<size_t>(4, std::to_string(info.frames.back()).size());
  for (const int number : info.frames) {
    animation.frames.push_back({fmt::format("{}_{:0{}}", info.name, number, digits), number});
  }
  animation.info = std::move(info);
  return animation;
}

std::vector<SheetImage> images_for(const fs::path& image, const SheetOptions& options,
                                   AlphaMode alpha) {
  const std::vector<PlaneKind> colors = color_planes(alpha);
  std::vector<PlaneKind> planes = options.color ? colors : std::vector<PlaneKind>{};
  planes.insert(planes.end(), options.data.begin(), options.data.end());
  std::vector<SheetImage> images(planes.size());
  std::ranges::transform(planes, images.begin(), [](PlaneKind plane) { return SheetImage{plane}; });
  for (const ChannelMix& mix : options.mixes) {
    for (const ChannelSource& source : mix.sources) {
      if (source.plane != nullptr && !source.plane->is_data() &&
          std::ranges::count(colors, source.plane) == 0) {
        throw Error(Failure::input,
                    fmt::format("'{}' in 'channels' reads '{}', but with {} alpha the colour is {}",
                                mix.name, source.plane->name, alpha_mode_word(alpha),
                                alpha == AlphaMode::split ? "'alpha' and 'add'" : "'color'"),
                    file_location(image));
      }
    }
    images.push_back({.mix = mix});
  }
  return images;
}

/// Gives the frames what was seen in their cells.
void describe_frames(AtlasAnimation& animation, std::span<const Cell> cells) {
  Findings all;
  std::ranges::for_each(cells, [&](const Cell& cell) { all.add(cell.found); });
  const std::optional<Rgba8>& given = animation.info.tint;
  animation.tint = given.value_or(all.tint().value_or(kNoTint));
  for (size_t i = 0; i < cells.size(); ++i) {
    animation.frames[i].outline = cells[i].outline;
    animation.frames[i].tint = given.value_or(cells[i].found.tint().value_or(animation.tint));
  }
}

class CellSink : public Sink {
 public:
  CellSink(const Atlas& atlas, const AtlasAnimation& animation, std::span<Cell> cells)
      : atlas_(atlas), animation_(animation), cells_(cells) {}

  [[nodiscard]] PixelType pixel_type() const override { return atlas_.pixel_type; }

  [[nodiscard]] bool concurrent() const override { return true; }

  void write(Frame frame) override {
    const std::vector<int>& numbers = animation_.info.frames;
    const auto found = std::ranges::lower_bound(numbers, frame.number);
    if (found == numbers.end() || *found != frame.number) {
      throw std::logic_error("a sheet got a frame that is not selected");
    }
    const size_t index = found - numbers.begin();
    cells_[index] = make_cell(std::move(frame), animation_.info, step_after(animation_.info, index),
                              atlas_.options);
    if (atlas_.options.pack) {
      check_fits_page(atlas_, animation_.frames[index], cells_[index].kept);
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  const Atlas& atlas_;
  const AtlasAnimation& animation_;
  std::span<Cell> cells_;
};

}  // namespace

fs::path sheet_path(const std::string& out, const OutputName& name) {
  if (out.empty()) {
    throw Error(Failure::input, "the output's name is empty; give one such as -o sheet.png");
  }
  return expand_name(names_folder(out) ? path_text((fs::path(out) / "{name}.png")) : out, name,
                     names_variants(out));
}

SheetBuilder::SheetBuilder(const fs::path& image, std::vector<SequenceInfo> animations,
                           SheetOptions options) {
  check_animations(image, animations);
  atlas_.image = image;
  check_options(format_of(image), {.compression = options.compression,
                                   .bit_depth = options.bit_depth,
                                   .indexed = options.indexed,
                                   .texture_formats = options.texture_formats});
  for (size_t i = 0; i < animations.size() && options.indexed; ++i) {
    check_indexable(animations[i], image);
    if (animations[i].palette_order != animations[0].palette_order) {
      throw Error(
          Failure::input,
          fmt::format("'{}' and '{}' share an indexed sheet, so they need the same 'palette'",
                      animations[0].name, animations[i].name),
          file_location(image));
    }
  }
  atlas_.pixel_type = pixel_type_of(format_of(image), options.bit_depth);
  if (atlas_.pixel_type == PixelType::f32) {
    options.bit_depth = 16;
    for (SequenceInfo& info : animations) {  // what an EXR always holds
      info.alpha = info.alpha == AlphaMode::split ? info.alpha : AlphaMode::premultiplied;
      info.target_space = ColorSpace::linear;
      info.palette.reset();
    }
  }
  atlas_.images = images_for(image, options, animations.front().alpha);
  std::map<std::string, int> channels;
  for (const SheetImage& own : atlas_.images) {
    channels[own.name()] = own.channels();
  }
  check_texture_formats(format_of(image), options.texture_formats, channels);
  atlas_.options = std::move(options);
  size_t total = 0;
  for (SequenceInfo& info : animations) {
    first_cell_.push_back(total);
    total += info.frames.size();
    atlas_.animations.push_back(name_frames(std::move(info)));
  }
  atlas_.pages.resize(1);
  if (!atlas_.options.pack) {
    lay_out_grid(atlas_);
  }
  // A rehearsal, which finds the names that a format refuses before anything is rendered.
  Diagnostics not_yet;
  metadata_ = write_metadata(atlas_, not_yet);
  cells_.resize(total);
}

std::span<Cell> SheetBuilder::cells_of(size_t animation) {
  return {&cells_[first_cell_.at(animation)], atlas_.animations[animation].frames.size()};
}

std::vector<fs::path> SheetBuilder::files() const {
  std::vector<fs::path> paths;
  for (const SheetImage& image : atlas_.images) {
    for (size_t page = 0; page < atlas_.pages.size(); ++page) {
      paths.push_back(atlas_.image.parent_path() / atlas_.image_name(image, page));
    }
  }
  for (const MetaFile& file : metadata_) {
    paths.push_back(atlas_.image.parent_path() / file.name);
  }
  return paths;
}

std::unique_ptr<Sink> SheetBuilder::sink(size_t animation) {
  return std::make_unique<CellSink>(atlas_, atlas_.animations.at(animation), cells_of(animation));
}

void SheetBuilder::prepare(Diagnostics& warnings) {
  Findings found;
  for (const Cell& cell : cells_) {
    if (cell.planes.empty()) {
      throw std::logic_error("a sheet did not get all of its frames");
    }
    found.add(cell.found);
  }
  atlas_.ranges = settle_ranges(atlas_.options.data_to_draw(),
                                atlas_.animations.front().info.ranges, found, atlas_.pixel_type);
  for (size_t i = 0; i < atlas_.animations.size(); ++i) {
    check_cells(atlas_.animations[i].info, cells_of(i), file_location(atlas_.image), warnings);
    describe_frames(atlas_.animations[i], cells_of(i));
  }
  if (atlas_.options.pack) {
    lay_out_packed(atlas_, cells_);
  }
  atlas_.mip_levels = count_mip_levels(atlas_, cells_);
  metadata_ = write_metadata(atlas_, warnings);
  prepared_ = true;
}

std::vector<fs::path> SheetBuilder::write(int jobs, const OnProgress& on_progress) {
  if (!prepared_) {
    throw std::logic_error("a sheet was not prepared");
  }
  std::vector<fs::path> paths = files();
  PendingFiles pending;
  auto path = paths.begin();
  for (const SheetImage& image : atlas_.images) {
    for (size_t page = 0; page < atlas_.pages.size(); ++page) {
      const PageSize size = atlas_.pages[page];
      on_progress({"writing " + path->filename().string(),
                   share_of(path - paths.begin(), paths.size() - metadata_.size())});
      while_making(fmt::format("a sheet of {}x{} pixels", size.width, size.height),
                   [&] { pending.add(*path++, encode_page(atlas_, cells_, image, page, jobs)); });
    }
  }
  for (const MetaFile& file : metadata_) {
    pending.add(*path++, file.text);
  }
  pending.commit();
  return paths;
}

}  // namespace pfx
