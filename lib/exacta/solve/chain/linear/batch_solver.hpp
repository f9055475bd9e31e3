// The values of many states of one level, each a component of its own, over one denominator.
// In most games without cycles such states have nearly the same denominators. One lcm then serves
// them all, and a move costs one multiplication by a word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "exacta/solve/chain/linear/equations.hpp"

namespace exacta::solve::linear {

class BatchSolver {
 public:
  explicit BatchSolver(const Equations& equations) : equations_(equations) {}

  /// False, with nothing added, if one denominator would be much longer than the states' own, or if
  /// a state has a long weight or depends on an infinite value.
  bool solve(std::span<const State> states, NewValues& found);

 private:
  /// The denominator of some known values, and what it lacks of the common one.
  struct Source {
    const Integer* denominator;
    Integer cofactor;
    /// The same if it is below 2^32, and otherwise 0.
    std::uint64_t short_cofactor;
  };
  /// A known term of an equation.
  struct Term {
    const Integer* numerator;
    Weight weight;
    std::uint32_t source;
  };
  struct Row {
    std::size_t terms_end;
    Weight diagonal;
  };

  bool read_rows(std::span<const State> states);
  bool add_term(State state, Weight weight);
  bool add_source(const Integer& denominator);
  void add_up(std::span<const State> states);
  bool is_wasteful();
  void add_one_by_one(std::span<const State> states, NewValues& found);

  const Equations& equations_;
  std::vector<Source> sources_;
  /// A place in `sources_` for each hash of a denominator's address. A clash only repeats a source.
  std::array<std::uint32_t, 64> recent_sources_{};
  std::vector<Term> terms_;
  std::vector<Row> rows_;
  /// The lcm of the sources, and the words in the longest of them.
  Integer common_;
  std::size_t longest_ = 0;
  /// The lcm of the diagonals.
  std::uint64_t multiple_ = 1;
  Solution solution_;
  Integer sum_;
  Integer scratch_;
};

}  // namespace exacta::solve::linear
