// Internal. The kernel for two equally likely steps, whose bands multiply by (1 + x^gap)^moves away
// from the wrap. Pascal's rule does that with one addition a move and no product. So digits can be
// 64-bit integers, which hold more than doubles do, and which processors add twice as fast.
#pragma once

#include <cstdint>

#include "exacta/games/josephus/band.hpp"

namespace exacta::josephus::detail {

/// Each move of a band keeps one vector in a register, and AVX2 has 16 of them.
inline constexpr int binomial_moves = 12;
/// A band doubles a digit with each move, and one more bit leaves room for the last carry.
inline constexpr int binomial_digit_bits = 63 - binomial_moves;

/// Whether the law has two equally likely steps, and so short ones that most seats of a circle of n
/// are away from the wrap.
bool suits_binomial_kernel(const StepLaw& law, int n);

/// Like `apply_band`, for at most binomial_moves moves of such a law. No digit is negative.
void apply_binomial_band(const Band& band, int lanes, std::uint64_t* strip, std::uint64_t* carries);

}  // namespace exacta::josephus::detail
