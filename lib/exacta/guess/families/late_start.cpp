// Any terms at all can come before a late start, so their number is not charged against the rule.
// The danger is another one: floor(log2(n)), digit sums and floor(n sqrt(2)) keep a period for a
// long stretch and then leave it. So the start serves as a record of how often the rule breaks, and
// the tail must be too long for that to go on.
#include "exacta/guess/families/late_start.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "exacta/guess/families/periodic_tail.hpp"

namespace exacta::guess {
namespace {

Candidate with_irregular_start(const PeriodicTail& tail, const Terms& terms) {
  const Recurrence recurrence = Recurrence::with_denominator(tail.annihilator());
  const long from = terms.first + tail.start;
  Candidate candidate{{terms.first, from, {}, recurrence}, tail.order()};
  for (long n = from; n < from + tail.order(); ++n) candidate.formula.base_cases[n] = terms.at(n);
  for (const auto& [n, expected] : values_before_start(candidate.formula)) {
    candidate.formula.base_cases[n] = terms.at(n);
    if (expected != terms.at(n)) candidate.breaches[n] = expected;
  }
  return candidate;
}

/// Whether a rule that missed so often in so many trials would go on to so many hits in a row only
/// against these odds, by Krichevsky and Trofimov's estimate of its chance to miss.
bool is_unlikely_run(long misses, long trials, long hits, double wanted_odds) {
  double odds = 1;
  for (long done = trials; done < trials + hits && odds < wanted_odds; ++done) {
    odds *= static_cast<double>(done + 1) / (static_cast<double>(done - misses) + 0.5);
  }
  return odds >= wanted_odds;
}

/// Whether a pattern had set in late once before, and then broke: either the tail's own, of which
/// `left` is what it leaves of the start, or any other near the end of the start.
bool had_false_start(const PeriodicTail& tail, std::span<const Word> left,
                     const Residues& residues) {
  const long long_run = std::max(shortest_pattern, tail.start / false_start_divisor);
  long run = 0;
  for (long i = 0; i < std::ssize(left); ++i) {
    run = left[i] == 0 ? run + 1 : 0;
    if (run >= std::max(long_run, 2 * tail.order()) && run <= i) return true;
  }
  return std::ranges::any_of(std::array{8, 7, 6}, [&](long eighths) {
    const auto values = std::span(residues.values).first(tail.start * eighths / 8);
    const std::optional<PeriodicTail> earlier = periodic_tail(values, residues.mod, long_run);
    return earlier && earlier->start > 1;
  });
}

/// How many separate times the rule broke. One slip of phase makes every earlier term an exception,
/// one exception spoils several differences, and a stretch that is off by a constant is one event.
long separate_misses(const PeriodicTail& tail, std::span<const Word> left, long exceptions) {
  long misses = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const bool goes_on = tail.period > 1 && i > 0 && left[i] == left[i - 1];
    if (left[i] != 0 && !goes_on) ++misses;
  }
  return std::min(misses, exceptions);
}

/// Whether the breaches have ceased: the tail is too long for them to be merely rare.
bool has_settled(const PeriodicTail& tail, const Selection& selection, long exceptions) {
  const Words left = leftovers(selection.residues().values, tail, selection.residues().mod);
  const auto start = std::span(left).first(tail.start);
  const long hits = std::ssize(left) - tail.start;
  const long misses = separate_misses(tail, start, exceptions);
  if (misses < fewest_misses && !selection.best()) return false;
  const double odds = tail.order() == 1
                          ? odds_for_a_constant
                          : odds_a_term * static_cast<double>(selection.terms().size());
  return is_unlikely_run(misses, tail.start, hits, odds) &&
         (hits >= outlasting_factor * tail.start ||
          !had_false_start(tail, start, selection.residues()));
}

bool says_enough(const PeriodicTail& tail, const Terms& terms) {
  if (tail.order() == 1) return true;
  const std::vector<Information> information =
      information_in({{terms.values.begin() + tail.start, terms.values.end()}});
  const double bits =
      std::accumulate(information.begin() + tail.order(), information.end(), 0.0,
                      [](double sum, const Information& w) { return sum + w.bits; });
  return bits >= tail_bits + static_cast<double>(tail.order());
}

long typo_count(const JudgedCandidate& judged) {
  return std::ranges::count_if(judged.verdict.exceptions, [&](const Exception& exception) {
    return exception.n >= judged.candidate.formula.start;
  });
}

}  // namespace

std::optional<JudgedCandidate> by_late_start(const Selection& selection) {
  const Terms& terms = selection.terms();
  const std::optional<JudgedCandidate>& best = selection.best();
  if (best && typo_count(*best) == 0) return std::nullopt;
  // Half of the terms must be predicted. For an octal game that is about what Guy and Smith's
  // theorem needs to prove the period.
  const std::optional<PeriodicTail> tail =
      periodic_tail(selection.residues().values, selection.residues().mod,
                    std::max(shortest_pattern, (terms.size() + 1) / 2));
  // A short start is cheap enough for the selection, which weighs it more strictly.
  if (!tail || tail->start <= (best ? 0 : longest_short_start) || !says_enough(*tail, terms))
    return std::nullopt;

  Candidate candidate = with_irregular_start(*tail, terms);
  const long exceptions = std::ssize(candidate.breaches);
  const long fewest =
      tail->period == 1 ? fewest_irregular_terms_of_a_polynomial : fewest_irregular_terms;
  if ((best && exceptions < fewest) || !has_settled(*tail, selection, exceptions))
    return std::nullopt;

  std::optional<Verdict> verdict = judge(candidate, terms);
  if (!verdict || std::ssize(verdict->exceptions) != exceptions) return std::nullopt;
  verdict->believed = true;
  return JudgedCandidate{std::move(candidate), std::move(*verdict)};
}

}  // namespace exacta::guess
