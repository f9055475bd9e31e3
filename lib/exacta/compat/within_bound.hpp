// Replaced by audit::Cases, which takes any condition.
#pragma once

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

/// The same check, but with the points below the conjecture's bound left unchecked.
PointCheck within_bound(PointCheck point_check, const Conjecture& conjecture,
                        const std::vector<std::string>& names);

}  // namespace exacta::audit
