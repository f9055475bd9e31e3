// The language's operators where an operand is symbolic or a power series.
#pragma once

#include "exacta/lang/value.hpp"

namespace exacta::lang {

inline bool is_formal(const Value& x) { return x.is_symbolic() || x.is_series(); }

/// x + y, x - y, x * y, x / y or x ^ y, by its sign. One of the two is formal.
Value formal_operation(char sign, const Value& x, const Value& y);

/// `==`, where one of the two is formal.
bool formal_equal(const Value& x, const Value& y);

}  // namespace exacta::lang
