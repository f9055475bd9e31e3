#include "exacta/audit/check/range_check.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/audit/check/point_worker.hpp"
#include "exacta/audit/evidence/evidence.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/sweep/walk.hpp"

namespace exacta::audit {
namespace {

using Outcome = PointResult::Outcome;

/// A check ends at its next stop after this many failures, or this many undecided points.
constexpr std::uint64_t enough_failures = 1000;
constexpr std::uint64_t enough_undecided = 10;
/// Or after this many points, once one has failed.
constexpr std::uint64_t enough_points = 1'000'000;
constexpr int furthest_shift = 5;
/// Fewer points than this can fit a shift by chance.
constexpr std::uint64_t least_shift_evidence = 3;

/// The first stop that has at least this many points before it. The distance between stops doubles
/// up to 2^16: they come after 1, 3, 7, ..., 2^16 - 1 points, and then after every 2^16 more.
std::uint64_t stop_from(std::uint64_t points) {
  constexpr std::uint64_t longest_stretch = 1U << 16U;
  return points < longest_stretch ? std::bit_ceil(points + 1) - 1 : points | (longest_stretch - 1);
}

std::uint64_t shortfall(std::uint64_t count, std::uint64_t goal) {
  return goal - std::min(goal, count);
}

/// Whether a range in a function was empty in a way that counts for or against the statement. That
/// is judged from all the calls of the function that one Session has seen.
bool turns_on_empty_function_range(const lang::Coverage& coverage) {
  return std::ranges::any_of(coverage.ranges, [&](const lang::RangeUse& use) {
    return use.in_function && use.was_empty && (use.most == 0 || !coverage.tested);
  });
}

/// One walk over the first `most` points, with or without a shift.
class CheckPass {
 public:
  CheckPass(const RangeCheck& check, const CheckOptions& options, std::optional<Shift> shift = {},
            std::uint64_t most = UINT64_MAX)
      : options_(options),
        is_shifted_(shift.has_value()),
        most_(most),
        walk_(check.setup,
              [&check, shift](lang::Setup setup) {
                setup.cross_check = setup.cross_check && !shift;
                setup.record_ranges = !shift;
                return std::make_unique<PointWorker>(setup, check, shift);
              },
              {.label = "checking",
               .sharing = sharing_for(check),
               .wanted = [this](std::uint64_t tried) { return sure_to_be_tried(tried); },
               .keep_workers = !shift}) {
    result_.names = walk_.points().names;
  }

  CheckResult run() {
    total_ = walk_.points().count();
    walk_.run(std::min(total_, most_), [this] {
      walk_.take([this](const sweep::Point& point, PointWorker::Result found) {
        add(point, found.get());
      });
    });
    result_.stopped = walk_.left_points();
    if (stop_from(walk_.length()) != walk_.length() && options_.on_batch)
      options_.on_batch(result_);
    lang::Session& first = walk_.first_worker().session();
    coverage_ = first.coverage();
    add_symbols_of(first);
    walk_.for_each_other_worker([&](PointWorker& other) {
      first.add_methods_used(other.session());
      coverage_.add(other.session().coverage());
      add_symbols_of(other.session());
      was_shared_ = true;
    });
    result_.methods = first.methods_used();
    return std::move(result_);
  }

  // These are for after `run`.
  const lang::Coverage& coverage() const { return coverage_; }
  bool was_shared() const { return was_shared_; }
  std::vector<std::string> symbols() const { return {symbols_.begin(), symbols_.end()}; }

 private:
  void add_symbols_of(const lang::Session& session) {
    for (std::string& name : session.symbols_used()) symbols_.insert(std::move(name));
  }

  static sweep::Sharing sharing_for(const RangeCheck& check) {
    if (check.needs_one_session) return sweep::Sharing::never;
    // Each further Session computes the definitions' constants, and solves their games, again.
    const bool defines = check.setup.loaded || has_definitions(check.formula);
    return defines ? sweep::Sharing::when_it_pays : sweep::Sharing::at_once;
  }

  /// The first stop at which the check could end, if every point from here on went wrong.
  std::uint64_t sure_to_be_tried(std::uint64_t tried) const {
    const std::uint64_t failed = result_.failed.count;
    const std::uint64_t undecided = result_.undecided.count;
    const std::uint64_t more =
        is_shifted_
            ? shortfall(failed + undecided, 1)
            : std::min({shortfall(failed, std::max<std::uint64_t>(enough_failures, options_.kept)),
                        shortfall(undecided, enough_undecided),
                        std::max(shortfall(result_.checked, enough_points), shortfall(failed, 1))});
    return std::min(most_, stop_from(tried + more));
  }

  lang::List named_part(const sweep::Point& point) const {
    return {point.values.begin(), point.values.begin() + std::ssize(result_.names)};
  }

  void add(const sweep::Point& point, PointResult* found) {
    const Outcome outcome = found == nullptr ? Outcome::holds : found->outcome;
    if (outcome != Outcome::unchecked && outcome != Outcome::undecided) ++result_.checked;
    if (outcome == Outcome::holds_as_rounded) ++result_.rounded;
    if (outcome == Outcome::fails) count(result_.failed, point, *found);
    if (outcome == Outcome::unchecked) count(result_.unchecked, point, *found);
    if (outcome == Outcome::undecided) count(result_.undecided, point, *found);

    const bool is_stop = point.position + 1 == next_stop_;
    if (!is_stop && !point.may_be_last) return;
    if (point.position == 0) result_.first = named_part(point);
    result_.last = named_part(point);
    result_.last_value.reset();
    if (outcome == Outcome::holds && found != nullptr && found->sides) {
      result_.last_value = found->sides->left;
    }
    if (!is_stop) return;
    result_.stopped = next_stop_ != total_;
    next_stop_ = stop_from(next_stop_ + 1);
    if (options_.on_batch) options_.on_batch(result_);
  }

  void count(OutcomeCount& alike, const sweep::Point& point, PointResult& found) const {
    if (alike.count++ >= options_.kept) return;
    found.at = named_part(point);
    alike.first.push_back(std::move(found));
  }

  const CheckOptions& options_;
  bool is_shifted_;
  std::uint64_t most_;
  std::uint64_t total_ = 0;
  std::uint64_t next_stop_ = 1;
  CheckResult result_;
  lang::Coverage coverage_;
  std::set<std::string> symbols_;
  bool was_shared_ = false;
  sweep::Walk<PointWorker> walk_;
};

/// What one Session records of all the points.
lang::Coverage coverage_in_one_session(RangeCheck check) {
  check.needs_one_session = true;
  check.setup.cross_check = false;
  check.setup.on_note = {};
  const CheckOptions options;
  CheckPass pass(check, options);
  pass.run();
  return pass.coverage();
}

CheckResult check_unshifted(const RangeCheck& check, const CheckOptions& options) {
  std::optional<CheckPass> pass(std::in_place, check, options);
  CheckResult result = pass->run();
  result.remarks = reading_remarks(check.formula);
  if (result.verdict() != Verdict::confirmed) return result;
  // `1 - p != 0` is true of the formulas, though not at p = 1.
  if (const std::vector<std::string> symbols = pass->symbols(); !symbols.empty()) {
    result.remarks.push_back("formulas in " + join(symbols, ", ") +
                             " are compared as rational functions, and not at single values");
  }
  lang::Coverage coverage = pass->coverage();
  const bool was_shared = pass->was_shared();
  pass.reset();
  if (was_shared && turns_on_empty_function_range(coverage)) {
    coverage = coverage_in_one_session(check);
  }
  if (result.names.empty()) result.inner_ranges = covered_ranges(coverage);
  result.lack_of_evidence = lack_of_evidence(coverage);
  for (std::string& remark : empty_range_remarks(coverage)) {
    result.remarks.push_back(std::move(remark));
  }
  return result;
}

/// How many points hold under the shift, or nothing if it does not mend the formula.
std::optional<std::uint64_t> try_shift(const RangeCheck& check, const CheckResult& plain,
                                       Shift shift) {
  const CheckOptions options{.kept = 0};
  const std::uint64_t tried = plain.checked + plain.unchecked.count + plain.undecided.count;
  const CheckResult moved = CheckPass(check, options, shift, tried).run();
  const bool mends = moved.verdict() == Verdict::confirmed &&
                     moved.checked >= least_shift_evidence && 2 * moved.checked > plain.checked &&
                     moved.checked + std::abs(shift.by) >= plain.checked;
  return mends ? std::optional(moved.checked) : std::nullopt;
}

std::optional<Shift> find_shift(const RangeCheck& check, const CheckResult& plain) {
  if (plain.checked < least_shift_evidence) return std::nullopt;
  // A shift shorter than the range starts inside it, so a wrong one costs little.
  const auto reach = static_cast<int>(std::min<std::uint64_t>(furthest_shift, plain.checked - 1));
  for (int size = 1; size <= reach; ++size) {
    for (std::size_t variable = 0; variable < plain.names.size(); ++variable) {
      if (!plain.first[variable].is_integer()) continue;
      for (const int by : {-size, size}) {
        if (const auto checked = try_shift(check, plain, {variable, by})) {
          return Shift{variable, by, *checked};
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_definitions(const lang::Source& formula) {
  return formula.text.find_first_of(";\n") != std::string::npos;
}

CheckResult check_points(const RangeCheck& check, const CheckOptions& options) {
  RangeCheck loaded = check;
  if (!check.setup.definitions.empty()) loaded.setup = lang::preloaded(check.setup);
  CheckResult result = check_unshifted(loaded, options);
  if (result.failed.count > 0) result.shift = find_shift(loaded, result);
  return result;
}

}  // namespace exacta::audit
