// Positions in lists, which count from 1.
#pragma once

#include <cstddef>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

[[noreturn]] void fail_position(const List& items, const Value& position);

/// The index from 0 of a position. Throws InputError if the list has no such position.
inline std::size_t index_in(const List& items, const Value& position) {
  if (!position.is_small() || position.small() < 1 ||
      static_cast<std::size_t>(position.small()) > items.size()) {
    fail_position(items, position);
  }
  return static_cast<std::size_t>(position.small() - 1);
}

/// The position from 1 that -1, -2, ... stand for. Any other value is returned as it is.
inline Value counted_from_end(const Value& list, const Value& position) {
  const auto length = static_cast<std::int64_t>(list.length());
  if (!position.is_small() || position.small() >= 0 || position.small() < -length) return position;
  return length + 1 + position.small();
}

/// As `index_in`, for a list that may be joined.
inline std::size_t index_within(const Value& list, const Value& position) {
  if (!position.is_small() || static_cast<std::size_t>(position.small()) - 1 >= list.length()) {
    fail_position(list.list(), position);
  }
  return static_cast<std::size_t>(position.small() - 1);
}

}  // namespace exacta::lang
