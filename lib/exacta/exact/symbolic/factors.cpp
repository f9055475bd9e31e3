#include "exacta/exact/symbolic/factors.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/parts.hpp"

#include <flint/fmpz_mpoly_factor.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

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

void init_modular(nmod_poly_struct* x, ulong prime) { nmod_poly_init(x, prime); }
void clear_modular(nmod_poly_struct* x) { nmod_poly_clear(x); }

/// A repeated factor that holds a symbol is still one modulo a prime when the other symbols get
/// values, unless the degree falls. This is far quicker than a gcd in several symbols.
bool is_plainly_square_free(const RationalFunction& polynomial) {
  constexpr ulong prime = (ulong{1} << 61U) - 1;
  const ulong inverse = n_preinvert_limb(prime);
  const std::size_t count = polynomial.symbols().size();
  if (count < 2 || count > 8) return false;
  const std::vector<RationalFunction::Term> terms = polynomial.numerator_terms();
  for (std::size_t kept = 0; kept < count; ++kept) {
    throw_if_cancelled();
    Owned<nmod_poly_struct, init_modular, clear_modular> image(prime);
    for (const auto& [coefficient, exponents] : terms) {
      ulong value = mpz_fdiv_ui(coefficient.get_mpz_t(), prime);
      for (std::size_t i = 0; i < count; ++i) {
        const ulong exponent = i == kept ? 0 : exponents[i];
        const ulong factor =
            n_powmod2_ui_preinv(1'000'003 + 7919 * i * i, exponent, prime, inverse);
        value = n_mulmod2_preinv(value, factor, prime, inverse);
      }
      const ulong before = nmod_poly_get_coeff_ui(image, exponents[kept]);
      nmod_poly_set_coeff_ui(image, exponents[kept], n_addmod(before, value, prime));
    }
    if (image->length - 1 != polynomial.numerator_degree(polynomial.symbols()[kept]) ||
        nmod_poly_is_squarefree(image) == 0) {
      return false;
    }
  }
  return true;
}

Factors square_free_parts(const RationalFunction& polynomial) {
  if (polynomial.is_constant()) return {.constant = polynomial.constant()};
  if (!is_plainly_square_free(polynomial)) {
    return FlintFactors(polynomial, fmpz_mpoly_factor_squarefree).read();
  }
  Integer content = 0;
  for (const auto& term : polynomial.numerator_terms()) content = gcd(content, term.coefficient);
  return {content, {{polynomial / RationalFunction(content), 1}}};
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
