// Finds the syntax of a text, and has its scanner cut it into tables.
#include <algorithm>
#include <iterator>
#include <utility>

#include "exacta/io/read/records.hpp"
#include "exacta/io/read/scan/web_page.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

/// A lone `#` may head a column, and a spreadsheet's `#N/A` stands for a value.
bool is_comment(std::string_view line) {
  line = trim(line);
  const std::string_view first = line.substr(0, line.find_first_of(",;\t"));
  const bool sheet_error =
      first == "#N/A" || (!contains(first, " ") && (first.ends_with('!') || first.ends_with('?')));
  return line.starts_with('#') && !sheet_error && (first != "#" || line == "#");
}

/// Whether the line ends in a number and a backslash.
bool ends_in_cut_number(std::string_view line) {
  if (!take_suffix(line, "\\")) return false;
  const std::size_t start = line.find_last_not_of("0123456789./-") + 1;
  return std::ranges::any_of(line.substr(start), is_digit) &&
         (start == 0 || contains(" \t,;=[{(", line.substr(start - 1, 1)));
}

/// Mathematica, Maple and bc cut a long number with a backslash. Blank lines take the place of
/// those that are joined, so that the later ones keep their numbers.
std::string with_numbers_joined(std::string_view text) {
  std::string out;
  std::size_t joined = 0;
  for (std::string_view line : split(text, '\n')) {
    if (joined > 0) line.remove_prefix(std::min(line.find_first_not_of("> \t"), line.size()));
    const bool is_cut = ends_in_cut_number(line);
    out += line.substr(0, line.size() - (is_cut ? 1 : 0));
    ++joined;
    if (!is_cut) out.append(std::exchange(joined, 0), '\n');
  }
  return out;
}

/// Without the links that follow the terms on an OEIS page, or `Out[1]//TableForm=`.
std::string_view without_trimmings(std::string_view line) {
  if (const std::size_t form = line.find("Form="); line.starts_with("Out[") && form != line.npos) {
    line.remove_prefix(form + 5);
  }
  return line.substr(0, line.find("(list; "));
}

/// A number that stands apart at the foot of a page, as text from a PDF has it.
bool is_page_number(std::string_view text, const Line& line) {
  const auto start = static_cast<std::size_t>(line.text.data() - text.data());
  const std::size_t next = text.find_first_not_of(" \n", start + line.text.size());
  return next != text.npos && text[next] == '\f' && text.substr(0, start).ends_with("\n\n") &&
         all_digits(trim(line.text));
}

/// The A-number that a b-file's comment starts with, if any.
std::string_view entry_named(std::string_view comment) {
  const std::string_view name = trim(trim(comment).substr(1)).substr(0, 7);
  return name.size() == 7 && name[0] == 'A' && all_digits(name.substr(1)) ? name : "";
}

/// The lines that one command printed, or that one A-number heads.
struct Section {
  std::string name{};
  std::vector<Line> lines{};
};

std::vector<RawTable> scan_sections(std::vector<Section> sections) {
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
  std::vector<RawTable> tables;
  for (Section& section : sections) {
    std::vector<RawTable> found = scan_named_terms(section.lines);
    if (found.empty()) {
      std::optional<RawTable> list = scan_term_list(section.lines);
      found.push_back(list ? *std::move(list) : scan_delimited(std::move(section.lines)));
    }
    for (RawTable& table : found) {
      if (sections.size() > 1 && table.name.empty()) {
        table.name =
            section.name.empty() ? "output " + std::to_string(tables.size() + 1) : section.name;
      }
      tables.push_back(std::move(table));
    }
  }
  return tables;
}

/// Plain text, without its comments. Those that stand among the rows might hide one, and are noted.
std::vector<RawTable> scan_plain(std::string_view text) {
  std::vector<Line> lines;
  std::vector<Section> sections(1);
  std::vector<std::string> notes;
  std::vector<std::string> commands;
  for (Line line : filled_lines(text)) {
    const bool is_footer = is_page_number(text, line);
    line.text = without_trimmings(line.text);
    if (trim(line.text).empty()) continue;
    if (is_footer || is_comment(line.text)) {
      if (!lines.empty()) notes.push_back(passed_over(line.number, line.text));
      const std::string_view name = is_footer ? "" : entry_named(line.text);
      if (!name.empty() && name != sections.back().name) {
        if (sections.back().name.empty() && !sections.back().lines.empty()) continue;
        sections.push_back({std::string(name)});
      }
      continue;
    }
    lines.push_back(line);
    if (is_command(line.text)) {
      commands.push_back(passed_over(line.number, line.text));
      sections.emplace_back();
    } else {
      sections.back().lines.push_back(line);
    }
  }
  std::vector<RawTable> tables = scan_program_output(lines);
  if (tables.empty()) {
    tables = scan_sections(std::move(sections));
    notes.insert(notes.end(), commands.begin(), commands.end());
  }
  constexpr std::size_t most_notes = 100;
  if (tables.size() > 1) notes.resize(std::min(notes.size(), most_notes));
  for (RawTable& table : tables) table.notes.insert(table.notes.end(), notes.begin(), notes.end());
  return tables;
}

}  // namespace

std::vector<RawTable> scan_document(std::string_view text) {
  std::vector<RawTable> tables;
  if (std::optional<RawTable> json = scan_json(text)) {
    tables.push_back(*std::move(json));
    return tables;
  }
  if (contains(text, "%S ") || contains(text, "OFFSET")) tables = scan_oeis(filled_lines(text));
  if (!tables.empty()) return tables;
  tables = scan_wiki_tables(text);
  if (!tables.empty()) return tables;
  tables = scan_pipe_tables(text);
  std::ranges::move(scan_latex(text), std::back_inserter(tables));
  std::ranges::move(scan_html_tables(text), std::back_inserter(tables));
  if (!tables.empty()) return tables;
  return contains(text, "\\\n") ? scan_plain(with_numbers_joined(text)) : scan_plain(text);
}

}  // namespace exacta::io
