// The line that says how a stored table was made, so that only the same table goes on from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "exacta/io/write/table_job.hpp"

namespace exacta::io {

/// How an unfinished table's file starts. The version of its format follows.
inline constexpr std::string_view partial_mark = "# exacta partial table, format ";
inline constexpr std::string_view partial_format = "1";
/// Stands for the first character of a row until all of the row is in the file.
inline constexpr char unfinished_mark = '#';

/// Whether a line of an unfinished table, with its line end if it has one, is a finished row.
constexpr bool is_whole_line(std::string_view line) {
  return line.ends_with('\n') && line[0] != unfinished_mark && line.find('\0') == line.npos;
}

/// 64-bit FNV-1a, a piece at a time.
class Digest {
 public:
  void add(std::string_view bytes);
  std::string text() const;

 private:
  std::uint64_t state_ = 0xcbf29ce484222325;
};

/// Everything but the ranges' values that settles a table's text, as `key=value` words.
/// docs/development.md describes them.
std::string stamp_of(const TableJob& job, const Table& outline);

/// Whether the table's headings say all that its stamp does.
bool shows_its_stamp(const TableJob& job);

/// How a stored table was made otherwise, as in `with other --digits`. Empty if they agree.
std::string stamp_difference(std::string_view stored, std::string_view wanted);

/// Whether the stamp has the word `uses`. One without it covers the whole text of the loaded files.
bool lists_uses(std::string_view stamp);

/// Whether the stored stamp differs only in that text, so that a comment may be the whole cause.
bool may_differ_only_in_unused_text(std::string_view stored, std::string_view wanted);

}  // namespace exacta::io
