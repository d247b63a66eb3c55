#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "base/text.hpp"

namespace pfx {
namespace {

bool bar_is_showing = false;

bool is_terminal() {
  const char* kind = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool use_color() {
  const char* refusal = std::getenv("NO_COLOR");
  return is_terminal() && (refusal == nullptr || *refusal == '\0');
}

constexpr size_t kBarLine = 78;

void wipe_bar() {
  if (std::exchange(bar_is_showing, false)) {
    std::fputs(fmt::format("\r{:{}}\r", "", kBarLine).c_str(), stderr);
  }
}

[[noreturn]] void fail_on_stdout() {
  throw Error(Failure::output,
              "cannot write to standard output: " + std::generic_category().message(errno));
}

}  // namespace

void print_result(std::string_view text) {
  wipe_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_on_stdout();
  }
}

void flush_results() {
  if (std::fflush(stdout) != 0) {
    fail_on_stdout();
  }
}

void print_message(std::string_view text) {
  wipe_bar();
  std::fflush(stdout);  // keeps the two streams in order when they go to one log
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    print_message(to_string(diagnostic, use_color()) + "\n");
  }
}

int guard(const std::function<void()>& work) {
  const auto report = [](const Error& error) {
    print_diagnostics(error.diagnostics());
    return static_cast<int>(error.failure());
  };
  try {
    work();
    return 0;
  } catch (const Error& error) {
    return report(error);
  } catch (const std::bad_alloc&) {
    return report({Failure::input, "out of memory; use fewer particles or a smaller size"});
  } catch (const std::system_error& error) {
    return report({Failure::output, error.what()});
  }
}

std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : printable(text)) {
    json += c == '\n' ? "\\n" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return json + "\"";
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(size_t total, bool quiet) : total_(total), shown_(!quiet && is_terminal()) {}

Progress::~Progress() {
  wipe_bar();
}

void Progress::advance(std::string_view label) {
  constexpr size_t kCells = 24;
  ++done_;
  const double now = watch_.seconds();
  if (!shown_ || now - last_shown_ < 0.1) {
    return;
  }
  last_shown_ = now;
  const size_t filled = kCells * done_ / total_;
  const auto left =
      std::lround(now / static_cast<double>(done_) * static_cast<double>(total_ - done_));
  const std::string line = fmt::format("[{}{}] {}/{}  {}:{:02} left  {}", std::string(filled, '#'),
                                       std::string(kCells - filled, '.'), done_, total_, left / 60,
                                       left % 60, printable(label));
  std::fputs(fmt::format("\r{:{}}", line.substr(0, utf8_offset(line, kBarLine)), kBarLine).c_str(),
             stderr);
  bar_is_showing = true;
}

}  // namespace pfx
