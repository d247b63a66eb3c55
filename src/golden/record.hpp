// The text kept beside a scene's golden images, which lets a failure say what has changed.
// It is a stored format: keys may be added, and every earlier version must still open.
#pragma once

#include <map>

#include "golden/results.hpp"
#include "golden/timeline.hpp"

namespace pfx {

constexpr int kGoldenRecordVersion = 1;
constexpr std::string_view kGoldenRecordSuffix = ".golden.json";

/// What an image was made from.
struct Provenance {
  std::string scene;       ///< a hash of the scene, its textures and models, and the image's size
  std::string simulation;  ///< a hash of the particles
  uint64_t particles = 0;
  std::string motion;  ///< a hash of their places alone; empty in older records
  std::string gas;     ///< a hash of the gas; empty if there is none, and in older records
  bool operator==(const Provenance&) const = default;
};

/// What a sheet's metadata files tell an engine, whatever their formats, as names and values.
using SheetFacts = std::map<std::string, std::string>;

struct GoldenRecord {
  int version = kGoldenRecordVersion;  ///< of a newer record, nothing else is read
  std::string source;                  ///< the scene's file, relative to the record's folder
  std::string program;
  std::string driver;
  std::map<std::string, Provenance> images;  ///< by file name
  SheetFacts sheet;                          ///< empty with no sheet, and in older records
  Timelines timelines;                       ///< empty in older records
};

std::string format_golden_record(const GoldenRecord& record);

/// Nothing if the text is not a record, or is damaged.
std::optional<GoldenRecord> parse_golden_record(std::string_view text);

/// Whether the text is a record, even a damaged one, and not some other program's JSON.
bool may_be_golden_record(std::string_view text);

/// A sentence on the first fact that differs; empty if none does.
std::string describe_change(const SheetFacts& then, const SheetFacts& now);

/// Sets `changed` and `cause` for the image of this file name, which `now` must list.
void find_cause(Check& check, const std::string& image, const std::optional<GoldenRecord>& then,
                const GoldenRecord& now);

}  // namespace pfx
