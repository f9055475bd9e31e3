// CSV in its dialects, TSV, b-files and single columns.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/read/scan/spaced.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/spellings.hpp"

namespace exacta::io {
namespace {

/// Stands for a file of one column.
constexpr char no_separator = '\n';

/// After the opening quote.
std::string take_quoted(std::string_view& text) {
  std::string field;
  while (!text.empty()) {
    if (take_prefix(text, "\"") && !text.starts_with('"')) break;
    field += text[0] == '\n' ? ' ' : text[0];
    text.remove_prefix(1);
  }
  return field;
}

/// Where a field ends. A list in brackets is one field even without quotes.
std::size_t field_end(std::string_view text, char separator) {
  std::size_t from = 0;
  for (long depth = 0; text.starts_with('[') && from < text.size(); ++from) {
    depth += text[from] == '[' ? 1 : text[from] == ']' ? -1 : 0;
    if (depth == 0) break;
  }
  const std::size_t end =
      separator == ' ' ? text.find_first_of(" \t", from) : text.find(separator, from);
  return std::min(end, text.size());
}

/// Without the marks that keep a spreadsheet from touching it: `'=x`, `'123` and `="123"`.
std::string_view unguarded(std::string_view field) {
  field = trim(field);
  if (field.starts_with('\'') &&
      (looks_like_formula(field) ||
       (field.size() > 1 && is_digit(field[1]) && !field.ends_with('\'')))) {
    return field.substr(1);
  }
  if (field.size() > 3 && field.starts_with("=\"") && field.ends_with('"')) {
    return field.substr(2, field.size() - 3);
  }
  return field;
}

/// Joins the lines of a quoted field that holds a line break. They all lie in one text.
std::vector<Line> whole_records(const std::vector<Line>& lines) {
  constexpr std::size_t most_lines = 20;
  const auto is_odd = [](const Line& line) { return std::ranges::count(line.text, '"') % 2 == 1; };
  std::vector<Line> records;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    records.push_back(*line);
    const std::size_t quote = line->text.rfind('"');
    if (quote == line->text.npos || !is_odd(*line)) continue;
    if (quote > 0 && !contains(",;\t", line->text.substr(quote - 1, 1))) continue;
    const auto limit = line + std::min<long>(most_lines, lines.end() - line);
    const auto last = std::find_if(line + 1, limit, is_odd);
    if (last == limit) continue;
    records.back().text = std::string_view(line->text.begin(), last->text.end());
    line = last;
  }
  return records;
}

bool starts_as_data(const Line& line) {
  const std::string_view text =
      line.text.substr(std::min(line.text.find_first_not_of(" \t,;\"'="), line.text.size()));
  return looks_numeric(text.substr(0, text.find_first_of(",;| \t\"")));
}

/// Whether the first fields count on in equal steps, as an index does and a number's first digits
/// do not. Two rows show only a step of one.
bool counts_up(const std::vector<Line>& data, char separator) {
  std::vector<long> firsts;
  for (const Line& line : data) {
    const std::string first = split_fields(line, separator)[0].text;
    int index = 0;
    std::from_chars(first.data(), first.data() + first.size(), index);
    firsts.push_back(index);
  }
  std::size_t ones = 0;
  bool even = firsts.size() > 2 && firsts[0] != firsts[1];
  for (std::size_t i = 1; i < firsts.size(); ++i) {
    ones += firsts[i] - firsts[i - 1] == 1 ? 1 : 0;
    even = even && firsts[i] - firsts[i - 1] == firsts[1] - firsts[0];
  }
  return even || 4 * ones >= 3 * (data.size() - 1);
}

/// Whether there are two fields that both rise all the way, as the last digits of numbers seldom
/// do.
bool all_rise(const std::vector<Line>& data, char separator) {
  Record before;
  for (const Line& line : data) {
    Record fields = split_fields(line, separator);
    const auto rises = [&](std::size_t j) {
      return std::pair(before[j].text.size(), before[j].text) <
             std::pair(fields[j].text.size(), fields[j].text);
    };
    if (fields.size() != 2 || !all_digits(fields[0].text) ||
        (!before.empty() && !(rises(0) && rises(1))))
      return false;
    before = std::move(fields);
  }
  return data.size() > 2;
}

/// Whether the separator only stands inside the numbers of a single column: `4,626`, `0,5`.
bool is_inside_numbers(const std::vector<Line>& lines, const std::vector<Line>& data,
                       char separator) {
  const auto width = [&](const Line& line) { return split_fields(line, separator).size(); };
  const auto is_number = [&](const Line& line) {
    return width(line) == 1 || has_thousands(split(line.text, '/').back(), separator) ||
           (separator == ',' && !contains(line.text, " ") &&
            mark_shown(line.text) == DecimalMark::comma);
  };
  if (!std::ranges::all_of(data, is_number)) return false;
  const auto first = std::ranges::find(lines, data[0].number, &Line::number);
  const bool has_heading = first != lines.begin() && separator == ',';
  if (has_heading && width(*(first - 1)) > 1) return false;
  const auto is_grouped = [&](const Line& line) {
    return width(line) == 1 || has_thousands(split(line.text, '/').back(), separator);
  };
  // No value of its own is written `024`.
  const auto has_padded_group = [&](const Line& line) {
    return contains(line.text, std::string{separator, '0'});
  };
  const bool all_grouped = std::ranges::all_of(data, is_grouped);
  if (all_grouped && std::ranges::any_of(data, has_padded_group)) return true;
  if (counts_up(data, separator) || (!has_heading && all_rise(data, separator))) return false;
  const auto same_start = [&](const Line& line) { return trim(line.text).starts_with("0,"); };
  return has_heading || (all_grouped && separator == ',') ||
         std::ranges::any_of(data,
                             [&](const Line& line) { return width(line) != width(data[0]); }) ||
         std::ranges::all_of(data, same_start);
}

/// Whether the separator parts the line, and does not only stand in quotes.
bool has_fields(const Line& line, char separator) {
  const std::vector<std::string_view> parts = split(line.text, '"');
  std::string outside;
  for (std::size_t i = 0; i < parts.size(); i += 2)
    outside.append(i > 0 ? "_" : "").append(parts[i]);
  return split_fields({outside, line.number}, separator).size() > 1;
}

char separator_of(const std::vector<Line>& lines) {
  constexpr std::size_t sample = 2000;
  std::vector<Line> data;
  for (std::size_t i = 0; i < lines.size() && data.size() < sample; ++i) {
    if (starts_as_data(lines[i])) data.push_back(lines[i]);
  }
  const bool has_numbers = 4 * data.size() > std::min(lines.size(), sample);
  if (!has_numbers)
    data.assign(lines.end() - std::min<long>(sample, std::ssize(lines)), lines.end());
  const auto splits = [&](char separator) {
    const auto count =
        std::ranges::count_if(data, [&](const Line& line) { return has_fields(line, separator); });
    return 2 * count >= std::ssize(data);
  };
  for (const char separator : {'\t', ';', '|'}) {
    if (splits(separator)) return separator;
  }
  // A b-file may have commas in its terms.
  const bool indexed = std::ranges::all_of(data, [](const Line& line) {
    const Record fields = split_fields(line, ' ');
    return fields.size() > 1 && !contains(fields[0].text, ",") && fields[1].text[0] != ',' &&
           !contains(line.text, "\"");
  });
  for (const char separator : {',', ' '}) {
    if ((separator == ',' && indexed && has_numbers) || !splits(separator)) continue;
    return is_inside_numbers(lines, data, separator) ? no_separator : separator;
  }
  return no_separator;
}

std::optional<Integer> leading_index(const Record& record) {
  Integer index;
  return index.set_str(record[0].text, 10) == 0 ? std::optional(index) : std::nullopt;
}

/// A number alone on its line is a row without a value only if it fits among the indices. Otherwise
/// it may be the end of a long number, or the number of a page.
std::string cut_row_fault(const std::vector<Record>& records) {
  for (std::size_t i = 1; i < records.size(); ++i) {
    const Record& above = records[i - 1];
    if (records[i].size() != 1 || above.size() < 2 || !all_digits(records[i][0].text)) continue;
    const std::optional<Integer> before = leading_index(above);
    if (!before || !looks_numeric(above.back().text)) continue;
    const Integer index(records[i][0].text, 10);
    const auto earlier = i > 1 ? leading_index(records[i - 2]) : std::nullopt;
    const auto next = i + 1 < records.size() ? leading_index(records[i + 1]) : std::nullopt;
    const bool fits = next
                          ? *before < index && index < *next
                          : index - *before == (earlier ? Integer(*before - *earlier) : Integer(1));
    if (fits) continue;
    return fmt::format(
        "{}: {} stands alone and is not the next index, so it may be the rest of the number above; "
        "join the lines, or remove it",
        records[i][0].line, excerpt(records[i][0].text));
  }
  return {};
}

/// Long lines whose first numbers are no index are one list with its line ends in doubt, if there
/// are only two, or the last is shorter, or each goes on rising from the one before.
std::string wrapped_list_fault(const std::vector<Record>& records) {
  const auto is_number = [](const Cell& cell) { return looks_numeric(cell.text); };
  if (records.size() < 2 || records[0].size() < 4 || !std::ranges::all_of(records[0], is_number))
    return {};
  std::set<Integer> steps;
  bool rises = true;
  for (std::size_t i = 1; i < records.size(); ++i) {
    const std::optional<Integer> before = leading_index(records[i - 1]);
    const std::optional<Integer> index = leading_index(records[i]);
    if (!before || !index) return {};
    steps.insert(*index - *before);
    rises = rises && records[i].size() > 1 &&
            records[i][1].text.size() >= records[i - 1].back().text.size() &&
            records[i][0].text.size() + 1 >= records[i - 1].back().text.size();
  }
  const bool is_index =
      (*steps.begin() >= 0 && *steps.rbegin() <= 1) ||
      (steps.size() == 1 && (records.size() > 2 || 2 * *steps.begin() == records[0].size()));
  const bool is_list = records.size() == 2 || records.back().size() < records[0].size() ||
                       (rises && records[0].size() > 5);
  if (is_index || !is_list) return {};
  return fmt::format(
      "{}: these lines may be rows or one list; give a table a line of headings, or "
      "end each line of a list but the last with a comma",
      records[0][0].line);
}

}  // namespace

Record split_fields(const Line& line, char separator) {
  Record record;
  std::string_view rest = separator == ' ' ? trim(line.text) : line.text;
  for (bool more = true; more;) {
    rest.remove_prefix(
        std::min(rest.find_first_not_of(separator == ' ' ? " \t" : " "), rest.size()));
    if (separator == ' ' && !record.empty() && rest.starts_with("# ")) break;
    std::string field = take_prefix(rest, "\"") ? take_quoted(rest) : "";
    const std::size_t end = field_end(rest, separator);
    add_cell(record, unguarded(field.append(rest.substr(0, end))), line.number);
    more = end < rest.size();
    rest.remove_prefix(more ? end + 1 : end);
  }
  return record;
}

RawTable scan_delimited(std::vector<Line> lines) {
  // Excel's hint, as in `sep=;`.
  const bool hinted =
      lines.size() > 1 && lines[0].text.size() == 5 && lines[0].text.starts_with("sep=");
  const char hint = hinted ? lines[0].text[4] : no_separator;
  if (hinted) lines.erase(lines.begin());
  lines = whole_records(lines);
  const char separator = hinted ? hint : separator_of(lines);
  RawTable table{.spaced = separator == ' '};
  if (separator == ';') table.usual_mark = DecimalMark::unknown;
  if (table.spaced) {
    table.records = spaced_records(lines);
  } else {
    for (const Line& line : lines) table.records.push_back(split_fields(line, separator));
  }
  const auto is_grouped = [](const Line& line) { return has_thousands(line.text, ','); };
  if (separator == ',' && std::ranges::all_of(lines, is_grouped)) {
    table.notes.push_back(fmt::format("{}: the comma in {} is read as parting two columns",
                                      lines[0].number, excerpt(lines[0].text)));
  }
  table.fault = cut_row_fault(table.records);
  if (table.fault.empty()) table.fault = wrapped_list_fault(table.records);
  return table;
}

}  // namespace exacta::io
