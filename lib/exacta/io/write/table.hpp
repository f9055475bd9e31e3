// A table of values, and its text in each format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::io {

struct Table {
  std::vector<std::string> headings;
  /// How many of the first columns are the variables of ranges. These are never rounded.
  std::size_t keys = 0;
  /// Each as long as `headings`. An empty string is a blank cell.
  std::vector<lang::List> rows{};
};

/// A table of two variables and one value, with the first variable down the side and the second
/// along the top, under the corner `m \ n`. Throws InputError for any other shape.
Table as_grid(const Table& table);

enum class Format : std::uint8_t { md, csv, tsv, json, latex, bfile };

/// From `md`, `csv`, `tsv`, `json`, `latex` or `bfile`.
std::optional<Format> format_named(std::string_view name);
std::string_view name_of(Format format);
/// From a file's extension, or a name such as `b000108.txt`.
std::optional<Format> format_of(const std::filesystem::path& file);

struct Style {
  Format format = Format::md;
  /// Fractions become decimals with this many places, as with `--digits`.
  std::optional<long> places{};
  /// For a report's Markdown: huge numbers and long lists are cut, and say so, and columns of
  /// numbers are set to the right.
  bool shorten = false;
};

/// A table's text, piece by piece: `opening`, its rows' lines `joined`, then `closing`.
class TableWriter {
 public:
  /// Throws InputError if the format cannot hold the table's columns.
  TableWriter(const Table& table, Style style);

  const std::string& opening() const { return opening_; }
  /// A row as one whole line. Given its variables alone, the start of that line.
  /// Safe from any thread.
  std::string line(const lang::List& values) const;
  /// Whole lines as they stand in the table: JSON puts commas between them.
  std::string joined(std::string lines, bool first) const;
  std::string_view closing() const;
  /// Undoes `joined` on one line of a table. False for a line that is blank or part of `closing`.
  bool restore_line(std::string& line) const;
  /// A stored line as this release writes it. An earlier one may have escaped less of its text.
  std::string respelt(std::string line) const;

 private:
  std::string cell(const lang::Value& value, std::size_t column) const;

  std::size_t keys_;
  Style style_;
  std::string opening_;
  /// What stands before each cell of a line, and then after the last.
  std::vector<std::string> joints_;
};

std::string table_text(const Table& table, const Style& style);

/// The text of each cell in a line of Markdown or LaTeX as TableWriter writes it, or no cells for a
/// rule. Nothing for another format, or for a line with markup that TableWriter does not write.
std::optional<std::vector<std::string>> cell_texts(std::string_view line, Format format);

}  // namespace exacta::io
