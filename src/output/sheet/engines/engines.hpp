// What a game engine needs beside a sheet's images, so that it plays them as they are.
#pragma once

#include "output/sheet/meta/meta.hpp"

namespace pfx {

struct Engine {
  std::string_view name;
  AlphaMode alpha;
  ColorSpace flat_space;  ///< in which it blends a sheet that is colour alone
  ColorSpace lit_space;   ///< and one with passes
  DataConvention convention;
  /// Whether it can undo a zoom only by the size of a particle, so that the pivot must stay put.
  bool zooms_about_pivot;
  std::string_view meta;  ///< of meta_names(): what its own files are made to go with, if any
  std::vector<MetaFile> (*write)(const MetaJob& job);
};

std::vector<std::string> engine_names();

/// Null if there is none.
const Engine* find_engine(std::string_view name);

/// Those of the atlas's engine, and the import settings that Godot's metadata needs.
std::vector<MetaFile> write_engine_files(const MetaJob& job);

/// Whether a bake may replace this text. Import settings and materials are, since a bake keeps what
/// was changed in them.
bool is_own_engine_file(const fs::path& file, std::string_view text);

/// From the path of a file beside the sheet within its project, which is the nearest folder that
/// has `landmark`. Outside any project it is from the name alone.
uint64_t stable_id(const MetaJob& job, const std::string& name, std::string_view landmark);

/// The sheet's own name, without its folder and its extension.
std::string sheet_name(const MetaJob& job);

/// Where a curve of straight lines from time to frame needs its keys. The last two are the last
/// frame, and the count of frames for its end.
std::vector<size_t> key_frames(const AtlasAnimation& animation);

/// Refuses a sheet that does not divide evenly into its frames, as the engine's particles need.
void need_even_grid(const MetaJob& job, std::string_view engine);

/// Warns if the engine's particle, whose pivot is fixed, would not stay in place.
void warn_of_moving_pivot(const MetaJob& job, std::string_view engine);

}  // namespace pfx
