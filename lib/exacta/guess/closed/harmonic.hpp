// Products of harmonic numbers as multipliers.
#pragma once

#include <vector>

#include "exacta/guess/closed/combination.hpp"

namespace exacta::guess {

/// Offers combinations of the kernels and of harmonic numbers up to this order, which stand beside
/// the kernels that are `repeated`. With `products`, it tries those of up to three as well.
/// Returns whether any fits.
bool offer_harmonic_forms(ShortestForm& forms, const std::vector<symbolic::Kernel>& kernels,
                          const std::vector<symbolic::Kernel>& repeated, long order, bool products);

}  // namespace exacta::guess
