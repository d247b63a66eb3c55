#include "gl/context.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/diagnostic.hpp"
#include "base/os/system.hpp"
#include "gl/program.hpp"
#include "support/catch.hpp"

namespace pfx::gl {
namespace {

constexpr DeviceChoice kSoftware{DeviceChoice::Kind::software};

template <class Action>
Error error_from(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  throw std::logic_error("no Error was thrown");
}

TEST_CASE("the software device is listed, and can be chosen by kind or by number") {
  const std::vector<DeviceInfo> devices = list_devices();
  // An archive's own comes last. One process cannot start both it and the system's.
  const auto software =
      std::ranges::find(devices.rbegin(), devices.rend(), true, &DeviceInfo::software);
  REQUIRE(software != devices.rend());
  for (const DeviceChoice choice : {kSoftware, {DeviceChoice::Kind::index, software->index}}) {
    const Context context(choice, 2);
    CHECK(context.info().software);
    CHECK(context.info().platform == "device " + std::to_string(software->index));
    CHECK(context.info().max_target_size >= 1024);
  }
}

TEST_CASE("a device number that is not listed is an input error that lists the devices") {
  const int index = GENERATE(-1, 99);
  const Error error = error_from([&] { Context({DeviceChoice::Kind::index, index}, 1); });
  CHECK(error.failure() == Failure::input);
  CHECK_THAT(error.what(), Has(list_devices().back().name));
}

TEST_CASE("a texture keeps floats exactly") {
  const Context context({}, 2);
  Texture texture({.size = {1, 1}});
  const std::array<float, 4> written{1e-7F, 0.1F, 1000, -2};
  texture.write({0, 0}, {1, 1}, written.data());
  std::array<float, 4> read{};
  texture.bind(0);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, read.data());
  CHECK(read == written);
}

TEST_CASE("a texture past the driver's limit names both sizes") {
  const Context context(kSoftware, 2);
  const int limit = context.info().max_texture_size;
  const Error error = error_from([&] { Texture({.size = {limit + 1, 1}}); });
  CHECK(error.failure() == Failure::input);
  CHECK_THAT(error.what(), Has(std::to_string(limit + 1) + "x1") && Has(std::to_string(limit)));
}

TEST_CASE("a shader that does not compile is a GL error with the driver's log") {
  const Context context(kSoftware, 2);
  const std::string source = "#version 330 core\nvoid main() { missing_name = 1; }";
  const Error error = error_from([&] { Program("broken", source, source); });
  CHECK(error.failure() == Failure::gl);
  CHECK_THAT(error.what(), Has("broken") && Has("missing_name"));
}

TEST_CASE("a reset or a full GPU is an error that says so") {
  const Context context(kSoftware, 2);
  REQUIRE(glGetGraphicsResetStatusARB != nullptr);
  GLint strategy = 0;
  glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
  CHECK((strategy == GL_LOSE_CONTEXT_ON_RESET_ARB || os::kIsWindows));  // Wine drops the request
  const auto status = std::exchange(glGetGraphicsResetStatusARB,
                                    []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET_ARB; });
  CHECK_THROWS_WITH(check_errors("testing"), Has("the GPU was reset while testing"));
  glGetGraphicsResetStatusARB = status;
  const auto error = std::exchange(glGetError, []() -> GLenum { return GL_OUT_OF_MEMORY; });
  CHECK_THROWS_WITH(check_errors("testing"), Has("ran out of memory while testing"));
  glGetError = error;
}

TEST_CASE("a failed GL call is reported once") {
  const Context context(kSoftware, 2);
  glEnable(0);
  CHECK_THROWS_WITH(check_errors("testing"), Has("0x500 while testing"));
  CHECK_NOTHROW(check_errors("testing"));
}

}  // namespace
}  // namespace pfx::gl
