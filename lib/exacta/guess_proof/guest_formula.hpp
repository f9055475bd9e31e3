// A guessed formula, rewritten so that it can stand beside the user's definitions and mean the
// same.
#pragma once

#include <string>
#include <vector>

#include "exacta/lang/session.hpp"

namespace exacta::guess_proof {

struct GuestFormula {
  /// Its definitions, under names that the user has not taken.
  std::string text;
  /// What its `a` is now called.
  std::string name;
  /// New names for the built-ins that it calls and the user's definitions hide.
  lang::Source builtins;
};

/// `formula` is a written form of a guess. The session holds the user's definitions, and no name
/// that stands in `user_text` is taken either.
GuestFormula guest_formula(const std::string& formula, const lang::Registry& registry,
                           lang::Session& session, const std::string& user_text);

}  // namespace exacta::guess_proof
