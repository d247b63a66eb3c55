#include "base/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/file.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

constexpr size_t kMostDiagnostics = 200;
constexpr size_t kExcerptWidth = 120;

std::string_view line_of(std::string_view text, int line) {
  for (int i = 1; i < line; ++i) {
    const size_t end = text.find('\n');
    if (end == std::string_view::npos) {
      return {};
    }
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find_first_of("\r\n"));
}

/// The part of the source line around the column, and a caret under it.
std::string excerpt(const Location& where) {
  std::string_view line = line_of(where.file->text, where.line);
  if (line.empty()) {
    return {};
  }
  auto column = static_cast<size_t>(std::max(where.column, 1) - 1);
  if (column > kExcerptWidth) {
    line.remove_prefix(utf8_offset(line, column - kExcerptWidth / 2));
    column = kExcerptWidth / 2;
  }
  line = line.substr(0, utf8_offset(line, 2 * kExcerptWidth));
  return fmt::format("\n  {}\n  {}^", printable(line), std::string(column, ' '));
}

std::string located(const Location& where, const std::string& label, const std::string& message) {
  const bool has_line = where.file && where.line > 0;
  std::string place = where.file ? printable(where.file->name) : "pfxrender";
  if (has_line) {
    place += fmt::format(":{}:{}", where.line, std::max(where.column, 1));
  }
  return fmt::format("{}: {} {}{}", place, label, printable(message),
                     has_line ? excerpt(where) : "");
}

std::string join_lines(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += (text.empty() ? "" : "\n") + to_string(diagnostic);
  }
  return text;
}

bool is_repeat(const Diagnostic& a, const Diagnostic& b) {
  const auto name = [](const Location& where) { return where.file ? where.file->name : ""; };
  return a.where.line == b.where.line && a.where.column == b.where.column &&
         a.message == b.message && name(a.where) == name(b.where);
}

}  // namespace

Location file_location(const fs::path& file) {
  return {std::make_shared<SourceFile>(SourceFile{path_text(file), {}})};
}

Location Locator::at(size_t offset) {
  const std::string_view before = std::string_view(last_.file->text).substr(0, offset);
  if (before.size() < offset_) {
    *this = Locator(last_.file);
  }
  const std::string_view passed = before.substr(std::exchange(offset_, before.size()));
  const size_t line_start = passed.rfind('\n') + 1;
  last_.line += static_cast<int>(std::ranges::count(passed, '\n'));
  last_.column = (line_start > 0 ? 1 : last_.column) +
                 static_cast<int>(utf8_length(passed.substr(line_start)));
  return last_;
}

std::string to_string(const Diagnostic& diagnostic, bool color) {
  const bool is_error = diagnostic.severity == Severity::error;
  std::string label = is_error ? "error:" : "warning:";
  if (color) {
    label = fmt::format("\x1b[1;{}m{}\x1b[0m", is_error ? 31 : 33, label);
  }
  const std::shared_ptr<const LocationNote>& note = diagnostic.where.note;
  return located(diagnostic.where, label, diagnostic.message) +
         (note ? "\n" + located(note->where, "note:", note->text) : "");
}

void Diagnostics::error(Location where, std::string message) {
  add({Severity::error, std::move(where), std::move(message)});
}

void Diagnostics::warning(Location where, std::string message) {
  add({Severity::warning, std::move(where), std::move(message)});
}

void Diagnostics::add(Diagnostic diagnostic) {
  const bool is_error = diagnostic.severity == Severity::error;
  errors_ += is_error ? 1 : 0;
  const bool is_first_error = is_error && errors_ == 1;
  if (all_.size() >= kMostDiagnostics && !is_first_error) {
    if (all_.size() == kMostDiagnostics) {
      all_.push_back({Severity::warning, {}, "too many problems; the rest are not shown"});
    }
    return;
  }
  const auto repeats = [&](const Diagnostic& other) { return is_repeat(diagnostic, other); };
  if (std::none_of(all_.begin(), all_.end(), repeats)) {
    all_.push_back(std::move(diagnostic));
  }
}

void Diagnostics::throw_if_errors() {
  if (std::exchange(errors_, 0) > 0) {
    throw Error(Failure::input, std::exchange(all_, {}));
  }
}

Error::Error(Failure failure, std::string message, Location where)
    : Error(failure, {Diagnostic{Severity::error, std::move(where), std::move(message)}}) {}

Error::Error(Failure failure, std::vector<Diagnostic> diagnostics)
    : std::runtime_error(join_lines(diagnostics)),
      failure_(failure),
      diagnostics_(std::move(diagnostics)) {}

}  // namespace pfx
