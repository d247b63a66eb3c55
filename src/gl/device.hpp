// What can draw, as plain data.
#pragma once

#include <string>
#include <vector>

namespace pfx::gl {

struct DeviceChoice {
  enum class Kind { automatic, software, index };
  Kind kind = Kind::automatic;  ///< automatic prefers a GPU, and falls back to software
  int index = 0;                ///< into list_devices()
  bool only_gl = false;         ///< see DriverInfo::native
  /// Software gives way to a GPU where there is no software driver, as on Windows out of the box.
  bool is_wish = false;
};

struct DeviceInfo {
  int index = 0;
  std::string name;
  bool software = false;
};

/// Usable or not. Throws a GL Error if there is no GL library at all.
std::vector<DeviceInfo> list_devices();

struct DriverInfo {
  std::string renderer;
  std::string vendor;
  std::string version;
  std::string egl_version;  ///< empty on Windows
  std::string platform;     ///< "device N" or "surfaceless"
  bool software = false;
  /// Whether native code draws what it can, since it is several times faster than this driver.
  bool native = false;
  int max_texture_size = 0;
  int max_target_size = 0;  ///< the longest side that can be drawn to
  int max_point_size = 0;
  std::vector<std::string> passed_over;  ///< what was tried first, and why it failed

  /// Differs between drivers whose pixels may.
  [[nodiscard]] std::string identity() const {
    return renderer + version + (renderer.starts_with("llvmpipe") && !native ? ", GL alone" : "");
  }
};

}  // namespace pfx::gl
