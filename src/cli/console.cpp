#include "cli/console.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/os/system.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

bool is_terminal() {
  const char* kind = std::getenv("TERM");
  return os::errors_go_to_terminal() && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool use_color() {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal() && (refusal == nullptr || *refusal == '\0');
}

constexpr size_t kBarLine = 78;

}  // namespace

void print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
      (text.ends_with('\n') && std::fflush(stdout) != 0)) {
    throw Error(Failure::output,
                "cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_message(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
  std::fflush(stderr);
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    print_message(to_string(diagnostic, use_color()) + "\n");
  }
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_files(const std::vector<fs::path>& files) {
  if (files.size() > 3) {
    return printable(fmt::format("{} ... {}", path_text(files.front()), path_text(files.back())));
  }
  return printable(join(texts_of(files, path_text), ", "));
}

void Console::wipe_bar() {
  const std::scoped_lock lock(mutex_);
  last_logged_ = watch_.seconds();  // something else is being said
  if (std::exchange(bar_is_showing_, false)) {
    print_message(fmt::format("\r{:{}}\r", "", kBarLine));
  }
}

void Console::problems(const std::vector<Diagnostic>& found) {
  if (!found.empty()) {
    wipe_bar();
    print_diagnostics(found);
  }
}

void Console::noted(const std::string& text) {
  if (!quiet_) {
    wipe_bar();
    print_message("note: " + printable(text) + "\n");
  }
}

void Console::planned(ptrdiff_t frames) {
  const std::scoped_lock lock(mutex_);
  if (done_ == total_) {
    done_ = total_ = 0;
    drawing_ = {};
    last_shown_ = -1;
  }
  total_ += frames;
}

void Console::show(double done, const std::string& text) {
  constexpr size_t kCells = 24;
  constexpr double kSecondsBetweenLines = 10;
  const double now = watch_.seconds();
  if (quiet_ || now - last_shown_ < 0.1) {
    return;
  }
  last_shown_ = now;
  if (is_terminal()) {
    const auto filled = static_cast<size_t>(kCells * std::clamp(done, 0.0, 1.0));
    const std::string line = fmt::format("[{}{}] {}", std::string(filled, '#'),
                                         std::string(kCells - filled, '.'), printable(text));
    print_message(fmt::format("\r{:{}}", line.substr(0, utf8_offset(line, kBarLine)), kBarLine));
    bar_is_showing_ = true;
  } else if (now - last_logged_ > kSecondsBetweenLines) {
    last_logged_ = now;
    print_message(printable(text) + "\n");
  }
}

void Console::drew(const std::string& take) {
  const std::scoped_lock lock(mutex_);
  last_outer_ = watch_.seconds();
  last_shown_ = ++done_ == 1 ? -1 : last_shown_;
  const double share = share_of(done_, total_);
  const auto left = std::lround(drawing_.seconds() * (1 / share - 1));
  show(share, fmt::format("{}/{}  {}:{:02} left  {}", done_, total_, left / 60, left % 60, take));
}

void Console::advanced(const Progress& progress) {
  constexpr double kInnerDelay = 1;
  const std::scoped_lock lock(mutex_);
  const double now = watch_.seconds();
  last_outer_ = progress.is_inner ? last_outer_ : now;
  if (!progress.is_inner || now - last_outer_ > kInnerDelay) {
    show(progress.done, fmt::format("{}: {:.0f}%", progress.stage, 100 * progress.done));
  }
}

}  // namespace pfx
