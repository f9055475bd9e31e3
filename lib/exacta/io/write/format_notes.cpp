#include "exacta/io/write/format_notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "exacta/io/text.hpp"
#include "exacta/io/write/spellings.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::io {
namespace {

/// TeX Live's `buf_size`.
constexpr std::size_t longest_tex_line = 200'000;

bool is_integer_text(std::string_view text) {
  take_prefix(text, "-");
  return all_digits(text);
}

lang::Value index_value(std::string_view text) {
  std::int64_t small = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), small).ec == std::errc())
    return small;
  return Integer(std::string(text), 10);
}

}  // namespace

void FormatNotes::read(std::string_view lines) {
  if (!sink_ || (style_.format != Format::bfile && style_.format != Format::latex)) return;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    style_.format == Format::bfile ? read_bfile_line(line) : read_latex_line(line);
  }
}

void FormatNotes::read_bfile_line(std::string_view line) {
  constexpr std::string_view rule = "an OEIS b-file holds integers at consecutive indices";
  const std::string_view index = line.substr(0, line.find(' '));
  const std::string_view value = line.substr(std::min(index.size() + 1, line.size()));
  if (!given_.contains(Fault::index) && is_integer_text(index)) {
    lang::Value next = index_value(index);
    if (last_index_ && next != lang::add(*last_index_, 1)) {
      give(Fault::index, fmt::format("{}, but here the index {} follows {}", rule,
                                     lang::abbreviate(next), lang::abbreviate(*last_index_)));
    }
    last_index_ = std::move(next);
  }
  if (!given_.contains(Fault::value) && !is_integer_text(value)) {
    give(Fault::value,
         fmt::format("{}, but here the value at {} is {}", rule, clip(index, 40), clip(value, 40)));
  }
  if (style_.places == 0 && !given_.contains(Fault::rounding)) {
    give(Fault::rounding, "--digits 0 writes a fraction as an integer, which a b-file cannot mark");
  }
}

void FormatNotes::read_latex_line(std::string_view line) {
  if (line.size() >= longest_tex_line) {
    give(Fault::length,
         fmt::format("a row has {} characters, and TeX reads fewer than {} a line unless the "
                     "environment sets a larger buf_size",
                     line.size(), longest_tex_line));
  }
  const std::size_t at = line.find(latex_number_opening);
  if (at == std::string_view::npos) return;
  line.remove_prefix(at);
  const std::string_view number = line.substr(line.find('['), line.find(']') + 1 - line.find('['));
  if (const std::optional<std::string> character = take_latex_spelling(line)) {
    give(Fault::character,
         fmt::format("LaTeX has no {} without a package, so the table shows such characters by "
                     "their numbers, as in {}",
                     *character, number));
  }
}

void FormatNotes::give(Fault fault, const std::string& note) {
  if (given_.insert(fault).second) sink_("note: " + note);
}

}  // namespace exacta::io
