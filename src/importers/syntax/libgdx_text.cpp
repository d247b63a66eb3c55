// libGDX reads its lines by position. Going by headings and keys takes all four layouts alike.
#include <fmt/core.h>

#include <algorithm>

#include "importers/syntax/parsers.hpp"
#include "loader/yaml.hpp"

namespace pfx::importers {
namespace {

/// "Life" for "- Life -".
std::optional<std::string_view> heading_of(std::string_view line) {
  line = trim(line);
  if (line.size() < 3 || line.front() != '-' || line.back() != '-') {
    return std::nullopt;
  }
  return trim(line.substr(1, line.size() - 2));
}

/// Is this the heading that follows an emitter's name?
bool is_libgdx_start(std::string_view line) {
  return lower_case(heading_of(line).value_or("")) == "delay";
}

class GdxLines {
 public:
  explicit GdxLines(const Source& source) : source_(source), lines_(split(source->text, '\n')) {}

  [[nodiscard]] bool starts_with_emitter() const {
    const auto start = std::ranges::find_if(lines_, is_libgdx_start);
    const auto is_filled = [](std::string_view line) { return !trim(line).empty(); };
    return start != lines_.end() && std::count_if(lines_.begin(), start, is_filled) <= 1;
  }

  Node read_all() {
    if (lines_.size() > kMaxNodes) {
      fail(fmt::format("the file passes the limit of {} lines", kMaxNodes));
    }
    Node emitters{.kind = Node::Kind::list, .where = here()};
    do {
      emitters.items.push_back(read_emitter());
      skip_blank_lines();
    } while (!done());
    return emitters;
  }

 private:
  [[nodiscard]] bool done() const { return next_ >= lines_.size(); }
  [[nodiscard]] std::string_view line() const { return done() ? "" : trim(lines_[next_]); }
  [[nodiscard]] Location here() const { return {source_, static_cast<int>(next_) + 1, 1}; }

  [[nodiscard]] bool at_emitter() const {
    return is_libgdx_start(line()) ||
           (next_ + 1 < lines_.size() && is_libgdx_start(lines_[next_ + 1]));
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw Error(Failure::input, message, here());
  }

  void skip_blank_lines() {
    while (!done() && line().empty()) {
      ++next_;
    }
  }

  Node read_emitter() {
    skip_blank_lines();
    Node emitter{.kind = Node::Kind::map, .where = here()};
    if (!done() && !is_libgdx_start(line())) {
      emitter.add("name", scalar_at(line(), here()));
      ++next_;
      skip_blank_lines();
    }
    if (!is_libgdx_start(line())) {
      throw Error(Failure::input,
                  "expected an emitter's name and then '- Delay -'; is the file cut short?",
                  emitter.where);
    }
    while (const auto heading = heading_of(line())) {
      if (lower_case(*heading).starts_with("image path")) {
        emitter.add("Images", read_images());
        return emitter;
      }
      emitter.add(std::string(*heading), read_section());
    }
    next_ = lines_.size() - 1;
    fail("the file is cut short: the emitter ends before its '- Image Paths -'");
  }

  Node read_section() {
    Node section{.kind = Node::Kind::map, .where = here()};
    for (++next_; !done() && !heading_of(line()); ++next_) {
      if (line().empty()) {
        continue;
      }
      const size_t colon = line().find(':');
      if (colon == std::string_view::npos) {
        fail("expected 'key: value' or a '- Heading -'; is the file cut short?");
      }
      section.add(std::string(trim(line().substr(0, colon))),
                  scalar_at(trim(line().substr(colon + 1)), here()));
    }
    return section;
  }

  Node read_images() {
    Node images{.kind = Node::Kind::list, .where = here()};
    ++next_;
    for (skip_blank_lines(); !line().empty() && !at_emitter(); ++next_) {
      images.items.push_back(scalar_at(line(), here()));
    }
    return images;
  }

  Source source_;
  std::vector<std::string_view> lines_;
  size_t next_ = 0;
};

}  // namespace

std::optional<Node> parse_libgdx(std::string_view bytes, const std::string& name, bool insist) {
  GdxLines lines(make_source(bytes, name));
  return insist || lines.starts_with_emitter() ? std::optional(lines.read_all()) : std::nullopt;
}

}  // namespace pfx::importers
