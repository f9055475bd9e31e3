// The old name of statement_check.
#pragma once

#include "exacta/audit/check/statement.hpp"

namespace exacta::audit {

inline PointCheck statement_probe(lang::Session& session, const lang::Statement& statement) {
  return statement_check(session, statement);
}

}  // namespace exacta::audit
