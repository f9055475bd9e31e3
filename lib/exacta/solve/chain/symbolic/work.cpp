#include "exacta/solve/chain/symbolic/work.hpp"

#include <algorithm>
#include <unordered_set>

#include "exacta/base/errors.hpp"

namespace exacta::solve {

RationalFunction SymbolicWork::counted(const RationalFunction& a, const RationalFunction& b,
                                       RationalFunction result, std::size_t passes) {
  // Greatest common divisors cost far more than the sums and products that they tidy.
  const bool cancels = !a.is_polynomial() || !b.is_polynomial() || !result.is_polynomial();
  const std::size_t steps_a_byte =
      cancels ? 10 * std::clamp<std::size_t>(result.symbols().size(), 1, 4) : passes;
  done_ += 500 + steps_a_byte * (a.bytes() + b.bytes() + result.bytes());
  require(0);
  return result;
}

void SymbolicWork::require(double more) const {
  if (done() + more <= max_symbolic_work) return;
  throw LimitError(
      "the formulas grow too long: the arithmetic on them is past the limit of 10^11 steps. Give "
      "some of the symbols values, or ask about a smaller game");
}

RationalFunction SymbolicWork::add(const RationalFunction& a, const RationalFunction& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  return counted(a, b, a + b, 1);
}

RationalFunction SymbolicWork::multiply(const RationalFunction& a, const RationalFunction& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? a : b;
  for (const RationalFunction* factor : {&a, &b}) {
    if (factor->is_constant() && factor->constant() == 1) return factor == &a ? b : a;
  }
  return counted(a, b, a * b, std::min({a.term_count() - 1, b.term_count() - 1, std::size_t{16}}));
}

RationalFunction SymbolicWork::divide(const RationalFunction& a, const RationalFunction& b) {
  return counted(a, b, a / b, b.is_constant() ? 1 : 16);
}

RationalFunction SymbolicWork::sum(std::span<const RationalFunction> terms) {
  if (terms.size() < 2) return terms.empty() ? RationalFunction() : terms[0];
  const std::size_t half = terms.size() / 2;
  return add(sum(terms.first(half)), sum(terms.subspan(half)));
}

RationalFunction common_denominator(std::span<const RationalFunction> values) {
  RationalFunction result(1);
  std::unordered_set<RationalFunction> seen;
  for (const RationalFunction& value : values) {
    const auto [denominator, is_new] = seen.insert(value.denominator());
    if (is_new) result = result * (result / *denominator).denominator();
  }
  return result;
}

}  // namespace exacta::solve
