// A formula as something to run: base cases, and a rule for every other term.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "exacta/guess/polynomial.hpp"

namespace exacta::guess {

/// p[0](n) a(n) + p[1](n) a(n-1) + ... + p[r](n) a(n-r) = q(n).
struct Recurrence {
  std::vector<Polynomial> p;
  Polynomial q{};

  long order() const { return std::ssize(p) - 1; }
  /// The greatest degree in p.
  long degree() const;
  /// Whether it is homogeneous with constant coefficients.
  bool is_constant() const { return degree() == 0 && q.is_zero(); }
  /// Whether it says that the differences of its order vanish.
  bool gives_polynomials() const;
  /// How many numbers it takes to state: initial values, and coefficients up to a common factor.
  long parameters() const;
};

/// The recurrence whose solutions have generating functions with this denominator.
Recurrence with_denominator(const Polynomial& denominator);
Polynomial denominator_of(const Recurrence& constant);

/// The same recurrence without zero coefficients at its ends and without a common factor, which
/// would excuse the terms at that factor's roots. Nothing if it says nothing of a(n).
std::optional<Recurrence> normalised(Recurrence recurrence);

/// What a halving recurrence may use to give a(n), where m = n // 2.
struct Feature {
  /// m^k, a(m + k) or a(n + k).
  enum class Form : std::uint8_t { power, half, near } form;
  long k;

  /// The index of the term that it reads, if it reads one.
  std::optional<long> index(long n) const;
};

/// n // 2 and n % 2, rounding down.
inline long half_of(long n) { return n >> 1; }
inline long parity_of(long n) { return n & 1; }

/// a(n) is a combination of features: one for even n, and one for odd n.
struct Halving {
  using Combination = std::vector<std::pair<Feature, Rational>>;
  std::array<Combination, 2> by_parity;
};

/// a(n) = parts[0](n) / parts[1](n).
struct Quotient {};

/// a(n) = parts[0](n) a(n-1) + a(n-2), as for the two halves of a convergent.
struct Continuant {};

struct Formula {
  /// The first index that has a value, and the first that belongs to the rule.
  long first = 0;
  long start = 0;
  /// Terms before `start`, initial values, and terms at singular indices.
  std::map<long, Rational> base_cases{};
  std::variant<Recurrence, Halving, Quotient, Continuant> rule;
  std::vector<Formula> parts{};
};

/// The values from formula.first to `last`, or as far as the first that is undefined or that `keep`
/// refuses. Throws LimitError if together they grow too long.
std::vector<Rational> values_of(const Formula& formula, long last,
                                const std::function<bool(long n, const Rational&)>& keep = {});

/// What a homogeneous recurrence with constant coefficients gives before the formula's start, run
/// back from its initial values.
std::map<long, Rational> values_before_start(const Formula& formula);

/// q(n) less every term of the recurrence at n but the one with a(n - skipped).
Rational rest_of(const Recurrence& recurrence, long n, long skipped,
                 const std::function<const Rational&(long n)>& a);

Rational value_of(const Halving& halving, long n, const std::function<const Rational&(long n)>& a);

}  // namespace exacta::guess
