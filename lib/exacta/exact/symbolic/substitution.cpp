// Putting values for symbols. With a/b for a symbol of degree d, the numerator and the denominator
// are both multiplied by b^d, so that all the work is on polynomials and one division ends it.
#include <algorithm>
#include <span>

#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta {
namespace {

class Powers {
 public:
  explicit Powers(RationalFunction base) : base_(std::move(base)) {}

  const RationalFunction& operator()(long exponent) {
    const auto found = known_.find(exponent);
    if (found != known_.end()) return found->second;
    return known_.emplace(exponent, power(base_, exponent)).first->second;
  }

 private:
  RationalFunction base_;
  std::map<long, RationalFunction> known_;
};

struct Replacement {
  std::string symbol;
  long degree;
  Powers above;
  Powers below;
};

using Coefficients = std::span<const std::pair<long, RationalFunction>>;

/// The sum of c_k a^(k - first) b^(last - k). Halving keeps the operands of like size.
RationalFunction homogeneous_sum(Coefficients terms, Replacement& value) {
  if (terms.size() == 1) return terms.front().second;
  const Coefficients low = terms.first(terms.size() / 2);
  const Coefficients high = terms.subspan(low.size());
  return homogeneous_sum(low, value) * value.below(high.back().first - low.back().first) +
         homogeneous_sum(high, value) * value.above(high.front().first - low.front().first);
}

RationalFunction replaced(const RationalFunction& polynomial, std::span<Replacement> values) {
  if (values.empty() || polynomial.is_zero()) return polynomial;
  Replacement& value = values.front();
  auto terms = polynomial.coefficients(value.symbol);
  for (auto& term : terms) term.second = replaced(term.second, values.subspan(1));
  return homogeneous_sum(terms, value) * value.above(terms.front().first) *
         value.below(value.degree - terms.back().first);
}

}  // namespace

RationalFunction RationalFunction::substitute(
    const std::map<std::string, RationalFunction>& values) const {
  std::vector<Replacement> replacements;
  for (const auto& [symbol, value] : values) {
    if (!depends_on(symbol)) continue;
    replacements.push_back({symbol, std::max(numerator_degree(symbol), denominator_degree(symbol)),
                            Powers(value.numerator()), Powers(value.denominator())});
  }
  if (replacements.empty()) return *this;
  const RationalFunction below = replaced(denominator(), replacements);
  if (below.is_zero()) throw InputError("division by zero: the formula has a pole there");
  return replaced(numerator(), replacements) / below;
}

Rational RationalFunction::at(const std::map<std::string, Rational>& point) const {
  std::map<std::string, RationalFunction> values;
  for (const auto& [symbol, value] : point) values.emplace(symbol, value);
  return substitute(values).constant();
}

}  // namespace exacta
