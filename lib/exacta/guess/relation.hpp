// The first linear relation in a list of columns that runs from simple to less simple. The columns
// are taken one at a time modulo a prime, so a search costs O(rows * columns^2) steps for all its
// sizes together, and stops at the least.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "exacta/guess/modular.hpp"

namespace exacta::guess {

/// Gaussian elimination, one column at a time.
class Elimination {
 public:
  explicit Elimination(nmod_t mod) : mod_(mod) {}

  /// Keeps a column that is independent of those kept so far. Any other is the sum of those with
  /// some weights, which are returned.
  std::optional<Words> add(Words column);

  long rank() const { return std::ssize(kept_); }
  /// How many of the first rows it takes to show that the kept columns are independent.
  long rows_used() const { return rows_used_; }

 private:
  /// reduced = scale * (the column as given - the sum of taken[j] times the j-th reduced column).
  struct Kept {
    Words reduced;
    long pivot;
    Word scale;
    Words taken;
  };

  nmod_t mod_;
  std::vector<Kept> kept_;
  long rows_used_ = 0;
};

/// One value for each row.
using Column = std::vector<Rational>;

/// The data for values * (sum of polynomials times bottoms) = (sum of polynomials times tops),
/// where the polynomials are in the coordinates.
struct Samples {
  std::vector<Column> coordinates;
  Column values;
  std::vector<Column> tops;
  std::vector<Column> bottoms;
};

/// One of the tops or bottoms, times a power of each coordinate.
struct Monomial {
  bool on_top;
  std::size_t multiplier;
  std::vector<long> exponents;
};

struct Relation {
  /// The coefficients other than 0. Both sides have some.
  std::vector<std::pair<Monomial, Rational>> summands;
  /// How many equations it took to fix them, and how many of the first rows those are among.
  long rank;
  long rows_used;
};

/// Passes each relation among the first monomials to `accept`, until that returns true. At least
/// `spare` rows confirm each one, but only modulo the prime: it is a candidate. Returns false if
/// the rows ran out before the monomials did. One with more than `most_summands` is passed over.
bool find_relations(const Samples& samples, const std::vector<Monomial>& monomials, nmod_t mod,
                    long spare, const std::function<bool(const Relation&)>& accept,
                    long most_summands = std::numeric_limits<long>::max());

/// How many of these monomials are independent modulo the prime.
long rank_of(const Samples& samples, const std::vector<Monomial>& monomials, nmod_t mod);

}  // namespace exacta::guess
