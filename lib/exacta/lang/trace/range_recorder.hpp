// The rules by which each operation gives its result a trace, and the record of what the statements
// that held were tested on. docs/claims.md states them for users.
// range_recorder.cpp has the language's own operations, and builtin_traces.cpp the built-ins.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "exacta/lang/trace/list_use.hpp"
#include "exacta/lang/trace/range_site.hpp"
#include "exacta/lang/trace/trace_table.hpp"

namespace exacta::lang {

struct Truth {
  bool holds;
  Trace trace;
};

/// The traces of many values: the terms of a loop, or the answers of its filter.
struct TraceTally {
  std::uint64_t count = 0;
  std::uint64_t vacuous = 0;
  Trace merged = 0;
  Trace last = 0;

  bool all_vacuous() const { return count > 0 && vacuous == count; }
};

/// One run of a comprehension, sum or product.
struct LoopRun {
  /// How often its last `for` gave a point, and the trace of the last list that it ran over.
  std::uint64_t points = 0;
  Trace source = 0;
  TraceTally filter{};
  TraceTally terms{};
  /// Whether a range ended before its start by more than one step, as `30..1` does and `1..0` not.
  bool runs_backward = false;
};

class RangeRecorder {
 public:
  std::uint32_t site_of(const Node& node) {
    auto& [known, number] =
        recent_sites_[reinterpret_cast<std::uintptr_t>(&node) / sizeof(Node) % 64];
    if (known != &node) number = look_up_site(*(known = &node));
    return number;
  }
  RangeSite& site(std::uint32_t number) { return sites_[number]; }

  void add(TraceTally& tally, Trace trace) {
    tally.vacuous += trace & 1U;
    if (trace != std::exchange(tally.last, trace))
      tally.merged = table_.merged(tally.merged, trace);
  }

  // Each of these gives the trace of a result, whose operands have theirs.
  Trace of_comprehension(std::uint32_t number, const LoopRun& run);
  /// `term` is the first, and `alike` tells whether all the others equal it.
  Trace of_series(const Node& node, const LoopRun& run, const Value& term, bool alike);
  Trace of_list(const Node& node, const List& items);
  Trace of_item(const Value& list, const Value& item);
  Trace of_part(Trace list) { return flagged(list, Origin::partly); }
  Trace of_arithmetic(const Value& result, Trace so_far, const Value& operand);
  /// A side is `written` if it is a value written out, such as `0` or `[1, 2]`.
  Trace of_comparison(const Value& x, Relation relation, const Value& y, bool written);
  /// Of an `and` or an `or` that needed both its operands.
  Trace of_both(Trace a, bool a_written, Trace b, bool b_written);
  /// The conditions of an `if` that were tried, and then the value of its branch.
  Trace of_conditions(Trace earlier, Trace last);
  Trace of_branch(const Node& choice, Trace conditions, const Node& branch, const Value& value);
  Trace of_builtin(ListUse use, const Node& call, std::span<const Value> arguments,
                   const Value& result);

  /// Records that a statement with this trace held.
  void conclude(Trace trace);
  /// Why a statement with this trace is false: `false for n = 7`. Empty if the trace does not tell.
  std::string cause_of_failure(Trace trace) const;
  Coverage coverage() const;

 private:
  /// Which of its points a list is reduced by.
  enum class Measure : std::uint8_t {
    points,
    items,
    /// The items, unless they only name the points that a search found.
    terms
  };

  std::uint32_t look_up_site(const Node& node);
  Trace origin(std::uint32_t number, Origin::Flags flags);
  /// Sets flags on the origins that are still lists, and keeps a vacuous trace so.
  Trace flagged(Trace trace, Origin::Flags flags);
  Trace reduced(Trace trace, Measure measure, Origin::Flags flags = 0);
  Trace checked(Trace trace);
  Trace relied_on(Trace trace);
  bool is_all_empty(Trace trace) const;
  Trace of_list_comparison(const Value& x, const Value& y, bool written);

  Trace of_test(const Node& call, const Value& list, bool names_any_list,
                Measure measure = Measure::items);
  Trace of_quantifier(const Node& call, const Value& list, bool sought);
  Trace of_fold(ListUse use, const Value& list);
  Trace of_concat(const Node& call, std::span<const Value> parts);

  TraceTable table_;
  std::deque<RangeSite> sites_;
  std::unordered_map<const Node*, std::uint32_t> site_numbers_;
  std::array<std::pair<const Node*, std::uint32_t>, 64> recent_sites_{};
  std::unordered_set<Trace> concluded_;
  Trace last_concluded_ = 0;
  bool held_ = false;
  bool tested_ = false;
};

}  // namespace exacta::lang
