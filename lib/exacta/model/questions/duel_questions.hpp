// The duel.* names. Each call has `options` and `start`.
#pragma once

#include "exacta/lang/call.hpp"
#include "exacta/solve/retrograde/outcome.hpp"

namespace exacta::model {

solve::Outcome duel_outcome(const lang::Call& call);
/// The options that win soonest, lose latest or keep a tie.
lang::Value best_options(const lang::Call& call);

}  // namespace exacta::model
