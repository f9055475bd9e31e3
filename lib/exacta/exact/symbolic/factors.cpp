#include "exacta/exact/symbolic/factors.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/parts.hpp"

#include <flint/fmpz_mpoly_factor.h>

namespace exacta {
namespace {

long degree_of(const RationalFunction::Term& term) {
  return std::accumulate(term.exponents.begin(), term.exponents.end(), 0L);
}

/// FLINT's factors of a polynomial with integer coefficients.
class FlintFactors {
 public:
  template <class Method>
  FlintFactors(const RationalFunction& polynomial, Method method) : parts_(polynomial.parts()) {
    fmpz_mpoly_factor_init(&found_, parts_.ring);
    succeeded_ = method(&found_, &parts_.quotient.num, parts_.ring) != 0;
  }
  FlintFactors(const FlintFactors&) = delete;
  FlintFactors& operator=(const FlintFactors&) = delete;
  ~FlintFactors() { fmpz_mpoly_factor_clear(&found_, parts_.ring); }

  Factors read() const {
    if (!succeeded_) throw LimitError("the polynomial is too large to factor");
    Factors result{.constant = from_fmpz(found_.constant)};
    for (long i = 0; i < found_.num; ++i) {
      result.powers.emplace_back(parts_.value_of(found_.poly[i]), fmpz_get_si(found_.exp + i));
    }
    return result;
  }

 private:
  const RationalFunction::Parts& parts_;
  fmpz_mpoly_factor_struct found_{};
  bool succeeded_;
};

/// The shortest step v such that the exponents of all terms lie on one line along v, if they do.
/// Its first entry is positive. There must be two terms or more, and no symbol may divide them all.
std::optional<std::vector<long>> common_step(const std::vector<RationalFunction::Term>& terms) {
  const std::vector<long>& lowest = terms.back().exponents;
  std::vector<long> step = terms.front().exponents;
  long divisor = 0;
  for (std::size_t i = 0; i < step.size(); ++i) divisor = std::gcd(divisor, step[i] -= lowest[i]);
  for (long& entry : step) entry /= divisor;
  for (const RationalFunction::Term& term : terms) {
    const long steps = (term.exponents[0] - lowest[0]) / step[0];
    for (std::size_t i = 0; i < step.size(); ++i) {
      if (term.exponents[i] != lowest[i] + steps * step[i]) return std::nullopt;
    }
  }
  return step;
}

/// For a polynomial that no symbol divides. One in p*q, or a form in p and q, is really a
/// polynomial in one quantity, where a gcd is far quicker.
Factors square_free_parts(const RationalFunction& polynomial) {
  if (polynomial.is_constant()) return {.constant = polynomial.constant()};
  std::vector<RationalFunction::Term> terms = polynomial.numerator_terms();
  const auto step = polynomial.symbols().size() > 1 ? common_step(terms) : std::nullopt;
  if (!step) return FlintFactors(polynomial, fmpz_mpoly_factor_squarefree).read();
  for (RationalFunction::Term& term : terms) term.exponents = {term.exponents[0] / (*step)[0]};
  Factors found = square_free_parts(RationalFunction::from_terms({"t"}, terms));
  for (auto& power : found.powers) {
    terms = power.first.numerator_terms();
    const long degree = power.first.total_degree();
    for (RationalFunction::Term& term : terms) {
      const long steps = term.exponents[0];
      term.exponents = *step;
      for (long& entry : term.exponents) entry *= entry > 0 ? steps : steps - degree;
    }
    power.first = RationalFunction::from_terms(polynomial.symbols(), terms);
  }
  return found;
}

/// Gives the factors their signs and their order.
Factors normalized(Factors factors) {
  using Key = std::tuple<bool, bool, long, std::size_t, std::vector<std::string>,
                         std::vector<std::tuple<std::vector<long>, Integer, bool>>>;
  std::map<Key, std::pair<RationalFunction, long>> sorted;
  for (auto& [factor, exponent] : factors.powers) {
    const auto terms = rising_terms(factor);
    const bool flipped = terms.front().coefficient < 0;
    if (flipped) factor = -factor;
    if (flipped && exponent % 2 != 0) factors.constant = -factors.constant;
    Key key{exponent<0, terms.size()> 1, factor.total_degree(), terms.size(), factor.symbols(), {}};
    for (const auto& term : terms) {
      std::get<5>(key).emplace_back(term.exponents, abs(term.coefficient),
                                    (term.coefficient > 0) != flipped);
    }
    sorted.emplace(std::move(key), std::pair(factor, exponent));
  }
  factors.powers.clear();
  for (auto& entry : sorted) factors.powers.push_back(std::move(entry.second));
  return factors;
}

}  // namespace

std::vector<RationalFunction::Term> rising_terms(const RationalFunction& f) {
  std::vector<RationalFunction::Term> terms = f.numerator_terms();
  std::ranges::stable_sort(terms, {}, degree_of);
  return terms;
}

Factors square_free_factors(const RationalFunction& f) {
  if (f.is_zero()) throw InputError("0 has no factors");
  Factors result;
  for (const long side : {1L, -1L}) {
    const RationalFunction whole = side > 0 ? f.numerator() : f.denominator();
    const RationalFunction::Parts& parts = whole.parts();
    RationalFunction::Parts content(whole.symbols());
    fmpz_mpoly_term_content(&content.quotient.num, &parts.quotient.num, parts.ring);
    const RationalFunction monomial(std::move(content));
    for (const std::string& symbol : monomial.symbols()) {
      result.powers.emplace_back(RationalFunction::symbol(symbol),
                                 side * monomial.numerator_degree(symbol));
    }
    const RationalFunction rest = whole / monomial;
    const Factors found = square_free_parts(rest);
    result.constant *= power(found.constant * monomial.numerator_terms()[0].coefficient, side);
    // FLINT may split further than this, and how far is up to its version.
    std::map<long, RationalFunction> by_exponent;
    for (const auto& [factor, exponent] : found.powers) {
      const auto [place, is_new] = by_exponent.emplace(exponent, factor);
      if (!is_new) place->second = place->second * factor;
    }
    for (const auto& [exponent, factor] : by_exponent) {
      result.powers.emplace_back(factor, side * exponent);
    }
  }
  return normalized(std::move(result));
}

bool FactorLimit::admits(const RationalFunction& polynomial) const {
  const long degree = polynomial.total_degree();
  const fmpz_mpoly_struct& p = polynomial.parts().quotient.num;
  return degree <= 1 ||
         (degree <= (polynomial.symbols().size() == 1 ? degree_in_one_symbol : degree_in_several) &&
          std::cmp_less_equal(p.length, terms) &&
          std::cmp_less_equal(std::abs(fmpz_mpoly_max_bits(&p)), coefficient_bits));
}

Factors split_factors(const Factors& square_free, const FactorLimit& limit) {
  Factors result{.constant = square_free.constant};
  for (const auto& [polynomial, exponent] : square_free.powers) {
    throw_if_cancelled();
    if (polynomial.total_degree() == 1 || !limit.admits(polynomial)) {
      result.powers.emplace_back(polynomial, exponent);
      continue;
    }
    const Factors found = FlintFactors(polynomial, fmpz_mpoly_factor).read();
    result.constant *= power(found.constant, exponent);
    for (const auto& [factor, k] : found.powers) result.powers.emplace_back(factor, k * exponent);
  }
  return normalized(std::move(result));
}

}  // namespace exacta
