// Tells a table's headings from its titles, rows and footers.
#include <algorithm>
#include <map>
#include <utility>

#include "exacta/base/utf8.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

bool is_filled(const Cell& cell) { return !cell.text.empty(); }
std::size_t filled_cells(const Record& record) { return std::ranges::count_if(record, is_filled); }

bool numeric_at(const Record& record, std::size_t column) {
  return column < record.size() && looks_like_value(record[column].text);
}

/// Digits and one more character, as in `1a`: a row with a misprint or a footnote, and no heading.
bool is_marked_number(const Record& record, std::size_t column) {
  std::string_view text = column < record.size() ? record[column].text : std::string_view();
  return !take_digits(text).empty() && character_count(text) == 1 && text != "n";
}

/// A line under the headings such as `-, (turns)`, or one that underlines them.
bool is_units(const Record& record) {
  return std::ranges::all_of(record, [](const Cell& cell) {
    const std::string& text = cell.text;
    const bool bracketed =
        (text.starts_with('(') || text.starts_with('[')) && std::ranges::any_of(text, is_letter);
    return text.find_first_not_of("-=%") == text.npos ||
           (bracketed && !contains(text, "\"") && !contains(text, ","));
  });
}

/// What most rows look like.
struct Profile {
  std::size_t width = 0;
  /// The columns that hold numbers.
  std::vector<std::size_t> numeric;
};

Profile profile_of(const std::vector<Record>& records) {
  constexpr std::size_t sample = 1000;
  std::map<std::size_t, std::size_t> widths;
  std::vector<std::size_t> numbers;
  std::size_t rows = 0;
  for (std::size_t i = 0; i < std::min(records.size(), sample); ++i) {
    const Record& record = records[i];
    numbers.resize(std::max(numbers.size(), record.size()));
    std::size_t found = 0;
    for (std::size_t j = 0; j < record.size(); ++j) {
      found += numeric_at(record, j) ? 1 : 0;
      numbers[j] += numeric_at(record, j) ? 1 : 0;
    }
    rows += found > 0 ? 1 : 0;
    widths[filled_cells(record)] += found > 0 ? sample : 1;
  }
  Profile profile;
  for (const auto& [width, weight] : widths) {
    if (profile.width == 0 || weight >= widths[profile.width]) profile.width = width;
  }
  // Among rows of text, one that happens to be a number says nothing.
  if (records.size() > 8 && 4 * rows < std::min(records.size(), sample)) return profile;
  for (std::size_t j = 0; j < numbers.size(); ++j) {
    if (numbers[j] > 0 && 2 * numbers[j] >= rows) profile.numeric.push_back(j);
  }
  return profile;
}

/// How many records stand before the rows, the headings being the last of them if `headed`.
struct Preamble {
  std::size_t length = 0;
  bool headed = false;
};

Preamble preamble_of(const RawTable& table, const Profile& profile) {
  const std::vector<Record>& records = table.records;
  const std::size_t wide = std::min<std::size_t>(profile.width, 2);
  if (profile.numeric.empty()) {
    const auto first = std::ranges::find_if(
        records, [&](const Record& record) { return filled_cells(record) >= profile.width; });
    return {static_cast<std::size_t>(first - records.begin()) + 1, true};
  }
  Preamble preamble;
  std::size_t best = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Record& record = records[i];
    // The headings of a grid, and of a table that runs across, are numbers themselves.
    if (grid_variables(record) ||
        (!preamble.headed && i + 1 < records.size() && runs_across(record, records[i + 1]))) {
      return {i + 1, true};
    }
    const auto numbers = static_cast<std::size_t>(std::ranges::count_if(
        profile.numeric, [&](std::size_t j) { return numeric_at(record, j); }));
    const bool starts_as_row =
        numeric_at(record, profile.numeric[0]) ||
        ((preamble.headed || numbers > 0) && is_marked_number(record, profile.numeric[0]));
    const bool title = filled_cells(record) < wide ? record.size() < wide || is_filled(record[0])
                                                   : table.spaced && record.size() != profile.width;
    if (starts_as_row && (!title || filled_cells(record) == numbers ||
                          (numbers > 1 && numbers == profile.numeric.size())))
      break;
    if (preamble.headed && is_units(record)) continue;
    if (title) {
      if (!preamble.headed) preamble.length = i + 1;
      continue;
    }
    // Of several, the fullest and then the last; a row with a misprint has fewer words.
    const std::size_t words = filled_cells(record) - numbers;
    if (words >= best) preamble = {i + 1, true};
    best = std::max(best, words);
  }
  return preamble;
}

std::string joined_cells(const Record& record) {
  std::vector<std::string> texts;
  for (const Cell& cell : record) {
    if (is_filled(cell)) texts.push_back(cell.text);
  }
  return join(texts, " ");
}

bool is_footer(const Record& record, const Profile& profile, bool spaced) {
  const std::string first = lowercase(std::ranges::find_if(record, is_filled)->text);
  if (first == "..." || first == "…") return true;
  if (profile.width < 2 || profile.numeric.empty() || numeric_at(record, profile.numeric[0])) {
    return false;
  }
  if (is_total(first) || first == "oeis") return true;
  // `a(4) = 17` is a row in another form.
  if (!scan_named_terms({{joined_cells(record), 0}}).empty()) return false;
  const auto is_number = [&](std::size_t j) { return numeric_at(record, j); };
  return !is_digit(first[0]) && (spaced || filled_cells(record) == 1) &&
         (profile.numeric[0] == 0 || contains(first, " ")) &&
         std::ranges::none_of(profile.numeric, is_number);
}

std::string note_on(const Record& record) {
  return passed_over(record[0].line, joined_cells(record));
}

/// Whether the last row has no label, and its last cell is the sum of those above.
bool ends_in_bare_total(const std::vector<Record>& records) {
  const Record& last = records.back();
  if (records.size() < 3 || last.size() < 2 || filled_cells(last) != 1) return false;
  Integer rest;
  if (rest.set_str(last.back().text, 10) != 0) return false;
  for (auto record = records.begin(); record + 1 != records.end(); ++record) {
    Integer term;
    if (record->size() != last.size() || term.set_str(record->back().text, 10) != 0) return false;
    rest -= term;
  }
  return rest == 0;
}

}  // namespace

std::optional<std::pair<std::string, std::string>> grid_variables(const Record& headings) {
  if (headings.size() < 2) return std::nullopt;
  const std::string& corner = headings[0].text;
  const bool slash = !contains(corner, "\\") && numeric_at(headings, 1) && numeric_at(headings, 2);
  const std::vector<std::string_view> names = split(corner, slash ? '/' : '\\');
  const auto is_name = [](std::string_view name) {
    return !trim(name).empty() && !looks_numeric(name);
  };
  if (names.size() != 2 || !std::ranges::all_of(names, is_name)) return std::nullopt;
  // A page sets the two names low and high: `<sub>n</sub>\\<sup>k</sup>`.
  const auto bare = [](std::string_view name) {
    name = trim(name);
    if (!take_prefix(name, "_")) take_prefix(name, "^");
    return std::string(name);
  };
  return std::pair(bare(names[0]), bare(names[1]));
}

bool runs_across(const Record& first, const Record& second) {
  const auto is_named = [](const Record& record) {
    return record.size() >= 3 && is_filled(record[0]) && !numeric_at(record, 0);
  };
  if (!is_named(first) || !is_named(second)) return false;
  const std::size_t width = std::max<std::size_t>(3, filled_cells(first));
  // After a variable's one letter the indices need only rise, and after a word they must count.
  const bool is_variable = first[0].text.size() == 1 && is_letter(first[0].text[0]);
  for (std::size_t j = 2; j < width; ++j) {
    if (!all_digits(first[j - 1].text) || !all_digits(first[j].text)) return false;
    const Integer step = Integer(first[j].text, 10) - Integer(first[j - 1].text, 10);
    if (is_variable ? step < 1 : step != 1) return false;
  }
  return true;
}

bool is_total(std::string_view text) {
  return lowercase(text) == "total" || lowercase(text) == "sum";
}

Record take_headings(RawTable& table) {
  std::vector<Record>& records = table.records;
  if (records.empty()) return {};
  Record headings = table.headed ? std::exchange(records[0], {}) : Record{};
  std::erase_if(records, [](const Record& record) { return filled_cells(record) == 0; });
  if (records.empty()) return headings;
  const Profile profile = profile_of(records);
  if (!table.headed) {
    const Preamble preamble = preamble_of(table, profile);
    if (preamble.headed) headings = records[preamble.length - 1];
    for (std::size_t i = 0; i + (preamble.headed ? 1 : 0) < preamble.length; ++i) {
      table.notes.push_back(note_on(records[i]));
    }
    records.erase(records.begin(), records.begin() + static_cast<long>(preamble.length));
  }
  if (records.size() > 1 && !headings.empty() && !profile.numeric.empty() && is_units(records[0])) {
    table.notes.push_back(note_on(records[0]));
    records.erase(records.begin());
  }
  for (; records.size() > 1 &&
         (is_footer(records.back(), profile, table.spaced) || ends_in_bare_total(records));
       records.pop_back()) {
    table.notes.push_back(note_on(records.back()));
  }
  std::erase_if(records, [&](const Record& record) {
    const bool repeated = std::ranges::equal(record, headings, {}, &Cell::text, &Cell::text) &&
                          !profile.numeric.empty();
    if (repeated) table.notes.push_back(note_on(record));
    return repeated;
  });
  return headings;
}

}  // namespace exacta::io
