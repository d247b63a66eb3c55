// From two images to a verdict.
#pragma once

#include "golden/results.hpp"

namespace pfx {

/// A file that holds one picture. Throws an input Error.
StoredImage decode_stored(std::string_view bytes, const fs::path& name);

/// Either image may be missing, but not both. With `pictures`, a check that does not pass gets its
/// PNG files.
Check check_images(const std::optional<StoredImage>& expected,
                   const std::optional<StoredImage>& actual, const Thresholds& thresholds,
                   bool pictures);

}  // namespace pfx
