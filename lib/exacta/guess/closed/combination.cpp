#include "exacta/guess/closed/combination.hpp"

#include <algorithm>
#include <numeric>

#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/write/forms.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::Product;

/// A form may set in this many terms later than the rule that it replaces.
constexpr long most_further_base_cases = 2;
/// A multiplier must have a value from this index on at the latest, or from the first term.
constexpr long latest_first_value = 6;
/// The fewest predictions that can make a formula believed.
constexpr long fewest_spare_rows = 2;

/// Its values at the last indices of the terms, as far back as it has any.
Column last_values(const Multiplier& multiplier, const symbolic::Definitions& support,
                   const Terms& terms) {
  symbolic::Evaluator evaluator(multiplier.factors.expression(), support);
  const bool plain = multiplier.kernel == symbolic::Kernel{};
  Column values;
  for (long n = terms.first; n <= terms.last(); ++n) {
    std::optional<Rational> value = evaluator.value_at(n);
    if (!value || (n < 0 && !multiplier.kernel.factorials.empty())) {
      values.clear();
      if (n >= std::max(terms.first + 1, latest_first_value)) break;
    } else {
      values.push_back(plain ? *std::move(value) : Rational(*value * multiplier.kernel.at(n)));
    }
  }
  return values;
}

Polynomial common_factor_of(const std::vector<Polynomial>& polynomials) {
  Polynomial common;
  for (const Polynomial& each : polynomials) common = common_factor(common, each);
  return common;
}

/// The common factor that leaves coprime integer coefficients, and makes the first one positive.
Polynomial content_of(const std::vector<Polynomial>& polynomials) {
  const Polynomial common = common_factor_of(polynomials);
  Rational content = 0;
  long sign = 0;
  for (const Polynomial& each : polynomials) {
    if (each.is_zero()) continue;
    const Rational own = (each / common).content();
    content = ratio(gcd(content.get_num(), own.get_num()), lcm(content.get_den(), own.get_den()));
    if (sign == 0) sign = sgn(each.leading());
  }
  return common * (content * sign);
}

/// The sum of weights[i] / divisor times multipliers[i].
Expression weighted_sum(const std::vector<Polynomial>& weights, const Polynomial& divisor,
                        const std::vector<Multiplier>& multipliers) {
  std::vector<Expression> summands;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i].is_zero()) continue;
    summands.push_back(weighted(weights[i], divisor, multipliers[i]).expression());
  }
  return positive_first(std::move(summands));
}

long count_used(const std::vector<Polynomial>& weights) {
  return std::ssize(weights) - std::ranges::count_if(weights, &Polynomial::is_zero);
}

std::vector<Expression> ways_to_write(const Combination& combination, Basis basis) {
  std::vector<Expression> ways;
  const Polynomial below = content_of(combination.bottoms);
  const Expression bottom = weighted_sum(combination.bottoms, below, basis.bottoms);
  const bool is_quotient = !std::holds_alternative<Rational>(bottom.node());
  if (!is_quotient) ways.push_back(weighted_sum(combination.tops, below, basis.tops));
  if (!is_quotient && count_used(combination.tops) == 1) return ways;

  // What the summands share goes in front: a rational function, and the kernel if they have one.
  Multiplier shared;
  const auto first = std::ranges::find_if_not(combination.tops, &Polynomial::is_zero);
  shared.kernel = basis.tops[first - combination.tops.begin()].kernel;
  for (std::size_t i = 0; i < basis.tops.size(); ++i) {
    if (!combination.tops[i].is_zero() && basis.tops[i].kernel != shared.kernel) shared.kernel = {};
  }
  for (Multiplier& top : basis.tops) top.kernel.times(shared.kernel, -1);
  for (const long sign : {1, -1}) {
    const Polynomial above = content_of(combination.tops) * sign;
    Product whole = weighted(above, below, shared);
    whole.times_all(symbolic::as_product(weighted_sum(combination.tops, above, basis.tops)));
    if (is_quotient) whole.times(bottom, -1);
    if (whole.coefficient < 0 && sign > 0) continue;
    ways.push_back(whole.expression());
    break;
  }
  return ways;
}

bool gives_every_term(const Selection& selection) {
  return selection.best() && selection.best()->verdict.exceptions.empty();
}

}  // namespace

long Combination::parameters() const {
  long count = -1;
  for (const auto* side : {&tops, &bottoms}) {
    for (const Polynomial& weight : *side) count += weight.degree() + 1;
  }
  return count;
}

std::optional<Combination> fit_combination(Samples samples, long first, nmod_t mod, long spare) {
  const long rows = std::ssize(samples.values);
  samples.coordinates = {Column(rows)};
  for (long j = 0; j < rows; ++j) samples.coordinates[0][j] = first + j;
  std::vector<Monomial> monomials;
  for (long degree = 0; std::ssize(monomials) <= rows; ++degree) {
    // The plainest multipliers stand last, as they are written.
    for (std::size_t i = samples.tops.size(); i-- > 0;) monomials.push_back({true, i, {degree}});
    for (std::size_t i = samples.bottoms.size(); i-- > 0;)
      monomials.push_back({false, i, {degree}});
  }
  std::optional<Combination> result;
  find_relations(samples, monomials, mod, spare, [&](const Relation& relation) {
    Combination& found = result.emplace(Combination{std::vector<Polynomial>(samples.tops.size()),
                                                    std::vector<Polynomial>(samples.bottoms.size()),
                                                    {first, first + relation.rows_used - 1}});
    for (const auto& [monomial, coefficient] : relation.summands) {
      Polynomial& weight = (monomial.on_top ? found.tops : found.bottoms)[monomial.multiplier];
      weight = weight + Polynomial::monomial(coefficient, monomial.exponents[0]);
    }
    // A typo at n = m shows as the factor n - m of every weight.
    const Polynomial common =
        common_factor(common_factor_of(found.tops), common_factor_of(found.bottoms));
    for (auto* side : {&found.tops, &found.bottoms}) {
      for (Polynomial& weight : *side) weight = weight / common;
    }
    return true;
  });
  return result;
}

std::optional<Combination> fit_combination(const Terms& terms, const Basis& basis, nmod_t mod,
                                           long spare) {
  Samples samples{.values = terms.values};
  long rows = terms.size();
  for (const bool on_top : {true, false}) {
    for (const Multiplier& multiplier : on_top ? basis.tops : basis.bottoms) {
      std::vector<Column>& side = on_top ? samples.tops : samples.bottoms;
      rows = std::min(rows,
                      std::ssize(side.emplace_back(last_values(multiplier, basis.support, terms))));
      if (rows <= spare) return std::nullopt;
    }
  }
  const auto trim = [rows](Column& column) { column.erase(column.begin(), column.end() - rows); };
  trim(samples.values);
  std::ranges::for_each(samples.tops, trim);
  std::ranges::for_each(samples.bottoms, trim);
  return fit_combination(std::move(samples), terms.last() - rows + 1, mod, spare);
}

Product weighted(const Polynomial& top, const Polynomial& bottom, const Multiplier& multiplier) {
  std::vector<Product> forms;
  const symbolic::HypergeometricTerm term{multiplier.kernel, top, bottom};
  for (const Expression& form : symbolic::forms_in_factorials(term)) {
    forms.push_back(symbolic::as_product(form).times_all(multiplier.factors).gather_powers());
  }
  if (forms.size() == 1) return forms[0];
  // Each factor counts, so that (n - 1)! wins over n!/n.
  constexpr long length_of_a_factor = 5;
  return std::ranges::min(forms, {}, [](const Product& form) {
    return symbolic::length_to_read(form.expression()) +
           length_of_a_factor * (std::ssize(form.above) + std::ssize(form.below));
  });
}

Expression positive_first(std::vector<Expression> summands) {
  const auto positive = std::ranges::find_if(
      summands, [](const Expression& x) { return symbolic::as_product(x).coefficient > 0; });
  if (positive != summands.end()) std::rotate(summands.begin(), positive, positive + 1);
  return symbolic::sum(std::move(summands));
}

void ShortestForm::offer(const Expression& body, const symbolic::Definitions& support) {
  symbolic::Definitions definitions = support;
  definitions.push_back({'a', terms_.first, {}, body});
  if (best_ && symbolic::length_to_read(definitions) >= length_) return;
  symbolic::Evaluator evaluator(body, support);
  for (long n = terms_.first; n <= terms_.last(); ++n) {
    if (evaluator.value_at(n) == terms_.at(n)) continue;
    if (n >= start_ + most_further_base_cases) return;
    definitions.back().base_cases[n] = terms_.at(n);
  }
  const long length = symbolic::length_to_read(definitions);
  if (best_ && length >= length_) return;
  best_ = std::move(definitions);
  length_ = length;
}

std::optional<Combination> ShortestForm::offer(const Basis& basis) {
  const long skipped = std::min(start_ - terms_.first, terms_.size());
  const Terms regular{{terms_.values.begin() + skipped, terms_.values.end()}, start_};
  std::optional<Combination> found = fit_combination(regular, basis, mod_, refit_spare_terms);
  if (!found) return found;
  for (const Expression& way : ways_to_write(*found, basis)) offer(way, basis.support);
  return found;
}

Terms opening_terms(const Terms& terms, long most) {
  return {{terms.values.begin(), terms.values.begin() + std::min(most, terms.size())}, terms.first};
}

void offer_explicit(Selection& selection, Explicit rule, long parameters, Span fitted) {
  const Terms& terms = selection.terms();
  const long from = std::min(terms.last(), terms.first + longest_short_start);
  symbolic::Evaluator evaluator(rule.body, rule.support);
  std::map<long, Rational> earlier;
  for (long n = terms.first; n < from; ++n) {
    if (std::optional<Rational> value = evaluator.value_at(n)) earlier[n] = *std::move(value);
  }
  Candidate candidate{
      {terms.first, best_start(earlier, terms, from), {}, std::move(rule)}, parameters, fitted};
  add_leading_terms(candidate, terms, earlier);
  selection.offer(std::move(candidate));
}

bool search_basis(Selection& selection, const Terms& opening, const Basis& basis, Kind kind,
                  long choices, const Polish& polish) {
  const std::optional<Combination> found =
      fit_combination(opening, basis, selection.residues().mod, fewest_spare_rows);
  if (!found || (kind == Kind::power && found->tops[0].is_zero())) return false;
  // The formula's own terms, from where it has values, show which of its forms are the same.
  const std::vector<Expression> ways = ways_to_write(*found, basis);
  const Multiplier whole{symbolic::as_product(ways[0])};
  Terms own{Column(terms_of_a_rule), opening.first};
  const Column values = last_values(whole, basis.support, own);
  if (values.empty()) return false;
  const long start = own.last() - std::ssize(values) + 1;
  if (start > opening.last()) return false;
  own.values.assign(opening.values.begin(), opening.values.begin() + (start - opening.first));
  own.values.insert(own.values.end(), values.begin(), values.end());
  // A rational function is the business of other families, which have judged it.
  if (fit_combination({values, start}, {{Multiplier{}}}, selection.residues().mod,
                      terms_of_a_rule / 2)) {
    return false;
  }

  ShortestForm forms(std::move(own), start);
  for (const Expression& way : ways) forms.offer(way, basis.support);
  if (polish) polish(forms, *found);
  symbolic::Definitions support = forms.best().value();
  const Expression body = support.back().body;
  support.pop_back();
  offer_explicit(selection, {kind, summary_of(kind, body), body, std::move(support)},
                 found->parameters() + choices * parameters_of_a_choice, found->fitted);
  return gives_every_term(selection);
}

std::string summary_of(Kind kind, const Expression& body) {
  if (kind == Kind::power) return "a formula in powers with n in the base";
  if (kind == Kind::ratio) return "a quotient of sums of exponentials";
  if (symbolic::count_nodes<symbolic::IndexedSum>(body) > 0) return "a formula with a sum";
  return symbolic::count_nodes<symbolic::Harmonic>(body) > 0 ? "a formula in harmonic numbers"
                                                             : "a sum of hypergeometric terms";
}

}  // namespace exacta::guess
