// The equations of one component: A = diagonal - weights, a nonsingular M-matrix of integers.
// So its inverse has no negative entry, and elimination needs no pivot off the diagonal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/solve/chain/chain.hpp"

namespace exacta::solve::linear {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;
static_assert(GMP_LIMB_BITS == 64);

inline constexpr State no_state = ~State{0};

/// The most bits of precision to spend on an answer. Past them, TooLong is thrown.
struct Precision {
  double bits = std::numeric_limits<double>::infinity();
};
struct TooLong : std::exception {};

struct Block {
  /// Holds the long weights.
  const Chain& chain;
  std::vector<Integer> diagonal;
  /// The weights off the diagonal.
  EdgeRows rows;
  Precision precision{};
  /// Whether the diagonal outweighs the rest of each column, and not the rest of each row.
  bool is_transposed = false;

  std::size_t size() const { return diagonal.size(); }
};

struct Solution {
  std::vector<Integer> numerators;
  /// Positive.
  Integer denominator;
};

/// Whether Ax = right, in exact arithmetic.
bool is_solution(const Block& block, const Solution& x, const std::vector<Integer>& right);

/// Whether some state is far more moves from the first than the logarithm of their number, as in a
/// grid. Play then mixes slowly, and a few states are enough to cut the block in two.
bool is_spread_out(const Block& block);

/// Calls body(first, end) for ranges that cover the rows, on all cores if that is worth it.
void for_row_ranges(std::size_t rows, std::size_t work_a_row,
                    const std::function<void(std::size_t first, std::size_t end)>& body);

/// product = (A digits)[row], for digits below 2^62 in size.
void row_product(const Block& block, std::size_t row, std::span<const std::int64_t> digits,
                 Integer& product);

inline constexpr std::size_t max_value_words = std::size_t{1} << 28U;
/// Throws LimitError if answers of this many words in all are too long to keep.
void require_room(std::size_t words);

/// Work is counted in steps of about one multiplication, never in time.
inline constexpr double max_block_work = 3e11;
[[noreturn]] void refuse_work(const Block& block);

/// For a loop whose turns are too short to ask in each.
inline void poll_cancellation(std::size_t turn) {
  if (turn % 1024 == 0) throw_if_cancelled();
}

inline std::size_t words_of(const Integer& x) { return mpz_size(x.get_mpz_t()); }

void assign_wide(Integer& x, Wide value);

inline void divide_exactly(Integer& x, const Integer& divisor) {
  mpz_divexact(x.get_mpz_t(), x.get_mpz_t(), divisor.get_mpz_t());
}

}  // namespace exacta::solve::linear
