// What `-o OUT` means to `render`, and the way from it to a Sink.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "output/format.hpp"
#include "output/sink.hpp"

namespace pfx {

/// Whether OUT names a folder: it ends in '/', has no extension, or is one already.
bool names_folder(const std::string& out);

class OutputPattern {
 public:
  /// An input Error if OUT has no meaning, or an option does not suit its format.
  explicit OutputPattern(const std::string& out, const OutputOptions& options = {});

  [[nodiscard]] const FileFormat& format() const { return *format_; }
  [[nodiscard]] const OutputOptions& options() const { return options_; }
  /// One file holds all frames, so the job cannot be sharded or resumed.
  [[nodiscard]] bool is_animation() const { return format_->is_animation(); }
  /// Whether each of a scene's takes has files of its own.
  [[nodiscard]] bool names_takes() const {
    return file({"a_b", "b"}, kColorPlane, 0) != file({"a_c", "c"}, kColorPlane, 0);
  }
  /// Each frame has a file of its own, with its number in the name.
  [[nodiscard]] bool is_numbered() const { return digits_ > 0; }

  /// Every file that the sink will write, in order. An input Error if the sequence does not suit
  /// this output, as with several frames for a still.
  [[nodiscard]] std::vector<fs::path> files(const SequenceInfo& info) const;

  /// Those of them that OUT does not spell out, frame numbers aside.
  [[nodiscard]] std::vector<fs::path> side_files(const SequenceInfo& info) const;

  /// Throws as files() does.
  [[nodiscard]] std::unique_ptr<Sink> make_sink(const SequenceInfo& info) const;

  /// For --resume: the selected frames whose files are missing, cut short or made from other
  /// inputs. Also removes what a killed writer left of the selected frames, and of no others.
  /// All frames of an animation are always still to do.
  [[nodiscard]] std::vector<int> frames_to_do(const SequenceInfo& info) const;

  /// The file for one plane of one frame.
  [[nodiscard]] fs::path file(const OutputName& name, PlaneKind plane, int frame) const;

  /// The planes that get files, and the data planes that each frame must bring for them.
  [[nodiscard]] std::vector<PlaneKind> planes(AlphaMode alpha) const;
  [[nodiscard]] std::vector<PlaneKind> data_to_draw() const;
  [[nodiscard]] PixelType pixel_type() const { return pixel_type_of(*format_, options_.bit_depth); }

  /// The file with the ranges of the passes, if any has one.
  [[nodiscard]] std::optional<fs::path> ranges_file(const OutputName& name) const;

 private:
  [[nodiscard]] std::string expand(std::string_view part, const OutputName& name) const;
  void check(const SequenceInfo& info) const;

  // A file's name is before_, the plane's suffix, separator_, the number if any, and after_.
  std::string before_;
  std::string separator_;
  int digits_ = 0;
  std::string after_;
  const FileFormat* format_ = nullptr;
  OutputOptions options_;
};

// The two kinds of sink: one file a frame, and all frames in one file.

/// `info.ranges` must be settled.
std::unique_ptr<Sink> make_sequence_sink(const OutputPattern& pattern, const SequenceInfo& info);

/// Whether the frame's files are whole, and hold the record that the sink would write.
bool frame_is_done(const OutputPattern& pattern, const SequenceInfo& info, int frame);

/// `files` has one name for each colour plane.
std::unique_ptr<Sink> make_animation_sink(std::vector<fs::path> files, const FileFormat& format,
                                          const SequenceInfo& info, const OutputOptions& options);

}  // namespace pfx
