// Powers with n in the base. Where the base b(n) is a prime p, the power b(n)^(e n) puts about e n
// factors p into the term, and a hypergeometric factor only a few. So the bases of a product are
// read off the terms. A summand hides those of the numerator, which are then tried in turn.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/simplify.hpp"
#include "exacta/guess/write/forms.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::guess {
namespace {

using symbolic::Expression;
using symbolic::Product;

constexpr long most_terms_for_powers = 36;
/// Each value of Ramanujan's Q is a sum of its own, so long inputs would take too long.
constexpr long most_terms_for_ramanujan = 300;

/// slope n + constant.
using Base = std::pair<long, long>;
/// The product of base^(e n), by the e of each base.
using Powers = std::map<Base, long>;

Powers times_power(Powers powers, const Base& base, long exponent) {
  if ((powers[base] += exponent) == 0) powers.erase(base);
  return powers;
}

Product product_of(const Powers& powers) {
  Product product;
  for (const auto& [base, exponent] : powers) {
    product.times(symbolic::raised(symbolic::line_in_n(base.first, base.second),
                                   symbolic::line_in_n(std::labs(exponent), 0)),
                  exponent > 0 ? 1 : -1);
  }
  return product;
}

long valuation_at(const Rational& x, long prime) {
  Integer rest;
  const auto count = [&](const Integer& part) {
    return static_cast<long>(
        mpz_remove(rest.get_mpz_t(), part.get_mpz_t(), Integer(prime).get_mpz_t()));
  };
  return count(x.get_num()) - count(x.get_den());
}

/// From the last term at which the base is a prime. Another base may be a multiple of that prime
/// by chance, so the prime before it must show as well.
long exponent_of(const Terms& terms, const Base& base) {
  long exponent = 0;
  for (long n = terms.last(); n >= std::max(terms.first, 4L); --n) {
    const long prime = base.first * n + base.second;
    if (prime < 5 || 2 * prime <= n + 2 || terms.at(n) == 0 || n_is_prime(prime) == 0) continue;
    const long valuation = valuation_at(terms.at(n), prime);
    if (exponent != 0) return valuation * exponent > 0 ? exponent : 0;
    exponent = std::lround(static_cast<double>(valuation) / static_cast<double>(n));
    if (exponent == 0) break;
  }
  return exponent;
}

Powers powers_shown(const Terms& terms) {
  constexpr long largest_slope = 4;
  constexpr long largest_constant = 5;
  Powers powers;
  for (long slope = 1; slope <= largest_slope; ++slope) {
    for (long constant = -largest_constant; constant <= largest_constant; ++constant) {
      if (std::gcd(slope, constant) != 1) continue;
      powers =
          times_power(std::move(powers), {slope, constant}, exponent_of(terms, {slope, constant}));
    }
  }
  return powers;
}

/// Whether the lengths of the terms are about in proportion to n log n.
bool grows_as_powers(const Terms& terms) {
  const auto share = [&](long n) {
    const Rational& x = terms.at(n);
    const auto size = static_cast<double>(n);
    return static_cast<double>(bit_length(x.get_num()) + bit_length(x.get_den())) /
           (size * std::log2(size));
  };
  const long last = terms.last();
  const long early = std::max({terms.first, last / 2, 3L});
  if (last < early + 2) return false;
  const double now = std::max(share(last), share(last - 1));
  return now > 0.55 && now > 0.7 * std::min(share(early), share(early + 1));
}

/// The values of the powers, from where they are other than 0.
Terms values_of_powers(const Powers& powers, const Terms& terms) {
  Terms values{{}, std::max(terms.first, 0L)};
  for (const auto& [base, exponent] : powers) {
    while (base.first * values.first + base.second <= 0) ++values.first;
  }
  symbolic::Evaluator evaluator(product_of(powers).expression());
  for (long n = values.first; n <= terms.last(); ++n) values.values.push_back(evaluator.at(n));
  return values;
}

class PowerSearch {
 public:
  explicit PowerSearch(Selection& selection)
      : selection_(selection), terms_(opening_terms(selection.terms(), most_terms_for_powers)) {}

  void run() {
    const Powers shown = powers_shown(terms_);
    if (!shown.empty() && (as_sum({{product_of(shown)}}, std::ssize(shown)) || as_product(shown))) {
      return;
    }
    Powers below = shown;
    std::erase_if(below, [](const auto& entry) { return entry.second > 0; });
    if (below.empty() && !grows_as_powers(terms_)) return;
    if (!with_one_summand(shown, below)) with_two_summands(below);
  }

 private:
  bool is_done() const {
    return selection_.best() && selection_.best()->verdict.exceptions.empty();
  }

  bool as_sum(std::vector<Multiplier> multipliers, long choices) {
    return search_basis(selection_, terms_, {std::move(multipliers)}, Kind::power, choices);
  }

  /// The powers times a hypergeometric term, plus top/bottom, which the terms in `fitted` fixed.
  bool as_product(const Powers& powers, const Polynomial& top = {},
                  const Polynomial& bottom = Polynomial::monomial(1), Span fitted = {}) {
    const Terms values = values_of_powers(powers, terms_);
    Terms rest{{}, values.first};
    for (long n = values.first; n <= values.last(); ++n) {
      if (bottom.at(n) == 0) {
        rest = {{}, n + 1};
      } else {
        rest.values.emplace_back((terms_.at(n) - top.at(n) / bottom.at(n)) / values.at(n));
      }
    }
    if (rest.size() < fewest_terms - 1) return false;
    Selection factors(rest);
    search_recurrences(factors, first_terms(rest, rest.size()), {1, rest.size()});
    const std::optional<JudgedCandidate>& found =
        factors.best() ? factors.best() : factors.best_unsupported();
    if (!found) return false;
    const Formula formula = simplified(found->candidate.formula);
    const symbolic::Forms forms = symbolic::forms_of(formula, 'a');
    const std::optional<symbolic::Definitions> closed =
        forms.closed ? std::optional(forms.with(*forms.closed)) : in_nested_sums(formula);
    if (!closed) return false;
    Product product = symbolic::as_product(closed->back().body);
    const bool ends_in_sum = !product.above.empty() && std::holds_alternative<symbolic::IndexedSum>(
                                                           product.above.back().node());
    product =
        ends_in_sum ? product_of(powers).times_all(product) : product.times_all(product_of(powers));
    const Expression body = positive_first(
        {product.gather_powers().expression(), Product{}.times_ratio(top, bottom).expression()});
    const long summand = top.is_zero() ? 0 : top.degree() + bottom.degree() + 1;
    offer_explicit(
        selection_, {Kind::power, summary_of(Kind::power, body), body},
        found->candidate.parameters + summand + std::ssize(powers) * parameters_of_a_choice,
        {terms_.first, std::max(fitted.to, found->candidate.fitted.to)});
    return is_done();
  }

  /// With a = r + P h and h(n)/h(n-1) rational, a(n)/P(n) is a combination of a(n-1)/P(n-1),
  /// 1/P(n-1) and 1/P(n), and the weight of the last is r.
  bool as_product_and_summand(const Powers& powers) {
    const Terms values = values_of_powers(powers, terms_);
    Samples samples{.tops = std::vector<Column>(3), .bottoms = std::vector<Column>(1)};
    for (long n = values.first + 1; n <= values.last(); ++n) {
      const Rational step = values.at(n) / values.at(n - 1);
      samples.values.push_back(terms_.at(n));
      samples.bottoms[0].emplace_back(1);
      samples.tops[0].emplace_back(step * terms_.at(n - 1));
      samples.tops[1].push_back(step);
      samples.tops[2].emplace_back(1);
    }
    const auto found =
        fit_combination(std::move(samples), values.first + 1, selection_.residues().mod, 2);
    return found && !found->tops[2].is_zero() &&
           as_product(powers, found->tops[2], found->bottoms[0], found->fitted);
  }

  bool with_one_summand(const Powers& shown, const Powers& below) {
    std::vector<Powers> trials;
    long depth = 0;
    for (const auto& [base, exponent] : below) depth -= exponent;
    if (!below.empty()) trials.push_back(below);
    if (shown != below) trials.push_back(shown);
    for (const long exponent : {1, 2}) {
      if (exponent > 1 && depth == 1) break;
      for (const Base& base : {Base{1, 0}, {1, -1}, {1, 1}, {1, -2}, {1, 2}, {2, -1}, {2, 1}}) {
        if (!below.contains(base)) trials.push_back(times_power(below, base, exponent));
      }
    }
    const auto as_plain_sum = [&](const Powers& powers) {
      return as_sum({{product_of(powers)}, {}}, std::ssize(powers));
    };
    const Multiplier factorial{product_of(below), {1, {{1, 1}}}};
    return std::ranges::any_of(trials, as_plain_sum) ||
           (!below.empty() && as_sum({factorial, {}}, std::ssize(below) + 1)) ||
           std::ranges::any_of(trials,
                               [&](const Powers& each) { return as_product_and_summand(each); });
  }

  void with_two_summands(const Powers& below) {
    std::vector<Multiplier> near;
    for (const Base& base : {Base{1, 1}, {1, 0}, {1, -1}, {1, -2}}) {
      const Powers powers = times_power(below, base, 1);
      if (!powers.empty()) near.push_back({product_of(powers)});
    }
    near.push_back({product_of(below), {1, {{1, 1}}}});
    near.push_back({product_of(below), {2}});
    for (auto one = near.begin(); one + 2 < near.end(); ++one) {
      for (auto other = one + 1; other != near.end(); ++other) {
        if (as_sum({*one, *other, {}}, std::ssize(below) + 2)) return;
      }
    }
    if (below == Powers{{{1, 0}, -1}} && selection_.terms().last() <= most_terms_for_ramanujan) {
      as_sum({{{1, {ramanujan_q()}}}, {}}, 2);
    }
  }

  /// The mean number of different values among draws from n, before the first repeat.
  static Expression ramanujan_q() {
    const Expression n = symbolic::variable('n');
    const Expression k = symbolic::variable('k');
    const auto factorial = [](const Expression& x) {
      return symbolic::applied(symbolic::Function::factorial, x);
    };
    const Product summand{
        1,
        {factorial(n)},
        {factorial(symbolic::sum({n, Product{-1, {k}}.expression()})), symbolic::raised(n, k)}};
    return Expression::of(symbolic::IndexedSum{"k", 1, n, summand.expression()});
  }

  Selection& selection_;
  Terms terms_;
};

}  // namespace

void search_powers(Selection& selection) {
  const Terms& terms = selection.terms();
  if (terms.size() < fewest_terms || std::labs(terms.first) > symbolic::farthest_start) return;
  PowerSearch(selection).run();
}

}  // namespace exacta::guess
