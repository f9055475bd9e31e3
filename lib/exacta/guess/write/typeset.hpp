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

  /// With the sign.
  Written whole() const;
};

Spelling number(const Rational& x);
Spelling letter(char name);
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
/// n // 2.
Spelling half_of_n();
/// The case with the number n % cases.size(), counting from 0.
Spelling by_residue(const std::vector<Spelling>& cases);
/// The product of `factor`, an expression in k, over k = from..n.
Spelling product_up_to_n(long from, const Spelling& factor);

/// name(argument).
Spelling applied(char name, const Spelling& argument);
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
/// Each base case and each body in LaTeX, for a caller that breaks lines between them.
std::vector<std::string> latex_clauses(const std::vector<Definition>& definitions);

}  // namespace exacta::guess::typeset
