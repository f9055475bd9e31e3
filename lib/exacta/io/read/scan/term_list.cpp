// A pasted list, `1, 2, 5, 14, ...`, on one line or wrapped over several.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// Without a leading `a(n) =`, `Terms:` or OEIS number, and without an opening bracket.
std::string_view list_start(std::string_view text, bool& bracketed) {
  if (const std::size_t label = text.find_first_of("=:");
      label != text.npos && is_letter(text[0]) && text.find_first_of(",;\t") > label) {
    text.remove_prefix(label + 1);
  } else if (text.size() > 8 && text[0] == 'A' && all_digits(text.substr(1, 6)) && text[7] == ' ') {
    text.remove_prefix(text[8] == ',' ? 9 : 8);
  }
  text = trim(text);
  bracketed = take_prefix(text, "[") || take_prefix(text, "{") || take_prefix(text, "(");
  return trim(text);
}

std::string_view list_end(std::string_view text, bool bracketed) {
  const auto drop_punctuation = [&] {
    do {
      text = text.substr(0, text.find_last_not_of(".,; \t") + 1);
    } while (take_suffix(text, "…") || take_suffix(text, "⋯"));
  };
  drop_punctuation();
  if (bracketed && (take_suffix(text, "]") || take_suffix(text, ")") || take_suffix(text, "}"))) {
    drop_punctuation();
  }
  return text;
}

bool starts_with_term(std::string_view text) {
  take_prefix(text, "\"");
  return looks_like_value(text.substr(0, text.find_first_of(",; \t\"")));
}

long commas_in(const Line& line) { return std::ranges::count(line.text, ','); }

/// Several lines are one list where each but the last ends in a comma, unless they are all alike,
/// as the rows of a CSV with an empty last column are.
bool is_wrapped(const std::vector<Line>& body) {
  const auto runs_on = [](const Line& line) { return line.text.ends_with(','); };
  const auto alike = [&](const Line& line) { return commas_in(line) == commas_in(body[0]); };
  return std::all_of(body.begin(), body.end() - 1, runs_on) &&
         !(runs_on(body.back()) && commas_in(body[0]) <= 4 && std::ranges::all_of(body, alike));
}

char term_separator(const std::vector<Line>& body) {
  const auto any_has = [&](std::string_view part) {
    return std::ranges::any_of(body, [&](const Line& line) { return contains(line.text, part); });
  };
  if (any_has(";")) return ';';
  if (any_has("\t") && !any_has(",\t")) return '\t';
  if (!any_has(",")) return ' ';
  return any_has(", ") || any_has(" ,") || !any_has(" ") || body.size() > 1 ? ',' : ' ';
}

/// In `1, 56, 4,626` the commas without a space separate thousands.
std::optional<Record> spaced_terms(const Line& line) {
  if (!contains(line.text, ", ")) return std::nullopt;
  const std::string parted = replace_all(line.text, ", ", "\t");
  Record terms = split_fields({parted, line.number}, '\t');
  const auto is_term = [](const Cell& term) {
    return !contains(term.text, ",") || has_thousands(split(term.text, '/').back(), ',');
  };
  return std::ranges::all_of(terms, is_term) ? std::optional(std::move(terms)) : std::nullopt;
}

/// Where a line ends without the list's separator, a number may have been cut in two. Terms that
/// spaces part are whole if the next line is indented, or if each line holds one.
std::string cut_term_fault(const std::vector<Line>& body, const Line* source, char separator) {
  for (std::size_t i = 0; i + 1 < body.size(); ++i) {
    const std::string_view before = body[i].text;
    const std::string_view after = body[i + 1].text;
    const bool spaced = separator == ' ' || separator == '\t';
    const bool parted = spaced
                            ? !is_digit(source[i + 1].text[0]) || source[i].text.ends_with(' ') ||
                                  before.find(separator) == before.npos
                            : before.ends_with(separator) || after.starts_with(separator);
    if (before.empty() || after.empty() || parted) continue;
    return fmt::format(
        "{}: the line ends without a separator, so its last number may go on in the next; join "
        "the lines, or end this one with a comma",
        body[i].number);
  }
  return {};
}

}  // namespace

std::optional<RawTable> scan_term_list(const std::vector<Line>& lines) {
  bool bracketed = false;
  const auto first = std::ranges::find_if(lines, [&](const Line& line) {
    const std::string_view start = list_start(trim(line.text), bracketed);
    return starts_with_term(start) || (bracketed && start.empty()) ||
           (lines.size() == 1 && std::ranges::any_of(start, is_digit));
  });
  if (first == lines.end()) return std::nullopt;
  std::vector<Line> body(first, lines.end());
  for (Line& line : body) line.text = trim(line.text);
  if (body.size() > 1 && bracketed) {
    const auto closes = [](const Line& line) {
      return line.text.find_first_of("])}") != line.text.npos;
    };
    if (std::any_of(body.begin(), body.end() - 1, closes)) return std::nullopt;
  } else if (body.size() > 1 && !is_wrapped(body)) {
    return std::nullopt;
  }
  body.front().text = list_start(body.front().text, bracketed);
  const char separator = term_separator(body);
  // Under a line with as many fields, it is the first row of a table.
  for (auto line = lines.begin(); line != first; ++line) {
    for (const char mark : {separator, ',', '\t'}) {
      const std::size_t fields = split_fields(*first, mark).size();
      if ((fields > 1 || mark == separator) && split_fields(*line, mark).size() == fields)
        return std::nullopt;
    }
    if (contains(line->text, "|")) return std::nullopt;
  }
  RawTable table{.usual_mark = separator == ';' ? DecimalMark::unknown : DecimalMark::point};
  for (auto line = lines.begin(); line != first; ++line) {
    table.notes.push_back(passed_over(line->number, line->text));
  }
  if (bracketed && body.back().text.find_first_of("])}") == std::string_view::npos) {
    table.notes.push_back(
        fmt::format("{}: the list stops before its closing bracket, so its last "
                    "term may be cut short",
                    body.back().number));
  }
  body.back().text = list_end(body.back().text, bracketed);
  table.fault = cut_term_fault(body, &*first, separator);
  std::uint32_t count = 0;
  bool ended = false;
  for (const Line& body_line : body) {
    Line line = body_line;
    const std::string_view mark(&separator, 1);
    if (!take_suffix(line.text, ",") && line.number != body.back().number)
      take_suffix(line.text, mark);
    if (count > 0 && !ended) take_prefix(line.text, mark);
    ended = body_line.text.ends_with(separator);
    if (line.text.empty()) continue;
    std::optional<Record> terms = separator == ',' ? spaced_terms(line) : std::nullopt;
    for (Cell& term : terms ? *std::move(terms) : split_fields(line, separator)) {
      if (separator == ',' && count > 0 && term.text.size() == 3 && term.text[0] == '0' &&
          all_digits(term.text) && !contains(line.text, " ") && table.fault.empty()) {
        table.fault = fmt::format(
            "{}: the comma before {} seems to separate thousands; put a space after each comma "
            "that parts two terms",
            line.number, term.text);
      }
      term.column = ++count;
      table.records.push_back({std::move(term)});
    }
  }
  table.listed = true;
  return table;
}

}  // namespace exacta::io
