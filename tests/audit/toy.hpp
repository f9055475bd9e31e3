// A language with one name of two methods, so that these tests need no game.
#pragma once

#include <string>

#include "exacta/audit/claims/check_claims.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::test {

/// `triangle(n)` has n up to 5,000, and is cross-checked up to 12. `flawed(n)` is n, but by its
/// method `rules` is wrong at 5.
lang::Setup toy_setup();

/// The audit of this text as the claim file `paper.toml`.
audit::Audit toy_audit(const std::string& toml);

}  // namespace exacta::test
