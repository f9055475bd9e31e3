// A place in the text where points are ranged over: its shape, and the sizes of its runs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "exacta/lang/coverage.hpp"
#include "exacta/lang/syntax/syntax.hpp"

namespace exacta::lang {

/// The place among a loop's children of its last `for`.
inline std::size_t last_range_of(const Node& loop) {
  std::size_t place = loop.children.size() - 1;
  while (loop.children[place]->op == Op::filter) --place;
  return place;
}

class RangeSite {
 public:
  /// The node is a comprehension, a sum, a product, a call or an `if`.
  explicit RangeSite(const Node& node);

  bool in_function() const { return in_function_; }
  /// Whether a filter follows its last `for`.
  bool is_filtered() const { return filtered_; }
  bool is_series() const { return node_->op == Op::sum || node_->op == Op::product; }
  bool ran_backward() const { return ran_backward_; }
  /// Whether the arguments that set its range have no part in its terms and filters.
  bool is_independent() const { return independent_; }
  /// Whether its term only names the point, as in `[n for n in v if c]` or `[1 for ...]`.
  bool picks_points() const { return picks_points_; }
  /// Whether an empty run is a function's value rather than a search. A function's arguments shape
  /// such a list, as in `moves(s) = [s - k for k in 1..s]`, and it is not empty for all that were
  /// tried. They only set the range of `bad(m) = [n for n in 1..m if not p(n)]`.
  bool may_be_empty() const {
    return !independent_ && (!empty_in_several_calls_ || points_.most > 0);
  }
  /// Whether evaluating what stands inside it can lead to this place again.
  bool is_recursive();

  /// `kept` of the `points` passed the last filters.
  void count_run(std::uint64_t points, std::uint64_t kept, bool runs_backward = false) {
    ran_backward_ |= runs_backward;
    ++runs_;
    points_.add(points);
    kept_.add(kept);
  }
  /// `call` is the hash of the arguments for which it had no points.
  void count_empty_call(std::size_t call) {
    empty_in_several_calls_ |= std::exchange(empty_call_, call).value_or(call) != call;
  }
  std::uint64_t runs() const { return runs_; }
  /// With or without the last filters.
  RangeUse use(bool kept) const;

  /// Keeps the point of the first item of a run that has this truth value.
  void keep_point(bool truth, const Value* slots);
  /// The list that those points belong to.
  void keep_list(Value list) { list_ = std::move(list); }
  /// Makes that point the witness, if the list is the one that was kept.
  bool take_witness(const Value& list, bool truth);
  /// `a = 1, b = 2`.
  std::string witness_text() const;

 private:
  struct Extent {
    std::uint64_t least = UINT64_MAX;
    std::uint64_t most = 0;

    void add(std::uint64_t size) {
      least = std::min(least, size);
      most = std::max(most, size);
    }
  };

  const Node* node_;
  bool in_function_;
  bool filtered_ = false;
  bool picks_points_ = false;
  bool independent_ = true;
  bool ran_backward_ = false;
  std::optional<bool> recursive_;
  std::optional<std::size_t> empty_call_;
  bool empty_in_several_calls_ = false;
  std::uint64_t runs_ = 0;
  Extent points_;
  Extent kept_;
  std::vector<const Node*> names_;
  std::array<List, 2> first_points_;
  Value list_;
  List witness_;
};

}  // namespace exacta::lang
