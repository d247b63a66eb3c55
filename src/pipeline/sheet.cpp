#include "pipeline/sheet.hpp"

#include <algorithm>

#include "loader/overrides.hpp"
#include "output/names.hpp"
#include "output/sheet/engines/engines.hpp"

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
  if (const Engine* engine = find_engine(block.engine.value_or(""))) {
    const ColorSpace space =
        data_planes(block.pass).empty() ? engine->flat_space : engine->lit_space;
    for (const auto& [field, word] :
         {std::pair<std::string, std::string_view>("alpha", alpha_mode_word(engine->alpha)),
          {"target_space", color_space_word(space)}}) {
      if (std::ranges::count(options.overrides, field, &Node::Entry::key) == 0) {
        options.overrides.insert(options.overrides.begin(),
                                 parse_override(field + "=" + std::string(word), "--engine"));
      }
    }
  }
  return options;
}

std::vector<FormatChoice> format_choices(const SheetBlock& block) {
  std::vector<FormatChoice> choices(block.texture_format.size());
  std::ranges::transform(block.texture_format, choices.begin(),
                         [](const std::string& text) { return *parse_format_choice(text); });
  return choices;
}

SheetOptions sheet_options(const SheetBlock& block, Compression compression) {
  std::vector<ChannelMix> mixes;
  mixes.reserve(block.channels.size());
  for (const ChannelsBlock& mix : block.channels) {
    mixes.push_back({mix.name,
                     {*parse_channel(mix.r), *parse_channel(mix.g), *parse_channel(mix.b),
                      *parse_channel(mix.a)}});
  }
  const Engine* engine = find_engine(block.engine.value_or(""));
  std::vector<std::string> meta = block.meta;
  if (engine != nullptr && !engine->meta.empty() && std::ranges::count(meta, engine->meta) == 0) {
    meta.emplace_back(engine->meta);
  }
  return {.columns = block.grid.value_or(Size(0)).x,
          .rows = block.grid.value_or(Size(0)).y,
          .padding = block.padding,
          .extrude = block.extrude.value_or(0),
          .pot = block.pot,
          .pack = block.pack,
          .max_size = block.max_size,
          .meta = std::move(meta),
          .color = std::ranges::count(block.pass, kColorPlane->name) > 0,
          .data = data_planes(block.pass),
          .mixes = std::move(mixes),
          .bit_depth = block.bit_depth,
          .indexed = block.indexed,
          .compression = compression,
          .corners = block.corners.value_or(0),
          .texture_formats = format_choices(block),
          .engine = engine};
}

SheetBuilder make_sheet(const fs::path& image, const std::vector<Take>& takes,
                        const SheetOptions& options) {
  std::vector<SequenceInfo> animations(takes.size());
  std::ranges::transform(takes, animations.begin(), &Take::info);
  return {image, std::move(animations), options};
}

}  // namespace pfx
