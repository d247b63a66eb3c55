// From a scene's `sheet:` block to a sprite sheet.
#pragma once

#include "output/sheet/builder.hpp"
#include "pipeline/bake.hpp"

namespace pfx {

/// The scene's `sheet:` block after the overrides, or the defaults.
SheetBlock sheet_block(const SceneSource& source, const Overrides& overrides,
                       Diagnostics& diagnostics);

/// The options with the block's cell size, grid, seeds and framing, and with its engine's alpha
/// and colour space unless they give their own.
TakeOptions for_sheet(TakeOptions options, const SheetBlock& block);

std::vector<FormatChoice> format_choices(const SheetBlock& block);

SheetOptions sheet_options(const SheetBlock& block, Compression compression);

/// A builder for these takes, in this order. Their framing must be settled.
SheetBuilder make_sheet(const fs::path& image, const std::vector<Take>& takes,
                        const SheetOptions& options);

}  // namespace pfx
