#include "gas/vdb.hpp"

#include <fmt/core.h>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/hash.hpp"
#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

/// Throws std::runtime_error if it fails, after setting `output` to what it had answered so far.
void ask_helper(const char* job, const VdbMessage& request, std::string& output) {
  const fs::path helper =
      os::program_folder() / (os::kIsWindows ? "pfxrender-vdb.exe" : "pfxrender-vdb");
  if (!fs::exists(helper)) {
    throw std::runtime_error(fmt::format(
        "OpenVDB needs '{}', which is built if libopenvdb-dev is installed", path_text(helper)));
  }
  ChildProcess process({path_text(helper), job});
  (void)process.feed(encode_message(request));  // if it has stopped, its outcome says why
  ChildProcess::Outcome outcome = process.wait();
  output = std::move(outcome.output);
  if (!outcome.failure.empty()) {
    const std::string_view said = split(trim(outcome.messages), '\n').back();
    throw std::runtime_error(outcome.has_crashed || said.empty()
                                 ? fmt::format("OpenVDB stopped with {}; the file is damaged, or "
                                               "too large",
                                               outcome.failure)
                                 : printable(said));
  }
}

std::string seal_of(std::string_view bytes, const std::string& record) {
  return fmt::format("{} bytes={}", record, to_hex(hash_bytes(bytes)));
}

}  // namespace

VdbSurvey survey_vdb(const std::vector<VdbFile>& files, const VdbChoices& choices) {
  VdbMessage request{!choices.z_is_up   ? ""
                     : *choices.z_is_up ? "z"
                                        : "y",
                     choices.smoke, choices.heat, choices.velocity};
  for (const VdbFile& file : files) {
    request.insert(request.end(), {path_text(file.path), path_text(file.domain)});
  }
  std::string answer;
  try {
    ask_helper("survey", request, answer);
    return decode_survey(decode_message(answer).back());
  } catch (const std::runtime_error& error) {
    // Before it opens a file it says which, since that may be the last thing that it does.
    const VdbMessage opened = decode_message(answer);
    throw Error(Failure::input, error.what(),
                file_location(opened.empty() ? path_text(files.front().path) : opened.back()));
  }
}

std::vector<GasFrame> read_vdb(const std::vector<VdbFile>& files, const VdbSurvey& survey,
                               double most_cells) {
  VdbMessage request{encode_survey(survey), fmt::format("{:.0f}", most_cells)};
  for (const VdbFile& file : files) {
    request.insert(request.end(), {path_text(file.path), path_text(file.domain)});
  }
  try {
    std::string answer;
    ask_helper("read", request, answer);
    std::vector<GasFrame> frames;
    std::ranges::transform(decode_message(answer), std::back_inserter(frames), decode_vdb_gas);
    return frames;
  } catch (const std::runtime_error& error) {
    throw Error(Failure::input, error.what(), file_location(files.front().path));
  }
}

void write_vdb(const fs::path& file, const std::vector<VdbVolume>& volumes, double fps,
               const std::string& record) {
  VdbMessage request{record, fmt::format("{}", fps)};
  for (const VdbVolume& volume : volumes) {
    request.insert(request.end(), {volume.prefix, encode_gas(volume.gas)});
  }
  std::string bytes;
  try {
    ask_helper("write", request, bytes);
  } catch (const std::runtime_error& error) {
    throw Error(Failure::output, fmt::format("cannot write: {}", error.what()),
                file_location(file));
  }
  bytes += seal_of(bytes, record);  // readers go by offsets, and never come to it
  write_file(file, bytes);
}

bool is_whole_vdb(std::string_view bytes, const std::string& record) {
  const size_t seal = seal_of("", record).size();
  return bytes.size() > seal &&
         bytes.ends_with(seal_of(bytes.substr(0, bytes.size() - seal), record));
}

}  // namespace pfx
