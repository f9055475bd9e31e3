// Finds the clauses of a function that apply to a call, in a time that does not grow with the
// number of base cases.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/program/function.hpp"

namespace exacta::lang {

inline bool applies(const Clause& clause, const Value* arguments) {
  return std::all_of(
      clause.conditions.begin(), clause.conditions.end(), [&](const Clause::Condition& condition) {
        const Value& wanted = condition.literal ? *condition.literal : arguments[condition.same_as];
        const Value& given = arguments[condition.position];
        return given.is_small() && wanted.is_small() ? given == wanted : equal(given, wanted);
      });
}

class ClauseIndex {
 public:
  void add(const Clause& clause);

  /// The clause with the same conditions, or null.
  const Clause* find_like(const Clause& clause) const;

  /// Of the clauses that apply, those with the most conditions, in the order in which they were
  /// added. `g(n+1)` counts for a negative n only where no other clause applies.
  std::vector<const Clause*> best_for(const Value* arguments) const;

  /// In the order in which they were added.
  const std::deque<Clause>& all() const { return clauses_; }

 private:
  /// Places in `clauses_`, by the hash of the fixed arguments.
  using Group = std::unordered_multimap<std::size_t, std::size_t>;

  std::deque<Clause> clauses_;
  /// A group for each set of positions that some clause fixes.
  std::map<std::vector<std::size_t>, Group> groups_;
};

}  // namespace exacta::lang
