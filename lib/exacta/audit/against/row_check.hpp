// Trying one formula at a row of a user's table.
// A point is the values of the variables, and then the number of the row.
#pragma once

#include "exacta/audit/against/terms.hpp"

namespace exacta::audit {

/// Compares a value with the one in the row.
PointResult compare_with_row(const Binding& binding, std::size_t row, const lang::Value& computed);

/// Whether the formula is `a(...) = ...` or `heading = ...`, with the file's value alone on the
/// left.
bool gives_file_value(const lang::Source& formula, const lang::Statement& statement,
                      const Binding& binding);

/// What the checks of one Session share. Without `a` in the formula, there are no terms.
struct RowContext {
  lang::Session& session;
  const Binding& binding;
  const Conjecture& conjecture;
  const Terms* terms = nullptr;
  std::shared_ptr<TermsRead> read{};
};

/// A point is unchecked where a term is missing, or where an initial term stands in for the one
/// that the formula gives: at n = 0, a(n+1) = 2*a(n) still has to hold beside a(0) = 1.
PointCheck row_check(const RowContext& context, const lang::Source& formula,
                     const std::vector<std::string>& names);

PointResult lacking(const MissingTerm& missing);

}  // namespace exacta::audit
