#include "exacta/guess/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/guess/worth.hpp"

namespace exacta::guess {
namespace {

constexpr double decisive_bits = 200;
constexpr double bits_for_two_terms = 48;
/// The second typo costs twice this, and each further one three times.
constexpr double typo_bits = 8;
/// A fault in the last terms looks just like a pattern that has come to its end.
constexpr double final_typo_bits = 24;
/// A fault among this many first terms is charged as if the rule began after it.
constexpr long early_terms = 3;

/// The terms that a formula predicted, and what they are worth.
struct Tally {
  long predicted = 0;
  long telling = 0;
  double bits = 0;
  double novel_bits = 0;
};

Tally tally(const Candidate& candidate, const Terms& values, const std::vector<long>& typos) {
  const Formula& formula = candidate.formula;
  const auto is_typo = [&](long n) { return std::binary_search(typos.begin(), typos.end(), n); };
  const Terms regular{{values.values.begin() + (formula.start - values.first), values.values.end()},
                      formula.start};
  std::vector<Worth> worth = worth_of(regular);
  Tally result;
  long fixed = 0;
  // Count from the fitted terms on, and then the terms before them.
  const long before = candidate.fitted.size() == 0
                          ? 0
                          : std::clamp(candidate.fitted.from - formula.start, 0L, regular.size());
  if (before > 0) {
    const std::vector<Worth> backward =
        worth_of({{regular.values.rbegin(), regular.values.rend()}});
    std::copy_n(backward.rbegin(), before, worth.begin());
  }
  // A halving rule reads terms far back, so it does not follow a slow sequence by accident.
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
    ++result.predicted;
    result.telling += worth[position].telling ? 1 : 0;
    result.bits += std::max(worth[position].bits, !halving                  ? 0
                                                  : worth[position].telling ? 1.25
                                                                            : 0.5);
    result.novel_bits += worth[position].novel ? worth[position].bits : 0;
  }
  return result;
}

/// What a formula asks us to believe.
struct Charge {
  double parameters = 0;
  /// Typos and singular indices, other than in the first terms.
  long faults = 0;
  bool fault_at_end = false;
  double needed_bits = 0;
};

Charge charge_for(const Candidate& candidate, const Terms& terms, std::vector<long> faults) {
  const long start = candidate.formula.start;
  faults.insert(faults.end(), candidate.singular.begin(), candidate.singular.end());
  long zeros = 0;
  while (terms.first + zeros < start && terms.values[zeros] == 0) ++zeros;
  long leading = start - terms.first - zeros;
  Charge charge;

  for (const long n : faults) {
    if (n < terms.first + early_terms) {
      leading = std::max(leading, n - terms.first + 1);
    } else {
      ++charge.faults;
      charge.needed_bits += typo_bits * static_cast<double>(std::min(charge.faults, 3L));
      charge.fault_at_end = charge.fault_at_end || n > terms.last() - spare_terms;
    }
  }
  charge.parameters = static_cast<double>(candidate.parameters) +
                      1.5 * static_cast<double>(leading) +
                      std::min(0.5 * static_cast<double>(zeros), 1.5);
  // There are few small formulas, so these fit by chance less often than their size suggests.
  const double base = std::max(3.0, std::min(0.4 * charge.parameters, 4.0) * charge.parameters);
  charge.needed_bits += base + (charge.fault_at_end ? final_typo_bits : 0);
  return charge;
}

bool is_overwhelming(const Tally& tally, const Charge& charge) {
  return tally.novel_bits >= charge.needed_bits + decisive_bits;
}

bool is_plain_polynomial(const Formula& formula) {
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  return recurrence != nullptr && formula.start == formula.first && recurrence->gives_polynomials();
}

/// Whether its typos are so many that they are more likely a second pattern, as the multiples of 5
/// are in a sequence that depends on prime factors.
bool is_patchy(const Candidate& candidate, const Tally& tally, const Charge& charge) {
  if (charge.faults == 0 || is_overwhelming(tally, charge)) return false;
  if (charge.faults == 1) return tally.predicted < candidate.least_predicted_with_typo;
  const long each =
      tally.novel_bits < charge.needed_bits
          ? 8 * candidate.parameters
          : candidate.parameters + 3 * std::max(0L, candidate.least_predicted - spare_terms);
  return tally.predicted < charge.faults * each;
}

bool convinces(const Candidate& candidate, const Terms& terms, const Tally& tally,
               const Charge& charge, long exceptions) {
  if (terms.size() < fewest_terms) return false;
  if (exceptions == 0 && is_plain_polynomial(candidate.formula)) {
    return tally.predicted >= (candidate.parameters > 6 ? spare_terms : 2);
  }
  if (tally.telling == 0) {
    // Nothing but one long run, as a slowly growing sequence would also have.
    const long others = terms.size() - tally.predicted - candidate.parameters;
    return candidate.parameters <= 1 && !charge.fault_at_end &&
           tally.predicted >= 6 * others + 16 * charge.faults;
  }
  const bool enough = tally.predicted >= spare_terms ||
                      (tally.predicted == 2 && exceptions == 0 && tally.bits >= bits_for_two_terms);
  return enough && !is_patchy(candidate, tally, charge) && tally.telling >= 2 &&
         tally.bits >= charge.needed_bits && tally.predicted >= candidate.least_predicted &&
         (!candidate.ambiguous || is_overwhelming(tally, charge));
}

std::vector<std::string> cautions_for(const Tally& tally, const Charge& charge,
                                      const std::vector<long>& typos, long last) {
  std::vector<std::string> cautions;
  if (const long dull = tally.predicted - tally.telling; dull > 2 * tally.telling) {
    cautions.push_back(
        fmt::format("{} of the {} predicted terms are zeros or repeats, which are weak evidence.",
                    dull, tally.predicted));
  } else if (tally.predicted > 0 && tally.novel_bits == 0 && charge.parameters > 5 &&
             tally.bits < 3 * charge.needed_bits) {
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

long most_typos(long terms) { return std::min(1 + terms / 16, 32L); }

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
  const Tally counted = tally(candidate, values, typos);
  const Charge charge = charge_for(candidate, terms, typos);
  verdict.believed = convinces(candidate, terms, counted, charge, exceptions);
  verdict.decisive =
      verdict.believed && candidate.singular.empty() &&
      formula.start <= terms.first + early_terms &&
      (typos.empty() || candidate.fitted.size() <= candidate.parameters + spare_terms) &&
      is_overwhelming(counted, charge);
  verdict.cost = charge.parameters + 3 * static_cast<double>(charge.faults);
  verdict.evidence = {terms.size() - counted.predicted - exceptions, counted.predicted,
                      cautions_for(counted, charge, typos, terms.last())};
  return verdict;
}

}  // namespace exacta::guess
