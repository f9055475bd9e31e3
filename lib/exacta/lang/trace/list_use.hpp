// What a built-in does with the lists that it is given, as far as the evaluator must know.
#pragma once

#include <cstdint>

namespace exacta::lang {

enum class ListUse : std::uint8_t {
  /// A game or an engine, whose value is one fact however its arguments were made.
  opaque,
  /// Any other function of its arguments, such as `abs` or `reverse`.
  plain,
  all,
  any,
  count,
  contains,
  sum,
  product,
  /// `min`, `max`, `gcd` and `lcm`, each of which says something of every item.
  bound,
  sort,
  unique,
  // These take a joined list as it is. The others get each list as one array.
  length,
  concat,
  /// `put` and `drop`.
  edit
};

inline bool tests_items(ListUse use) { return use >= ListUse::all && use <= ListUse::contains; }
inline bool takes_joined_lists(ListUse use) { return use >= ListUse::length; }

struct Routine;

ListUse list_use_of(const Routine& builtin);

}  // namespace exacta::lang
