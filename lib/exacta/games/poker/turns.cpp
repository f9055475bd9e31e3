#include "exacta/games/poker/turns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "exacta/base/errors.hpp"

namespace exacta::poker {
namespace {

Turns turns_of(Subset bits, int n) {
  Turns turns;
  for (int turn = 1; turn <= n; ++turn) {
    if ((bits >> (n - turn) & 1U) != 0) turns.push_back(turn);
  }
  return turns;
}

bool dominates(const Turns& a, const Turns& b) {
  return a.size() >= b.size() && std::equal(b.begin(), b.end(), a.begin(), std::greater_equal{});
}

void sort_by_length(std::vector<Turns>& sets) {
  std::sort(sets.begin(), sets.end(), [](const Turns& a, const Turns& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
}

std::string with_slashes(const std::vector<Turns>& sets, const char* between_turns) {
  std::string text;
  for (const Turns& turns : sets) {
    const char* separator = text.empty() ? "" : "/";
    for (const int turn : turns) {
      text += std::exchange(separator, between_turns) + std::to_string(turn);
    }
  }
  return text;
}

}  // namespace

Subset turn_bits(const std::vector<int>& turns, int n) {
  Subset bits = 0;
  for (const int turn : turns) {
    if (turn < 1 || turn > n) {
      throw InputError(fmt::format("there is no turn {}: this deck has turns 1 to {}", turn, n));
    }
    const Subset bit = 1U << (n - turn);
    if ((bits & bit) != 0) throw InputError(fmt::format("turn {} is listed twice", turn));
    bits |= bit;
  }
  return bits;
}

std::vector<Turns> turns_in(const SetFamily& family) {
  std::vector<Turns> sets;
  for (Subset bits = 0; bits <= family.everything(); ++bits) {
    if (family.contains(bits)) sets.push_back(turns_of(bits, family.things()));
  }
  sort_by_length(sets);
  return sets;
}

// A set comes after all that it dominates, and it dominates a winner just when it dominates a
// minimal one. So one pass in increasing order settles every set.
Collection collection_of(const SetFamily& winning_turns) {
  Collection collection;
  for (Subset bits = 0; bits <= winning_turns.everything(); ++bits) {
    Turns turns = turns_of(bits, winning_turns.things());
    const bool wins = winning_turns.contains(bits);
    const bool above = std::any_of(collection.minimal.begin(), collection.minimal.end(),
                                   [&](const Turns& winner) { return dominates(turns, winner); });
    if (wins != above)
      (wins ? collection.minimal : collection.exceptions).push_back(std::move(turns));
  }
  sort_by_length(collection.minimal);
  sort_by_length(collection.exceptions);
  return collection;
}

std::string to_string(const Collection& collection, int deck_size) {
  const char* between_turns = deck_size > 9 ? "," : "";
  std::string text = with_slashes(collection.minimal, between_turns);
  if (!collection.exceptions.empty()) {
    text += " except " + with_slashes(collection.exceptions, between_turns);
  }
  return text;
}

}  // namespace exacta::poker
