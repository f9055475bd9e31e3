// A quicker way to the value of a built-in, for the arguments that rules give it most often.
// It reads them where they stand, and may take over a list that was made just for this call.
#pragma once

#include <array>
#include <cstddef>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

struct Operands {
  static constexpr std::size_t most = 3;

  const Value& operator[](std::size_t position) const { return *values[position]; }
  /// The operand if nothing will look at it after the call, and otherwise null.
  Value* owned(std::size_t position) {
    return values[position] == &temporaries[position] ? &temporaries[position] : nullptr;
  }

  std::size_t count = 0;
  std::array<const Value*, most> values{};
  /// Whether the call does not give it, so that it has its default.
  std::array<bool, most> is_left_out{};
  std::array<Value, most> temporaries{};
};

/// Sets the result to what the built-in's method would give, or returns false and leaves the
/// operands as they were.
using Shortcut = bool (*)(Operands& operands, Value& result);

}  // namespace exacta::lang
