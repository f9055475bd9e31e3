// Elementary functions of a number or of a power series. Each throws InputError outside its
// domain, and where it has no power series.
#pragma once

#include "exacta/lang/value.hpp"

namespace exacta::lang {

Value exp_of(const Value& x);
Value log_of(const Value& x);
Value sin_of(const Value& x);
Value cos_of(const Value& x);
Value tan_of(const Value& x);
Value asin_of(const Value& x);
Value acos_of(const Value& x);
Value atan_of(const Value& x);

/// The Bessel function I of a whole order, for a series that is 0 at 0.
Value bessel_i_of(const Value& order, const Series& f);

}  // namespace exacta::lang
