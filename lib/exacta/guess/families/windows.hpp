// Which terms to fit a formula to. With a typo somewhere, one of these leaves it out.
#pragma once

#include <vector>

#include "exacta/guess/modular.hpp"

namespace exacta::guess {

/// The terms in a span, but for those in a hole.
struct Window {
  Span span;
  Span hole{};

  /// Whether it has every term from..to.
  bool has(long from, long to) const {
    return from >= span.from && to <= span.to &&
           (hole.size() == 0 || to < hole.from || from > hole.to);
  }
};

/// The first terms, up to so many.
Window first_terms(const Terms& terms, long most);

/// Short stretches first, then longer ones up to `most` terms, overlapping by half.
std::vector<Window> stretches(const Terms& terms, long most);

/// The stretches, and then the first terms with each one, or each small block, left out in turn.
std::vector<Window> windows_around_typos(const Terms& terms);

}  // namespace exacta::guess
