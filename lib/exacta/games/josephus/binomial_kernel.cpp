#include "exacta/games/josephus/binomial_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace exacta::josephus::detail {
namespace {

using Words2 [[gnu::vector_size(16)]] = std::uint64_t;
using Words4 [[gnu::vector_size(32)]] = std::uint64_t;
using Words8 [[gnu::vector_size(64)]] = std::uint64_t;

#ifdef __clang__
#define EXACTA_SHUFFLE(a, b, lanes) __builtin_shufflevector(a, b, (lanes)...)
#else
#define EXACTA_SHUFFLE(a, b, lanes) __builtin_shuffle(a, b, Vector{(lanes)...})
#endif

/// Stores the low bits of each sum, plus the high bits of the sum in the lane below it.
template <class Vector, std::size_t... lane>
[[gnu::always_inline]] inline void store_carried(const Vector& sums, std::uint64_t* seat,
                                                 std::uint64_t* carry,
                                                 std::index_sequence<lane...> /*lanes*/) {
  constexpr std::size_t lanes = sizeof...(lane);
  constexpr std::uint64_t mask = (std::uint64_t{1} << binomial_digit_bits) - 1;
  const Vector high = sums >> binomial_digit_bits;
  Vector turned = EXACTA_SHUFFLE(high, high, ((lane + lanes - 1) % lanes));
  Vector below = *carry + Vector{};
#if defined(__x86_64__) && !defined(__clang__)
  // Without this barrier GCC moves single lanes about, which takes three more instructions.
  asm("" : "+x"(turned), "+x"(below));
#endif
  const Vector digits = (sums & mask) + EXACTA_SHUFFLE(turned, below, (lane == 0 ? lanes : lane));
  *carry = turned[0];
  std::memcpy(seat, &digits, sizeof digits);
}

#undef EXACTA_SHUFFLE

/// The gap, if the taps are the coefficients of (1 + x^gap)^binomial_moves. Otherwise 0.
int binomial_gap(const std::vector<Tap>& taps) {
  if (taps.size() != binomial_moves + 1) return 0;
  const int gap = taps[1].back - taps[0].back;
  double binomial = 1;
  for (int j = 0; j <= binomial_moves; ++j) {
    if (taps[j].back != taps[0].back + j * gap || taps[j].weight != binomial) return 0;
    binomial = binomial * (binomial_moves - j) / (j + 1);
  }
  return gap;
}

/// Pascal's triangle over a stream of seats. Row j remembers the last sum that it was given.
template <class Vector>
struct Triangle {
  std::array<Vector, binomial_moves> rows{};
  /// The binomial sum of the last binomial_moves + 1 seats.
  Vector sum{};

  [[gnu::always_inline]] void feed(const std::uint64_t* seat) {
    std::memcpy(&sum, seat, sizeof sum);
#pragma GCC unroll 16
    for (Vector& row : rows) {
      const Vector next = sum + row;
      row = sum;
      sum = next;
    }
  }
};

/// The new digits of the seats top, top - gap and so on, `count` of them. Each is stored `lag`
/// seats below its own.
template <class Vector>
[[gnu::always_inline]] inline void add_by_pascal(std::ptrdiff_t top, std::ptrdiff_t count,
                                                 std::ptrdiff_t gap, int back, int lag,
                                                 std::uint64_t* strip, std::uint64_t* carries) {
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(std::uint64_t);
  // After this many seats each row is in its first register again, so that none is copied.
  constexpr int turn = binomial_moves + 1;
  Triangle<Vector> triangle;
  const std::uint64_t* const sources = strip - (back + binomial_moves * gap) * lanes;
  std::uint64_t* const targets = strip - lag * lanes;
  for (int j = binomial_moves; j > 0; --j) triangle.feed(sources + (top + j * gap) * lanes);
  for (; count >= turn; count -= turn) {
#pragma GCC unroll 16
    for (int i = 0; i < turn; ++i, top -= gap) {
      triangle.feed(sources + top * lanes);
      store_carried(triangle.sum, targets + top * lanes, carries + top,
                    std::make_index_sequence<lanes>());
    }
  }
  for (; count > 0; --count, top -= gap) {
    triangle.feed(sources + top * lanes);
    store_carried(triangle.sum, targets + top * lanes, carries + top,
                  std::make_index_sequence<lanes>());
  }
}

template <class Vector>
[[gnu::always_inline]] inline void add_by_taps(const std::vector<Tap>& taps, std::uint64_t* seat,
                                               std::uint64_t* carry) {
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(std::uint64_t);
  Vector sums{};
  for (const Tap& tap : taps) {
    Vector digits;
    std::memcpy(&digits, seat - tap.back * lanes, sizeof digits);
    sums += digits * static_cast<std::uint32_t>(tap.weight);
  }
  store_carried(sums, seat, carry, std::make_index_sequence<lanes>());
}

template <class Vector>
[[gnu::always_inline]] inline void add_strip(const Band& band, std::uint64_t* strip,
                                             std::uint64_t* carries) {
  constexpr std::ptrdiff_t lanes = sizeof(Vector) / sizeof(std::uint64_t);
  std::copy_n(strip + (band.from - band.reach) * lanes, band.reach * lanes,
              strip - band.reach * lanes);
  for (std::size_t index = band.pieces.size(); index-- > 0;) {
    const Piece& piece = band.pieces[index];
    int end = piece.end;
    const int gap = end - piece.begin > binomial_moves ? binomial_gap(piece.taps) : 0;
    if (gap > 0 && end - piece.begin > 2 * gap) {
      // Each residue class of seats is one stream. The lag makes it overwrite only its own sources,
      // and the piece's first seats are left out so that it overwrites no seat before the piece.
      const int back = piece.taps.front().back;
      const int lag = back % gap;
      const int begin = piece.begin + lag;
      for (int top = end - gap; top < end; ++top) {
        add_by_pascal<Vector>(top, (top - begin) / gap + 1, gap, back, lag, strip, carries);
      }
      if (lag > 0) {
        std::copy_backward(strip + piece.begin * lanes, strip + (end - lag) * lanes,
                           strip + end * lanes);
      }
      end = begin;
    }
    while (end-- > piece.begin) add_by_taps<Vector>(piece.taps, strip + end * lanes, carries + end);
  }
}

#if defined(__x86_64__)
[[gnu::target("avx512f")]] void add_strip_avx512(const Band& band, std::uint64_t* strip,
                                                 std::uint64_t* carries) {
  add_strip<Words8>(band, strip, carries);
}

[[gnu::target("avx2")]] void add_strip_avx2(const Band& band, std::uint64_t* strip,
                                            std::uint64_t* carries) {
  add_strip<Words4>(band, strip, carries);
}
#endif

}  // namespace

bool suits_binomial_kernel(const StepLaw& law, int n) {
  return law.steps().size() == 2 && law.total() == 2 && wraps_once(law, n / 4, binomial_moves);
}

void apply_binomial_band(const Band& band, [[maybe_unused]] int lanes, std::uint64_t* strip,
                         std::uint64_t* carries) {
#if defined(__x86_64__)
  if (lanes == 8) return add_strip_avx512(band, strip, carries);
  if (lanes == 4) return add_strip_avx2(band, strip, carries);
#endif
  add_strip<Words2>(band, strip, carries);
}

}  // namespace exacta::josephus::detail
