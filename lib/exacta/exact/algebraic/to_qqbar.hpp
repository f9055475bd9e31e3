// Works an algebraic number out into FLINT's form.
#pragma once

#include "exacta/exact/algebraic/algebraic.hpp"
#include "exacta/exact/algebraic/qqbar.hpp"

namespace exacta {

/// Throws LimitError as `minimal_polynomial` does.
Qqbar to_qqbar(const Algebraic& x);

}  // namespace exacta
