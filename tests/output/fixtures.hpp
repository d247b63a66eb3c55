#pragma once

#include <numeric>

#include "image/decode.hpp"
#include "image/tools.hpp"
#include "output/pattern.hpp"
#include "output/sheet/builder.hpp"
#include "support/temp_dir.hpp"

namespace pfx {

using Names = std::vector<std::string>;

inline SequenceInfo sample_info(int frame_count, const std::string& name = "fx") {
  SequenceInfo info{.name = name, .width = 32, .height = 24, .frame_count = frame_count};
  info.frames.resize(frame_count);
  std::iota(info.frames.begin(), info.frames.end(), 0);
  info.pivots[0].y = 0.75;
  info.inputs_hash = 42;
  return info;
}

/// Where frame `number` of the sample has its box.
inline Rect sample_box(int number) {
  return {2 + number % 12, 4, 8 + number % 3, 10};
}

/// A #336699 box at 60% alpha that moves to the right; one corner also glows red.
inline Frame sample_frame(const SequenceInfo& info, int number, PixelType type = PixelType::u8) {
  const ExportSettings settings{info.alpha, info.target_space, type};
  Frame frame = make_color_frame(info.width, info.height, settings);
  frame.number = number;
  const Rect box = sample_box(number);
  std::vector<RgbaF> row(box.width, {0.12F, 0.24F, 0.36F, 0.6F});
  for (int y = box.y; y < box.y + box.height; ++y) {
    row[0].r = y == box.y ? 1 : 0.12F;
    export_row(row, ColorSpace::srgb, settings, box.x, y, frame);
  }
  return frame;
}

inline Image8 sample_image(const SequenceInfo& info, int number) {
  return std::get<Image8>(sample_frame(info, number).planes[0].image);
}

inline void write_samples(Sink& sink, const SequenceInfo& info) {
  for (const int number : info.frames) {
    sink.write(sample_frame(info, number, sink.pixel_type()));
  }
}

inline std::string messages_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    text += diagnostic.message + '\n';
  }
  return text;
}

/// Returns the warnings.
inline std::string render_samples(const fs::path& out, const SequenceInfo& info,
                                  const OutputOptions& options = {}) {
  const OutputPattern pattern(out.string(), options);
  const std::unique_ptr<Sink> sink = pattern.make_sink(info);
  write_samples(*sink, info);
  Diagnostics warnings;
  CHECK(sink->finish(warnings) == pattern.files(info));
  return messages_of(warnings);
}

/// Returns the warnings.
inline std::string bake_samples(const fs::path& out, const std::vector<SequenceInfo>& animations,
                                const SheetOptions& options = {}) {
  SheetBuilder builder(out, animations, options);
  for (size_t i = 0; i < animations.size(); ++i) {
    write_samples(*builder.sink(i), animations[i]);
  }
  Diagnostics warnings;
  builder.prepare(warnings);
  builder.write(2);
  return messages_of(warnings);
}

inline Image8 load_image(const fs::path& file) {
  return decode_image8(read_file(file, 1 << 26), file.string());
}

/// Without the colour that is hidden where alpha is 0.
inline Image8 visible_part(Image8 image) {
  for (Rgba8& pixel : image.pixels) {
    pixel = pixel.a == 0 ? Rgba8{} : pixel;
  }
  return image;
}

}  // namespace pfx
