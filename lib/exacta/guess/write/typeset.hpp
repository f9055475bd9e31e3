// The spelling of each operation, at once in exacta's language, PARI/GP and LaTeX, with no more
// brackets than it needs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "exacta/guess/guess.hpp"

namespace exacta::guess::typeset {

struct Spelling {
  /// How tightly its outermost operation binds.
  enum class Level : std::uint8_t { sum, product, power, atom };

  /// Without the sign.
  Written written;
  Level level = Level::atom;
  bool negative = false;
  /// Whether it ends in a sum over an index, whose summand would take in any further factor.
  bool open = false;

  /// With the sign.
  Written whole() const;
};

Spelling number(const Rational& x);
Spelling letter(char name);
/// A variable, whose name may be a word.
Spelling word(const std::string& name);
Spelling sum(const std::vector<Spelling>& summands);
/// coefficient * above[0] * above[1] ... / (below[0] * below[1] ...)
Spelling fraction(const Rational& coefficient, std::vector<Spelling> above,
                  std::vector<Spelling> below);
Spelling raised(const Spelling& base, const Spelling& exponent);
Spelling factorial(const Spelling& x);
Spelling binomial(const Spelling& top, const Spelling& bottom);
Spelling square_root(const Spelling& x);
Spelling pi_constant();
Spelling sine(const Spelling& x);
Spelling cosine(const Spelling& x);
Spelling arctangent(const Spelling& x);
Spelling fibonacci(const Spelling& x);
Spelling lucas(const Spelling& x);
/// For an x that is a power of the base.
Spelling logarithm(const Spelling& x, const Integer& base);
Spelling harmonic(const Spelling& x, long order);
/// The sum of `summand` over index = from..to.
Spelling indexed_sum(const std::string& index, long from, const Spelling& to,
                     const Spelling& summand);
/// `left == right`, and so on: the signs in the three notations stand between the sides.
Written compared(const Spelling& left, const Written& sign, const Spelling& right);
/// The value beside the first condition that holds.
Spelling by_cases(const std::vector<std::pair<Written, Spelling>>& cases,
                  const Spelling& otherwise);
/// n // 2.
Spelling half_of_n();
/// The case with the number n % cases.size(), counting from 0.
Spelling by_residue(const std::vector<Spelling>& cases);
/// The product of `factor`, an expression in k, over k = from..n.
Spelling product_up_to_n(long from, const Spelling& factor);

/// name(argument).
Spelling applied(char name, const Spelling& argument);
/// name(arguments[0], arguments[1], ...).
Spelling applied(char name, const std::vector<Spelling>& arguments);
/// x + k, or x alone if k is 0.
Spelling shifted(const Spelling& x, long k);
/// name(index + shift), inside the stepwise definition of `name`, which starts at `first`.
Spelling earlier_term(char name, const Spelling& index, long shift, long first);

struct Definition {
  char name;
  long first;
  std::map<long, Rational> base_cases;
  Spelling body;
  /// Whether the body uses `earlier_term`. PARI/GP remembers no values, so there it becomes a loop.
  bool stepwise = false;
};

/// The definitions one after another.
Written written(const std::vector<Definition>& definitions);
/// The base cases of a function `a` of these variables, and then its body.
Written written_function(const std::vector<std::string>& variables,
                         const std::map<std::vector<Rational>, Rational>& base_cases,
                         const Spelling& body);
/// Each base case and each body in LaTeX, for a caller that breaks lines between them.
std::vector<std::string> latex_clauses(const std::vector<Definition>& definitions);

}  // namespace exacta::guess::typeset
