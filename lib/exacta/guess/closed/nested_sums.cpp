// A recurrence with factors of order 1 has the solutions t_1 (c_1 + Sum t_2 (c_2 + ...)). That form
// is rarely the one to publish. But the kernels of the t_i show what a better one is made of, and
// its weights are then fitted to the recurrence's own terms.
#include <algorithm>
#include <map>
#include <span>

#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/closed/first_order_factors.hpp"
#include "exacta/guess/closed/harmonic.hpp"
#include "exacta/guess/formula/evaluator.hpp"

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::HypergeometricTerm;
using symbolic::Kernel;
using symbolic::Product;

constexpr long most_factors = 5;
constexpr long most_factored_degree = 16;
constexpr long highest_harmonic_order = 8;
/// Sums are written only for a rule that starts this near 0.
constexpr long farthest_start_of_a_sum = 40;
/// Products of harmonic numbers have more unknowns than `terms_of_a_rule` can fix.
constexpr long terms_for_products = 2 * terms_of_a_rule;

/// The sum over k = from..n + shift of an expression in n, whose own sums get other indices.
Expression sum_over_k(long from, long shift, Expression summand) {
  const std::string indices = "nkjihg";
  for (std::size_t i = indices.size() - 1; i > 0; --i) {
    summand = symbolic::renamed(summand, {indices[i - 1]}, {indices[i]});
  }
  return Expression::of(symbolic::IndexedSum{"k", from, symbolic::line_in_n(1, shift), summand});
}

/// The first n from which the term has a value other than 0, but at least `least`.
long first_regular_index(const HypergeometricTerm& term, long least) {
  if (!term.kernel.factorials.empty()) least = std::max(least, 0L);
  for (const Integer& root : (term.top * term.bottom).integer_roots()) {
    if (root >= least) least = std::min<Integer>(root, symbolic::farthest_start).get_si() + 1;
  }
  return least;
}

std::optional<symbolic::Definitions> solved(const Terms& terms, long start,
                                            std::span<const HypergeometricTerm> factors,
                                            long degree);

/// Offers t(n) (c + Sum b(k)), where t is the first factor and b the differences of a/t.
void offer_sum_of_differences(ShortestForm& forms, const Terms& terms, long start,
                              std::span<const HypergeometricTerm> factors, long degree) {
  const HypergeometricTerm& t = factors[0];
  start = first_regular_index(t, start);
  if (start > terms.first + longest_short_start) return;
  Terms differences{{}, start + 1};
  Rational constant;
  Rational before;
  for (long n = start; n <= terms.last(); ++n) {
    const Rational quotient = terms.at(n) * t.bottom.at(n) / (t.top.at(n) * t.kernel.at(n));
    if (n == start) constant = quotient;
    if (n > start) differences.values.emplace_back(quotient - before);
    before = quotient;
  }
  const auto inner = solved(differences, start + 1, factors.subspan(1), degree);
  if (!inner) return;
  Product summand = symbolic::as_product(inner->back().body);
  symbolic::Evaluator evaluator(summand.expression());
  Rational scale = std::exchange(summand.coefficient, 1);
  const Expression sign = symbolic::raised(symbolic::number(-1), symbolic::variable('n'));
  if (const auto place = std::ranges::find(summand.above, sign);
      scale < 0 && place != summand.above.end()) {
    *place = symbolic::raised(symbolic::number(-1), symbolic::line_in_n(1, 1));
    scale = -scale;
  }
  long from = start + 1;
  for (const auto& [n, value] : inner->back().base_cases) {
    for (; from <= n; ++from) constant += differences.at(from);
  }
  // An earlier first index may take in the constant. Of equal forms, the earliest is kept.
  std::map<long, Rational> constants{{from, constant}};
  for (; from > std::min(start, 0L); --from) {
    const std::optional<Rational> value = evaluator.value_at(from - 1);
    if (!value) break;
    constants[from - 1] = constants.at(from) - *value;
  }
  const bool has_bare_sum =
      std::ranges::any_of(constants, [](const auto& entry) { return entry.second == 0; });
  for (const auto& [first, added] : constants) {
    if (has_bare_sum && added != 0) continue;
    const Expression sum = sum_over_k(first, 0, summand.expression());
    const Expression main = weighted(t.top * scale, t.bottom, {{1, {sum}}, t.kernel}).expression();
    forms.offer(
        positive_first({main, weighted(t.top * added, t.bottom, {{}, t.kernel}).expression()}));
    if (added == 0) continue;
    const Expression inside =
        positive_first({Product{scale, {sum}}.expression(), symbolic::number(added)});
    forms.offer(weighted(t.top, t.bottom, {{1, {inside}}, t.kernel}).expression());
  }
}

/// Offers forms in outer(n) times the sum of inner(k)/outer(k) with a plain weight.
void offer_plain_sums(ShortestForm& forms, const std::vector<Kernel>& kernels, const Kernel& outer,
                      Kernel inner) {
  inner.times(outer, -1);
  const Polynomial one = Polynomial::monomial(1);
  const Polynomial k = Polynomial::monomial(1, 1);
  for (const Polynomial& divisor : {one, k, k + one, k * 2 + one, k * k}) {
    const Expression summand = weighted(one, divisor, {{}, inner}).expression();
    for (const long shift : {0, -1, 1}) {
      const Expression sum = sum_over_k(divisor[0] == 0 ? 1 : 0, shift, summand);
      Basis basis{{{{1, {sum}}, outer}}};
      for (const Kernel& kernel : kernels) basis.tops.push_back({{}, kernel});
      if (!forms.offer(basis)) break;
    }
  }
}

/// Whether the form is one product, which no other with a sum would better by much.
bool is_one_product(const std::optional<symbolic::Definitions>& form) {
  if (!form || !form->back().base_cases.empty()) return false;
  const Product product = symbolic::as_product(form->back().body);
  const auto* sum = product.above.empty()
                        ? nullptr
                        : std::get_if<symbolic::IndexedSum>(&product.above.back().node());
  if (sum == nullptr) return false;
  // The shift in (-1)^(k + 1) is as it should be.
  const auto is_sign = [](const symbolic::Power& x) {
    return x.base == symbolic::number(-1) &&
           std::holds_alternative<symbolic::Sum>(x.exponent.node());
  };
  return symbolic::count_nodes<symbolic::Sum>(sum->summand) ==
         symbolic::count_nodes<symbolic::Power>(sum->summand, is_sign);
}

std::optional<symbolic::Definitions> solved(const Terms& terms, long start,
                                            std::span<const HypergeometricTerm> factors,
                                            long degree) {
  // The kernels of t_1, t_1 t_2 and so on. One that comes twice brings in harmonic numbers.
  std::vector<Kernel> kernels;
  std::vector<Kernel> repeated;
  Kernel product;
  for (const HypergeometricTerm& factor : factors) {
    product.times(factor.kernel);
    std::vector<Kernel>& list = std::ranges::count(kernels, product) == 0 ? kernels : repeated;
    if (std::ranges::count(list, product) == 0) list.push_back(product);
  }
  ShortestForm forms(opening_terms(terms, start - terms.first + terms_of_a_rule), start);
  Basis plain;
  for (const Kernel& kernel : kernels) plain.tops.push_back({{}, kernel});
  forms.offer(plain);
  if (forms.best() || factors.size() == 1) return forms.best();

  if (!repeated.empty()) {
    const long order = std::min(degree, highest_harmonic_order);
    offer_harmonic_forms(forms, kernels, repeated, order, false);
    if (forms.best()) return forms.best();
  }
  if (factors.size() > kernels.size() + 1) {
    ShortestForm longer(terms, start);
    offer_harmonic_forms(longer, kernels, repeated, 0, true);
    if (longer.best()) return longer.best();
  }
  offer_sum_of_differences(forms, terms, start, factors, degree);
  if (is_one_product(forms.best())) return forms.best();
  for (auto outer = kernels.begin(); outer != kernels.end(); ++outer) {
    for (auto inner = outer + 1; inner != kernels.end(); ++inner) {
      offer_plain_sums(forms, kernels, *outer, *inner);
    }
  }
  return forms.best();
}

}  // namespace

std::optional<symbolic::Definitions> in_nested_sums(const Formula& formula) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr ||
      recurrence->order() + (recurrence->q.is_zero() ? 0 : 1) > most_factors ||
      std::max(recurrence->degree(), recurrence->q.degree()) > most_factored_degree ||
      std::labs(formula.first) > farthest_start_of_a_sum ||
      formula.start > formula.first + longest_short_start) {
    return std::nullopt;
  }
  // Past a singular index the terms are no longer those of the same solution.
  const long settled = formula.base_cases.rbegin()->first + 1;
  const std::vector<Integer> singular = recurrence->p[0].integer_roots();
  if (!singular.empty() && singular.back() >= settled) return std::nullopt;
  const long start = std::max(formula.start, settled - recurrence->order());
  if (start > formula.first + longest_short_start) return std::nullopt;

  const std::optional<std::vector<TermRatio>> ratios = first_order_factors(*recurrence);
  if (!ratios) return std::nullopt;
  std::vector<HypergeometricTerm> factors;
  for (const auto& [top, bottom] : *ratios) {
    std::optional<HypergeometricTerm> term = symbolic::term_with_ratio(top, bottom);
    if (!term) return std::nullopt;
    factors.push_back(*std::move(term));
  }
  const long count = factors.size() > 2 ? terms_for_products : terms_of_a_rule;
  return solved({values_of(formula, start + count), formula.first}, start, factors,
                recurrence->degree());
}

}  // namespace exacta::guess
