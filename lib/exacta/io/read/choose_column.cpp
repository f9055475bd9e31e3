#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <functional>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/exact/numbers.hpp"
#include "exacta/io/read/column_kind.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/read/sheet.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::io {
namespace {

std::string heading_key(std::string_view heading) {
  std::string key = replace_all(lowercase(heading), "\u00A0", "");
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '$'; });
  return key;
}

/// A heading that was LaTeX may be asked for as it was written, or without its braces.
std::string without_brackets(std::string key) {
  std::erase_if(key, [](char c) { return c == '(' || c == ')'; });
  return key;
}

/// 0 unless the text is a number from 1.
std::size_t ordinal(std::string_view text) {
  std::size_t number = 0;
  if (all_digits(text)) std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::string table_summary(const Sheet& sheet) {
  std::vector<std::string> shown;
  for (const std::string& heading : sheet.headings) {
    if (!heading.empty() && shown.size() < 12) shown.push_back(excerpt(heading));
  }
  return fmt::format("\n  the table from line {} has {}", sheet.rows[0].back().line,
                     shown.empty()
                         ? fmt::format("no headings, and columns 1 to {}", sheet.headings.size())
                         : join(shown, ", "));
}

struct Candidate {
  Sheet* sheet;
  std::size_t column;
};

std::vector<Candidate> with_heading(std::vector<Sheet>& sheets, std::string_view heading) {
  std::vector<Candidate> found;
  for (Sheet& sheet : sheets) {
    if (const auto column = find_column(sheet, heading)) found.push_back({&sheet, *column});
  }
  return found;
}

std::vector<Candidate> candidates_for(std::vector<Sheet>& sheets,
                                      const std::optional<std::string>& column) {
  std::vector<Candidate> found;
  if (!column) {
    for (Sheet& sheet : sheets) found.push_back({&sheet, sheet.headings.size() - 1});
    return found;
  }
  found = with_heading(sheets, *column);
  if (!found.empty()) return found;
  const std::size_t at = std::min(column->rfind('@'), column->size());
  const std::string_view name = std::string_view(*column).substr(0, at);
  found = with_heading(sheets, name);
  if (const std::size_t number = ordinal(name); found.empty() && number > 0) {
    for (Sheet& sheet : sheets) {
      if (number <= sheet.headings.size()) found.push_back({&sheet, number - 1});
    }
  }
  if (at == column->size()) return found;
  const std::size_t which = ordinal(column->substr(at + 1));
  if (which == 0 || which > found.size()) return {};
  return {found[which - 1]};
}

[[noreturn]] void refuse_missing(const std::vector<Sheet>& sheets, const std::string& column) {
  std::vector<std::string> known;
  std::string tables;
  for (const Sheet& sheet : sheets) {
    known.insert(known.end(), sheet.headings.begin(), sheet.headings.end());
    if (tables.size() < 2000) tables += table_summary(sheet);
  }
  throw InputError(fmt::format("{} has no column {}{}{}", sheets[0].file, excerpt(column),
                               lang::did_you_mean(column, known), tables));
}

/// A table without headings whose indices go on from the one before is a part of it.
void head_continuations(std::vector<Sheet>& sheets) {
  for (std::size_t i = 1; i < sheets.size(); ++i) {
    const Sheet& before = sheets[i - 1];
    Sheet& sheet = sheets[i];
    Integer last;
    Integer first;
    if (sheet.headings.size() == before.headings.size() && !sheet.labels.empty() &&
        std::ranges::all_of(sheet.headings, &std::string::empty) &&
        last.set_str(before.rows.back()[0].text, 10) == 0 &&
        first.set_str(sheet.rows[0][0].text, 10) == 0 && first >= last) {
      sheet.headings = before.headings;
    }
  }
}

/// Tables with the same headings, as one.
ChosenColumn joined_tables(const std::vector<Candidate>& found) {
  std::string tables;
  for (const Candidate& candidate : found) {
    if (tables.size() < 2000) tables += table_summary(*candidate.sheet);
  }
  ChosenColumn chosen{std::move(*found[0].sheet), found[0].column};
  Sheet& sheet = chosen.sheet;
  for (std::size_t i = 1; i < found.size(); ++i) {
    const Sheet& next = *found[i].sheet;
    if (next.headings != sheet.headings || sheet.labels.empty()) {
      throw InputError(sheet.file +
                       " has several tables or sequences; choose one with --column HEADING, or " +
                       "HEADING@2 for the second that has it" + tables);
    }
    if (sheet.fault.empty()) sheet.fault = next.fault;
    sheet.notes.push_back(
        fmt::format("{}:{}: this table has the same headings, and is read too; --column HEADING@N "
                    "takes one alone",
                    sheet.file, next.rows[0].back().line));
    sheet.notes.insert(sheet.notes.end(), next.notes.begin(), next.notes.end());
    sheet.rows.insert(sheet.rows.end(), next.rows.begin(), next.rows.end());
  }
  if (!sheet.fault.empty()) throw InputError(sheet.fault);
  return chosen;
}

}  // namespace

std::optional<std::size_t> find_column(const Sheet& sheet, std::string_view heading) {
  const std::string key = heading_key(heading);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> loose;
  std::vector<std::size_t> typeset;
  const std::string typeset_key = without_brackets(heading_key(latex_plain(heading)));
  for (std::size_t j = 0; j < sheet.headings.size() && !key.empty(); ++j) {
    if (sheet.headings[j] == heading) exact.push_back(j);
    if (heading_key(sheet.headings[j]) == key) loose.push_back(j);
    if (!typeset_key.empty() && without_brackets(heading_key(sheet.headings[j])) == typeset_key)
      typeset.push_back(j);
  }
  const std::vector<std::size_t>& found = !exact.empty() ? exact : !loose.empty() ? loose : typeset;
  if (found.size() > 1) {
    throw InputError(fmt::format("{}: columns {} and {} are both headed {}", sheet.file,
                                 found[0] + 1, found[1] + 1, excerpt(heading)));
  }
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

ChosenColumn choose_column(std::vector<Sheet> sheets, const std::optional<std::string>& column,
                           const std::vector<std::string>& variables) {
  if (sheets.empty()) throw InputError("there is no table");
  head_continuations(sheets);
  std::vector<Candidate> found = candidates_for(sheets, column);
  if (found.empty()) refuse_missing(sheets, column.value_or(""));
  const auto binds = [&](const Candidate& candidate) {
    return std::ranges::all_of(variables, [&](const std::string& name) {
      return find_column(*candidate.sheet, name).has_value();
    });
  };
  if (found.size() > 1 && std::ranges::any_of(found, binds))
    std::erase_if(found, std::not_fn(binds));
  // A web page has tables that only lay it out.
  const auto has_numbers = [](const Candidate& candidate) {
    for (std::size_t j = 0; j < candidate.sheet->headings.size(); ++j) {
      if (holds_numbers(*candidate.sheet, j)) return true;
    }
    return false;
  };
  if (!column && found.size() > 1 && std::ranges::any_of(found, has_numbers)) {
    std::erase_if(found, std::not_fn(has_numbers));
  }
  // A grid has all of its variables' headings, but an expression that uses only one does not fit
  // it.
  const auto is_grid = [](const Candidate& candidate) {
    return contains(candidate.sheet->headings.back(), " \\ ");
  };
  if (!column && variables.size() < 2 && !std::ranges::all_of(found, is_grid))
    std::erase_if(found, is_grid);
  const bool guessed = !column && found.size() < sheets.size();
  ChosenColumn chosen = joined_tables(found);
  if (guessed) {
    chosen.sheet.notes.push_back(fmt::format("{}:{}: of the file's {} tables, this one is read",
                                             chosen.sheet.file, chosen.sheet.rows[0].back().line,
                                             sheets.size()));
  }
  return chosen;
}

}  // namespace exacta::io
