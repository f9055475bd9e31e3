// From images modulo several primes to polynomials over the integers.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "exacta/solve/chain/symbolic/lifting/image.hpp"

namespace exacta::solve::lifting {

/// The polynomials of the images, all times one whole number. Nothing if the primes are too few:
/// `hardest` is then a polynomial that showed it, which the next call tries first.
/// The result is only a candidate.
std::optional<std::vector<IntegerPolynomial>> rebuild(std::span<const Image> images, Ring ring,
                                                      std::span<const std::size_t> strides,
                                                      std::size_t& hardest);

}  // namespace exacta::solve::lifting
