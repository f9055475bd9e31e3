// The ways in which programs dress a number when they print it inside a list.
#pragma once

#include <string>
#include <string_view>

namespace exacta::io {

/// `Fraction(1, 2)`, `Rational[1, 2]` and `'1/2'` become `1/2`. `mpz(5)`, `np.int64(5)` and `5L`
/// become `5`, and Mathematica's mark of precision goes. Any other text stays as it is.
std::string with_plain_numbers(std::string_view text);

}  // namespace exacta::io
