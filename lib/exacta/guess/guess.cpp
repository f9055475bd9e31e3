// The order of the search: simplest kinds first, whole terms before terms with typos.
#include "exacta/guess/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "exacta/base/errors.hpp"
#include "exacta/guess/anchor.hpp"
#include "exacta/guess/describe.hpp"
#include "exacta/guess/families.hpp"
#include "exacta/guess/late_start.hpp"
#include "exacta/guess/requested_fit.hpp"

namespace exacta::guess {
namespace {

/// The size of the search for recurrences with polynomial coefficients, unless it is directed.
constexpr long usual_order = 24;
constexpr long usual_terms = 1200;
constexpr long order_around_typos = 8;
/// Columns times equations squared, summed over the orders: under a minute of work.
constexpr double most_directed_steps = 2e10;

bool is_directed(const Options& options) { return options.order || options.degree; }

Bounds bounds_of(const Options& options) {
  return {options.order.value_or(usual_order), options.degree.value_or(max_degree)};
}

/// How many terms recurrences with polynomial coefficients are fitted to.
long terms_to_fit(const Terms& terms, const Options& options) {
  const Bounds bounds = bounds_of(options);
  if (!options.order) return usual_terms;
  const long wanted = (bounds.order + 2) * (options.degree.value_or(0) + 2) + 4 * spare_terms;
  const long count = std::min(terms.size(), std::max(usual_terms, wanted));
  const auto orders = static_cast<double>(std::min(bounds.order, count / 2) + 2);
  if (orders * orders * static_cast<double>(count * count) / 2 > most_directed_steps &&
      bounds.degree > 0) {
    throw LimitError(fmt::format(
        "a search up to order {} on {} terms is past the limit: lower --order or --degree",
        bounds.order, count));
  }
  return count;
}

bool is_within(const Candidate& candidate, const Options& options) {
  const auto& recurrence = std::get<Recurrence>(candidate.formula.rule);

  return recurrence.order() <= options.order.value_or(max_order) ||
         (recurrence.gives_polynomials() &&
          recurrence.order() - 1 <= options.degree.value_or(max_degree));
}

RuledOut offer_for_all_terms(Contest& contest, const Options& options) {
  const Terms& terms = contest.terms();
  Bounds bounds = bounds_of(options);
  const long constant_order = options.order.value_or(max_order);
  // Constant coefficients of any higher order are the business of offer_constant.
  if (bounds.degree == 0) bounds.order = std::min(bounds.order, usual_order);
  const long fitted_terms = terms_to_fit(terms, options);
  for (Candidate& candidate : periodic_candidates(terms, contest.residues())) {
    if (is_within(candidate, options) && contest.open_to(candidate.parameters)) {
      contest.offer(std::move(candidate));
    }
  }
  if (!is_directed(options)) offer_euler_product(contest);
  RuledOut ruled_out;
  offer_constant(contest, opening(terms, most_terms_for_constant).span, constant_order);
  if (!is_directed(options)) offer_halving(contest, opening(terms, usual_terms));
  ruled_out.recurrences = offer_recurrences(contest, opening(terms, fitted_terms), bounds);
  if (terms.size() > fitted_terms) {
    ruled_out.notes.push_back(fmt::format(
        "Polynomial coefficients were fitted to the first {} terms; --order and --degree together "
        "reach further.",
        fitted_terms));
  }
  return ruled_out;
}

void offer_around_typos(Contest& contest, const Options& options) {
  const Terms& terms = contest.terms();
  for (const Window& window : stretches(terms, most_terms_for_constant / 2)) {
    if (contest.open_to(0)) offer_constant(contest, window.span, options.order.value_or(max_order));
  }
  Bounds bounds = bounds_of(options);
  // Few terms allow only low degrees, so there the orders can go further.
  bounds.order = std::min(bounds.order, terms.size() <= 64 ? usual_order : order_around_typos);
  for (const Window& window : windows_around_typos(terms)) {
    offer_recurrences(contest, window, bounds);
    if (!is_directed(options) && window.span.to < terms.first + usual_terms) {
      offer_halving(contest, window);
    }
  }
}

/// A higher order can pass off an early typo as one of its initial values.
void offer_lower_orders(Contest& contest, const Options& options) {
  const std::optional<Entry>& winner = contest.winner();
  if (!winner) return;
  const Formula& formula = winner->candidate.formula;
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr || recurrence->degree() == 0 || recurrence->order() == 0) return;
  const Span rest{formula.base_cases.rbegin()->first + 1,
                  opening(contest.terms(), usual_terms).span.to};
  const Bounds lower{recurrence->order() - 1, bounds_of(options).degree};
  contest.reopen();
  if (rest.size() > 0) offer_recurrences(contest, {rest}, lower);
}

RuledOut search(Contest& contest, const Options& options);

void offer_fractions(Contest& contest) {
  const Terms& terms = contest.terms();
  if (std::ranges::all_of(terms.values, is_integer) || !contest.open_to(0)) return;
  offer_convergents(contest);
  if (!contest.open_to(0)) return;
  Terms tops{{}, terms.first};
  Terms bottoms{{}, terms.first};
  for (const Rational& value : terms.values) {
    tops.values.emplace_back(value.get_num());
    bottoms.values.emplace_back(value.get_den());
  }
  Contest denominators(bottoms);
  search(denominators, {});
  if (!denominators.winner()) return;
  Contest numerators(tops);
  search(numerators, {});
  if (numerators.winner()) offer_ratio(contest, *numerators.winner(), *denominators.winner());
}

RuledOut search(Contest& contest, const Options& options) {
  RuledOut ruled_out = offer_for_all_terms(contest, options);

  offer_around_typos(contest, options);
  if (!is_directed(options)) offer_fractions(contest);
  offer_lower_orders(contest, options);
  return ruled_out;
}

/// Tries the size that was asked for. If one bound is open, it tries the smallest few sizes that
/// the terms are too few for.
std::optional<Entry> search_lattices(const Contest& contest, const Options& options,
                                     RuledOut& ruled_out) {
  const Terms& terms = contest.terms();
  long tries = options.order && options.degree ? 1 : 8;
  double work = 0;
  for (long free = 0; tries > 0; ++free) {
    const Bounds size{options.order.value_or(free + 1), options.degree.value_or(free)};
    const long unknowns = (size.order + 1) * (size.degree + 1);
    const long equations = terms.size() - size.order;
    if (size.order == 0 || equations < 2) break;
    if (unknowns <= equations + 1) {
      if (options.order && options.degree) break;
      continue;
    }
    work += lattice_work(terms, size);
    if (work > 1) {
      const std::string message = fmt::format(
          "Lattice reduction for order {} and degree {} is past the limit for these terms.",
          size.order, size.degree);
      if (options.order && options.degree)
        throw LimitError(message + " Give more terms, or lower --order or --degree");
      ruled_out.notes.push_back(message);
      break;
    }
    if (auto entry = by_lattice(terms, contest.residues(), size)) return entry;
    ruled_out.notes.push_back(fmt::format(
        "Lattice reduction found no recurrence of order {} and degree {} that stands out.",
        size.order, size.degree));
    --tries;
  }
  return std::nullopt;
}

void complete(RuledOut& ruled_out, const Contest& contest) {
  const long count = contest.terms().size();
  ruled_out.polynomial_degree = polynomial_degree_ruled_out(contest.residues());
  ruled_out.constant_order = constant_order_ruled_out(
      contest.terms(), contest.residues(), opening(contest.terms(), most_terms_for_constant).span);
  std::vector<long> needs{std::max(ruled_out.polynomial_degree + 2 + spare_terms, fewest_terms),
                          2 * (ruled_out.constant_order + 1) + spare_terms};
  for (const Exclusion& exclusion : ruled_out.recurrences) needs.push_back(exclusion.terms_needed);
  std::erase_if(needs, [count](long need) { return need <= count; });
  if (!needs.empty()) ruled_out.terms_needed = std::ranges::min(needs);
}

/// Names a formula that fits but was not believed. What is ruled out does not cover a rule that
/// starts late or has a term without a(n), so the note says so of one that does.
std::string doubt_about(const Entry& doubted) {
  const Formula formula = simplified(doubted.candidate.formula);
  std::string summary = described(formula).summary;
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence != nullptr && recurrence->order() > 0 && !recurrence->q.is_zero()) {
    summary += " that is not homogeneous";
  }
  if (formula.start > formula.first) summary += fmt::format(", for n >= {}", formula.start);
  const long predicted = doubted.verdict.evidence.predicted;
  return fmt::format("One formula fits, {}, but {} to believe it. More terms would settle it.",
                     summary,
                     predicted < spare_terms
                         ? fmt::format("it predicted only {} of the terms: too few", predicted)
                         : fmt::format("the {} terms that it predicted say too little", predicted));
}

/// Lists the terms that a simpler rule leaves out by starting later than the one that was judged.
void add_uncovered_exceptions(Guess& guess, const Formula& formula, long judged_start,
                              const Terms& terms) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr || formula.start <= judged_start) return;
  const Terms values{
      values_of(formula, 2 * (formula.start + recurrence->order() + 1) - terms.first), terms.first};
  const std::optional<Candidate> rerun = anchored(*recurrence, values, residues_of(values));
  if (!rerun) return;
  for (const auto& [n, expected] : rerun->breaches) {
    if (n < judged_start || n > terms.last() || values.at(n) != terms.at(n)) continue;
    guess.exceptions.push_back({n, terms.at(n), expected});
    --guess.evidence.fixed;
  }
  std::ranges::sort(guess.exceptions, {}, &Exception::n);
}

Guess presented(const Entry& entry, const Terms& terms, long extend) {
  const Formula& judged = entry.candidate.formula;
  const Formula formula = simplified(judged);
  std::vector<Rational> values = values_of(formula, terms.last() + extend);
  Guess guess = described(formula);
  if (std::ssize(values) > terms.size()) {
    guess.next.assign(values.begin() + terms.size(), values.end());
    values.resize(terms.size());
  }
  if (values != values_of(judged, terms.last())) {
    throw SelfCheckError("a simplified formula gives other terms");
  }
  guess.evidence = entry.verdict.evidence;
  guess.exceptions = entry.verdict.exceptions;
  add_uncovered_exceptions(guess, formula, judged.start, terms);
  return guess;
}

void require_within_limits(const Terms& terms, const Options& options) {
  const auto require = [](const char* what, long value, long least, long most) {
    if (value < least) throw InputError(fmt::format("{} must be at least {}", what, least));
    if (value > most) throw LimitError(fmt::format("{} is past the limit of {}", what, most));
  };
  if (terms.values.empty()) throw InputError("there are no terms");
  require("the number of terms", terms.size(), 1, max_terms);
  require("the offset", terms.first, -max_offset, max_offset);
  require("the order", options.order.value_or(0), 0, max_order);
  require("the degree", options.degree.value_or(0), 0, max_degree);
  require("the number of further terms", options.extend, 0, max_terms);
}

}  // namespace

Outcome find_formula(const Terms& terms, const Options& options) {
  require_within_limits(terms, options);
  Contest contest(terms);
  Outcome outcome{std::nullopt, search(contest, options)};
  std::optional<Entry> entry = by_late_start(contest);
  if (!entry || !is_within(entry->candidate, options)) entry = contest.winner();
  if (!entry && is_directed(options)) entry = search_lattices(contest, options, outcome.ruled_out);
  if (entry) return {presented(*entry, terms, options.extend), {}};

  complete(outcome.ruled_out, contest);
  if (contest.doubted()) outcome.ruled_out.notes.push_back(doubt_about(*contest.doubted()));
  if (!is_directed(options)) return outcome;
  if (const std::optional<Entry> fit = requested_fit(contest, options)) {
    outcome.fit = presented(*fit, terms, options.extend);
  }
  return outcome;
}

}  // namespace exacta::guess
