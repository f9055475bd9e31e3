#include "exacta/lang/symbolic/substitution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

using Replacements = std::map<std::string, Value>;

[[noreturn]] void fail_at_pole(const Value& f, const Replacements& values) {
  std::vector<std::string> point;
  for (const auto& [name, value] : values) point.push_back(name + " = " + abbreviate(value));
  throw InputError(fmt::format("{} has a pole at {}", abbreviate(f), join(point, ", ")));
}

/// By the language's own arithmetic, which takes reals and series too.
Value polynomial_at(const RationalFunction& polynomial, Replacements::const_iterator next,
                    Replacements::const_iterator end) {
  if (next == end) return polynomial;
  const auto& [name, value] = *next;
  Fold sum = Fold::sum();
  for (const auto& [k, coefficient] : polynomial.coefficients(name)) {
    const Value factor = polynomial_at(coefficient, std::next(next), end);
    sum.take(k == 0 ? factor : multiply(factor, raise(value, k)));
  }
  return sum.result();
}

Value substitute_in_formula(const Value& f, const Replacements& all) {
  const RationalFunction quotient = f.rational_function();
  Replacements values;
  std::map<std::string, RationalFunction> exact;
  for (const auto& [name, value] : all) {
    if (!quotient.depends_on(name)) continue;
    values.emplace(name, value);
    if (value.is_rational() || value.is_symbolic()) exact.emplace(name, value.rational_function());
  }
  if (exact.size() == values.size()) {
    try {
      return quotient.substitute(exact);
    } catch (const InputError&) {
      fail_at_pole(f, values);
    }
  }
  const Value below = polynomial_at(quotient.denominator(), values.begin(), values.end());
  if (below.is_number() && order(below, 0) == 0) fail_at_pole(f, values);
  return divide(polynomial_at(quotient.numerator(), values.begin(), values.end()), below);
}

}  // namespace

Value substitute(const Value& f, const std::map<std::string, Value>& values) {
  if (f.is_symbolic()) return substitute_in_formula(f, values);
  if (f.is_function() || f.is_series()) {
    throw InputError("f must be a formula in symbols, or a list, not " + describe(f));
  }
  if (!f.is_list() || (f.is_exact() && !f.holds_symbol())) return f;
  List items;
  for (const Value& item : f.list()) items.push_back(substitute(item, values));
  return items;
}

}  // namespace exacta::lang
