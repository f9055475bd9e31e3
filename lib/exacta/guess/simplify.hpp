// A formula found from few terms need not be the simplest for its sequence. Once it is known there
// are as many terms as we like, so simpler kinds and lower orders are fitted to those.
#pragma once

#include "exacta/guess/formula/formula.hpp"

namespace exacta::guess {

/// The same sequence by a recurrence of the simplest kind and the least order.
Formula simplified(const Formula& formula);

}  // namespace exacta::guess
