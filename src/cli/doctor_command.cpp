#include <fmt/core.h>

#include "base/simd.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "base/version.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"
#include "cli/options.hpp"
#include "pipeline/bake.hpp"

namespace pfx {
namespace {

struct DoctorArguments {
  Argument device;
  bool json = false;
};

/// Two squares of half-strength #336699 and #663300 light, which must add up to #4d4d4d.
constexpr std::string_view kTestScene = R"(
size: [16, 16]
dimensions: 2
background: black
emitters:
  - &square {name: a, color: "#336699", intensity: 0.5, bursts: [{count: 1}], speed: 0, size: 8,
             texture: "builtin:square", blend: additive}
  - {<<: *square, name: b, color: "#663300"}
)";

void render_test_frame(Studio& studio) {
  SceneSource source;
  source.document = source.loader->parse(kTestScene, "the test scene");
  Diagnostics warnings;
  const Frame frame = FrameSource(studio, make_takes(source, {}, warnings).front()).frame(0);
  const auto& image = std::get<Image8>(frame.planes.front().image);
  const Rgba8 centre = image.at(8, 8);
  const auto is_right = [](uint8_t channel) { return channel == 76 || channel == 77; };
  if (!is_right(centre.r) || !is_right(centre.g) || !is_right(centre.b) ||
      image.at(1, 1) != Rgba8{0, 0, 0, 255}) {
    throw Error(Failure::gl, fmt::format("the test frame is wrong: its centre is ({}, {}, {}), not "
                                         "(77, 77, 77); try --device software",
                                         centre.r, centre.g, centre.b));
  }
}

std::string driver_text(const DriverInfo& driver) {
  std::string text;
  for (const std::string& reason : driver.passed_over) {
    text += fmt::format("passed over: {}\n", reason);
  }
  return printable(text + fmt::format("using:       {}\nrenderer:    {}\nvendor:      {}\n"
                                      "OpenGL:      {}\nEGL:         {}\n"
                                      "limits:      textures {} px, frames {} px a side\n",
                                      driver.platform, driver.renderer, driver.vendor,
                                      driver.version,
                                      driver.egl_version.empty() ? "none; WGL" : driver.egl_version,
                                      driver.max_texture_size, driver.max_target_size));
}

int doctor(const DoctorArguments& arguments, const Invocation& call) {
  print_diagnostics(call.warnings.all());
  Studio studio(parse_device(arguments.device), available_cores());
  const auto say = [&](const std::string& text) { print_result(arguments.json ? "" : text); };
  say(fmt::format("pfxrender {}\n", program_version()));
  Json devices = Json::array();
  for (const DeviceInfo& device : list_devices()) {
    say(fmt::format("device {}:    {}{}\n", device.index, printable(device.name),
                    device.software ? " (software)" : ""));
    devices.push_back(
        {{"index", device.index}, {"name", device.name}, {"software", device.software}});
  }
  const DriverInfo& driver = studio.driver();
  say(driver_text(driver));
  say(fmt::format("vector code: {}\n", name_of(instruction_set())));
  render_test_frame(studio);
  say("test frame:  ok\n");
  if (arguments.json) {
    print_json({{"version", program_version()},
                {"devices", devices},
                {"renderer", driver.renderer},
                {"opengl", driver.version},
                {"egl", driver.egl_version},
                {"software", driver.software},
                {"instruction_set", name_of(instruction_set())},
                {"max_texture_size", driver.max_texture_size},
                {"max_frame_size", driver.max_target_size}},
               call.warnings.all());
  }
  return 0;
}

}  // namespace

Command doctor_command() {
  const auto a = std::make_shared<DoctorArguments>();
  return {"doctor",
          "List GL devices and limits, and render a test frame",
          {"pfxrender doctor", "pfxrender doctor --device 1"},
          {device_option(a->device), json_option(a->json)},
          [a](const Invocation& call) { return doctor(*a, call); }};
}

}  // namespace pfx
