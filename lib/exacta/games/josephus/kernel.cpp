#include "exacta/games/josephus/kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "exacta/base/simd.hpp"

// Every product here is exact, so fusing it with a sum changes nothing but the speed.
#ifdef __clang__
#define EXACTA_FUSED
#else
#define EXACTA_FUSED gnu::optimize("fp-contract=fast")
#endif

namespace exacta::josephus::detail {
namespace {

using Doubles2 [[gnu::vector_size(16)]] = double;
using Doubles4 [[gnu::vector_size(32)]] = double;
using Doubles8 [[gnu::vector_size(64)]] = double;

/// Adding this and taking it away again rounds to a whole number.
constexpr double rounder = 0x1.8p52;

struct Radix {
  double value;
  double inverse;
};

/// Moves each lane up by one, and the last of `below` into the first.
template <class Vector, std::size_t... lane>
[[gnu::always_inline]] inline void shift_lanes(Vector& x, const Vector& below,
                                               std::index_sequence<lane...> /*lanes*/) {
#ifdef __clang__
  x = __builtin_shufflevector(below, x, (lane + sizeof...(lane) - 1)...);
#else
  x = __builtin_shuffle(below, x, decltype(x < below){(lane + sizeof...(lane) - 1)...});
#endif
}

template <int run>
[[gnu::always_inline]] inline bool in_a_row(const Tap* taps) {
  bool result = true;
#pragma GCC unroll 4
  for (int tap = 1; tap < run; ++tap) result = result && taps[tap].back == taps->back + tap;
  return result;
}

/// Adds `run` taps, each one further back than the last, to the sums of `count` seats in a row.
/// They read mostly the same seats, and each of those is loaded once.
template <int run, class Vector, std::size_t count>
[[gnu::always_inline]] inline void add_run(std::array<Vector, count>& sums, const Tap* taps,
                                           const double* seats) {
#ifdef __clang__
#pragma clang fp contract(on)
#endif
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(double);
  const double* source = seats - taps->back * lanes;
  // Without this barrier GCC works out each of the addresses below from scratch.
  asm("" : "+r"(source));
#pragma GCC unroll 16
  for (int seat = 1 - run; seat < static_cast<int>(count); ++seat) {
    Vector digits;
    std::memcpy(&digits, source + seat * lanes, sizeof digits);
#pragma GCC unroll 4
    for (int tap = 0; tap < run; ++tap) {
      const int sum = seat + tap;
      if (sum >= 0 && sum < static_cast<int>(count)) sums[sum] += digits * taps[tap].weight;
    }
  }
}

/// The new digits of `count` seats in a row, whose sums stay in registers.
template <class Vector, std::size_t count>
[[gnu::always_inline]] inline void update_seats(const std::vector<Tap>& taps, Radix radix,
                                                double* seats, double* carries) {
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(double);
  constexpr int run = 4;
  std::array<Vector, count> sums{};
  for (const Tap *tap = taps.data(), *end = tap + taps.size(); tap != end;) {
    if (end - tap >= run && in_a_row<run>(tap)) {
      add_run<run>(sums, tap, seats);
      tap += run;
    } else {
      add_run<1>(sums, tap++, seats);
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    Vector carry = (sums[i] * radix.inverse + rounder) - rounder;
    const Vector rest = sums[i] - carry * radix.value;
    const Vector below = carries[i] - Vector{};
    carries[i] = carry[lanes - 1];
    shift_lanes(carry, below, std::make_index_sequence<lanes>());
    const Vector digits = rest + carry;
    std::memcpy(seats + i * lanes, &digits, sizeof digits);
  }
}

template <class Vector>
[[gnu::always_inline]] inline void update_strip(const Band& band, Radix radix, double* strip,
                                                double* carries) {
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(double);
  constexpr int block = 8;
  std::copy_n(strip + (band.from - band.reach) * lanes, band.reach * lanes,
              strip - band.reach * lanes);
  for (std::size_t index = band.pieces.size(); index-- > 0;) {
    const Piece& piece = band.pieces[index];
    int seat = piece.end;
    while (seat - piece.begin >= block) {
      seat -= block;
      update_seats<Vector, block>(piece.taps, radix, strip + seat * lanes, carries + seat);
    }
    while (seat-- > piece.begin) {
      update_seats<Vector, 1>(piece.taps, radix, strip + seat * lanes, carries + seat);
    }
  }
}

#if defined(__x86_64__)
[[gnu::target("avx512f"), EXACTA_FUSED]] void update_strip_avx512(const Band& band, Radix radix,
                                                                  double* strip, double* carries) {
  update_strip<Doubles8>(band, radix, strip, carries);
}

[[gnu::target("avx2,fma"), EXACTA_FUSED]] void update_strip_avx2(const Band& band, Radix radix,
                                                                 double* strip, double* carries) {
  update_strip<Doubles4>(band, radix, strip, carries);
}
#endif

}  // namespace

std::vector<int> lane_counts() {
  std::vector<int> counts;
  if (usable_simd() >= Simd::avx512) counts.push_back(8);
  if (usable_simd() >= Simd::avx2) counts.push_back(4);
  counts.push_back(2);
  return counts;
}

void apply_band(const Band& band, [[maybe_unused]] int lanes, int digit_bits, double* strip,
                double* carries) {
  const Radix radix{std::ldexp(1.0, digit_bits), std::ldexp(1.0, -digit_bits)};
#if defined(__x86_64__)
  if (lanes == 8) return update_strip_avx512(band, radix, strip, carries);
  if (lanes == 4) return update_strip_avx2(band, radix, strip, carries);
#endif
  update_strip<Doubles2>(band, radix, strip, carries);
}

}  // namespace exacta::josephus::detail
