// The chain.* names that ask about play from a start. Each call has `moves` and `start`.
#pragma once

#include "exacta/lang/call.hpp"

namespace exacta::model {

lang::Value length(const lang::Call& call);
lang::Value variance(const lang::Call& call);
lang::Value chance(const lang::Call& call);
lang::Value mean(const lang::Call& call);
lang::Value ends(const lang::Call& call);
lang::Value stationary(const lang::Call& call);

lang::Value states(const lang::Call& call);
lang::Value ends_by(const lang::Call& call);
lang::Value after(const lang::Call& call);

}  // namespace exacta::model
