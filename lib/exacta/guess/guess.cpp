// Searches, then brings what was found to its simplest form and describes it.
#include "exacta/guess/guess.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/requested_fit.hpp"
#include "exacta/guess/search.hpp"
#include "exacta/guess/simplify.hpp"
#include "exacta/guess/write/describe.hpp"
#include "exacta/guess/write/report.hpp"

namespace exacta::guess {
namespace {

/// Names a formula that fits but was not believed. What is ruled out does not cover a rule that
/// starts late or has a term without a(n), so the note says so of one that does.
std::string unsupported_note(const JudgedCandidate& unsupported) {
  const Formula formula = simplified(unsupported.candidate.formula);
  std::string summary = summary_of(formula);
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence != nullptr && recurrence->order() > 0 && !recurrence->q.is_zero()) {
    summary += " that is not homogeneous";
  }
  if (formula.start > formula.first) summary += fmt::format(", for n >= {}", formula.start);
  const long predicted = unsupported.verdict.evidence.predicted;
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
  const std::optional<Candidate> rerun = with_base_cases(*recurrence, values, residues_of(values));
  if (!rerun) return;
  for (const auto& [n, expected] : rerun->breaches) {
    if (n < judged_start || n > terms.last() || values.at(n) != terms.at(n)) continue;
    guess.exceptions.push_back({n, terms.at(n), expected});
    --guess.evidence.fixed;
  }
  std::ranges::sort(guess.exceptions, {}, &Exception::n);
}

Guess to_guess(const JudgedCandidate& found, const Terms& terms, long extend) {
  const Formula& judged = found.candidate.formula;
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
  guess.evidence = found.verdict.evidence;
  guess.exceptions = found.verdict.exceptions;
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
  Selection selection(terms);
  SearchResult result = search(selection, options);
  if (result.found) return {to_guess(*result.found, terms, options.extend), {}};

  Outcome outcome{std::nullopt, std::move(result.ruled_out)};
  if (const auto& unsupported = selection.best_unsupported()) {
    outcome.ruled_out.notes.push_back(unsupported_note(*unsupported));
  }
  if (!is_directed(options)) return outcome;
  if (const std::optional<JudgedCandidate> fit = requested_fit(selection, options)) {
    outcome.fit = to_guess(*fit, terms, options.extend);
  }
  return outcome;
}

Guess require_formula(const Terms& terms) {
  Outcome outcome = find_formula(terms);
  if (outcome.guess) return *std::move(outcome.guess);
  throw NoAnswerError("no formula found. " +
                      join(ruled_out_sentences(outcome.ruled_out, terms), " "));
}

}  // namespace exacta::guess
