#include "exacta/audit/pasted/words.hpp"

#include <algorithm>

#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

bool opens_bracket(char c) { return c == '(' || c == '[' || c == '{'; }
bool closes_bracket(char c) { return c == ')' || c == ']' || c == '}'; }
bool is_name_character(char c) { return io::is_alphanumeric(c) || c == '_'; }

/// The length of the string or comment that starts the text, or 0.
std::size_t opaque_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"') return 0;
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

}  // namespace

std::string outer_part(std::string_view text) {
  std::string outer(text.size(), '?');
  long depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (const std::size_t opaque = opaque_length(text.substr(i)); opaque > 0) {
      i += opaque - 1;
      continue;
    }
    if (closes_bracket(text[i]) && depth > 0) --depth;
    if (depth == 0) outer[i] = text[i];
    if (opens_bracket(text[i])) ++depth;
  }
  return outer;
}

std::vector<std::string_view> split_outer(std::string_view text, std::string_view separator) {
  const std::string outer = outer_part(text);
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = outer.find(separator, start)) != outer.npos;
       start = at + separator.size()) {
    parts.push_back(io::trim(text.substr(start, at - start)));
  }
  parts.push_back(io::trim(text.substr(start)));
  return parts;
}

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  long depth = 0;
  for (std::size_t i = open; i < text.size();
       i += std::max<std::size_t>(opaque_length(text.substr(i)), 1)) {
    depth += opens_bracket(text[i]) ? 1 : closes_bracket(text[i]) ? -1 : 0;
    if (depth == 0) return i;
  }
  return text.npos;
}

std::vector<std::string_view> names_in(std::string_view text) {
  std::vector<std::string_view> names;
  while (!text.empty()) {
    std::size_t size = std::max<std::size_t>(opaque_length(text), 1);
    if (io::is_letter(text[0])) {
      while (size < text.size() &&
             (is_name_character(text[size]) ||
              (text[size] == '.' && size + 1 < text.size() && io::is_letter(text[size + 1])))) {
        ++size;
      }
      names.push_back(text.substr(0, size));
    }
    text.remove_prefix(size);
  }
  return names;
}

bool has_name(std::string_view text, std::string_view name) {
  return std::ranges::count(names_in(text), name) > 0;
}

std::string with_name_replaced(std::string_view text, std::string_view name, std::string_view by) {
  std::string out;
  const char* copied = text.data();
  for (const std::string_view found : names_in(text)) {
    if (found != name) continue;
    out.append(copied, found.data()).append(by);
    copied = found.data() + found.size();
  }
  return out.append(copied, text.data() + text.size());
}

bool has_word_among(std::string_view text, std::string_view words) {
  return std::ranges::any_of(names_in(text), [&](std::string_view name) {
    return io::contains(words, "|" + io::lowercase(name) + "|");
  });
}

bool take_phrase(std::string_view& text, std::string_view phrase) {
  if (io::lowercase(text.substr(0, phrase.size())) != phrase ||
      (text.size() > phrase.size() && is_name_character(text[phrase.size()]))) {
    return false;
  }
  text = io::trim(text.substr(phrase.size()));
  return true;
}

bool has_relation(std::string_view text) {
  const std::string outer = io::replace_all(outer_part(text), "->", "");
  return outer.find_first_of("=<>") != outer.npos || io::contains(outer, "≤") ||
         io::contains(outer, "≥") || io::contains(outer, "≠") || io::contains(outer, "≡");
}

std::vector<std::string_view> sides_of_equation(std::string_view text) {
  const std::string outer = outer_part(text);
  const bool is_chain = !has_relation(io::replace_all(outer, "=", "")) &&
                        !io::contains(io::replace_all(outer, "!==", ""), "!=") &&
                        !has_word_among(outer, "|and|or|not|let|") && !io::contains(outer, "&&") &&
                        !io::contains(outer, "||");
  if (!is_chain) return {io::trim(text)};
  std::vector<std::string_view> sides = split_outer(text, "=");
  std::erase(sides, "");
  return sides.empty() ? std::vector{text} : sides;
}

bool has_term(std::string_view text) {
  return std::ranges::any_of(names_in(text), [&](std::string_view name) {
    return name == "a" && io::trim(text.substr(name.data() + 1 - text.data())).starts_with('(');
  });
}

bool has_entry_number(std::string_view text) {
  return std::ranges::any_of(names_in(text), [](std::string_view name) {
    return name.size() == 7 && name[0] == 'A' && io::all_digits(name.substr(1));
  });
}

bool is_prose(std::string_view text) {
  const std::vector<std::string_view> names = names_in(text);
  const auto is_word = [](std::string_view name) {
    return name.size() > 1 &&
           !has_word_among(name,
                           "|and|or|not|let|in|for|if|mod|oo|pi|true|false|divides|even|odd|is|");
  };
  return std::ranges::adjacent_find(names, [&](std::string_view first, std::string_view second) {
           const std::string_view between(first.data() + first.size(), second.data());
           return is_word(first) && is_word(second) && between == " ";
         }) != names.end();
}

}  // namespace exacta::audit::pasted
