// What the contexts of all systems share.
#pragma once

#include <functional>

#include "base/diagnostic.hpp"
#include "gl/device.hpp"

namespace pfx::gl {

/// Why one way to reach a driver leads nowhere.
struct DeadEnd : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using AnyFunction = void (*)();
using FunctionFinder = std::function<AnyFunction(const char* name)>;

bool is_software_renderer(std::string_view name);

/// For the context that is current. `find` gives the address of a GL function. With `is_software`
/// the driver is known to be that, whatever its name. Throws DeadEnd if it does not suit.
DriverInfo adopt_driver(DeviceChoice choice, bool is_software, FunctionFinder find);

/// Says what was tried, and then what to do.
Error no_gl_error(const std::vector<std::string>& attempts, std::string_view remedy);
Error no_such_device(int index, const std::vector<DeviceInfo>& devices);

}  // namespace pfx::gl
