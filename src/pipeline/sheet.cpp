#include "pipeline/sheet.hpp"

#include <algorithm>

namespace pfx {

SheetBlock sheet_block(const SceneSource& source, const Overrides& overrides,
                       Diagnostics& diagnostics) {
  return source.loader->load(source.document, overrides, diagnostics)
      .scene->sheet.value_or(SheetBlock());
}

TakeOptions for_sheet(TakeOptions options, const SheetBlock& block) {
  options.is_sheet = true;
  if (block.grid) {
    options.frame_count = block.grid->x * block.grid->y;
  }
  options.seeds = block.seeds;
  options.directions = block.directions;
  return options;
}

SheetOptions sheet_options(const SheetBlock& block, Compression compression) {
  std::vector<ChannelMix> mixes;
  mixes.reserve(block.channels.size());
  for (const ChannelsBlock& mix : block.channels) {
    mixes.push_back({mix.name,
                     {*parse_channel(mix.r), *parse_channel(mix.g), *parse_channel(mix.b),
                      *parse_channel(mix.a)}});
  }
  return {.columns = block.grid.value_or(Size(0)).x,
          .rows = block.grid.value_or(Size(0)).y,
          .padding = block.padding,
          .extrude = block.extrude.value_or(0),
          .pot = block.pot,
          .pack = block.pack,
          .max_size = block.max_size,
          .meta = block.meta,
          .color = std::ranges::count(block.pass, kColorPlane->name) > 0,
          .data = data_planes(block.pass),
          .mixes = std::move(mixes),
          .bit_depth = block.bit_depth,
          .indexed = block.indexed,
          .compression = compression};
}

SheetBuilder make_sheet(const fs::path& image, const std::vector<Take>& takes,
                        const SheetOptions& options) {
  std::vector<SequenceInfo> animations(takes.size());
  std::ranges::transform(takes, animations.begin(), &Take::info);
  return {image, std::move(animations), options};
}

}  // namespace pfx
