// The file formats that `-o` can name. Each is an entry of the table in format.cpp, and an encoder.
#pragma once

#include <memory>
#include <optional>

#include "image/encode.hpp"
#include "image/gpu/formats.hpp"
#include "output/sink.hpp"

namespace pfx {

struct OutputOptions {
  Compression compression = Compression::fast;
  int bit_depth = 8;                         ///< 8 or 16
  std::optional<int> quality;                ///< 1 to 100; by default the format's own
  std::vector<std::string> passes{"color"};  ///< of pass_names()
  bool indexed = false;
  std::vector<FormatChoice> texture_formats{};
};

class AnimationEncoder;
struct AnimationSpec;

/// The bytes of a file that holds one plane of one frame.
using StillEncoder = std::string(const Plane& plane, const EncodeOptions& options);
/// The file must outlive the encoder.
using EncoderMaker = std::unique_ptr<AnimationEncoder>(PendingFile& file,
                                                       const AnimationSpec& clip);

struct FileFormat {
  enum Trait : unsigned {
    alpha = 1,
    hard_alpha = 2,  ///< one bit of it
    quality = 4,     ///< these three: it takes that option
    compression = 8,
    deep = 16,
    floats = 32,    ///< it holds the light unclamped
    readable = 64,  ///< by `assemble` and `compare`
    gas = 128,      ///< it holds no picture, and has neither encoder
    data = 256,     ///< it is exact enough for the other passes
    indexed = 512,  ///< it takes that option
    gpu = 1024,     ///< it holds a texture format, and mip levels
  };

  std::string_view extension;
  int max_side;
  unsigned traits;
  StillEncoder* encode;  ///< one of these two is null
  EncoderMaker* make_encoder;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] bool is_animation() const { return make_encoder != nullptr; }
};

/// By a file name's extension, in any case; null if there is none.
const FileFormat* find_format(const fs::path& file);
/// The same, with an input Error instead.
const FileFormat& format_of(const fs::path& file);

bool is_readable_image(const fs::path& file);

/// Of the formats that have all of these traits; with `animation`, of only those or the others.
std::vector<std::string> extensions_with(unsigned traits, std::optional<bool> animation = {});

/// How a still format stores a pixel, at this bit depth.
PixelType pixel_type_of(const FileFormat& format, int bit_depth);

/// An input Error, located at the file, unless every pixel will be one of the palette's entries.
void check_indexable(const SequenceInfo& info, const fs::path& file);

/// An input Error unless each choice is for one of these images, given by name and by how many
/// channels it has, and the file can hold it.
void check_texture_formats(const FileFormat& format, const std::vector<FormatChoice>& choices,
                           const std::map<std::string, int>& images);

/// An input Error for an option that would do nothing.
void check_options(const FileFormat& format, const OutputOptions& options);

}  // namespace pfx
