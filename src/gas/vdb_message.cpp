#include <cstring>
#include <stdexcept>

#include "gas/vdb.hpp"

namespace pfx {
namespace {

void require_same_version(bool is_same) {
  if (!is_same) {
    throw std::runtime_error("pfxrender-vdb is of another version");
  }
}

template <class T>
std::string raw_bytes(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
T from_raw(std::string_view bytes) {
  T value{};
  require_same_version(bytes.size() == sizeof value);
  std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  return value;
}

}  // namespace

std::string encode_message(const VdbMessage& parts) {
  std::string bytes;
  for (const std::string& part : parts) {
    bytes.append(raw_bytes<uint64_t>(part.size())).append(part);
  }
  return bytes;
}

VdbMessage decode_message(std::string_view bytes) {
  VdbMessage parts;
  while (!bytes.empty()) {
    const auto size = from_raw<uint64_t>(bytes.substr(0, sizeof(uint64_t)));
    bytes.remove_prefix(sizeof size);
    require_same_version(size <= bytes.size());
    parts.emplace_back(bytes.substr(0, size));
    bytes.remove_prefix(size);
  }
  return parts;
}

std::string encode_survey(const VdbSurvey& survey) {
  const auto& [smoke, heat, fuel] = survey.amounts;
  return encode_message({smoke, heat, fuel, survey.velocity, raw_bytes(survey.facts)});
}

VdbSurvey decode_survey(std::string_view bytes) {
  const VdbMessage parts = decode_message(bytes);
  require_same_version(parts.size() == 5);
  return {{parts[0], parts[1], parts[2]}, parts[3], from_raw<VdbSurvey::Facts>(parts[4])};
}

GasFrame decode_vdb_gas(std::string_view bytes) {
  std::optional<GasFrame> frame = decode_gas(bytes);
  require_same_version(frame.has_value());
  return std::move(*frame);
}

}  // namespace pfx
