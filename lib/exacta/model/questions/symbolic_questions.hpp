// The questions of chain_questions.hpp where the chances or the payoffs hold symbols.
#pragma once

#include "exacta/model/questions/known_chain.hpp"

namespace exacta::model::symbolic {

/// The chain of a region. A note tells where its chances are positive.
solve::SymbolicChain noted_chain(const lang::Call& call, const KnownChain& game,
                                 const Region& region);

lang::Value length(const lang::Call& call);
lang::Value variance(const lang::Call& call);
lang::Value chance(const lang::Call& call);
lang::Value mean(const lang::Call& call);
lang::Value ends(const lang::Call& call);
lang::Value stationary(const lang::Call& call);
lang::Value ends_by(const lang::Call& call);
lang::Value after(const lang::Call& call);

/// Of the length, at the call's `x`. It serves chains without symbols too.
lang::Value generating_function(const lang::Call& call);

}  // namespace exacta::model::symbolic
