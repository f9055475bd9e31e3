// For a game's parameter that is a chance, and may hold symbols.
#pragma once

#include <string_view>

#include "exacta/lang/call.hpp"
#include "exacta/solve/chain/symbolic/validity.hpp"

namespace exacta::catalog {

/// The argument as a function. A note tells where it is a chance.
inline RationalFunction noted_chance(const lang::Call& call, std::string_view name) {
  RationalFunction chance = call[name].rational_function();
  if (!chance.is_constant()) call.note(solve::validity_note(chance).value_or(""));
  return chance;
}

}  // namespace exacta::catalog
