// The prime factors of an integer, each proved prime.
#pragma once

#include <map>

#include "exacta/exact/numbers.hpp"

namespace exacta {

/// The primes that divide n, with their exponents, for n >= 1 of up to 100,000 digits. Throws
/// LimitError if trial division and elliptic curves leave a composite part, which below 36 digits
/// they all but never do, or if a prime has more than 500 digits.
std::map<Integer, long> prime_factors(const Integer& n);

}  // namespace exacta
