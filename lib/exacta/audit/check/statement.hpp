// Trying a statement of the language at one point.
#pragma once

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

/// A shift moves the right side of an equation, and mends no other statement.
PointCheck statement_check(lang::Session& session, const lang::Statement& statement);

/// Throws InputError if no point was checked, or if the statement held only because a range
/// inside it is empty.
void require_evidence(const CheckResult& check);

}  // namespace exacta::audit
