// Making a rational function, and taking it apart.
#include "exacta/exact/symbolic/rational_function.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/exact/polynomial.hpp"
#include "exacta/exact/symbolic/parts.hpp"

namespace exacta {
namespace {

using Term = RationalFunction::Term;

std::vector<Term> terms_of(const RationalFunction::Parts& parts, const fmpz_mpoly_struct& p) {
  std::vector<Term> terms(p.length);
  for (long i = 0; i < p.length; ++i) {
    terms[i] = {from_fmpz(p.coeffs + i), std::vector<long>(parts.symbols.size())};
    if (!parts.symbols.empty()) {
      fmpz_mpoly_get_term_exp_si(terms[i].exponents.data(), &p, i, parts.ring);
    }
  }
  return terms;
}

long degree_in(const RationalFunction::Parts& parts, const fmpz_mpoly_struct& p,
               std::string_view symbol) {
  const long index = parts.index_of(symbol);
  return index < 0 ? 0 : fmpz_mpoly_degree_si(&p, index, parts.ring);
}

}  // namespace

RationalFunction::RationalFunction() : RationalFunction(Parts({})) {}

RationalFunction::RationalFunction(const Rational& constant) {
  Parts parts({});
  fmpz_mpoly_q_set_fmpq(&parts.quotient, to_fmpq(constant), parts.ring);
  parts_ = std::make_shared<const Parts>(std::move(parts));
}

RationalFunction::RationalFunction(Parts parts) {
  const std::vector<long> above = parts.degrees(parts.quotient.num);
  const std::vector<long> below = parts.degrees(parts.quotient.den);
  std::vector<std::string> used;
  for (std::size_t i = 0; i < above.size(); ++i) {
    require_degree(static_cast<double>(std::max(above[i], below[i])));
    if (above[i] > 0 || below[i] > 0) used.push_back(parts.symbols[i]);
  }
  parts_ = used.size() == above.size() ? std::make_shared<const Parts>(std::move(parts))
                                       : std::make_shared<const Parts>(parts, std::move(used));
}

RationalFunction RationalFunction::symbol(std::string name) {
  Parts parts(std::vector{std::move(name)});
  fmpz_mpoly_q_gen(&parts.quotient, 0, parts.ring);
  return RationalFunction(std::move(parts));
}

RationalFunction RationalFunction::from_terms(const std::vector<std::string>& symbols,
                                              const std::vector<Term>& terms) {
  std::vector<std::string> sorted = symbols;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) throw InputError("a symbol is repeated");
  Parts parts(std::move(sorted));
  std::vector<long> places;
  places.reserve(symbols.size());
  for (const std::string& symbol : symbols) places.push_back(parts.index_of(symbol));
  std::vector<ulong> exponents(std::max<std::size_t>(symbols.size(), 1));
  for (const Term& term : terms) {
    if (term.exponents.size() != symbols.size() ||
        std::ranges::any_of(term.exponents, [](long k) { return k < 0; })) {
      throw InputError("a term needs an exponent from 0 on for each symbol");
    }
    for (std::size_t j = 0; j < places.size(); ++j) exponents[places[j]] = term.exponents[j];
    fmpz_mpoly_push_term_fmpz_ui(&parts.quotient.num, to_fmpz(term.coefficient), exponents.data(),
                                 parts.ring);
  }
  fmpz_mpoly_sort_terms(&parts.quotient.num, parts.ring);
  fmpz_mpoly_combine_like_terms(&parts.quotient.num, parts.ring);
  return RationalFunction(std::move(parts));
}

RationalFunction RationalFunction::from_polynomial(const Polynomial& polynomial,
                                                   const std::string& symbol) {
  if (polynomial.is_zero()) return {};
  const Rational content = polynomial.content();
  const Polynomial whole = polynomial * Rational(1 / content);
  std::vector<Term> terms;
  for (long k = whole.degree(); k >= 0; --k) {
    if (const Rational c = whole[k]; c != 0) terms.push_back({c.get_num(), {k}});
  }
  return from_terms({symbol}, terms) * RationalFunction(content);
}

const std::vector<std::string>& RationalFunction::symbols() const { return parts_->symbols; }

bool RationalFunction::depends_on(std::string_view symbol) const {
  return parts_->index_of(symbol) >= 0;
}

bool RationalFunction::is_zero() const { return parts_->quotient.num.length == 0; }

bool RationalFunction::is_polynomial() const {
  return fmpz_mpoly_is_fmpz(&parts_->quotient.den, parts_->ring) != 0;
}

Rational RationalFunction::constant() const {
  if (!is_constant()) throw InputError("the symbol " + symbols().front() + " has no value");
  if (is_zero()) return 0;
  return {from_fmpz(parts_->quotient.num.coeffs), from_fmpz(parts_->quotient.den.coeffs)};
}

RationalFunction RationalFunction::numerator() const {
  if (fmpz_mpoly_is_one(&parts_->quotient.den, parts_->ring) != 0) return *this;
  return parts_->value_of(parts_->quotient.num);
}

RationalFunction RationalFunction::denominator() const {
  return parts_->value_of(parts_->quotient.den);
}

std::vector<Term> RationalFunction::numerator_terms() const {
  return terms_of(*parts_, parts_->quotient.num);
}

std::vector<Term> RationalFunction::denominator_terms() const {
  return terms_of(*parts_, parts_->quotient.den);
}

std::size_t RationalFunction::term_count() const {
  return parts_->quotient.num.length + parts_->quotient.den.length;
}

long RationalFunction::numerator_degree(std::string_view symbol) const {
  return degree_in(*parts_, parts_->quotient.num, symbol);
}

long RationalFunction::denominator_degree(std::string_view symbol) const {
  return degree_in(*parts_, parts_->quotient.den, symbol);
}

long RationalFunction::total_degree() const {
  return std::max(fmpz_mpoly_total_degree_si(&parts_->quotient.num, parts_->ring),
                  fmpz_mpoly_total_degree_si(&parts_->quotient.den, parts_->ring));
}

Polynomial RationalFunction::to_polynomial(std::string_view symbol) const {
  if (is_constant()) return Polynomial::monomial(constant());
  if (!is_polynomial() || symbols().size() > 1 || symbols().front() != symbol) {
    throw InputError("expected a polynomial in " + std::string(symbol) + " alone");
  }
  std::vector<Rational> all(numerator_degree(symbol) + 1);
  for (const Term& term : numerator_terms()) all[term.exponents[0]] = term.coefficient;
  return Polynomial(all) * ratio(1, from_fmpz(parts_->quotient.den.coeffs));
}

std::vector<std::pair<long, RationalFunction>> RationalFunction::coefficients(
    std::string_view symbol) const {
  if (is_zero()) return {};
  if (!depends_on(symbol)) return {{0, *this}};
  if (denominator_degree(symbol) > 0) {
    throw InputError("expected a polynomial in " + std::string(symbol));
  }
  const long index = parts_->index_of(symbol);
  std::map<long, std::vector<Term>> by_power;
  for (Term& term : numerator_terms()) {
    const long k = std::exchange(term.exponents[index], 0);
    by_power[k].push_back(std::move(term));
  }
  const RationalFunction below = denominator();
  const bool whole = below == RationalFunction(1);
  std::vector<std::pair<long, RationalFunction>> result;
  for (const auto& [k, terms] : by_power) {
    const RationalFunction above = from_terms(symbols(), terms);
    result.emplace_back(k, whole ? above : above / below);
  }
  return result;
}

std::size_t RationalFunction::hash() const {
  std::size_t result = 0;
  const auto mix = [&](std::size_t word) {
    result = (result + word + 1) * 0x9E3779B97F4A7C15U;
    result ^= result >> 32U;
  };
  for (const std::string& symbol : symbols()) mix(std::hash<std::string>{}(symbol));
  // Equal polynomials may pack their exponents differently.
  std::vector<ulong> exponents(std::max<std::size_t>(symbols().size(), 1));
  for (const fmpz_mpoly_struct* p : {&parts_->quotient.num, &parts_->quotient.den}) {
    for (long i = 0; i < p->length; ++i) {
      mix(fmpz_fdiv_ui(p->coeffs + i, (1UL << 61U) - 1));
      fmpz_mpoly_get_term_exp_ui(exponents.data(), p, i, parts_->ring);
      for (const ulong k : exponents) mix(k);
    }
  }
  return result;
}

std::size_t RationalFunction::bytes() const {
  std::size_t total = sizeof(Parts) + symbols().size() * sizeof(std::string);
  for (const fmpz_mpoly_struct* p : {&parts_->quotient.num, &parts_->quotient.den}) {
    // Equal values must have equal sizes, however their exponents are packed.
    total += p->length * (16 + 2 * symbols().size());
    for (long i = 0; i < p->length; ++i) total += sizeof(ulong) * fmpz_size(p->coeffs + i);
  }
  return total;
}

bool operator==(const RationalFunction& a, const RationalFunction& b) {
  return a.parts_ == b.parts_ ||
         (a.symbols() == b.symbols() &&
          fmpz_mpoly_q_equal(&a.parts_->quotient, &b.parts_->quotient, a.parts_->ring) != 0);
}

int compare_parts(const RationalFunction& a, const RationalFunction& b) {
  if (a.symbols() != b.symbols()) return a.symbols() < b.symbols() ? -1 : 1;
  const auto compare_terms = [](const std::vector<Term>& x, const std::vector<Term>& y) {
    for (std::size_t i = 0; i < std::min(x.size(), y.size()); ++i) {
      if (x[i].exponents != y[i].exponents) return x[i].exponents < y[i].exponents ? -1 : 1;
      if (x[i].coefficient != y[i].coefficient) return x[i].coefficient < y[i].coefficient ? -1 : 1;
    }
    return int{x.size() > y.size()} - int{x.size() < y.size()};
  };
  const int above = compare_terms(a.numerator_terms(), b.numerator_terms());
  return above != 0 ? above : compare_terms(a.denominator_terms(), b.denominator_terms());
}

}  // namespace exacta
