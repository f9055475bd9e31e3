#include "exacta/lang/program/clause_index.hpp"

#include <utility>

namespace exacta::lang {
namespace {

/// The positions that a clause fixes, and the hash of their values.
std::pair<std::vector<std::size_t>, std::size_t> fixed_arguments(const Clause& clause) {
  std::vector<std::size_t> positions;
  std::size_t hash = 0;
  for (const Clause::Condition& condition : clause.conditions) {
    if (!condition.literal) continue;
    positions.push_back(condition.position);
    hash = mix_hash(hash, condition.literal->hash());
  }
  return {std::move(positions), hash};
}

bool makes_no_name_negative(const Clause& clause, const Value* arguments) {
  return std::all_of(clause.shifts.begin(), clause.shifts.end(), [&](const Clause::Shift& shift) {
    const Value& given = arguments[shift.position];
    return given.is_number() && order(given, shift.by) >= 0;
  });
}

}  // namespace

void ClauseIndex::add(const Clause& clause) {
  const auto [positions, hash] = fixed_arguments(clause);
  groups_[positions].emplace(hash, clauses_.size());
  clauses_.push_back(clause);
}

const Clause* ClauseIndex::find_like(const Clause& clause) const {
  const auto [positions, hash] = fixed_arguments(clause);
  const auto group = groups_.find(positions);
  if (group == groups_.end()) return nullptr;
  for (auto [entry, end] = group->second.equal_range(hash); entry != end; ++entry) {
    if (clauses_[entry->second].conditions == clause.conditions) return &clauses_[entry->second];
  }
  return nullptr;
}

std::vector<const Clause*> ClauseIndex::best_for(const Value* arguments) const {
  std::vector<std::size_t> candidates;
  for (const auto& [positions, group] : groups_) {
    std::size_t hash = 0;
    bool exact = true;
    for (const std::size_t position : positions) {
      hash = mix_hash(hash, arguments[position].hash());
      exact = exact && arguments[position].is_exact();
    }
    // The hash of a real does not tell which rationals it differs from.
    auto [entry, end] = exact ? group.equal_range(hash) : std::pair(group.begin(), group.end());
    for (; entry != end; ++entry) candidates.push_back(entry->second);
  }
  std::sort(candidates.begin(), candidates.end());
  std::vector<const Clause*> best;
  std::pair<bool, std::size_t> best_rank{};
  for (const std::size_t place : candidates) {
    const Clause& clause = clauses_[place];
    const std::pair rank(makes_no_name_negative(clause, arguments), clause.conditions.size());
    if (rank < best_rank || !applies(clause, arguments)) continue;
    if (std::exchange(best_rank, rank) < rank) best.clear();
    best.push_back(&clause);
  }
  return best;
}

}  // namespace exacta::lang
