// Normal forms written as terms again, in the order in which a person would write them.
#include <algorithm>
#include <numeric>

#include "exacta/prove/check/normal_form.hpp"

namespace exacta::prove {
namespace {

/// Each factor of a product is some power of a term.
using Powers = std::vector<std::pair<Term, long>>;

/// Variables and symbols come first, then sums of them, and then factorials and the like.
Term product_of(const Integer& coefficient, Powers powers) {
  const auto rank = [](const Term& t) {
    const bool is_sum = t.is(Kind::add) || t.is(Kind::subtract);
    return t.is(Kind::root) ? 0 : t.parts().empty() ? 1 : is_sum ? 2 : t.is_loop() ? 4 : 3;
  };
  std::ranges::sort(powers, [&](const auto& a, const auto& b) {
    return std::pair(rank(a.first), a.first) < std::pair(rank(b.first), b.first);
  });
  Term product = Integer(abs(coefficient));
  for (const auto& [base, exponent] : powers) {
    const bool folds = base.is(Kind::power) && base[0].is(Kind::number) && exponent <= 4;
    product = product *
              (folds ? raised(power(base[0].number(), exponent), base[1]) : raised(base, exponent));
  }
  return coefficient < 0 ? -product : product;
}

/// Terms of higher degree come first, but a positive one leads.
Term expanded(const Form& polynomial, const Normalizer& normalizer) {
  std::vector<RationalFunction::Term> terms = polynomial.numerator_terms();
  std::ranges::stable_sort(terms, std::greater{}, [](const RationalFunction::Term& term) {
    return std::accumulate(term.exponents.begin(), term.exponents.end(), 0L);
  });
  const auto positive = std::ranges::find_if(terms, [](auto& t) { return t.coefficient > 0; });
  if (positive != terms.end()) std::rotate(terms.begin(), positive, positive + 1);
  Term total;
  for (const auto& [coefficient, exponents] : terms) {
    Powers powers;
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      const Term& base = normalizer.atom(polynomial.symbols()[i]).term;
      if (exponents[i] != 0) powers.emplace_back(base, exponents[i]);
    }
    total = total + product_of(coefficient, std::move(powers));
  }
  return total;
}

/// The atom, after it has taken in the other factors that it can: (n + 1) n! is (n + 1)!, and
/// 2 2^(n - 1) is 2^n. It takes in only numbers and variables, which themselves take in nothing.
Term with_neighbours(const Atom& atom, long exponent, Factors& factors,
                     const Normalizer& normalizer) {
  const Term& term = atom.term;
  if (term.is(Kind::power) && term[0].is(Kind::number) && term[0].number() > 1) {
    const Rational step = power(term[0].number(), exponent);
    const Rational unit = power(term[0].number(), std::abs(exponent));
    long shift = 0;
    for (; shift < 200 &&
           is_integer((exponent > 0 ? factors.constant.get_num() : factors.constant.get_den()) /
                      unit);
         ++shift) {
      factors.constant /= step;
    }
    return raised(term[0], term[1] + shift);
  }
  const auto is_variable = [&](const std::string& name) {
    return normalizer.atom(name).term.is(Kind::variable);
  };
  if (!atom.argument || !std::ranges::all_of(atom.argument->symbols(), is_variable)) return term;
  for (Form top = *atom.argument;; top = top + form_of(1)) {
    const Form next = top + form_of(1);
    const auto found = std::ranges::find_if(factors.powers, [&](const auto& entry) {
      return entry.second / exponent > 0 && entry.first.symbols() == next.symbols() &&
             entry.first.total_degree() == 1 && entry.first.term_count() == next.term_count() &&
             (next / entry.first).is_constant();
    });
    if (found == factors.powers.end()) return term.with({normalizer.term_of(top)});
    factors.constant /= power((next / found->first).constant(), exponent);
    found->second -= exponent;
  }
}

}  // namespace

Term Normalizer::term_of(const Form& form) const {
  if (form.is_constant()) return form.constant();
  budget_.spend(form.term_count());
  if (form.is_polynomial() && form.total_degree() == 1) {
    return expanded(form.numerator(), *this) / form.denominator().constant();
  }
  Factors factors = factors_of(form);
  for (auto& [factor, exponent] : factors.powers) {
    if (factor.numerator_terms().front().coefficient > 0) continue;
    factor = -factor;
    if (exponent % 2 != 0) factors.constant = -factors.constant;
  }
  std::vector<Term> terms;
  terms.reserve(factors.powers.size());
  for (const auto& [factor, exponent] : factors.powers) {
    const bool is_atom =
        factor.symbols().size() == 1 && factor == Form::symbol(factor.symbols()[0]);
    terms.push_back(is_atom ? with_neighbours(atom(factor.symbols()[0]), exponent, factors, *this)
                            : expanded(factor, *this));
  }
  Powers above;
  Powers below;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const long exponent = factors.powers[i].second;
    if (exponent != 0) (exponent > 0 ? above : below).emplace_back(terms[i], std::abs(exponent));
  }
  return product_of(factors.constant.get_num(), std::move(above)) /
         product_of(factors.constant.get_den(), std::move(below));
}

}  // namespace exacta::prove
