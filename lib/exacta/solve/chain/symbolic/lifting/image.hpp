// The solution of a block modulo a prime, along a curve x_v = scale_v z^stride_v.
//
// With A = A_0 + A_1 z + ..., the coefficients of the power series of the solution obey
//   A_0 x_k = right_k - A_1 x_(k-1) - A_2 x_(k-2) - ...
// So A_0 is factorised once, and each coefficient costs one sparse solve. The shortest recurrence
// of a random combination of the entries (Berlekamp and Massey) is their common denominator D. The
// numerators are then the solution for the right side D right, which is a polynomial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "exacta/solve/chain/linear/modular/factors.hpp"
#include "exacta/solve/chain/symbolic/lifting/block.hpp"

namespace exacta::solve::lifting {

using linear::Residue;

/// The edges that A_0 may have, and an order in which to factorise it.
struct Pivots {
  EdgeRows rows;
  linear::FillPattern pattern;
};

struct Image {
  std::uint64_t prime = 0;
  /// How many coefficients each polynomial has room for.
  std::size_t length = 0;
  /// The numerators one after another, and then the denominator, whose constant term is 1. The
  /// scales are taken out again, so these are residues of the coefficients in the x_v.
  std::vector<Residue> coefficients{};
};

class SeriesSolver {
 public:
  /// Nothing if a pivot of A_0 is 0. A variable whose stride is 0 has a random value. The block and
  /// the pivots must outlive the solver.
  static std::optional<SeriesSolver> of(const PolynomialBlock& block, const Pivots& pivots,
                                        std::span<const std::size_t> strides, std::uint64_t prime);

  /// Finds the denominator, and returns how many coefficients it or a numerator may have. Nothing
  /// if that is more than `most`. The search starts from a length that is `expected`.
  std::optional<std::size_t> find_length(std::size_t expected, std::size_t most);
  /// After `find_length`. The strides must fall, each a multiple of the next, and end in 1.
  Image image();

  /// The multiplications for one coefficient of all states.
  double steps_a_coefficient() const;

 private:
  struct Term {
    std::size_t power;
    Residue value;
  };
  /// A term of A beyond A_0, with its sign changed and times R. It multiplies the entry of
  /// `history_` that stands `offset` places from the newest coefficient of state 0.
  struct LaterTerm {
    std::ptrdiff_t offset;
    Residue value;
  };

  SeriesSolver(const PolynomialBlock& block, std::span<const std::size_t> strides,
               std::uint64_t prime);
  Residue next_random();
  /// By rising power.
  std::vector<Term> along_curve(const IntegerPolynomial& f) const;
  bool factorise(const Pivots& pivots);
  void restart();
  /// Replaces the next coefficient of the right side by that of the solution.
  void advance(std::vector<Residue>& x);
  void multiply_by_denominator(const std::vector<Term>& terms, std::span<Residue> product) const;
  std::vector<Residue> inverse_scales() const;

  const PolynomialBlock* block_;
  linear::Modulus modulus_;
  std::uint64_t random_;
  std::vector<std::size_t> strides_;
  std::vector<Residue> scales_;
  std::optional<linear::Factors> factors_;
  std::size_t factor_entries_ = 0;
  std::vector<std::size_t> first_later_{0};
  std::vector<LaterTerm> later_;
  std::vector<std::vector<Term>> right_;
  /// The degree of A in z.
  std::size_t reach_ = 0;
  /// The last coefficients of all states, and where the next one goes.
  std::vector<Residue> history_;
  std::size_t newest_ = 0;
  std::vector<Residue> denominator_;
  std::size_t length_ = 0;
};

}  // namespace exacta::solve::lifting
