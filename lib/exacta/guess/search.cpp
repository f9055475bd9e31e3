#include "exacta/guess/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/late_start.hpp"

namespace exacta::guess {
namespace {

/// The size of the search for recurrences with polynomial coefficients, unless it is directed.
constexpr long usual_order = 24;
constexpr long usual_terms = 1200;
constexpr long order_around_typos = 8;
/// Columns times equations squared, summed over the orders: under a minute of work.
constexpr double most_directed_steps = 2e10;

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

RuledOut search_all_terms(Selection& selection, const Options& options) {
  const Terms& terms = selection.terms();
  Bounds bounds = bounds_of(options);
  const long constant_order = options.order.value_or(max_order);
  // Constant coefficients of any higher order are the business of search_constant_coefficients.
  if (bounds.degree == 0) bounds.order = std::min(bounds.order, usual_order);
  const long fitted_terms = terms_to_fit(terms, options);
  for (Candidate& candidate : periodic_candidates(terms, selection.residues())) {
    if (is_within(candidate, options) && selection.could_accept(candidate.parameters)) {
      selection.offer(std::move(candidate));
    }
  }
  if (!is_directed(options)) search_euler_products(selection);
  RuledOut ruled_out;
  search_constant_coefficients(selection, first_terms(terms, most_terms_for_constant).span,
                               constant_order);
  if (!is_directed(options)) search_halving(selection, first_terms(terms, usual_terms));
  ruled_out.recurrences = search_recurrences(selection, first_terms(terms, fitted_terms), bounds);
  if (terms.size() > fitted_terms) {
    ruled_out.notes.push_back(fmt::format(
        "Polynomial coefficients were fitted to the first {} terms; --order and --degree together "
        "reach further.",
        fitted_terms));
  }
  return ruled_out;
}

void search_around_typos(Selection& selection, const Options& options) {
  const Terms& terms = selection.terms();
  for (const Window& window : stretches(terms, most_terms_for_constant / 2)) {
    if (selection.could_accept(0))
      search_constant_coefficients(selection, window.span, options.order.value_or(max_order));
  }
  Bounds bounds = bounds_of(options);
  // Few terms allow only low degrees, so there the orders can go further.
  bounds.order = std::min(bounds.order, terms.size() <= 64 ? usual_order : order_around_typos);
  for (const Window& window : windows_around_typos(terms)) {
    search_recurrences(selection, window, bounds);
    if (!is_directed(options) && window.span.to < terms.first + usual_terms) {
      search_halving(selection, window);
    }
  }
}

/// A higher order can pass off an early typo as one of its initial values.
void search_lower_orders(Selection& selection, const Options& options) {
  const std::optional<JudgedCandidate>& best = selection.best();
  if (!best) return;
  const Formula& formula = best->candidate.formula;
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr || recurrence->degree() == 0 || recurrence->order() == 0) return;
  const Span rest{formula.base_cases.rbegin()->first + 1,
                  first_terms(selection.terms(), usual_terms).span.to};
  const Bounds lower{recurrence->order() - 1, bounds_of(options).degree};
  selection.reopen();
  if (rest.size() > 0) search_recurrences(selection, {rest}, lower);
}

RuledOut search_families(Selection& selection, const Options& options);

void search_fractions(Selection& selection) {
  const Terms& terms = selection.terms();
  if (std::ranges::all_of(terms.values, is_integer) || !selection.could_accept(0)) return;
  search_convergents(selection);
  if (!selection.could_accept(0)) return;
  Terms tops{{}, terms.first};
  Terms bottoms{{}, terms.first};
  for (const Rational& value : terms.values) {
    tops.values.emplace_back(value.get_num());
    bottoms.values.emplace_back(value.get_den());
  }
  Selection denominators(bottoms);
  search_families(denominators, {});
  if (!denominators.best()) return;
  Selection numerators(tops);
  search_families(numerators, {});
  if (numerators.best()) offer_quotient(selection, *numerators.best(), *denominators.best());
}

RuledOut search_families(Selection& selection, const Options& options) {
  RuledOut ruled_out = search_all_terms(selection, options);
  search_around_typos(selection, options);
  if (!is_directed(options)) search_fractions(selection);
  search_lower_orders(selection, options);
  return ruled_out;
}

/// These hold no recurrence, or one with more numbers than they have. So they are of use only while
/// no formula gives every term.
void search_closed_forms(Selection& selection) {
  for (const auto family : {search_harmonic, search_powers, search_quotients, search_algebraic}) {
    const std::optional<JudgedCandidate>& best = selection.best();
    if (best && (best->verdict.exceptions.empty() || best->verdict.decisive)) return;
    family(selection);
  }
}

/// Tries the size that was asked for. If one bound is open, it tries the smallest few sizes that
/// the terms are too few for.
std::optional<JudgedCandidate> search_lattices(const Selection& selection, const Options& options,
                                               RuledOut& ruled_out) {
  const Terms& terms = selection.terms();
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
    if (auto found = by_lattice(terms, selection.residues(), size)) return found;
    ruled_out.notes.push_back(fmt::format(
        "Lattice reduction found no recurrence of order {} and degree {} that stands out.",
        size.order, size.degree));
    --tries;
  }
  return std::nullopt;
}

void complete(RuledOut& ruled_out, const Selection& selection) {
  const long count = selection.terms().size();
  ruled_out.polynomial_degree = polynomial_degree_ruled_out(selection.residues());
  ruled_out.constant_order =
      constant_order_ruled_out(selection.terms(), selection.residues(),
                               first_terms(selection.terms(), most_terms_for_constant).span);
  std::vector<long> needs{std::max(ruled_out.polynomial_degree + 2 + spare_terms, fewest_terms),
                          2 * (ruled_out.constant_order + 1) + spare_terms};
  for (const Exclusion& exclusion : ruled_out.recurrences) needs.push_back(exclusion.terms_needed);
  std::erase_if(needs, [count](long need) { return need <= count; });
  if (!needs.empty()) ruled_out.terms_needed = std::ranges::min(needs);
}

}  // namespace

SearchResult search(Selection& selection, const Options& options) {
  RuledOut ruled_out = search_families(selection, options);
  if (!is_directed(options)) search_closed_forms(selection);
  std::optional<JudgedCandidate> found = by_late_start(selection);
  if (!found || !is_within(found->candidate, options)) found = selection.best();
  if (!found && is_directed(options)) found = search_lattices(selection, options, ruled_out);
  if (!found) complete(ruled_out, selection);
  return {std::move(found), std::move(ruled_out)};
}

}  // namespace exacta::guess
