// The escapes that the writers make and the reader undoes.
#pragma once

#include <array>
#include <string_view>

namespace exacta::io {

struct Spelling {
  std::string_view plain;
  std::string_view spelt;
};

inline constexpr auto latex_spellings = std::to_array<Spelling>({
    {"\\", "\\textbackslash{}"},
    {"^", "\\textasciicircum{}"},
    {"~", "\\textasciitilde{}"},
    {"<", "\\textless{}"},
    {">", "\\textgreater{}"},
    {"|", "\\textbar{}"},
    {"&", "\\&"},
    {"%", "\\%"},
    {"$", "\\$"},
    {"#", "\\#"},
    {"_", "\\_"},
    {"{", "\\{"},
    {"}", "\\}"},
    // After `\\`, a bare bracket or star would be read as its argument.
    {"[", "{[}"},
    {"]", "{]}"},
    {"*", "{*}"},
    {"♠", "$\\spadesuit$"},
    {"♥", "$\\heartsuit$"},
    {"♦", "$\\diamondsuit$"},
    {"♣", "$\\clubsuit$"},
    {"∞", "$\\infty$"},
    {"≤", "$\\leq$"},
    {"≥", "$\\geq$"},
    {"×", "$\\times$"},
    {"−", "$-$"},
});

/// Whether a spreadsheet would run the field, once any leading spaces and `'` are gone.
constexpr bool looks_like_formula(std::string_view field) {
  const std::size_t first = field.find_first_not_of(" '");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(field[first]) != std::string_view::npos;
}

}  // namespace exacta::io
