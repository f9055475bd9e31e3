#include "exacta/guess/judge/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/guess/judge/information.hpp"

namespace exacta::guess {
namespace {

/// The terms that a formula predicted, and what they are information.
struct Predictions {
  long count = 0;
  long telling = 0;
  double bits = 0;
  double novel_bits = 0;
};

Predictions predictions_of(const Candidate& candidate, const Terms& values,
                           const std::vector<long>& typos) {
  const Formula& formula = candidate.formula;
  const auto is_typo = [&](long n) { return std::binary_search(typos.begin(), typos.end(), n); };
  const Terms regular{{values.values.begin() + (formula.start - values.first), values.values.end()},
                      formula.start};
  std::vector<Information> information = information_in(regular);
  Predictions result;
  long fixed = 0;
  // Count from the fitted terms on, and then the terms before them.
  const long before = candidate.fitted.size() == 0
                          ? 0
                          : std::clamp(candidate.fitted.from - formula.start, 0L, regular.size());
  if (before > 0) {
    const std::vector<Information> backward =
        information_in({{regular.values.rbegin(), regular.values.rend()}});
    std::copy_n(backward.rbegin(), before, information.begin());
  }
  const bool halving = std::holds_alternative<Halving>(formula.rule);
  for (long i = 0; i < regular.size(); ++i) {
    const long position = (before + i) % regular.size();
    const long n = formula.start + position;
    if (is_typo(n) || std::ranges::count(candidate.singular, n) > 0) continue;
    if (candidate.fitted.contains(n) ||
        fixed < std::max(candidate.parameters, candidate.least_fixed)) {
      ++fixed;
      continue;
    }
    ++result.count;
    const Information& term = information[position];
    result.telling += term.telling ? 1 : 0;
    const double least_if_halving = term.telling ? halving_term_bits : halving_repeat_bits;
    result.bits += std::max(term.bits, halving ? least_if_halving : 0);
    result.novel_bits += term.novel ? term.bits : 0;
  }
  return result;
}

/// What it takes to state a formula and its exceptions.
struct Complexity {
  double parameters = 0;
  /// Typos and singular indices, other than in the first terms.
  long faults = 0;
  bool fault_at_end = false;
  double needed_bits = 0;
};

Complexity complexity_of(const Candidate& candidate, const Terms& terms, std::vector<long> faults) {
  const long start = candidate.formula.start;
  faults.insert(faults.end(), candidate.singular.begin(), candidate.singular.end());
  long zeros = 0;
  while (terms.first + zeros < start && terms.values[zeros] == 0) ++zeros;
  long leading = start - terms.first - zeros;
  Complexity complexity;

  for (const long n : faults) {
    if (n < terms.first + early_terms) {
      leading = std::max(leading, n - terms.first + 1);
    } else {
      ++complexity.faults;
      complexity.needed_bits +=
          typo_bits * static_cast<double>(std::min(complexity.faults, most_typo_multiple));
      complexity.fault_at_end = complexity.fault_at_end || n > terms.last() - spare_terms;
    }
  }
  complexity.parameters =
      static_cast<double>(candidate.parameters) + leading_term_cost * static_cast<double>(leading) +
      std::min(leading_zero_cost * static_cast<double>(zeros), most_cost_of_leading_zeros);
  const double each = std::min(bits_a_parameter_squared * complexity.parameters, bits_a_parameter);
  const double base = std::max(least_needed_bits, each * complexity.parameters);
  complexity.needed_bits += base + (complexity.fault_at_end ? final_typo_bits : 0);
  return complexity;
}

bool is_decisive(const Predictions& predictions, const Complexity& complexity) {
  return predictions.novel_bits >= complexity.needed_bits + decisive_bits;
}

bool is_plain_polynomial(const Formula& formula) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  return recurrence != nullptr && formula.start == formula.first && recurrence->gives_polynomials();
}

/// Whether its typos are so many that they are more likely a second pattern.
bool has_too_many_typos(const Candidate& candidate, const Predictions& predictions,
                        const Complexity& complexity) {
  if (complexity.faults == 0 || is_decisive(predictions, complexity)) return false;
  if (complexity.faults == 1) return predictions.count < candidate.least_predicted_with_typo;
  const long each =
      predictions.novel_bits < complexity.needed_bits
          ? repeats_a_typo_and_parameter * candidate.parameters
          : candidate.parameters +
                periods_a_typo * std::max(0L, candidate.least_predicted - spare_terms);
  return predictions.count < complexity.faults * each;
}

bool is_enough_evidence(const Candidate& candidate, const Terms& terms,
                        const Predictions& predictions, const Complexity& complexity,
                        long exceptions) {
  if (terms.size() < fewest_terms) return false;
  if (exceptions == 0 && is_plain_polynomial(candidate.formula)) {
    return predictions.count >=
           (candidate.parameters > coefficients_of_a_small_polynomial ? spare_terms : 2);
  }
  if (predictions.telling == 0) {
    // Nothing but one long run, as a slowly growing sequence would also have.
    const long others = terms.size() - predictions.count - candidate.parameters;
    return candidate.parameters <= 1 && !complexity.fault_at_end &&
           predictions.count >=
               run_for_each_other_term * others + run_for_each_typo * complexity.faults;
  }
  const bool enough =
      predictions.count >= spare_terms ||
      (predictions.count == 2 && exceptions == 0 && predictions.bits >= bits_for_two_terms);
  return enough && !has_too_many_typos(candidate, predictions, complexity) &&
         predictions.telling >= fewest_telling_terms &&
         predictions.bits >= complexity.needed_bits &&
         predictions.count >= candidate.least_predicted &&
         (!candidate.ambiguous || is_decisive(predictions, complexity));
}

std::vector<std::string> cautions_for(const Predictions& predictions, const Complexity& complexity,
                                      const std::vector<long>& typos, long last) {
  std::vector<std::string> cautions;
  if (const long dull = predictions.count - predictions.telling;
      dull > dull_terms_a_telling_one * predictions.telling) {
    cautions.push_back(
        fmt::format("{} of the {} predicted terms are zeros or repeats, which are weak evidence.",
                    dull, predictions.count));
  } else if (predictions.count > 0 && predictions.novel_bits == 0 &&
             complexity.parameters > parameters_of_a_short_cycle &&
             predictions.bits < safe_multiple_of_needed_bits * complexity.needed_bits) {
    cautions.emplace_back(
        "The predicted terms only repeat earlier values or steps, and such patterns can break "
        "late.");
  }
  if (!typos.empty() && typos.back() > last - spare_terms) {
    cautions.push_back(fmt::format(
        "Few terms follow n = {}, so the pattern may end there rather than have a typo.",
        typos.back()));
  }
  return cautions;
}

}  // namespace

long most_typos(long terms) { return std::min(1 + terms / terms_for_each_typo, typos_at_most); }

std::optional<Verdict> judge(const Candidate& candidate, const Terms& terms) {
  const Formula& formula = candidate.formula;
  if (formula.start > terms.last()) return std::nullopt;
  std::vector<long> typos;
  const auto fits = [&](long n, const Rational& value) {
    if (value != terms.at(n)) typos.push_back(n);
    return std::ssize(typos) <= most_typos(terms.size());
  };
  const Terms values{values_of(formula, terms.last(), fits), terms.first};
  if (values.size() < terms.size()) return std::nullopt;
  // Two of the last three terms wrong: the pattern has ended.
  if (typos.size() > 1 && typos[typos.size() - 2] > terms.last() - spare_terms) return std::nullopt;

  Verdict verdict;
  for (const auto& [n, expected] : candidate.breaches) {
    verdict.exceptions.push_back({n, terms.at(n), expected});
  }
  for (const long n : typos) verdict.exceptions.push_back({n, terms.at(n), values.at(n)});
  std::ranges::sort(verdict.exceptions, {}, &Exception::n);

  const long exceptions = std::ssize(verdict.exceptions);
  const Predictions predictions = predictions_of(candidate, values, typos);
  const Complexity complexity = complexity_of(candidate, terms, typos);
  verdict.believed = is_enough_evidence(candidate, terms, predictions, complexity, exceptions);
  verdict.decisive =
      verdict.believed && candidate.singular.empty() &&
      formula.start <= terms.first + early_terms &&
      (typos.empty() || candidate.fitted.size() <= candidate.parameters + spare_terms) &&
      is_decisive(predictions, complexity);
  verdict.cost = complexity.parameters + typo_cost * static_cast<double>(complexity.faults);
  verdict.evidence = {terms.size() - predictions.count - exceptions, predictions.count,
                      cautions_for(predictions, complexity, typos, terms.last())};
  return verdict;
}

}  // namespace exacta::guess
