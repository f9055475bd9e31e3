#include "exacta/io/write/escape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "exacta/base/utf8.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/spellings.hpp"

namespace exacta::io {
namespace {

/// Controls, line separators, and the marks that reorder the text around them.
bool is_unprintable(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

std::string one_line(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string line;
  while (!text.empty()) {
    const char32_t c = take_character(text);
    append_character(line, is_unprintable(c) ? U' ' : c);
  }
  return line;
}

/// A list item that starts so is a task.
bool starts_with_check_box(std::string_view line) {
  return line.starts_with("[ ]") || line.starts_with("[x]") || line.starts_with("[X]");
}

/// Whether the character at i would be Markdown syntax. Escaping no more than that keeps the
/// source readable: `[1/9, 1/3]` and `team_tag.length(n)` stay as they are.
bool is_markup(std::string_view line, std::size_t i) {
  const char before = i > 0 ? line[i - 1] : ' ';
  const char after = i + 1 < line.size() ? line[i + 1] : ' ';
  switch (line[i]) {
    case '|':
    case '`':
    case '$':
    case '~':
      return true;
    case '\\':
      return after != ' ' || i + 1 == line.size();
    case '*':
      return i == 0 || i + 1 == line.size() || before != ' ' || after != ' ';
    case '_':
      return !is_alphanumeric(before) || !is_alphanumeric(after);
    case '<':
      return after != ' ' && after != '=';
    case '&':
      return after != ' ';
    case '[':
      return before == '!' || after == '^' || after == '!' ||
             (i == 0 && starts_with_check_box(line));
    case '(':
      return before == ']';
    case ':':
      return before == ']' || line.substr(i).starts_with("://");
    case '#':
      return before == ' ';
    case '>':
    case '=':
      return i == 0;
    case '-':
    case '+':
      return i == 0 && (after == ' ' || after == '-');
    case '.':
      if (i >= 3 && lowercase(line.substr(i - 3, 3)) == "www") return true;
      [[fallthrough]];
    case ')':
      return after == ' ' && i < 10 && all_digits(line.substr(0, i));
    default:
      return false;
  }
}

/// Whether the character at i might be the `@` of an e-mail address. GitHub's Markdown looks for
/// these after it has undone all escapes.
bool is_address_sign(std::string_view line, std::size_t i) {
  return line[i] == '@' && i > 0 && line[i - 1] != ' ' && i + 1 < line.size() && line[i + 1] != ' ';
}

/// Marks the square brackets that have no partner, and so could close or open a link around them.
std::vector<bool> unpaired_brackets(std::string_view line) {
  std::vector<bool> unpaired(line.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '[' && !is_markup(line, i)) open.push_back(i);
    if (line[i] != ']') continue;
    unpaired[i] = open.empty();
    if (!open.empty()) open.pop_back();
  }
  for (const std::size_t i : open) unpaired[i] = true;
  return unpaired;
}

bool is_negative_number(std::string_view text) {
  if (text == "-oo") return true;
  if (!text.starts_with('-')) return false;
  text.remove_prefix(1);
  if (take_digits(text).empty()) return false;
  if (take_prefix(text, "/")) return all_digits(text);
  if (take_prefix(text, ".")) take_digits(text);
  return text.empty() || ((take_prefix(text, "e-") || take_prefix(text, "e")) && all_digits(text));
}

}  // namespace

std::string markdown_text(std::string_view text) {
  const std::string line(trim(one_line(text)));
  const std::vector<bool> unpaired = unpaired_brackets(line);
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (unpaired[i] || is_markup(line, i)) out += '\\';
    if (is_address_sign(line, i)) out += markdown_break;
    out += line[i];
  }
  return out;
}

std::string markdown_code(std::string_view text) {
  std::string line(trim(one_line(text)));
  if (line.empty()) return line;
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const char c : line) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
  const std::string fence(longest + 1, '`');
  return fmt::format("{0}{1}{2}{1}{0}", fence, longest > 0 ? " " : "", line);
}

std::string csv_field(std::string_view text, char separator) {
  std::string field = one_line(text);
  if (looks_like_formula(field) && !is_negative_number(field)) field.insert(0, "'");
  // Other programs split at semicolons too, and take `#` for a comment.
  const bool plain = !field.starts_with('[') && std::ranges::none_of(field, [&](char c) {
    return c == separator || c == '"' || c == ';' || c == '|' || c == '#';
  });
  return plain ? field : '"' + replace_all(field, "\"", "\"\"") + '"';
}

std::string json_string(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (is_unprintable(c)) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
      continue;
    }
    if (c == '"' || c == '\\') out += '\\';
    append_character(out, c);
  }
  return out + '"';
}

std::string latex_text(std::string_view text) {
  std::string out;
  const std::string line = one_line(text);
  for (std::string_view rest = line; !rest.empty();) out += take_as_latex(rest);
  return out;
}

std::string xml_text(std::string_view text) {
  std::string out = replace_all(one_line(text), "&", "&amp;");
  return replace_all(replace_all(replace_all(out, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

std::string shorten_numbers(std::string_view text, std::size_t most) {
  constexpr std::size_t kept = 10;
  std::string out;
  while (!text.empty()) {
    const std::string_view digits = take_digits(text);
    if (digits.empty()) {
      out += text[0];
      text.remove_prefix(1);
    } else if (digits.size() <= std::max(most, 3 * kept)) {
      out += digits;
    } else {
      out += fmt::format("{}…{} ({} digits)", digits.substr(0, kept),
                         digits.substr(digits.size() - kept), digits.size());
    }
  }
  return out;
}

}  // namespace exacta::io
