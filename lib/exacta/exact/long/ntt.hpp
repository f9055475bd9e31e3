// Internal. The truncated number-theoretic transform, after van der Hoeven: the values of a
// polynomial at only as many points as its product will have coefficients. So the time grows
// smoothly with the length, and does not double at each power of 2.
//
// Block j of each level splits x^(2m) - w(j)^2 into x^m - w(j), which is block 2j of the next
// level, and x^m + w(j), which is block 2j + 1.
#pragma once

#include <algorithm>
#include <cstddef>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/exact/long/points.hpp"

namespace exacta::detail {

/// Fewer points than this take less time than starting a thread does.
inline constexpr std::size_t points_in_a_run = std::size_t{1} << 14U;

/// Calls body(first, last) on runs that cover [begin, end), on the cores that are free.
template <class Body>
void for_point_runs(std::size_t begin, std::size_t end, const Body& body) {
  const std::size_t runs = (end - begin + points_in_a_run - 1) / points_in_a_run;
  parallel_for_if(runs > 2, runs, [&](std::size_t run) {
    throw_if_cancelled();
    const std::size_t first = begin + run * points_in_a_run;
    body(first, std::min(end, first + points_in_a_run));
  });
}

class Ntt {
 public:
  /// For products with at most this many coefficients, which is at most 2^max_point_bits.
  explicit Ntt(std::size_t coefficients);

  /// The points that a transform works in: a power of 2.
  std::size_t size() const { return size_; }
  /// How many of them, from the first, hold values.
  std::size_t length() const { return length_; }

  /// From a polynomial modulo x^(size/2) - 1 and then modulo x^(size/2) + 1, to its values. The
  /// caller takes that first step, as its polynomial is mostly zeros. All stay within 9p/4 of zero.
  void forward(Point* points) const;
  /// From the values, to the coefficients times `size`. All stay within 7p/8 of zero.
  void inverse(Point* points) const;

 private:
  /// Block number `index` of the level whose blocks have this size.
  struct Block {
    Point* points;
    std::size_t size;
    std::size_t index;

    Block part(std::size_t i, std::size_t parts) const {
      return {points + i * (size / parts), size / parts, parts * index + i};
    }
  };

  void split(Block block, std::size_t wanted) const;
  void join(Block block) const;
  void join_known(Block block, std::size_t known) const;

  // Each of these works on the places from `begin` to `end` of each half or quarter of a block.
  EXACTA_AVX2_FMA void split_halves(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void split_quarters(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void join_halves(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void join_quarters(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void deduce_right(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void deduce_left(Block block, std::size_t begin, std::size_t end) const;
  EXACTA_AVX2_FMA void deduce_low(Block block, std::size_t begin, std::size_t end) const;

  using Step = void (Ntt::*)(Block, std::size_t, std::size_t) const;
  void run(Step step, Block block, std::size_t begin, std::size_t end) const;

  EXACTA_AVX2_FMA void split_leaf(Block leaf) const;
  EXACTA_AVX2_FMA void join_leaf(Block leaf) const;
  EXACTA_AVX2_FMA void extend_twiddles(std::size_t known, std::size_t begin, std::size_t end);

  const TransformPrimes& primes_ = transform_primes();
  std::size_t size_;
  std::size_t length_;
  /// w(j), reduced.
  Points twiddles_;
};

}  // namespace exacta::detail
