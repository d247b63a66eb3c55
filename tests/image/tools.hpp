// Programs that we did not write, as readers of our files. A missing one fails the test.
#pragma once

#include <cstring>
#include <string>

#include "base/file.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "image/image.hpp"
#include "support/catch.hpp"

namespace pfx {

/// What a command prints, with `{}` standing for the file. It must succeed.
inline std::string run_tool(const std::string& command, const fs::path& file) {
  std::vector<std::string> words;
  for (const std::string_view word : split(command, ' ')) {
    if (!word.empty()) {
      words.emplace_back(word == "{}" ? path_text(file) : word);
    }
  }
  const ChildProcess::Outcome outcome = ChildProcess(words).wait();
  INFO(command << "\n" << printable(outcome.output.substr(0, 500) + outcome.messages));
  REQUIRE(outcome.failure.empty());
  return outcome.output;
}

/// All frames of a file as ffmpeg decodes them, one below the other.
template <class T>
Image<T> read_with_ffmpeg(const fs::path& file, int width, const std::string& decoder = "") {
  const std::string bytes =
      run_tool("ffmpeg -v error " + decoder + " -i {} -vsync passthrough " +
                   "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt " +
                   (sizeof(T) == 1 ? "rgba -" : "rgba64le -"),
               file);
  Image<T> image(width, static_cast<int>(bytes.size() / sizeof(Rgba<T>)) / width);
  std::memcpy(image.pixels.data(), bytes.data(), image.pixels.size() * sizeof(Rgba<T>));
  return image;
}

template <class T>
int largest_difference(const Rgba<T>& a, const Rgba<T>& b) {
  return std::max(std::max(std::abs(a.r - b.r), std::abs(a.g - b.g)),
                  std::max(std::abs(a.b - b.b), std::abs(a.a - b.a)));
}

}  // namespace pfx
