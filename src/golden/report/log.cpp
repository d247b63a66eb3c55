#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

/// A name with a newline in it could pass for another line of the log, or for a command to CI.
std::string log_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return line + "\n";
}

std::string levels_text(const Rgba8& pixel) {
  return fmt::format("({}, {}, {}, {})", pixel.r, pixel.g, pixel.b, pixel.a);
}

std::string failing_text(const Check& check) {
  const Difference& difference = *check.difference;
  const Thresholds& thresholds = check.thresholds;
  const Rect& area = difference.failing_area;
  return fmt::format(
      "{} of {} pixels {}{}, within x {}-{}, y {}-{}", difference.failing_pixels,
      check.actual_size->width * check.actual_size->height,
      thresholds.exact ? "not identical" : fmt::format("off by more than {}", thresholds.tolerance),
      thresholds.max_pixels > 0 ? fmt::format(" ({} may be)", thresholds.max_pixels) : "", area.x,
      area.x + area.width - 1, area.y, area.y + area.height - 1);
}

std::string measures_text(const Difference& difference) {
  if (difference.largest == 0) {
    return difference.passes ? "largest error 0, mean 0, PSNR infinite, SSIM 1"
                             : "the differences are below one level, or where alpha is 0";
  }
  return fmt::format("largest error {}, mean {:.3g}, PSNR {:.1f} dB, SSIM {:.5f}",
                     difference.largest, difference.mean, difference.psnr, difference.ssim);
}

/// The measures of the image that came closest to failing.
std::string closest_call(const Case& result) {
  const auto worst = std::ranges::max_element(
      result.checks, {}, [](const Check& check) { return check.difference->largest; });
  return worst == result.checks.end() ? "" : ": " + measures_text(*worst->difference);
}

/// `text` for a workflow command, in which the characters of `special` have a meaning.
std::string escape_command(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : printable(text)) {
    result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format("%{:02X}", int{c});
  }
  return result;
}

std::string annotation(std::string_view level, const std::string& file, int line,
                       const std::string& title, const std::string& message) {
  constexpr std::string_view kInProperty = "%\n:,";
  return fmt::format("::{} file={},{}title={}::{}\n", level, escape_command(file, kInProperty),
                     line > 0 ? fmt::format("line={},", line) : "",
                     escape_command(title, kInProperty), escape_command(message, "%\n"));
}

}  // namespace

std::vector<std::string> explain(const Check& check) {
  std::vector<std::string> lines;
  if (!check.problem.empty()) {
    lines.push_back(check.problem);
  } else if (!check.expected_size) {
    lines.push_back("there was no image at " + path_text(check.expected_file));
  } else if (!check.actual_size) {
    lines.push_back("there is no image to compare with " + path_text(check.expected_file));
  } else if (!check.difference) {
    lines.push_back(fmt::format("the size is {}x{}, and {}x{} was expected",
                                check.actual_size->width, check.actual_size->height,
                                check.expected_size->width, check.expected_size->height));
  } else {
    const Difference& difference = *check.difference;
    if (difference.failing_pixels > 0) {
      lines.push_back(failing_text(check));
    }
    if (!difference.passes && difference.largest > 0) {
      const auto& worst = difference.worst;
      lines.push_back(fmt::format("worst at x {}, y {}: expected {}, got {} as {} RGBA", worst.x,
                                  worst.y, levels_text(worst.expected), levels_text(worst.actual),
                                  check.is_data ? "stored" : "premultiplied"));
    }
    lines.push_back(measures_text(difference));
  }
  if (!check.cause.empty()) {
    lines.push_back("cause: " + check.cause);
  }
  return lines;
}

std::string tally(const Results& results) {
  std::string text = fmt::format("{} passed", results.count(Verdict::passed));
  for (const Verdict verdict :
       {Verdict::updated, Verdict::missing, Verdict::failed, Verdict::error}) {
    if (const size_t count = results.count(verdict); count > 0) {
      text += fmt::format(", {} {}", count,
                          verdict == Verdict::error ? "in error" : verdict_word(verdict));
    }
  }
  return text;
}

std::string case_log(const Case& result) {
  const Verdict verdict = result.verdict();
  const std::string head = fmt::format("{:8} {}", verdict_word(verdict), result.name);
  if (verdict == Verdict::passed) {
    return log_line(head + closest_call(result));
  }
  std::string log = log_line(head);
  for (const Check& check : result.checks) {
    if (check.verdict == Verdict::updated) {
      log += log_line("  wrote " + path_text(check.expected_file));
    } else if (check.verdict != Verdict::passed && check.expected_size) {
      log += log_line("  against " + path_text(check.expected_file));
    }
    const bool is_news = check.expected_size || !check.problem.empty() ||
                         verdict == Verdict::missing || verdict == Verdict::failed;
    if (check.verdict != Verdict::passed && is_news) {
      for (const std::string& line : explain(check)) {
        log += log_line((check.expected_size ? "    " : "  ") + line);
      }
    }
  }
  return result.record_updated ? log + "  wrote its record\n" : log;
}

std::string closing_log(const Results& results) {
  std::string log;
  for (const fs::path& path : results.pruned) {
    log += log_line("removed  " + path_text(path));
  }
  log += tally(results) + "\n";
  if (!results.accept_command.empty()) {
    log += log_line("If the changes are meant, accept them with: " + results.accept_command);
  }
  return log;
}

std::string github_annotations(const Results& results) {
  std::string text;
  for (const Case& result : results.cases) {
    for (const Diagnostic& error : result.errors) {
      text +=
          annotation("error", error.where.file ? error.where.file->name : path_text(result.file),
                     error.where.line, result.name, error.message);
    }
    // One for each case, since a step may show only ten.
    if (result.verdict() == Verdict::failed || result.verdict() == Verdict::missing) {
      text += annotation("error", path_text(result.file), 0, result.name,
                         case_log(result) + result.accept_command);
    }
  }
  for (const fs::path& orphan : results.orphans) {
    text +=
        annotation("warning", path_text(orphan), 0, "orphaned golden", "no scene makes this file");
  }
  return text;
}

}  // namespace pfx
