// The definitions that a table's values can depend on.
#pragma once

#include <string>
#include <vector>

#include "exacta/io/write/table_job.hpp"

namespace exacta::io {

/// Every clause of every name that the columns reach, sorted. A clause is given as its tokens, so
/// comments, spacing and the order of definitions and files change nothing. A definition that only
/// the ranges use is left out, since each stored row shows its variables.
std::vector<std::string> used_definitions(const TableJob& job);

/// Whether a range brings a definition, as in `n=f(k) = k^2; 1..9`. No heading shows it.
bool ranges_define(const TableRequest& request);

}  // namespace exacta::io
