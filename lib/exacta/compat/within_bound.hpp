// Replaced by audit::Cases, which takes any condition.
#pragma once

#include "exacta/audit/check/conjecture.hpp"

namespace exacta::audit {

/// The same probe, but with the points below the conjecture's bound left unchecked.
Probe within_bound(Probe probe, const Conjecture& conjecture,
                   const std::vector<std::string>& names);

}  // namespace exacta::audit
