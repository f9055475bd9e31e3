// Terms that each follow their index: `a(6) = 36`, `a[6] = 36`, `a_6 = 36` or `6: 36`.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

struct LabelledTerm {
  std::string_view name;
  std::string index;
  std::string_view value{};
};

/// Reads the label that starts the text. The value is all the rest.
std::optional<LabelledTerm> label_of(std::string_view text) {
  text = trim(text);
  const auto is_part = [](char c) {
    return is_alphanumeric(c) || c == '.' || c == '_' || c == '\'' ||
           static_cast<unsigned char>(c) > 0x7F;
  };
  LabelledTerm term;
  std::string_view closer;
  if (!text.empty() && !is_digit(text[0]) && text[0] != '-') {
    term.name = text.substr(0, std::ranges::find_if_not(text, is_part) - text.begin());
    const std::size_t kind = std::string_view("([{").find(text.substr(term.name.size(), 1));
    if (term.name.size() < text.size() && kind != text.npos) {
      closer = std::string_view(")]}").substr(kind, 1);
    } else {
      term.name = term.name.substr(0, term.name.rfind('_') + 1);
    }
    if (term.name.empty()) return std::nullopt;
    text.remove_prefix(term.name.size() + closer.size());
    take_suffix(term.name, "_");
  }
  text = trim(text);
  term.index = take_prefix(text, "-") ? "-" : "";
  const std::string_view digits = take_digits(text);
  if (digits.empty() || !take_prefix(text, closer)) return std::nullopt;
  term.index += digits;
  text = trim(text);
  const bool is_given = term.name.empty() ? take_prefix(text, ": ")
                                          : take_prefix(text, "=") || take_prefix(text, ":=") ||
                                                text.starts_with("≈");
  term.value = trim(text);
  return is_given ? std::optional(term) : std::nullopt;
}

/// The terms of `a(1) = 1, a(2) = 4` or `a(0) = a(1) = 1`. Empty if the line starts with none.
std::vector<LabelledTerm> terms_in(std::string_view line) {
  std::vector<LabelledTerm> terms;
  std::size_t waiting = 0;
  for (std::optional<LabelledTerm> term = label_of(line); term;) {
    terms.push_back(*term);
    std::string_view value = term->value;
    if ((term = label_of(value)) && !term->name.empty()) continue;
    term.reset();
    for (std::size_t at = 0; !term && (at = value.find_first_of(",;\t", at)) != value.npos; ++at) {
      if (term = label_of(value.substr(at + 1)); term) value = value.substr(0, at);
    }
    if (!take_suffix(value, ",") && !take_suffix(value, ";") && !value.ends_with("..")) {
      take_suffix(value, ".");
    }
    for (; waiting < terms.size(); ++waiting) terms[waiting].value = value;
  }
  return terms;
}

/// Whether a line that is no term has one inside, or is the rest of a long number. A formula in n
/// may state its first terms.
bool hides_term(std::string_view line) {
  if (all_digits(trim(line))) return true;
  if (contains(line, "(n")) return false;
  for (std::size_t at = 0; (at = line.find('(', at)) != line.npos; ++at) {
    std::string_view rest = line.substr(at + 1);
    if (at == 0 || !is_letter(line[at - 1]) || take_digits(rest).empty() || !take_prefix(rest, ")"))
      continue;
    if (trim(rest).starts_with('=') || rest.starts_with(':')) return true;
  }
  return false;
}

}  // namespace

std::vector<RawTable> scan_named_terms(const std::vector<Line>& lines) {
  std::vector<RawTable> tables;
  std::map<std::string_view, std::size_t> places;
  std::vector<std::string> notes;
  std::string fault;
  std::size_t count = 0;
  for (const Line& line : lines) {
    const std::vector<LabelledTerm> terms = terms_in(line.text);
    if (terms.empty()) {
      if (count == 1 || (count == 0 && is_digit(trim(line.text)[0]))) return {};
      notes.push_back(passed_over(line.number, line.text));
      if (fault.empty() && hides_term(line.text)) {
        fault = fmt::format(
            "{}: {} may hold a term; write each as `a(3) = 9` at the start of a line, or remove it",
            line.number, excerpt(trim(line.text)));
      }
    }
    for (const LabelledTerm& term : terms) {
      const auto [place, is_new] = places.try_emplace(term.name, tables.size());
      if (is_new) tables.push_back({.name = std::string(term.name)});
      Record& record = tables[place->second].records.emplace_back();
      add_cell(record, term.index, line.number);
      add_cell(record, term.value, line.number);
      ++count;
    }
  }
  // A lone label before a list names the list.
  if (count == 1 && contains(tables[0].records[0][1].text, ",")) return {};
  if (tables.size() == 1) tables[0].name.clear();
  constexpr std::size_t most_notes = 100;
  if (tables.size() > 1) notes.resize(std::min(notes.size(), most_notes));
  for (RawTable& table : tables) {
    table.notes = notes;
    table.fault = fault;
  }
  return tables;
}

std::optional<RawTable> scan_labelled_terms(const std::vector<Line>& lines) {
  std::vector<RawTable> tables = scan_named_terms(lines);
  if (tables.empty()) return std::nullopt;
  if (tables.size() > 1) {
    tables[0].fault =
        fmt::format("{}: {} is another sequence than {}", tables[1].records[0][0].line,
                    excerpt(tables[1].name), excerpt(tables[0].name));
  }
  return std::move(tables[0]);
}

}  // namespace exacta::io
