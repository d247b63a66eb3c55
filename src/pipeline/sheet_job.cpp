#include "pipeline/sheet_job.hpp"

#include <algorithm>

#include "scene/fields/words.hpp"

namespace pfx {

SheetBlock sheet_block(const SceneSource& source, const Overrides& overrides,
                       Diagnostics& diagnostics) {
  return source.loader->load(source.document, overrides, diagnostics)
      .scene->sheet.value_or(SheetBlock());
}

TakeOptions for_sheet(TakeOptions options, const SheetBlock& block) {
  options.size = options.size ? options.size : block.size;
  if (block.grid) {
    options.frame_count = block.grid->x * block.grid->y;
  }
  options.seeds = block.seeds;
  options.fit = options.fit || block.fit;
  return options;
}

SheetOptions sheet_options(const SheetBlock& block, Compression compression) {
  const auto has = [&](Pass pass) {
    return std::find(block.pass.begin(), block.pass.end(), pass) != block.pass.end();
  };
  SheetOptions options{.columns = block.grid.value_or(Size(0)).x,
                       .rows = block.grid.value_or(Size(0)).y,
                       .padding = block.padding,
                       .extrude = block.extrude.value_or(0),
                       .pot = block.pot,
                       .pack = block.pack,
                       .max_size = block.max_size,
                       .color = has(Pass::color),
                       .motion = has(Pass::motion),
                       .normal = has(Pass::normal),
                       .bit_depth = block.bit_depth,
                       .compression = compression};
  options.meta.clear();
  for (const MetaFormat format : block.meta) {
    options.meta.push_back(word_for(format));
  }
  return options;
}

SheetBuilder make_sheet(const fs::path& image, const std::vector<Take>& takes,
                        const SheetOptions& options) {
  std::vector<SequenceInfo> animations;
  animations.reserve(takes.size());
  for (const Take& take : takes) {
    animations.push_back(take.info);
  }
  return {image, std::move(animations), options};
}

}  // namespace pfx
