// pfxrender-vdb, which only pfxrender starts; gas/vdb.cpp is the other side. Its one argument is
// the job. The request comes on stdin, and the answer goes to stdout:
//
//   survey   UP SMOKE HEAT VELOCITY [FILE DOMAIN]...   each file as it opens, then the survey
//   read     SURVEY MOST_CELLS [FILE DOMAIN]...        the gas of each
//   write    RECORD FPS [PREFIX GAS]...                the file
//
// A failure is a last line on stderr, and exit code 1.
#include <iostream>
#include <sstream>

#include "base/file.hpp"
#include "base/os/system.hpp"
#include "vdb/jobs.hpp"

namespace pfx {
namespace {

void answer(const std::string& bytes) {
  std::cout << bytes << std::flush;
}

void do_survey(const VdbMessage& request) {
  std::vector<VdbFile> files;
  for (size_t i = 4; i < request.size(); i += 2) {
    files.push_back({request[i], request.at(i + 1)});
  }
  const std::string& up = request.at(0);
  const VdbSurvey found =
      survey_files(files,
                   {up.empty() ? std::nullopt : std::optional(up == "z"), request.at(1),
                    request.at(2), request.at(3)},
                   [](const VdbFile& file) { answer(encode_message({path_text(file.path)})); });
  answer(encode_message({encode_survey(found)}));
}

void do_read(const VdbMessage& request) {
  const VdbSurvey survey = decode_survey(request.at(0));
  for (size_t i = 2; i < request.size(); i += 2) {
    answer(encode_message({encode_gas(
        read_grids({request[i], request.at(i + 1)}, survey, std::stod(request.at(1))))}));
  }
}

void do_write(const VdbMessage& request) {
  std::vector<VdbVolume> volumes;
  for (size_t i = 2; i < request.size(); i += 2) {
    volumes.push_back({request[i], decode_vdb_gas(request.at(i + 1))});
  }
  answer(write_grids(volumes, std::stod(request.at(1)), request.at(0)));
}

void work(std::string_view job) {
  auto* const run = job == "survey"  ? do_survey
                    : job == "read"  ? do_read
                    : job == "write" ? do_write
                                     : nullptr;
  if (run == nullptr) {
    throw std::runtime_error("pfxrender starts this program for .vdb files; it has no other use");
  }
  std::ios::sync_with_stdio(false);
  std::cout.exceptions(std::ios::badbit);
  std::ostringstream request;
  request << std::cin.rdbuf();
  run(decode_message(request.view()));
}

}  // namespace
}  // namespace pfx

int main(int argc, char** argv) {
  pfx::os::prepare_process();
  try {
    pfx::work(argc == 2 ? argv[1] : "");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << '\n' << error.what() << '\n';
    return 1;
  }
}
