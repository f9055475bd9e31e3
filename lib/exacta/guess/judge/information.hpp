// What it is worth to predict a term: about the bits that it would take to name it, given the terms
// before and no formula. Floors of multiples of an irrational number, digit sums and the like stay
// periodic for several periods and then stop, so a repeat or a familiar step is worth little.
#pragma once

#include <vector>

#include "exacta/guess/guess.hpp"
#include "exacta/guess/modular.hpp"

namespace exacta::guess {

struct Information {
  double bits;
  /// Neither zero nor a repeat of the term before.
  bool telling;
  /// Whether its value, differences and ratio are each new, or have never varied.
  bool novel;
};

std::vector<Information> information_in(const Terms& terms, const Residues& residues);
inline std::vector<Information> information_in(const Terms& terms) {
  return information_in(terms, residues_of(terms));
}

}  // namespace exacta::guess
