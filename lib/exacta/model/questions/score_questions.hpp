// The chain.* names that ask how a score of the state changes. Each call has `moves` and `start`.
#pragma once

#include "exacta/lang/call.hpp"

namespace exacta::model {

lang::Value drift(const lang::Call& call);
lang::Value martingale(const lang::Call& call);

/// The same where the chances, the scores or the drift hold symbols.
namespace symbolic {
lang::Value drift(const lang::Call& call);
lang::Value martingale(const lang::Call& call);
}  // namespace symbolic

}  // namespace exacta::model
