// OpenVDB files. The library is slow to load and trusts what it reads, so it lives in a program of
// its own, pfxrender-vdb. Both sides of the exchange with it are here.
#pragma once

#include <filesystem>
#include <glm/mat3x3.hpp>

#include "gas/frame.hpp"

namespace pfx {

struct VdbFile {
  std::filesystem::path path;
  std::filesystem::path domain;  ///< Blender's note of where it lies; may be empty
};

/// What a scene says of its files.
struct VdbChoices {
  std::optional<bool> z_is_up;
  std::string smoke;  ///< a grid's name, "none", or empty for the usual one
  std::string heat;
  std::string velocity;
};

/// What holds for a whole sequence, and so cannot be told from one file.
struct VdbSurvey {
  /// The grids of smoke, heat and fuel. Empty if no file has one, like the velocity.
  std::array<std::string, 3> amounts;
  std::string velocity;

  struct Facts {
    glm::dvec3 low{0};  ///< around the gas of all files, in their units, with Y up
    glm::dvec3 high{0};
    glm::ivec3 overhang{0};  ///< the cells by which an adaptive domain ever passes its box
    int32_t z_is_up = 1;
    int64_t in_kelvins = 0;
    double fps = 0;  ///< 0 unless the files say
    double velocity_scale = 1;
  } facts;
};

/// These throw an input Error that names the file. A grid that a file lacks is empty.
VdbSurvey survey_vdb(const std::vector<VdbFile>& files, const VdbChoices& choices);
/// Starting the helper takes longer than most files do. The Error names the first of them.
std::vector<GasFrame> read_vdb(const std::vector<VdbFile>& files, const VdbSurvey& survey,
                               double most_cells);

struct VdbVolume {
  std::string prefix;  ///< of its grids' names
  GasFrame gas;        ///< with its `cell_size`, `middle` and `turn`
};

/// With Z up. The file ends with the record, and a hash of all before. Throws an output Error.
void write_vdb(const std::filesystem::path& file, const std::vector<VdbVolume>& volumes, double fps,
               const std::string& record);
/// Whether these are the bytes of a file that was written with the record, and is undamaged.
bool is_whole_vdb(std::string_view bytes, const std::string& record);

/// What passes between the two programs is a list of byte strings.
using VdbMessage = std::vector<std::string>;

std::string encode_message(const VdbMessage& parts);
/// These three throw std::runtime_error if the other program is of another version.
VdbMessage decode_message(std::string_view bytes);
VdbSurvey decode_survey(std::string_view bytes);
GasFrame decode_vdb_gas(std::string_view bytes);
std::string encode_survey(const VdbSurvey& survey);

}  // namespace pfx
