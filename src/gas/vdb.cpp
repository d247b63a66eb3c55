#include "gas/vdb.hpp"

#include <fmt/core.h>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/process.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

/// Returns why it failed, or nothing.
std::optional<std::string> run_vdb_helper(std::vector<std::string> arguments) {
  const fs::path helper = fs::read_symlink("/proc/self/exe").parent_path() / "pfxrender-vdb";
  if (!fs::exists(helper)) {
    return fmt::format("OpenVDB needs '{}', which is built if libopenvdb-dev is installed",
                       helper.string());
  }
  arguments.insert(arguments.begin(), helper);
  ChildProcess process(std::move(arguments));
  const ChildProcess::Outcome outcome = process.wait();
  if (outcome.failure.empty()) {
    return std::nullopt;
  }
  return outcome.failure.starts_with("signal") || outcome.messages.empty()
             ? fmt::format("OpenVDB stopped with {}; the file is damaged, or too large",
                           outcome.failure)
             : printable(outcome.messages.substr(0, outcome.messages.find('\n')));
}

}  // namespace

GasFrame read_vdb(const fs::path& file, const VdbReading& how) {
  const Transient scratch(make_scratch_folder());
  const fs::path encoded = scratch.path() / "frame.gas";
  const auto failure = run_vdb_helper({"read", file, encoded, how.z_is_up ? "z" : "y", how.smoke,
                                       how.heat, fmt::format("{:.0f}", how.most_cells)});
  std::optional<GasFrame> frame =
      failure ? std::nullopt : decode_gas(read_file(encoded, kMaxGasBytes));
  if (!frame) {
    throw Error(Failure::input, failure.value_or("pfxrender-vdb is of another version"),
                file_location(file.string()));
  }
  return std::move(*frame);
}

void write_vdb(const fs::path& file, const std::vector<VdbVolume>& volumes,
               const std::string& record) {
  const Transient scratch(make_scratch_folder());
  PendingFile pending(file);
  std::vector<std::string> arguments{"write", pending.partial(), record};
  for (const VdbVolume& volume : volumes) {
    arguments.push_back(volume.prefix);
    arguments.push_back(scratch.path() / std::to_string(arguments.size()));
    write_file(arguments.back(), encode_gas(volume.gas));
  }
  if (const auto failure = run_vdb_helper(arguments)) {
    throw Error(Failure::output, "cannot write: " + *failure, file_location(file.string()));
  }
  pending.commit();
}

}  // namespace pfx
