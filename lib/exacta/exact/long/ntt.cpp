#include "exacta/exact/long/ntt.hpp"

#include <bit>

namespace exacta::detail {
namespace {

/// A block of this size is transformed level by level, within the fastest cache. It is a power
/// of 4.
constexpr std::size_t leaf_points = 256;
/// The length is rounded up to this share of the size, since each finer cut costs a further pass.
constexpr std::size_t length_steps = 64;

/// Two levels at once, on the points x[0], x[quarter], x[2 quarter] and x[3 quarter] of block j.
/// The factors are w(j), w(2j) and w(2j + 1), or for `join` their inverses.
struct FourPoints {
  Residues outer;
  Residues left;
  Residues right;

  EXACTA_AVX2_FMA static FourPoints forward(const Point* w, std::size_t j) {
    return {w[j].residues, w[2 * j].residues, w[2 * j + 1].residues};
  }

  /// Among the j of one bit length, the inverses of the w(j) are their negatives in reverse order.
  EXACTA_AVX2_FMA static FourPoints inverse(const Point* w, std::size_t j) {
    if (j == 0) return {w[0].residues, w[0].residues, -w[1].residues};
    const std::size_t mirror = j ^ (std::bit_floor(j) - 1);
    return {-w[mirror].residues, -w[2 * mirror + 1].residues, -w[2 * mirror].residues};
  }

  /// Each result is a reduced number plus two products, so it is within 9p/4.
  EXACTA_AVX2_FMA void split(const Moduli& moduli, Point* x, std::size_t quarter) const {
    const Residues a = moduli.reduce(x[0].residues);
    const Residues b = x[quarter].residues;
    const Residues c = moduli.times(x[2 * quarter].residues, outer);
    const Residues d = moduli.times(x[3 * quarter].residues, outer);
    const Residues sum = moduli.times(b + d, left);
    const Residues difference = moduli.times(b - d, right);
    x[0].residues = (a + c) + sum;
    x[quarter].residues = (a + c) - sum;
    x[2 * quarter].residues = (a - c) + difference;
    x[3 * quarter].residues = (a - c) - difference;
  }

  EXACTA_AVX2_FMA void join(const Moduli& moduli, Point* x, std::size_t quarter) const {
    const Residues a = x[0].residues + x[quarter].residues;
    const Residues b = moduli.times(x[0].residues - x[quarter].residues, left);
    const Residues c = x[2 * quarter].residues + x[3 * quarter].residues;
    const Residues d = moduli.times(x[2 * quarter].residues - x[3 * quarter].residues, right);
    x[0].residues = moduli.reduce(a + c);
    x[quarter].residues = moduli.reduce(b + d);
    x[2 * quarter].residues = moduli.times(a - c, outer);
    x[3 * quarter].residues = moduli.times(b - d, outer);
  }
};

}  // namespace

Ntt::Ntt(std::size_t coefficients)
    : size_(std::max(2 * leaf_points, std::bit_ceil(coefficients))), twiddles_(size_ / 2) {
  const std::size_t step = std::max(leaf_points, size_ / length_steps);
  length_ = (coefficients + step - 1) / step * step;
  twiddles_[0] = primes_.roots[0];
  for (std::size_t known = 1; known < size_ / 2; known *= 2) {
    for_point_runs(0, known,
                   [&](std::size_t begin, std::size_t end) { extend_twiddles(known, begin, end); });
  }
}

EXACTA_AVX2_FMA void Ntt::extend_twiddles(std::size_t known, std::size_t begin, std::size_t end) {
  const Moduli moduli(primes_);
  const Residues root = primes_.roots[std::countr_zero(known) + 2].residues;
  for (std::size_t j = begin; j < end; ++j) {
    twiddles_[known + j].residues = moduli.reduce(moduli.times(twiddles_[j].residues, root));
  }
}

void Ntt::run(Step step, Block block, std::size_t begin, std::size_t end) const {
  for_point_runs(begin, end,
                 [&](std::size_t first, std::size_t last) { (this->*step)(block, first, last); });
}

void Ntt::forward(Point* points) const {
  const Block all{points, size_, 0};
  split(all.part(0, 2), size_ / 2);
  split(all.part(1, 2), length_ - size_ / 2);
}

void Ntt::inverse(Point* points) const {
  for_point_runs(length_, size_, [&](std::size_t begin, std::size_t end) {
    std::fill(points + begin, points + end, Point{});
  });
  join_known({points, size_, 0}, length_);
}

/// Finds the first `wanted` values of the block.
void Ntt::split(Block block, std::size_t wanted) const {
  if (wanted == 0) return;
  if (block.size == leaf_points) return split_leaf(block);
  // An odd level is taken last, where the block is in the cache.
  const std::size_t parts = block.size == 2 * leaf_points ? 2 : 4;
  const std::size_t part = block.size / parts;
  run(parts == 2 ? &Ntt::split_halves : &Ntt::split_quarters, block, 0, part);
  parallel_for_if(wanted >= points_in_a_run, (wanted + part - 1) / part, [&](std::size_t i) {
    split(block.part(i, parts), std::min(part, wanted - i * part));
  });
}

void Ntt::join(Block block) const {
  if (block.size == leaf_points) return join_leaf(block);
  const std::size_t parts = block.size == 2 * leaf_points ? 2 : 4;
  parallel_for_if(block.size >= points_in_a_run, parts,
                  [&](std::size_t i) { join(block.part(i, parts)); });
  run(parts == 2 ? &Ntt::join_halves : &Ntt::join_quarters, block, 0, block.size / parts);
}

/// The first `known` points are values, and the rest are already coefficients, times the block's
/// size. Makes coefficients of the first too. If the block's polynomial is low + x^half high, then
/// its left part is low + w high, and its right part low - w high. Any two of these four
/// give the others.
void Ntt::join_known(Block block, std::size_t known) const {
  if (known == 0) return;
  if (known == block.size) return join(block);
  const std::size_t half = block.size / 2;
  if (known >= half) {
    join(block.part(0, 2));
    run(&Ntt::deduce_right, block, known - half, half);
    join_known(block.part(1, 2), known - half);
    run(&Ntt::join_halves, block, 0, known - half);
  } else {
    run(&Ntt::deduce_left, block, known, half);
    join_known(block.part(0, 2), known);
    run(&Ntt::deduce_low, block, 0, known);
  }
}

/// From left and high, to low and right.
EXACTA_AVX2_FMA void Ntt::deduce_right(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const Residues w = twiddles_[block.index].residues;
  const std::size_t half = block.size / 2;
  for (Point* x = block.points + begin; x != block.points + end; ++x) {
    const Residues right = x->residues - moduli.times(x[half].residues, w);
    x->residues = moduli.reduce(x->residues + right);
    x[half].residues = moduli.reduce(right);
  }
}

/// From low and high, to left.
EXACTA_AVX2_FMA void Ntt::deduce_left(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const Residues w = twiddles_[block.index].residues;
  const Residues halving = primes_.half.residues;
  const std::size_t half = block.size / 2;
  for (Point* x = block.points + begin; x != block.points + end; ++x) {
    x->residues = moduli.times(x->residues + moduli.times(x[half].residues, w), halving);
  }
}

/// From left and high, to low.
EXACTA_AVX2_FMA void Ntt::deduce_low(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const Residues w = twiddles_[block.index].residues;
  const std::size_t half = block.size / 2;
  for (Point* x = block.points + begin; x != block.points + end; ++x) {
    x->residues = moduli.reduce(x->residues + x->residues - moduli.times(x[half].residues, w));
  }
}

EXACTA_AVX2_FMA void Ntt::split_halves(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const Residues w = twiddles_[block.index].residues;
  const std::size_t half = block.size / 2;
  for (Point* x = block.points + begin; x != block.points + end; ++x) {
    const Residues low = moduli.reduce(x->residues);
    const Residues high = moduli.times(x[half].residues, w);
    x->residues = low + high;
    x[half].residues = low - high;
  }
}

EXACTA_AVX2_FMA void Ntt::join_halves(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const std::size_t j = block.index;
  const Residues inverse =
      j == 0 ? twiddles_[0].residues : -twiddles_[j ^ (std::bit_floor(j) - 1)].residues;
  const std::size_t half = block.size / 2;
  for (Point* x = block.points + begin; x != block.points + end; ++x) {
    const Residues left = x->residues;
    const Residues right = x[half].residues;
    x->residues = moduli.reduce(left + right);
    x[half].residues = moduli.times(left - right, inverse);
  }
}

EXACTA_AVX2_FMA void Ntt::split_quarters(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const FourPoints four = FourPoints::forward(twiddles_.get(), block.index);
  for (std::size_t i = begin; i < end; ++i) four.split(moduli, block.points + i, block.size / 4);
}

EXACTA_AVX2_FMA void Ntt::join_quarters(Block block, std::size_t begin, std::size_t end) const {
  const Moduli moduli(primes_);
  const FourPoints four = FourPoints::inverse(twiddles_.get(), block.index);
  for (std::size_t i = begin; i < end; ++i) four.join(moduli, block.points + i, block.size / 4);
}

EXACTA_AVX2_FMA void Ntt::split_leaf(Block leaf) const {
  const Moduli moduli(primes_);
  const Point* const twiddles = twiddles_.get();
#pragma GCC unroll 4
  for (std::size_t blocks = 1; blocks < leaf_points; blocks *= 4) {
    const std::size_t quarter = leaf_points / blocks / 4;
    for (std::size_t j = 0; j < blocks; ++j) {
      const FourPoints four = FourPoints::forward(twiddles, leaf.index * blocks + j);
      Point* const first = leaf.points + 4 * quarter * j;
      for (std::size_t i = 0; i < quarter; ++i) four.split(moduli, first + i, quarter);
    }
  }
}

EXACTA_AVX2_FMA void Ntt::join_leaf(Block leaf) const {
  const Moduli moduli(primes_);
  const Point* const twiddles = twiddles_.get();
#pragma GCC unroll 4
  for (std::size_t quarter = 1; quarter < leaf_points; quarter *= 4) {
    const std::size_t blocks = leaf_points / quarter / 4;
    for (std::size_t j = 0; j < blocks; ++j) {
      const FourPoints four = FourPoints::inverse(twiddles, leaf.index * blocks + j);
      Point* const first = leaf.points + 4 * quarter * j;
      for (std::size_t i = 0; i < quarter; ++i) four.join(moduli, first + i, quarter);
    }
  }
}

}  // namespace exacta::detail
