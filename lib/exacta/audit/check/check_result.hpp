// What a check found: at one point, and at all of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/printed.hpp"
#include "exacta/audit/check/verdict.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::audit {

/// What happened at one point.
struct PointResult {
  enum class Outcome : std::uint8_t {
    holds,
    /// A decimal agrees to its last digit, and is not exactly equal.
    holds_as_rounded,
    fails,
    /// There is nothing to compare: a blank cell, or a term that the file lacks.
    unchecked,
    /// A limit was reached, or reals would not part.
    undecided
  };
  Outcome outcome = Outcome::holds;
  /// The comparison that settled it. Against a cell, the left side is computed.
  std::optional<lang::Judgement::Comparison> sides{};
  std::vector<Difference> differences{};
  /// The cell, where there is one.
  std::string place{};
  /// Where the value was compared with that cell: the value, written beside it.
  std::string computed{};
  std::string reason{};
  lang::List at{};
};

/// How many points had one outcome, and the first few of them.
struct OutcomeCount {
  std::uint64_t count = 0;
  std::vector<PointResult> first;
};

/// The formula is evaluated with `by` added to one variable.
struct Shift {
  std::size_t variable = 0;
  int by = 0;
  /// How many points then hold.
  std::uint64_t checked = 0;
};

/// A range that the statement itself runs over: `n in 1..30`.
struct InnerRange {
  std::string text;
  std::size_t size = 0;
  /// The name whose definition holds it, if any. The size of such a range is given as 0.
  std::string definition{};
  /// Whether it ran several times, and `size` is the most points that it had.
  bool varies = false;
  /// Whether only a part of its list was used.
  bool partly = false;
  /// Whether the text is a call such as `all(v)`, on a list that no comprehension made.
  bool is_call = false;

  bool operator==(const InnerRange&) const = default;
};

struct CheckResult {
  std::vector<std::string> names;
  /// The points that held or failed.
  std::uint64_t checked = 0;
  /// The first and the last point that was tried.
  lang::List first;
  lang::List last;
  /// The value of both sides at the last point, if an equation held there.
  std::optional<lang::Value> last_value;
  /// How many of the checked points held only to a decimal's last digit.
  std::uint64_t rounded = 0;
  OutcomeCount failed;
  OutcomeCount unchecked;
  OutcomeCount undecided;
  /// Whether points were left, because the verdict was clear or too many were undecided.
  bool stopped = false;
  /// Those of a statement that holds and has no variables.
  std::vector<InnerRange> inner_ranges;
  /// A shift of an index after which no point fails.
  std::optional<Shift> shift;
  std::vector<lang::MethodUse> methods;
  /// What the reader of a file passed over or assumed.
  std::vector<std::string> notes;
  /// What anyone who reads the verdict should know about the formula.
  std::vector<std::string> remarks{};
  /// Where a statement held only because a range inside it is empty, says which.
  std::string lack_of_evidence{};
  /// Parts of a pasted line that claim something and could not be checked.
  std::vector<std::string> unread{};

  Verdict verdict() const {
    if (failed.count > 0) return Verdict::refuted;
    return undecided.count > 0 || !unread.empty() ? Verdict::undecidable : Verdict::confirmed;
  }
};

}  // namespace exacta::audit
