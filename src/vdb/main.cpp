// pfxrender-vdb, which only pfxrender starts; gas/vdb.cpp is the other side.
//
//   read FILE OUT z|y SMOKE HEAT MOST_CELLS    writes the encoded frame to OUT
//   write FILE RECORD [PREFIX FRAME]...        from files of encoded frames
//
// A failure is one line of output, and exit code 1.
#include <cstdio>
#include <fstream>

#include "base/file.hpp"
#include "base/hash.hpp"
#include "vdb/grids.hpp"

namespace pfx {
namespace {

/// OpenVDB gives each file a random id, so this puts one there that follows from the record.
/// Readers go by offsets, and never come to the record at the end.
void sign(const std::string& file, const std::string& record) {
  constexpr std::streamoff kIdOffset = 21;
  std::string id = to_hex(hash_bytes(record)) + to_hex(hash_bytes(record, 1));
  for (const size_t dash : {8, 13, 18, 23}) {
    id.insert(dash, "-");
  }
  std::fstream out(file, std::ios::in | std::ios::out | std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.seekp(kIdOffset) << id;
  out.seekp(0, std::ios::end) << record << std::flush;
}

void convert(const std::vector<std::string>& words) {
  if (words.size() == 7 && words[0] == "read") {
    write_file(words[2], encode_gas(read_grids(words[1], {words[3] == "z", words[4], words[5],
                                                          std::stod(words[6])})));
  } else if (words.size() >= 3 && words[0] == "write") {
    std::vector<VdbVolume> volumes;
    for (size_t i = 3; i + 1 < words.size(); i += 2) {
      std::optional<GasFrame> gas = decode_gas(read_file(words[i + 1], kMaxGasBytes));
      if (!gas) {
        throw std::runtime_error("pfxrender-vdb is of another version");
      }
      volumes.push_back({words[i], std::move(*gas)});
    }
    write_grids(words[1], volumes);
    sign(words[1], words[2]);
  } else {
    throw std::runtime_error("pfxrender starts this program for .vdb files; it has no other use");
  }
}

}  // namespace
}  // namespace pfx

int main(int argc, char** argv) {
  try {
    pfx::convert({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
