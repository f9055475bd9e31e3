// The chain.* names that ask how a score of the state changes. Each call has `moves` and `start`.
#pragma once

#include "exacta/lang/call.hpp"

namespace exacta::model {

lang::Value drift(const lang::Call& call);
lang::Value martingale(const lang::Call& call);

}  // namespace exacta::model
