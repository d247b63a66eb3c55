#include "output/sheet/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "base/text.hpp"
#include "output/names.hpp"
#include "output/pattern.hpp"
#include "output/sheet/layout.hpp"
#include "output/sheet/meta/meta.hpp"
#include "output/sheet/page.hpp"
#include "output/timing.hpp"

namespace pfx {
namespace {

void check_sheet_options(const fs::path& image, const SheetOptions& options) {
  if (lower_case(image.extension().string()) != ".png") {
    throw Error(Failure::input, "a sheet is a PNG file; end its name with .png",
                file_location(image.string()));
  }
  check_options(FileFormat::png, {options.compression, options.bit_depth});
  Diagnostics problems;
  const auto within = [&](std::string_view option, int value, int low, int high) {
    if (value < low || value > high) {
      problems.error({}, fmt::format("{} must be from {} to {}, not {}", option, low, high, value));
    }
  };
  if (options.columns != 0 || options.rows != 0) {
    within("the columns of --grid", options.columns, 1, kMaxSheetSide);
    within("the rows of --grid", options.rows, 1, kMaxSheetSide);
  }
  within("--padding", options.padding.value_or(0), 0, 1024);
  within("--extrude", options.extrude, 0, 1024);
  within("--max-size", options.max_size.value_or(1), 1, kMaxSheetSide);
  if (!options.color && !options.motion && !options.normal) {
    problems.error({}, "--pass must name at least one of color, motion and normal");
  }
  problems.throw_if_errors();
}

void check_animations(const fs::path& image, const std::vector<SequenceInfo>& animations) {
  Diagnostics problems;
  const auto refuse = [&](const std::string& message) {
    problems.error(file_location(image.string()), message);
  };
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

AtlasAnimation name_frames(SequenceInfo info) {
  info.name = printable(info.name);
  AtlasAnimation animation{.fps = playback_fps(info)};
  // Engines sort frames by name, so all numbers need the same length.
  const size_t digits = std::max<size_t>(4, std::to_string(info.frames.back()).size());
  for (const int number : info.frames) {
    animation.frames.push_back({fmt::format("{}_{:0{}}", info.name, number, digits), number});
  }
  animation.info = std::move(info);
  return animation;
}

std::vector<PlaneKind> planes_for(const SheetOptions& options, AlphaMode alpha) {
  std::vector<PlaneKind> planes = options.color ? color_planes(alpha) : std::vector<PlaneKind>{};
  if (options.motion) {
    planes.push_back(PlaneKind::motion);
  }
  if (options.normal) {
    planes.push_back(PlaneKind::normal);
  }
  return planes;
}

class CellSink : public Sink {
 public:
  CellSink(const Atlas& atlas, const AtlasAnimation& animation, std::span<Cell> cells)
      : atlas_(atlas), animation_(animation), cells_(cells), step_(frame_step(animation.info)) {}

  [[nodiscard]] PixelType pixel_type() const override {
    return atlas_.options.bit_depth == 16 ? PixelType::u16 : PixelType::u8;
  }

  [[nodiscard]] bool concurrent() const override { return true; }

  void write(Frame frame) override {
    const std::vector<int>& numbers = animation_.info.frames;
    const auto found = std::ranges::lower_bound(numbers, frame.number);
    if (found == numbers.end() || *found != frame.number) {
      throw std::logic_error("a sheet got a frame that is not selected");
    }
    const size_t index = found - numbers.begin();
    cells_[index] = make_cell(std::move(frame), animation_.info, atlas_.options, step_);
    if (atlas_.options.pack) {
      check_fits_page(atlas_, animation_.frames[index], cells_[index].kept);
    }
  }

  std::vector<fs::path> finish(Diagnostics& /*warnings*/) override { return {}; }

 private:
  const Atlas& atlas_;
  const AtlasAnimation& animation_;
  std::span<Cell> cells_;
  int step_;
};

}  // namespace

fs::path sheet_path(const std::string& out, const std::string& name) {
  if (out.empty()) {
    throw Error(Failure::input, "the output's name is empty; give one such as -o sheet.png");
  }
  return expand_name(names_folder(out) ? (fs::path(out) / "{name}.png").string() : out, name);
}

struct SheetBuilder::State {
  Atlas atlas;
  std::vector<Cell> cells;
  std::vector<size_t> first_cell;  ///< of each animation
  std::vector<MetaFile> metadata;
  bool prepared = false;

  std::span<Cell> cells_of(size_t animation) {
    return {&cells[first_cell.at(animation)], atlas.animations[animation].frames.size()};
  }
};

SheetBuilder::SheetBuilder(const fs::path& image, std::vector<SequenceInfo> animations,
                           SheetOptions options)
    : state_(std::make_unique<State>()) {
  check_sheet_options(image, options);
  check_animations(image, animations);
  Atlas& atlas = state_->atlas;
  atlas.image = image;
  atlas.planes = planes_for(options, animations.front().alpha);
  atlas.options = std::move(options);
  size_t total = 0;
  for (SequenceInfo& info : animations) {
    state_->first_cell.push_back(total);
    total += info.frames.size();
    atlas.animations.push_back(name_frames(std::move(info)));
  }
  atlas.pages.resize(1);
  if (!atlas.options.pack) {
    lay_out_grid(atlas);
  }
  // A rehearsal, which finds the names that a format refuses before anything is rendered.
  Diagnostics not_yet;
  state_->metadata = write_metadata(atlas, not_yet);
  std::ranges::for_each(files(), refuse_if_input);
  state_->cells.resize(total);
}

SheetBuilder::SheetBuilder(SheetBuilder&&) noexcept = default;
SheetBuilder::~SheetBuilder() = default;

std::vector<fs::path> SheetBuilder::files() const {
  const Atlas& atlas = state_->atlas;
  std::vector<fs::path> paths;
  for (const PlaneKind plane : atlas.planes) {
    for (size_t page = 0; page < atlas.pages.size(); ++page) {
      paths.push_back(atlas.image.parent_path() / atlas.image_name(plane, page));
    }
  }
  for (const MetaFile& file : state_->metadata) {
    paths.push_back(atlas.image.parent_path() / file.name);
  }
  return paths;
}

std::unique_ptr<Sink> SheetBuilder::sink(size_t animation) {
  return std::make_unique<CellSink>(state_->atlas, state_->atlas.animations.at(animation),
                                    state_->cells_of(animation));
}

void SheetBuilder::prepare(Diagnostics& warnings) {
  Atlas& atlas = state_->atlas;
  for (const Cell& cell : state_->cells) {
    if (cell.planes.empty()) {
      throw std::logic_error("a sheet did not get all of its frames");
    }
    // Rounded up to six decimals, so that it can be copied into a material as it stands.
    atlas.motion_scale = std::max(atlas.motion_scale, std::ceil(cell.largest_motion * 1e6) / 1e6);
  }
  for (size_t i = 0; i < atlas.animations.size(); ++i) {
    check_cells(atlas.animations[i].info, state_->cells_of(i), file_location(atlas.image.string()),
                warnings);
  }
  if (atlas.options.pack) {
    lay_out_packed(atlas, state_->cells);
  }
  state_->metadata = write_metadata(atlas, warnings);
  state_->prepared = true;
}

std::vector<fs::path> SheetBuilder::write(int jobs) {
  if (!state_->prepared) {
    throw std::logic_error("a sheet was not prepared");
  }
  const Atlas& atlas = state_->atlas;
  std::vector<fs::path> paths = files();
  std::vector<PendingFile> pending;
  const auto stage = [&](std::string_view bytes) {
    PendingFile& file = pending.emplace_back(paths[pending.size()]);
    file.append(bytes);
    file.close();
  };
  for (const PlaneKind plane : atlas.planes) {
    for (size_t page = 0; page < atlas.pages.size(); ++page) {
      stage(encode_page(atlas, state_->cells, plane, page, jobs));
    }
  }
  for (const MetaFile& file : state_->metadata) {
    stage(file.text);
  }
  std::ranges::for_each(pending, &PendingFile::commit);
  return paths;
}

}  // namespace pfx
