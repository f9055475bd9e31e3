#include "exacta/guess/families/windows.hpp"

#include <algorithm>

namespace exacta::guess {

Window first_terms(const Terms& terms, long most) {
  return {{terms.first, terms.first + std::min(most, terms.size()) - 1}};
}

std::vector<Window> stretches(const Terms& terms, long most) {
  constexpr long shortest = 10;
  constexpr long most_of_a_length = 8;
  std::vector<Window> result;
  for (long length = shortest; length < terms.size() && length <= most; length *= 2) {
    for (long k = 0; k < most_of_a_length; ++k) {
      const long from = terms.first + k * length / 2;
      if (from + length > terms.last()) break;
      result.push_back({{from, from + length - 1}});
    }
    result.push_back({{terms.last() - length + 1, terms.last()}});
  }
  return result;
}

std::vector<Window> windows_around_typos(const Terms& terms) {
  constexpr long longest_stretch = 640;
  constexpr long most_terms_around_a_hole = 256;
  constexpr long most_holes = 64;
  constexpr long most_leading_terms = 8;
  std::vector<Window> result = stretches(terms, longest_stretch);
  const Span all = first_terms(terms, most_terms_around_a_hole).span;
  const long block = (all.size() + most_holes - 1) / most_holes;
  for (long n = all.from; n <= all.to; n += block) result.push_back({all, {n, n + block - 1}});
  for (long n = all.from + 2; n <= std::min(all.from + most_leading_terms, all.to); ++n) {
    result.push_back({{n, all.to}});
  }
  return result;
}

}  // namespace exacta::guess
