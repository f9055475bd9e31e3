// The equations of one component, with polynomials in several variables as their entries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "exacta/exact/symbolic/parts.hpp"
#include "exacta/solve/chain/chain.hpp"

namespace exacta::solve::lifting {

/// The polynomials over the integers in some variables, of which the first is the most significant.
class Ring {
 public:
  explicit Ring(std::size_t variables) : context_(polynomial_ring(variables)) {}

  std::size_t variables() const { return fmpz_mpoly_ctx_nvars(context_); }
  operator const fmpz_mpoly_ctx_struct*() const { return context_; }

 private:
  const fmpz_mpoly_ctx_struct* context_;
};

class IntegerPolynomial {
 public:
  explicit IntegerPolynomial(Ring ring) : ring_(ring) { fmpz_mpoly_init(&value_, ring); }
  /// The numerator of f, whose symbols must be among these sorted ones.
  IntegerPolynomial(const RationalFunction& f, const std::vector<std::string>& symbols);
  IntegerPolynomial(IntegerPolynomial&& other) noexcept : IntegerPolynomial(other.ring_) {
    std::swap(value_, other.value_);
  }
  IntegerPolynomial& operator=(IntegerPolynomial&& other) noexcept {
    std::swap(ring_, other.ring_);
    std::swap(value_, other.value_);
    return *this;
  }
  IntegerPolynomial(const IntegerPolynomial&) = delete;
  IntegerPolynomial& operator=(const IntegerPolynomial&) = delete;
  ~IntegerPolynomial() { fmpz_mpoly_clear(&value_, ring_); }

  operator fmpz_mpoly_struct*() { return &value_; }
  operator const fmpz_mpoly_struct*() const { return &value_; }

  std::size_t terms() const { return value_.length; }
  const fmpz* coefficient(std::size_t term) const { return value_.coeffs + term; }
  void read_exponents(std::size_t term, std::span<ulong> exponents) const {
    fmpz_mpoly_get_term_exp_ui(exponents.data(), &value_, static_cast<slong>(term), ring_);
  }
  bool has_constant_term() const;
  std::size_t bytes() const;
  RationalFunction in(const std::vector<std::string>& symbols) const;

  /// Adds a term that comes after all that it has.
  void append(const fmpz* coefficient, std::span<const ulong> exponents) {
    fmpz_mpoly_push_term_fmpz_ui(&value_, coefficient, exponents.data(), ring_);
  }
  void scale(const Integer& factor);
  /// f(x + shift).
  IntegerPolynomial shifted(std::span<const long> shift) const;

 private:
  Ring ring_;
  fmpz_mpoly_struct value_{};
};

/// diagonal_i x_i - sum_j w_ij x_j = right_i.
struct PolynomialBlock {
  Ring ring;
  /// The distinct entries. The diagonal and the weights of the edges are places among them.
  std::vector<IntegerPolynomial> entries{};
  std::vector<Weight> diagonal{};
  EdgeRows rows{};
  std::vector<IntegerPolynomial> right{};

  std::size_t size() const { return diagonal.size(); }
  PolynomialBlock shifted(std::span<const long> shift) const;
};

/// Whether x_i = values[i] / values.back() satisfies the equations, in exact arithmetic.
bool is_solution(const PolynomialBlock& block, const std::vector<IntegerPolynomial>& values);

}  // namespace exacta::solve::lifting
