#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "assets/model/model.hpp"

namespace pfx {

/// Gives a file's bytes, or throws an input Error.
using ModelFileReader = std::function<std::string(const std::filesystem::path&)>;

/// The default scene of a glTF 2.0 file, binary or text. It and every file that it names are read
/// through `read`. A broken or unsupported file is an input Error located at `path`.
std::shared_ptr<const Model> load_gltf(const std::filesystem::path& path,
                                       const ModelFileReader& read);

}  // namespace pfx
