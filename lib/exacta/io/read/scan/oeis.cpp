// An OEIS entry's terms with their offset: from the internal format, whose lines start `%S
// A000290`, or from the text of the entry's page.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/io/read/records.hpp"
#include "exacta/io/text.hpp"

namespace exacta::io {
namespace {

struct OeisEntry {
  std::string name;
  std::vector<Line> terms{};
  /// Old entries give the sizes in %S, %T and %U, and the terms with their signs in %V, %W and %X.
  std::vector<Line> signed_terms{};
  std::optional<Integer> offset{};
};

bool starts_with_a_number(std::string_view text) {
  return text.size() >= 7 && text[0] == 'A' && all_digits(text.substr(1, 6));
}

/// The first index in `0,3`.
std::optional<Integer> offset_in(std::string_view text) {
  Integer offset;
  const std::string first(trim(text.substr(0, text.find(','))));
  return !contains(first, " ") && offset.set_str(first, 10) == 0 ? std::optional(offset)
                                                                 : std::nullopt;
}

std::vector<OeisEntry> internal_entries(const std::vector<Line>& lines) {
  std::vector<OeisEntry> entries;
  for (const Line& line : lines) {
    std::string_view text = trim(line.text);
    if (text.size() < 4 || text[0] != '%' || !is_letter(text[1]) || text[2] != ' ') continue;
    const std::string_view field = text.substr(1, 1);
    text.remove_prefix(3);
    const std::string name(starts_with_a_number(text) ? text.substr(0, 7) : "");
    text = trim(text.substr(name.size()));
    if (entries.empty() || (!name.empty() && name != entries.back().name) ||
        (field == "S" && !entries.back().terms.empty())) {
      entries.push_back({name});
    }
    OeisEntry& entry = entries.back();
    if (contains("STU", field)) entry.terms.push_back({text, line.number});
    if (contains("VWX", field)) entry.signed_terms.push_back({text, line.number});
    if (field == "O") entry.offset = offset_in(text);
  }
  return entries;
}

/// On a page the terms end in the links `(list; graph; ...)`, and `OFFSET` comes next.
std::vector<OeisEntry> page_entries(const std::vector<Line>& lines) {
  std::vector<OeisEntry> entries;
  OeisEntry entry;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    std::string_view text = trim(line->text);
    if (starts_with_a_number(text)) entry = {std::string(text.substr(0, 7))};
    if (take_prefix(text, "OFFSET") && !entry.terms.empty()) {
      entry.offset = offset_in(trim(text).empty() && line + 1 != lines.end() ? line[1].text : text);
      if (entry.offset) entries.push_back(std::exchange(entry, {}));
      continue;
    }
    text = trim(text.substr(0, text.find("(list; ")));
    if (text.empty() || text.find_first_not_of("0123456789-, ") != text.npos) continue;
    if (!entry.terms.empty() && entry.terms.back().number != line[-1].number) entry.terms.clear();
    if (contains(text, ",") || !entry.terms.empty()) entry.terms.push_back({text, line->number});
  }
  return entries;
}

RawTable table_of(const OeisEntry& entry) {
  RawTable table{.listed = !entry.offset};
  const std::vector<Line>& lines = entry.signed_terms.empty() ? entry.terms : entry.signed_terms;
  for (Line line : lines) {
    if (!take_suffix(line.text, ",") && line.number != lines.back().number) {
      table.fault =
          fmt::format("{}: the line ends without a comma, so a term may be cut", line.number);
    }
    for (const std::string_view term : split(line.text, ',')) {
      Record record;
      if (entry.offset)
        add_cell(record, to_string(Integer(*entry.offset + table.records.size())), line.number);
      add_cell(record, term, line.number);
      if (!entry.offset) record[0].column = static_cast<std::uint32_t>(table.records.size() + 1);
      table.records.push_back(std::move(record));
    }
  }
  return table;
}

}  // namespace

std::vector<RawTable> scan_oeis(const std::vector<Line>& lines) {
  std::vector<OeisEntry> entries = internal_entries(lines);
  std::erase_if(entries, [](const OeisEntry& entry) { return entry.terms.empty(); });
  if (entries.empty()) entries = page_entries(lines);
  std::vector<RawTable> tables;
  for (const OeisEntry& entry : entries) {
    tables.push_back(table_of(entry));
    if (entries.size() == 1) continue;
    tables.back().name = entry.name.empty() ? fmt::format("entry {}", tables.size()) : entry.name;
  }
  return tables;
}

}  // namespace exacta::io
