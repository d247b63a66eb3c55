// The files that tell an engine where the frames are.
#pragma once

#include "output/sheet/atlas.hpp"

namespace pfx {

struct MetaFile {
  std::string name;  ///< beside the image
  std::string text;
};

/// The files of every format in the atlas's options, and of its engine. What a format cannot hold
/// is a warning if the file is still of use, and otherwise an input Error.
std::vector<MetaFile> write_metadata(const Atlas& atlas, Diagnostics& warnings);

/// Those of all formats, with their dots.
std::vector<std::string> meta_extensions();

/// Whether any release wrote this text as a file of that name. Line endings may have changed since.
bool is_own_metadata(const fs::path& file, std::string_view text);

/// Whether each line, once trimmed, is empty, has one of these starts, or passes the test.
bool all_lines(std::string_view text, std::initializer_list<std::string_view> starts,
               const std::function<bool(std::string_view line)>& is_allowed);

/// Stands in a text for the checksum by which the next bake sees that it was edited.
constexpr std::string_view kBlankChecksum = R"("pfxrender_checksum": "0000000000000000")";

/// The text with its kBlankChecksum filled in.
std::string with_checksum(std::string text);
/// Whether the text has one, and only its white space has changed since.
bool matches_checksum(std::string_view text);

/// What a writer is given: the atlas, and which of its images it describes.
struct MetaJob {
  const Atlas& atlas;
  const SheetImage& subject;
  std::string_view extension;
  Diagnostics& warnings;

  [[nodiscard]] std::string image(size_t page) const { return atlas.image_name(subject, page); }
  [[nodiscard]] MetaFile file(std::string text, size_t page = 0) const;
  /// The file of that name that is about to be replaced, with plain line ends. Empty if none is.
  [[nodiscard]] std::string earlier(const std::string& name) const;
  void warn(const std::string& message) const;
  /// Warns that the format cannot hold something, unless one of the others is written too.
  void warn_of_loss(std::string_view format, const std::string& what,
                    std::initializer_list<std::string_view> holders) const;
  /// The same, if the frames differ in length.
  void warn_of_even_timing(std::string_view format) const;
  /// And if they differ in zoom.
  void warn_of_zoom(std::string_view format) const;
  /// These refuse a sheet that does not suit the user of its files, such as "css metadata".
  void need_png(std::string_view user) const;
  void need_one_page(std::string_view user) const;
  [[noreturn]] void refuse(const std::string& message) const;
};

}  // namespace pfx
