#include "loader/yaml_spans.hpp"

#include <fmt/core.h>
#include <yaml.h>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace pfx {
namespace {

class SpanReader {
 public:
  explicit SpanReader(std::string_view text) : text_(text), lines_(split(text, '\n')) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  SpanReader(const SpanReader&) = delete;
  SpanReader& operator=(const SpanReader&) = delete;
  ~SpanReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  TextSpan root() {
    while (next() == YAML_STREAM_START_EVENT || event_.type == YAML_DOCUMENT_START_EVENT) {
    }
    return value();
  }

 private:
  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0 || event_.type == YAML_NO_EVENT) {
      throw Error(Failure::input,
                  fmt::format("the controls cannot rewrite line {} ({}); change it in the YAML",
                              parser_.problem_mark.line + 1,
                              parser_.problem != nullptr ? parser_.problem : "it is empty"));
    }
    return event_.type;
  }

  /// Marks mostly ascend, so a long line is counted on from the last one.
  size_t offset_of(const yaml_mark_t& mark) {
    if (mark.line >= lines_.size()) {
      return text_.size();
    }
    const std::string_view line = lines_[mark.line];
    if (mark.line != last_.line || mark.column < last_.column) {
      last_ = {0, mark.line, 0};
    }
    last_.index += utf8_offset(line.substr(last_.index), mark.column - last_.column);
    last_.column = mark.column;
    return line.data() - text_.data() + last_.index;
  }

  TextSpan value() {
    TextSpan span;
    span.begin = span.content = offset_of(event_.start_mark);
    span.end = offset_of(event_.end_mark);
    if (span.begin < span.end && text_[span.begin] == '&') {
      const size_t end = std::min(text_.find_first_of(" \t\r\n,]}", span.begin), span.end);
      span.anchor = text_.substr(span.begin, end - span.begin);
      span.content = std::min(text_.find_first_not_of(" \t\r\n", end), span.end);
    }
    if (event_.type == YAML_SEQUENCE_START_EVENT || event_.type == YAML_MAPPING_START_EVENT) {
      const bool is_list = event_.type == YAML_SEQUENCE_START_EVENT;
      span.kind = is_list ? TextSpan::Kind::list : TextSpan::Kind::map;
      // The pair in `[a: 1]` has no brackets of its own, so it is taken as a whole.
      const bool is_flow = is_list ? event_.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                                   : event_.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
      span.is_flow = is_flow && span.content < span.end;
      while (next() != (is_list ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT)) {
        span.parts.push_back(value());
      }
      span.end = span.is_flow ? offset_of(event_.end_mark) : span.parts.back().end;
      span.kind = is_flow == span.is_flow ? span.kind : TextSpan::Kind::scalar;
    } else if (event_.type == YAML_SCALAR_EVENT) {
      span.text.assign(reinterpret_cast<const char*>(event_.data.scalar.value),
                       event_.data.scalar.length);
      while (span.end > span.content && trim(text_.substr(span.end - 1, 1)).empty()) {
        --span.end;  // a scalar after `|` takes in its last line breaks
      }
    } else {
      span.kind = TextSpan::Kind::alias;
    }
    return span;
  }

  std::string_view text_;
  std::vector<std::string_view> lines_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  yaml_mark_t last_{};  ///< its index is in bytes, within its line
};

}  // namespace

TextSpan find_spans(std::string_view text) {
  return SpanReader(text).root();
}

}  // namespace pfx
