// States whose only move leads back to them. A transition matrix marks the end of play that way,
// but in a list of moves it is play that never ends.
#pragma once

#include "exacta/catalog/user_chain/game.hpp"

namespace exacta::catalog::user_chain {

/// Names such states in a note, if the region has any from its state `from` on. It is for the
/// questions whose answer would change if they were final.
void note_looping_states(const lang::Call& call, const Game& game, const Region& region,
                         State from = 0);

}  // namespace exacta::catalog::user_chain
