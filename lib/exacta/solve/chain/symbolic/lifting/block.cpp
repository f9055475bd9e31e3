#include "exacta/solve/chain/symbolic/lifting/block.hpp"

#include <algorithm>
#include <atomic>

#include "exacta/base/context.hpp"
#include "exacta/solve/chain/linear/block.hpp"

// clang-format off
#include <flint/fmpz_poly.h>
// clang-format on

namespace exacta::solve::lifting {
namespace {

void init_dense(fmpz_poly_struct* x) { fmpz_poly_init(x); }
void clear_dense(fmpz_poly_struct* x) { fmpz_poly_clear(x); }

/// Each coefficient of f as a polynomial in one variable gets a Taylor shift of its own.
IntegerPolynomial shifted_in(const IntegerPolynomial& f, Ring ring, std::size_t variable,
                             long shift) {
  const std::size_t count = ring.variables();
  std::vector<std::vector<ulong>> others(f.terms(), std::vector<ulong>(count));
  std::vector<ulong> powers(f.terms());
  std::vector<std::size_t> order(f.terms());
  for (std::size_t term = 0; term < f.terms(); ++term) {
    f.read_exponents(term, others[term]);
    powers[term] = std::exchange(others[term][variable], 0);
    order[term] = term;
  }
  std::ranges::stable_sort(order, [&](auto a, auto b) { return others[a] < others[b]; });
  IntegerPolynomial result(ring);
  const Fmpz by = to_fmpz(shift);
  for (std::size_t i = 0; i < order.size();) {
    throw_if_cancelled();
    Owned<fmpz_poly_struct, init_dense, clear_dense> dense;
    std::vector<ulong> exponents = others[order[i]];
    for (; i < order.size() && others[order[i]] == exponents; ++i) {
      fmpz_poly_set_coeff_fmpz(dense, static_cast<slong>(powers[order[i]]),
                               f.coefficient(order[i]));
    }
    fmpz_poly_taylor_shift(dense, dense, by);
    for (slong power = 0; power < dense->length; ++power) {
      exponents[variable] = power;
      result.append(dense->coeffs + power, exponents);
    }
  }
  fmpz_mpoly_sort_terms(result, ring);
  fmpz_mpoly_combine_like_terms(result, ring);
  return result;
}

}  // namespace

IntegerPolynomial::IntegerPolynomial(const RationalFunction& f,
                                     const std::vector<std::string>& symbols)
    : IntegerPolynomial(Ring(symbols.size())) {
  RationalFunction::Parts widened(f.parts(), symbols);
  std::swap(value_, widened.quotient.num);
}

RationalFunction IntegerPolynomial::in(const std::vector<std::string>& symbols) const {
  return RationalFunction::Parts(symbols).value_of(value_);
}

bool IntegerPolynomial::has_constant_term() const {
  if (terms() == 0) return false;
  std::vector<ulong> exponents(ring_.variables());
  read_exponents(terms() - 1, exponents);
  return std::ranges::all_of(exponents, [](ulong exponent) { return exponent == 0; });
}

std::size_t IntegerPolynomial::bytes() const {
  std::size_t words = 0;
  for (std::size_t term = 0; term < terms(); ++term) words += 4 + fmpz_size(coefficient(term));
  return sizeof(*this) + 8 * words;
}

void IntegerPolynomial::scale(const Integer& factor) {
  fmpz_mpoly_scalar_mul_fmpz(&value_, &value_, to_fmpz(factor), ring_);
}

IntegerPolynomial IntegerPolynomial::shifted(std::span<const long> shift) const {
  IntegerPolynomial result(ring_);
  fmpz_mpoly_set(result, &value_, ring_);
  for (std::size_t variable = 0; variable < shift.size(); ++variable) {
    if (shift[variable] != 0) result = shifted_in(result, ring_, variable, shift[variable]);
  }
  return result;
}

PolynomialBlock PolynomialBlock::shifted(std::span<const long> shift) const {
  PolynomialBlock result{ring, {}, diagonal, rows};
  for (const IntegerPolynomial& entry : entries) result.entries.push_back(entry.shifted(shift));
  for (const IntegerPolynomial& entry : right) result.right.push_back(entry.shifted(shift));
  return result;
}

bool is_solution(const PolynomialBlock& block, const std::vector<IntegerPolynomial>& values) {
  const Ring ring = block.ring;
  const IntegerPolynomial& denominator = values.back();
  std::atomic<bool> holds = denominator.terms() > 0;
  const auto check_rows = [&](std::size_t first, std::size_t end) {
    IntegerPolynomial rest(ring);
    IntegerPolynomial product(ring);
    IntegerPolynomial sum(ring);
    for (std::size_t row = first; row < end && holds; ++row) {
      throw_if_cancelled();
      fmpz_mpoly_mul(rest, block.right[row], denominator, ring);
      for (const Edge edge : block.rows[row]) {
        fmpz_mpoly_mul(product, block.entries[edge.weight], values[edge.to], ring);
        fmpz_mpoly_add(sum, rest, product, ring);
        std::swap(sum, rest);
      }
      fmpz_mpoly_mul(product, block.entries[block.diagonal[row]], values[row], ring);
      if (fmpz_mpoly_equal(product, rest, ring) == 0) holds = false;
    }
  };
  linear::for_row_ranges(block.size(), 20 * denominator.bytes(), check_rows);
  return holds;
}

}  // namespace exacta::solve::lifting
