// Where each file format keeps EncodeOptions::record.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pfx {

/// The keyword of PNG's tEXt chunk, and the name of EXR's attribute. JPEG has the record as its
/// comment, and TGA as its image ID.
constexpr std::string_view kRecordKey = "pfxrender";

/// The end of a TGA 2.0 file with no extension area.
constexpr std::string_view kTgaFooter{"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0", 26};

/// The record in a file from one of the encoders; nothing if there is none or the file is cut
/// short.
std::optional<std::string> read_record(std::string_view bytes);

bool is_exr(std::string_view bytes);

/// As read_record.
std::optional<std::string> exr_record(std::string_view bytes);
/// The same for DDS, which has it after the last level, and KTX2, which has it under kRecordKey.
std::optional<std::string> texture_record(std::string_view bytes);

}  // namespace pfx
