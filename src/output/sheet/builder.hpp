// Sprite sheets: the frames of several animations, laid out together, with metadata.
#pragma once

#include <memory>

#include "base/progress.hpp"
#include "output/sheet/cell.hpp"
#include "output/sheet/meta/meta.hpp"

namespace pfx {

/// The image that `-o OUT` names for a sheet: `{name}` and `{variant}` are replaced, and a folder
/// gets NAME.png.
fs::path sheet_path(const std::string& out, const OutputName& name);

/// Write each animation's frames to its sink, then prepare(), then write(). Only write() changes
/// files, so a caller that takes warnings for errors stops before it.
class SheetBuilder {
 public:
  /// Throws an input Error now for all that can be known without the frames: options, names, the
  /// size of a grid.
  SheetBuilder(const fs::path& image, std::vector<SequenceInfo> animations, SheetOptions options);

  /// What write() will write. Before prepare(), only the first page of a packed sheet is known.
  [[nodiscard]] std::vector<fs::path> files() const;

  /// For one of the animations. It must not outlive a move of the builder, and its finish() does
  /// nothing.
  [[nodiscard]] std::unique_ptr<Sink> sink(size_t animation);

  /// Checks the frames and lays them out.
  void prepare(Diagnostics& warnings);

  /// After prepare().
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }

  /// Replaces all files together, or none. Returns them, images first.
  std::vector<fs::path> write(int jobs = 1, const OnProgress& on_progress = ignore_progress);

 private:
  std::span<Cell> cells_of(size_t animation);

  Atlas atlas_;
  std::vector<Cell> cells_;
  std::vector<size_t> first_cell_;  ///< of each animation
  std::vector<MetaFile> metadata_;
  bool prepared_ = false;
};

}  // namespace pfx
