#include "loader/yaml_rewrite.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "loader/yaml.hpp"
#include "loader/yaml_spans.hpp"
#include "scene/fields/codecs.hpp"

namespace pfx {
namespace {

/// By meaning: 1.0 is 1, and the order of a map's keys does not count.
bool means_the_same(const Node& a, const Node& b) {
  if (a.kind != b.kind || a.items.size() != b.items.size() ||
      a.entries.size() != b.entries.size()) {
    return false;
  }
  if (a.is_scalar()) {
    const bool are_plain = !a.quoted && !b.quoted;
    return a.text == b.text ||
           (are_plain && parse_number(a.text) && parse_number(a.text) == parse_number(b.text)) ||
           (truth_of(a) && truth_of(a) == truth_of(b));
  }
  return std::ranges::equal(a.items, b.items, means_the_same) &&
         std::ranges::all_of(a.entries, [&](const Node::Entry& entry) {
           const Node* other = b.find(entry.key);
           return other != nullptr && means_the_same(entry.value, *other);
         });
}

Node document_in(std::string text) {
  std::erase(text, '\r');
  Diagnostics problems;
  Node document =
      parse_yaml(std::make_shared<SourceFile>(SourceFile{"the scene", std::move(text)}), problems);
  problems.throw_if_errors();
  return document;
}

class Rewriter {
 public:
  explicit Rewriter(std::string_view text)
      : text_(text), line_break_(text.find("\r\n") != text.npos ? "\r\n" : "\n") {}

  /// `key` is that of the value, if it is in a map.
  void change(const TextSpan& span, const Node& old, const Node& wanted,
              const TextSpan* key = nullptr) {
    if (means_the_same(old, wanted)) {
      return;
    }
    const bool is_done =
        (span.kind == TextSpan::Kind::map && wanted.is_map() && change_map(span, old, wanted)) ||
        (span.kind == TextSpan::Kind::list && wanted.is_list() && change_list(span, old, wanted));
    if (is_done) {
      return;
    }
    const std::string anchor = span.anchor.empty() ? "" : std::string(span.anchor) + " ";
    const bool starts_list = key != nullptr && starts_line(key->begin) && span.anchor.empty() &&
                             span.kind == TextSpan::Kind::list && span.parts.empty() &&
                             in_flow_ == 0;
    if (starts_list) {
      replace(key->begin, span.end,
              block_text(Node::map({{key->text, wanted}}), column_of(key->begin)));
    } else if (key != nullptr && (span.is_block() || span.content == span.end)) {
      replace(key->end, std::max(span.end, key->end), ": " + anchor + to_flow_yaml(wanted));
    } else {
      replace(span.content, span.end, to_flow_yaml(wanted));
    }
  }

  /// Writes out the values where an anchor is used, or with no name where any is.
  void unlink(const TextSpan& span, const Node& node, std::string_view name) {
    const auto is_use = [&](const TextSpan& part) {
      return part.kind == TextSpan::Kind::alias &&
             (name.empty() || text_.substr(part.begin + 1, part.end - part.begin - 1) == name);
    };
    if (is_use(span) ||
        (span.parts.size() == 2 && span.parts[0].text == "<<" && is_use(span.parts[1]))) {
      return replace(span.content, span.end, to_flow_yaml(node));
    }
    for (size_t i = 0; i < node.items.size() && i < span.parts.size(); ++i) {
      unlink(span.parts[i], node.items[i], name);
    }
    Node inherited = node;
    std::vector<size_t> merges;
    for (size_t i = 0; span.kind == TextSpan::Kind::map && i < span.parts.size(); i += 2) {
      const TextSpan& value = span.parts[i + 1];
      if (const Node* own = node.find(span.parts[i].text)) {
        unlink(value, *own, name);
        std::erase_if(inherited.entries,
                      [&](const Node::Entry& entry) { return entry.key == span.parts[i].text; });
      } else if (span.parts.size() > 2 &&
                 (is_use(value) || std::ranges::any_of(value.parts, is_use))) {
        merges.push_back(i / 2);
      }
    }
    if (!merges.empty()) {
      remove_entries(span, merges);
      add_entries(span, merges, inherited);
    }
  }

  [[nodiscard]] std::string result() {
    std::ranges::stable_sort(splices_, {},
                             [](const Splice& s) { return std::pair(s.begin, s.end); });
    std::string text;
    size_t at = 0;
    for (const Splice& splice : splices_) {
      text.append(text_.substr(at, std::max(splice.begin, at) - at)).append(splice.text);
      at = std::max(at, splice.end);
    }
    return text.append(text_.substr(at));
  }

 private:
  struct Splice {
    size_t begin;
    size_t end;
    std::string text;
  };

  void replace(size_t begin, size_t end, std::string text) {
    splices_.push_back({begin, end, std::move(text)});
  }

  [[nodiscard]] size_t line_start(size_t at) const {
    return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
  }
  /// Before its line break.
  [[nodiscard]] size_t line_end(size_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
  }
  [[nodiscard]] size_t column_of(size_t at) const { return at - line_start(at); }
  [[nodiscard]] bool starts_line(size_t at) const {
    return trim(text_.substr(line_start(at), column_of(at))).empty();
  }

  /// A map or a list on lines of its own. All but the first are indented.
  [[nodiscard]] std::string block_text(const Node& value, size_t indent) const {
    const std::string text = to_yaml(value);
    return join(texts_of(split(trim(text), '\n'), std::identity()),
                line_break_ + std::string(indent, ' '));
  }

  bool change_map(const TextSpan& span, const Node& old, const Node& wanted) {
    const size_t count = span.parts.size() / 2;
    const auto key = [&](size_t i) -> const TextSpan& { return span.parts[2 * i]; };
    const auto value = [&](size_t i) -> const TextSpan& { return span.parts[2 * i + 1]; };
    std::vector<size_t> gone;
    Node added = wanted;
    for (size_t i = 0; i < count; ++i) {
      std::erase_if(added.entries,
                    [&](const Node::Entry& entry) { return entry.key == key(i).text; });
      if (old.find(key(i).text) != nullptr && wanted.find(key(i).text) == nullptr) {
        gone.push_back(i);
      }
    }
    // What is merged in by `<<` needs a key here only if it is to differ.
    std::erase_if(added.entries, [&](const Node::Entry& entry) {
      return old.find(entry.key) != nullptr && means_the_same(*old.find(entry.key), entry.value);
    });
    const bool is_retimed =
        gone.size() == 1 && added.entries.size() == 1 && parse_number(added.entries[0].key);
    if (count == 0 || (gone.size() == count && !is_retimed)) {
      return false;
    }
    for (const Node::Entry& entry : old.entries) {
      if (wanted.find(entry.key) == nullptr &&
          std::ranges::none_of(gone, [&](size_t i) { return key(i).text == entry.key; })) {
        throw Error(Failure::input,
                    fmt::format("'{}' comes from an anchor, by '<<'; remove it there, in the YAML",
                                entry.key));
      }
    }
    in_flow_ += span.is_flow ? 1 : 0;
    for (size_t i = 0; i < count; ++i) {
      if (const Node* now = wanted.find(key(i).text);
          now != nullptr && old.find(key(i).text) != nullptr) {
        change(value(i), *old.find(key(i).text), *now, &key(i));
      }
    }
    if (is_retimed) {
      replace(key(gone[0]).content, key(gone[0]).end, added.entries[0].key);
      change(value(gone[0]), *old.find(key(gone[0]).text), added.entries[0].value, &key(gone[0]));
    } else {
      remove_entries(span, gone);
      add_entries(span, gone, added);
    }
    in_flow_ -= span.is_flow ? 1 : 0;
    return true;
  }

  void remove_entries(const TextSpan& map, const std::vector<size_t>& gone) {
    bool has_kept = false;
    for (size_t i = 0; 2 * i < map.parts.size(); ++i) {
      if (!std::ranges::binary_search(gone, i)) {
        has_kept = true;
      } else if (!has_kept) {  // the next takes its place, which may be after a dash or a bracket
        replace(map.parts[2 * i].begin, map.parts[2 * i + 2].begin, "");
      } else if (map.is_flow) {
        replace(map.parts[2 * i - 1].end, map.parts[2 * i + 1].end, "");
      } else {
        const size_t above = line_start(map.parts[2 * i].begin) - 1;
        replace(line_end(line_start(above)), line_end(map.parts[2 * i + 1].end), "");
      }
    }
  }

  /// A short entry goes with the other short ones, and not below a long list.
  void add_entries(const TextSpan& map, const std::vector<size_t>& gone, const Node& added) {
    std::optional<size_t> last_short;
    size_t last = 0;
    for (size_t i = 0; 2 * i < map.parts.size(); ++i) {
      if (!std::ranges::binary_search(gone, i)) {
        last = map.parts[2 * i + 1].end;
        last_short = map.parts[2 * i + 1].is_block() ? last_short : last;
      }
    }
    const size_t indent = column_of(map.parts[0].begin);
    for (const Node::Entry& entry : added.entries) {
      const Node one = Node::map({entry});
      if (map.is_flow) {
        const std::string text = to_flow_yaml(one);
        replace(last, last, ", " + text.substr(1, text.size() - 2));
        continue;
      }
      const std::string text = block_text(one, indent);
      const size_t at = line_end(text.find('\n') == text.npos ? last_short.value_or(last) : last);
      replace(at, at, line_break_ + std::string(indent, ' ') + text);
    }
  }

  /// For each wanted item, the old one that it is; or the number of those, if it is new.
  static std::vector<size_t> match_items(const Node& old, const Node& wanted) {
    const size_t count = old.items.size();
    std::vector<size_t> sources(wanted.items.size(), count);
    std::vector<bool> is_used(count);
    for (const bool may_move : {false, true}) {
      for (size_t n = 0; n < sources.size(); ++n) {
        for (size_t i = may_move ? 0 : n;
             i < std::min(may_move ? count : n + 1, count) && sources[n] == count; ++i) {
          if (!is_used[i] && means_the_same(old.items[i], wanted.items[n])) {
            is_used[i] = true;
            sources[n] = i;
          }
        }
      }
    }
    return sources;
  }

  bool change_list(const TextSpan& span, const Node& old, const Node& wanted) {
    const size_t count = span.parts.size();
    if (count == 0 || wanted.items.empty()) {
      return false;
    }
    const std::vector<size_t> sources = match_items(old, wanted);
    const bool has_new = std::ranges::count(sources, count) > 0;
    if (sources.size() == count && has_new) {
      in_flow_ += span.is_flow ? 1 : 0;
      for (size_t i = 0; i < count; ++i) {
        change(span.parts[i], old.items[i], wanted.items[i]);
      }
      in_flow_ -= span.is_flow ? 1 : 0;
      return true;
    }
    std::vector<std::pair<size_t, size_t>> pieces;
    for (const TextSpan& item : span.parts) {
      const size_t floor = pieces.empty() ? line_start(span.content) : pieces.back().second;
      pieces.push_back(span.is_flow ? std::pair(item.begin, item.end) : lines_of(item, floor));
    }
    const size_t dash = dash_of(span.parts[0], 0);
    if (!span.is_flow && !starts_line(dash)) {
      return false;
    }
    if (!span.is_flow) {
      pieces[0] = lines_of(span.parts[0], 0);
    }
    const auto between = [&](size_t begin, size_t end) { return text_.substr(begin, end - begin); };
    std::string text;
    for (size_t n = 0; n < sources.size(); ++n) {
      if (const size_t gap = std::min(n, count - 1); n > 0) {
        text += gap > 0        ? between(pieces[gap - 1].second, pieces[gap].first)
                : span.is_flow ? ", "
                               : line_break_;
      }
      text += sources[n] < count
                  ? std::string(between(pieces[sources[n]].first, pieces[sources[n]].second))
              : span.is_flow ? to_flow_yaml(wanted.items[n])
                             : std::string(column_of(dash), ' ') +
                                   block_text(Node::list({wanted.items[n]}), column_of(dash));
    }
    replace(pieces.front().first, pieces.back().second, text);
    return true;
  }

  /// It is the first thing on the item's line, or on a line above it.
  [[nodiscard]] size_t dash_of(const TextSpan& item, size_t floor) const {
    size_t line = line_start(item.begin);
    for (;
         line > floor &&
         !trim(text_.substr(line, std::min(item.begin, line_end(line)) - line)).starts_with('-');) {
      line = line_start(line - 1);
    }
    return line == line_start(item.begin) ? text_.rfind('-', item.begin - 1)
                                          : text_.find('-', line);
  }

  /// An item's whole lines, with the comments right above it.
  [[nodiscard]] std::pair<size_t, size_t> lines_of(const TextSpan& item, size_t floor) const {
    size_t begin = line_start(std::min(dash_of(item, floor), item.begin));
    while (begin > floor && line_start(begin - 1) >= floor &&
           trim(text_.substr(line_start(begin - 1), column_of(begin - 1))).starts_with('#')) {
      begin = line_start(begin - 1);
    }
    return {begin, line_end(item.end)};
  }

  std::string_view text_;
  std::string line_break_;
  std::vector<Splice> splices_;
  int in_flow_ = 0;  ///< the brackets that are open around what is being changed
};

void list_anchors(const TextSpan& span, std::vector<std::string_view>& names) {
  if (!span.anchor.empty()) {
    names.push_back(span.anchor.substr(1));
  }
  for (const TextSpan& part : span.parts) {
    list_anchors(part, names);
  }
}

std::string rewritten_with_links(const std::string& text, const Node& wanted) {
  const Node old = document_in(text);
  Rewriter rewriter(text);
  const TextSpan whole = find_spans(text);
  rewriter.change(whole, old, wanted);
  std::string result = rewriter.result();
  std::optional<Node> now;
  try {
    now = document_in(result);
  } catch (const Error& error) {
    throw Error(Failure::input, "that change would break the file (" +
                                    error.diagnostics().front().message +
                                    "); an anchor must stay above all that uses it");
  }
  // With aliases, more may have changed than was asked for.
  std::vector<std::string_view> anchors;
  list_anchors(whole, anchors);
  if (!means_the_same(*now, wanted) && (anchors.empty() || means_the_same(*now, old))) {
    throw Error(Failure::input,
                "the controls cannot make that change to this text; make it in the YAML");
  }
  return result;
}

}  // namespace

std::string rewritten(const std::string& text, const Node& wanted) {
  constexpr size_t kMostTried = 16;
  try {
    return rewritten_with_links(text, wanted);
  } catch (const Error&) {
    const Node old = document_in(text);
    const TextSpan whole = find_spans(text);
    std::vector<std::string_view> names;
    list_anchors(whole, names);
    names.resize(std::min(names.size(), kMostTried));
    names.emplace_back();
    for (const std::string_view name : names) {
      Rewriter rewriter(text);
      rewriter.unlink(whole, old, name);
      try {
        return rewritten_with_links(rewriter.result(), wanted);
      } catch (const Error&) {
        continue;  // another anchor is in the way
      }
    }
    throw;
  }
}

}  // namespace pfx
