// The inline syntax of Markdown, as a table's cell may hold it.
#include <algorithm>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/io/read/markup/html.hpp"
#include "exacta/io/read/markup/latex.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/read/markup/typeset.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// A cell's parts in order. Text is escaped only if some part turns out to be HTML.
struct InlinePart {
  enum class Kind : std::uint8_t { text, html, emphasis };
  Kind kind;
  std::string text;
};

std::size_t run_length(std::string_view text) {
  return std::min(text.find_first_not_of(text[0]), text.size());
}

/// The length of the tag, comment or entity that starts the text, or 0.
std::size_t html_length(std::string_view text) {
  constexpr std::size_t longest = 1000;
  text = text.substr(0, longest);
  if (text.starts_with("<!--")) return contains(text, "-->") ? text.find("-->") + 3 : 0;
  const bool is_entity = text[0] == '&';
  const std::size_t start = text.substr(1).starts_with(is_entity ? '#' : '/') ? 2 : 1;
  const std::size_t end =
      std::find_if_not(text.begin() + static_cast<long>(std::min(start, text.size())), text.end(),
                       is_alphanumeric) -
      text.begin();
  if (end == start || end == text.size()) return 0;
  if (is_entity) return text[end] == ';' ? end + 1 : 0;
  const bool is_tag = contains(
      "|a|b|i|u|s|em|strong|sup|sub|br|span|font|code|tt|kbd|mark|small|big|"
      "del|ins|strike|img|div|p|center|nobr|",
      "|" + lowercase(text.substr(start, end - start)) + "|");
  return is_tag && contains(" />", text.substr(end, 1)) ? text.find('>') + 1 : 0;
}

/// HTML has no place for a draft's control characters, so private ones stand in for them.
std::string stand_in(char mark) {
  std::string text;
  append_character(text, U'\uE000' + mark);
  return text;
}

std::string as_html(std::string_view draft) {
  std::string out;
  for (const char c : replace_all(replace_all(draft, "&", "&amp;"), "<", "&lt;")) {
    out += c > 0 && c <= typeset::last_mark ? stand_in(c) : std::string(1, c);
  }
  return out;
}

class InlineReader {
 public:
  explicit InlineReader(std::string_view text) : rest_(text) {
    while (!rest_.empty()) take_part();
  }

  std::string draft() && {
    drop_emphasis();
    const bool has_html = std::ranges::count(parts_, InlinePart::Kind::html, &InlinePart::kind) > 0;
    std::string out;
    for (const InlinePart& part : parts_) {
      const bool escapes = has_html && part.kind != InlinePart::Kind::html;
      out += escapes ? as_html(part.text) : part.text;
    }
    if (!has_html) return out;
    const HtmlTree page("<span>" + out + "</span>");
    out = html_draft(page, page.root());
    for (char mark = 1; mark <= typeset::last_mark; ++mark) {
      out = replace_all(out, stand_in(mark), std::string(1, mark));
    }
    return out;
  }

 private:
  void add(std::string_view text, InlinePart::Kind kind = InlinePart::Kind::text) {
    if (kind != InlinePart::Kind::text || parts_.empty() || parts_.back().kind != kind) {
      parts_.push_back({kind, {}});
    }
    parts_.back().text += text;
  }

  bool ends_with_one_of(std::string_view characters) const {
    return !parts_.empty() && !parts_.back().text.empty() &&
           characters.find(parts_.back().text.back()) != characters.npos;
  }

  /// What stands between the opener that starts the text and this closer, if it comes.
  std::optional<std::string_view> take_span(std::string_view opener, std::string_view closer) {
    if (!rest_.starts_with(opener) || std::ranges::count(missing_, closer) > 0) return std::nullopt;
    const std::size_t end = rest_.find(closer, opener.size());
    if (end == rest_.npos) {
      missing_.push_back(closer);
      return std::nullopt;
    }
    const std::string_view inner = rest_.substr(opener.size(), end - opener.size());
    rest_.remove_prefix(end + closer.size());
    return inner;
  }

  /// `[text](address)`, but not a list that is followed by a bracket.
  bool take_link() {
    constexpr std::size_t longest = 1000;
    const std::string_view near = rest_.substr(0, longest);
    const std::size_t middle = near.find_first_of("[]", 1);
    if (!near.starts_with('[') || middle == near.npos || near.substr(middle, 2) != "](")
      return false;
    const std::size_t end = near.find(')', middle);
    if (end == near.npos) return false;
    add(InlineReader(near.substr(1, middle - 1)).draft());
    rest_.remove_prefix(end + 1);
    return true;
  }

  bool take_mathematics() {
    std::optional<std::string_view> inner = take_span("$$", "$$");
    if (!inner) inner = take_span("$`", "`$");
    if (!inner && !rest_.starts_with("$ ")) inner = take_span("$", "$");
    // After a square bracket, the backslash only keeps the two from making a link.
    if (!inner && !ends_with_one_of("]")) inner = take_span("\\(", "\\)");
    if (inner) add(latex_draft(*inner));
    return inner.has_value();
  }

  void take_part() {
    const char c = rest_[0];
    if (c == '`') {
      const std::string_view fence = rest_.substr(0, run_length(rest_));
      const std::optional<std::string_view> code = take_span(fence, fence);
      if (!code) rest_.remove_prefix(fence.size());
      return add(code ? replace_all(trim(*code), "\\|", "|") : std::string(fence));
    }
    if (ends_with_one_of("0123456789") && take_prefix(rest_, "\\,")) return add(" ");
    if (take_span("[^", "]")) return add(typeset::footnote);
    if (take_mathematics() || take_link()) return;
    std::size_t size = 1;
    InlinePart::Kind kind = InlinePart::Kind::text;
    if (c == '*' || c == '_') {
      size = run_length(rest_);
      kind = InlinePart::Kind::emphasis;
    } else if (const std::size_t html = c == '<' || c == '&' ? html_length(rest_) : 0; html > 0) {
      size = html;
      kind = InlinePart::Kind::html;
    } else if (c == '\\' && rest_.size() > 1 && rest_[1] > ' ' && rest_[1] <= '~' &&
               !is_alphanumeric(rest_[1])) {
      rest_.remove_prefix(1);
    }
    add(rest_.substr(0, size), kind);
    rest_.remove_prefix(size);
  }

  /// Emphasis opens before a word and closes after one. Inside one, as in `2**10` and `2*3*5`, a
  /// star is arithmetic.
  void drop_emphasis() {
    const auto is_operand = [](char c) {
      return is_alphanumeric(c) || c == '(' || c == ')' || c == '!' ||
             static_cast<unsigned char>(c) > 0x7F;
    };
    std::vector<InlinePart*> open;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      InlinePart& part = parts_[i];
      if (part.kind != InlinePart::Kind::emphasis) continue;
      const auto edge = [&](std::size_t at, bool last) {
        if (at >= parts_.size()) return ' ';
        const std::string& text = parts_[at].text;
        return text.empty() ? '.' : last ? text.back() : text.front();
      };
      const char before = edge(i - 1, true);
      const char after = edge(i + 1, false);
      if (before != ' ' && (!is_operand(after) || after == ')') && !open.empty() &&
          open.back()->text == part.text) {
        part.text.clear();
        open.back()->text.clear();
        open.pop_back();
      } else if (after != ' ' && (!is_operand(before) || before == '(')) {
        open.push_back(&part);
      }
    }
  }

  std::string_view rest_;
  std::vector<InlinePart> parts_;
  /// The closers that the rest is known to lack.
  std::vector<std::string_view> missing_;
};

}  // namespace

PlainText from_markdown(std::string_view text) {
  text = trim(text);
  if (text.find_first_of("*_`$\\<&[") == text.npos) return {std::string(text)};
  const std::string draft = InlineReader(text).draft();
  return {typeset::finished(draft), contains(draft, typeset::footnote)};
}

std::optional<std::string> plain_if_marked_up(std::string_view text) {
  if (text.find_first_of("*_`$\\<&{") == text.npos) return std::nullopt;
  try {
    PlainText plain = from_markdown(text);
    if (contains(plain.text, "\\") || contains(plain.text, "{,}")) plain = from_latex(plain.text);
    return plain.text == text || plain.had_footnote ? std::nullopt : std::optional(plain.text);
  } catch (const LimitError&) {
    return std::nullopt;
  }
}

}  // namespace exacta::io
