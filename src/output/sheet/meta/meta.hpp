// The files that tell an engine where the frames are.
#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

struct MetaFile {
  std::string name;  ///< beside the image
  std::string text;
  /// If set, gives the text with what an engine has added to the file that it replaces.
  std::string (*carry_over)(const std::string& text, std::string_view earlier) = nullptr;
};

/// The files of every format in the atlas's options. What a format cannot hold is a warning if the
/// file is still of use, and otherwise an input Error.
std::vector<MetaFile> write_metadata(const Atlas& atlas, Diagnostics& warnings);

/// Those of all formats, with their dots.
std::vector<std::string> meta_extensions();

/// Whether any release wrote this text as a file of that name. Line endings may have changed since.
bool is_own_metadata(const fs::path& file, std::string_view text);

/// Whether each line, once trimmed, is empty, has one of these starts, or passes the test.
bool all_lines(std::string_view text, std::initializer_list<std::string_view> starts,
               const std::function<bool(std::string_view line)>& is_allowed);

/// What a writer is given: the atlas, and which of its images it describes.
struct MetaJob {
  const Atlas& atlas;
  const SheetImage& subject;
  std::string_view extension;
  Diagnostics& warnings;

  [[nodiscard]] std::string image(size_t page) const { return atlas.image_name(subject, page); }
  [[nodiscard]] MetaFile file(std::string text, size_t page = 0) const;
  void warn(const std::string& message) const;
  /// Warns that the format cannot hold something, unless one of the others is written too.
  void warn_of_loss(std::string_view format, const std::string& what,
                    std::initializer_list<std::string_view> holders) const;
  /// The same, if the frames differ in length.
  void warn_of_even_timing(std::string_view format) const;
  [[noreturn]] void refuse(const std::string& message) const;
};

}  // namespace pfx
