// An integer is cut into digits of 88 bits, and digits are convolved modulo four primes p just
// below 2^50, one in each lane of a vector of doubles. Every double holds an integer exactly: a
// fused multiply-add recovers the low half of a product. Residues stay within 2p of zero.
// Each result is also checked modulo a fifth prime.
#include "exacta/exact/dot_products.hpp"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

#define EXACTA_AVX2_FMA __attribute__((target("avx2,fma")))

namespace exacta::detail {
namespace {

__extension__ using DoubleWord = unsigned __int128;

constexpr std::size_t lanes = 4;
constexpr std::size_t digit_bytes = 11;
constexpr unsigned half_digit_bits = 4 * digit_bytes;
constexpr std::size_t min_digits = 128;
constexpr std::size_t points_worth_a_thread = 4096;
constexpr unsigned max_point_bits = 21;
// A digit of a result sums at most 2^max_point_bits products, and stays below a quarter of the
// product of the primes.
static_assert(4 * half_digit_bits + max_point_bits + 2 < 50 * lanes);

struct alignas(32) Point {
  std::array<double, lanes> lane;
};
using Points = std::unique_ptr<Point[]>;

/// The primes, and what the transforms and the Chinese remainder theorem need of them.
struct TransformPrimes {
  Point prime{};
  Point reciprocal{};
  /// roots[i] has order 2^i.
  std::array<Point, max_point_bits + 1> roots{};
  /// scales[i] is the inverse of 2^i times the product of the other primes.
  std::array<Point, max_point_bits + 1> scales{};
  /// The product of the other primes for each lane, and then minus that of all, modulo 2^256.
  std::array<std::array<std::uint64_t, 4>, lanes + 1> cofactors{};

  TransformPrimes() {
    constexpr ulong order = ulong{1} << max_point_bits;
    std::array<ulong, lanes> primes{};
    Integer product = 1;
    ulong candidate = (ulong{1} << 50U) + 1;
    for (ulong& p : primes) {
      do candidate -= order;
      while (n_is_prime(candidate) == 0);
      p = candidate;
      product *= p;
    }
    for (std::size_t i = 0; i <= lanes; ++i) {
      const Integer cofactor =
          i < lanes ? Integer(product / primes[i]) : (Integer(1) << 256) - product;
      mpz_export(cofactors[i].data(), nullptr, -1, 8, 0, 0, cofactor.get_mpz_t());
      if (i < lanes) fill_lane(i, primes[i], mpz_fdiv_ui(cofactor.get_mpz_t(), primes[i]));
    }
  }

  void fill_lane(std::size_t i, ulong p, ulong cofactor) {
    const auto balanced = [p](ulong x) {
      return static_cast<double>(x) - (x > p / 2 ? static_cast<double>(p) : 0);
    };
    prime.lane[i] = static_cast<double>(p);
    reciprocal.lane[i] = 1 / prime.lane[i];
    ulong non_square = 2;
    while (n_powmod2(non_square, static_cast<slong>(p / 2), p) == 1) ++non_square;
    for (unsigned bits = 0; bits <= max_point_bits; ++bits) {
      roots[bits].lane[i] = balanced(n_powmod2(non_square, static_cast<slong>((p - 1) >> bits), p));
      scales[bits].lane[i] =
          balanced(n_invmod(static_cast<ulong>((DoubleWord{cofactor} << bits) % p), p));
    }
  }
};

EXACTA_AVX2_FMA inline __m256d load_point(const Point& x) { return _mm256_load_pd(x.lane.data()); }
EXACTA_AVX2_FMA inline void store_point(Point& x, __m256d value) {
  _mm256_store_pd(x.lane.data(), value);
}

struct LaneModuli {
  __m256d prime;
  __m256d reciprocal;

  EXACTA_AVX2_FMA explicit LaneModuli(const TransformPrimes& primes)
      : prime(load_point(primes.prime)), reciprocal(load_point(primes.reciprocal)) {}

  /// Within about p/2 of zero.
  EXACTA_AVX2_FMA __m256d reduce(__m256d x) const {
    const __m256d rounder = _mm256_set1_pd(0x1.8p52);
    return _mm256_fnmadd_pd(_mm256_fmadd_pd(x, reciprocal, rounder) - rounder, prime, x);
  }
  /// Within 3p/4 of zero, for x within 2p and a reduced y.
  EXACTA_AVX2_FMA __m256d times(__m256d x, __m256d y) const {
    const __m256d high = x * y;
    return reduce(high) + _mm256_fmsub_pd(x, y, high);
  }
};

/// Transforms of one size. Block j of each level splits x^(2m) - w(j)^2 into x^m -+ w(j).
class DigitTransform {
 public:
  EXACTA_AVX2_FMA DigitTransform(const TransformPrimes& primes, std::size_t size)
      : primes_(primes), size_(size), twiddles_(new Point[size / 2]) {
    const LaneModuli moduli(primes);
    twiddles_[0] = primes.roots[0];
    for (std::size_t known = 1; known < size / 2; known *= 2) {
      const __m256d root = load_point(primes.roots[std::countr_zero(known) + 2]);
      for (std::size_t j = 0; j < known; ++j) {
        store_point(twiddles_[known + j],
                    moduli.reduce(moduli.times(load_point(twiddles_[j]), root)));
      }
    }
  }

  EXACTA_AVX2_FMA Points forward(const Integer& x) const {
    const LaneModuli moduli(primes_);
    Points points(new Point[size_]);
    const auto* bytes = reinterpret_cast<const char*>(mpz_limbs_read(x.get_mpz_t()));
    const std::size_t length = (bit_length(x) + 7) / 8 * sgn(x);
    const __m256d shift = _mm256_set1_pd(static_cast<double>(std::int64_t{1} << half_digit_bits));
    std::size_t i = 0;
    for (std::size_t at = 0; at < length; at += digit_bytes) {
      DoubleWord digit = 0;
      if (at + sizeof digit <= length) {
        std::memcpy(&digit, bytes + at, sizeof digit);
      } else {
        std::memcpy(&digit, bytes + at, length - at);
      }
      store_point(points[i++],
                  moduli.times(low_half(digit >> half_digit_bits), shift) + low_half(digit));
    }
    std::fill(points.get() + i, points.get() + size_, Point{});
    split(points.get(), size_, 0);
    return points;
  }

  /// The integer whose transform is a b + c d, which has at most this many digits before carries.
  EXACTA_AVX2_FMA Integer dot(const Point* a, const Point* b, const Point* c, const Point* d,
                              std::size_t digits) const {
    const LaneModuli moduli(primes_);
    const Points points(new Point[size_]);
    for (std::size_t i = 0; i < size_; ++i) {
      store_point(points[i],
                  moduli.reduce(moduli.times(load_point(a[i]), moduli.reduce(load_point(b[i]))) +
                                moduli.times(load_point(c[i]), moduli.reduce(load_point(d[i])))));
    }
    join(points.get(), size_, 0);
    const __m256d scale = load_point(primes_.scales[std::countr_zero(size_)]);
    for (std::size_t i = 0; i < digits; ++i) {
      store_point(points[i], moduli.times(load_point(points[i]), scale) + moduli.prime);
    }
    return carry(points.get(), digits);
  }

 private:
  static constexpr std::size_t points_in_cache = 512;

  EXACTA_AVX2_FMA static __m256d low_half(DoubleWord digit) {
    constexpr std::uint64_t mask = (std::uint64_t{1} << half_digit_bits) - 1;
    return _mm256_set1_pd(static_cast<double>(static_cast<std::int64_t>(digit & mask)));
  }

  EXACTA_AVX2_FMA void split(Point* points, std::size_t size, std::size_t block) const {
    const LaneModuli moduli(primes_);
    const Point* twiddles = twiddles_.get();
    const std::size_t last_half = size > points_in_cache ? size / 2 : 1;
    for (std::size_t half = size / 2, first = block; half >= last_half; half /= 2, first *= 2) {
      for (std::size_t start = 0, j = first; start < size; start += 2 * half, ++j) {
        const __m256d twiddle = load_point(twiddles[j]);
        for (std::size_t i = start; i < start + half; ++i) {
          const __m256d x = moduli.reduce(load_point(points[i]));
          const __m256d y = moduli.times(load_point(points[i + half]), twiddle);
          store_point(points[i], x + y);
          store_point(points[i + half], x - y);
        }
      }
    }
    if (size <= points_in_cache) return;
    split(points, size / 2, 2 * block);
    split(points + size / 2, size / 2, 2 * block + 1);
  }

  /// The inverse of `split`, times the size.
  EXACTA_AVX2_FMA void join(Point* points, std::size_t size, std::size_t block) const {
    if (size > points_in_cache) {
      join(points, size / 2, 2 * block);
      join(points + size / 2, size / 2, 2 * block + 1);
    }
    const LaneModuli moduli(primes_);
    const Point* twiddles = twiddles_.get();
    for (std::size_t half = size > points_in_cache ? size / 2 : 1; half < size; half *= 2) {
      for (std::size_t start = 0, j = block * (size / half / 2); start < size;
           start += 2 * half, ++j) {
        const __m256d inverse =
            j == 0 ? load_point(twiddles[0]) : -load_point(twiddles[j ^ (std::bit_floor(j) - 1)]);
        for (std::size_t i = start; i < start + half; ++i) {
          const __m256d x = load_point(points[i]);
          const __m256d y = load_point(points[i + half]);
          store_point(points[i], moduli.reduce(x + y));
          store_point(points[i + half], moduli.times(x - y, inverse));
        }
      }
    }
  }

  /// Each digit is the sum of its positive residues times their cofactors, less the nearest
  /// multiple of the product of the primes.
  Integer carry(const Point* residues, std::size_t digits) const {
    Integer result;
    std::array<std::uint64_t, 4> sum{};
    const auto limbs = static_cast<mp_size_t>((digits * digit_bytes + sizeof sum) / 8 + 1);
    mp_limb_t* out = mpz_limbs_write(result.get_mpz_t(), limbs);
    std::fill(out, out + limbs, 0);
    for (std::size_t i = 0; i < digits; ++i) {
      std::array<std::uint64_t, lanes + 1> factors{};
      double multiple = 0.5;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        factors[lane] = static_cast<std::int64_t>(residues[i].lane[lane]);
        multiple += residues[i].lane[lane] * primes_.reciprocal.lane[lane];
      }
      factors[lanes] = static_cast<std::int64_t>(multiple);
      DoubleWord column = 0;
#pragma GCC unroll 4
      for (std::size_t word = 0; word < sum.size(); ++word) {
        column = (column >> 64U) + sum[word];
#pragma GCC unroll 5
        for (std::size_t k = 0; k <= lanes; ++k) {
          column += DoubleWord{factors[k]} * primes_.cofactors[k][word];
        }
        sum[word] = static_cast<std::uint64_t>(column);
      }
      std::memcpy(reinterpret_cast<char*>(out) + i * digit_bytes, sum.data(), sizeof sum);
      constexpr unsigned over = 8 * digit_bytes - 64;
      sum = {sum[1] >> over | sum[2] << (64 - over), sum[2] >> over | sum[3] << (64 - over), 0, 0};
    }
    mpz_limbs_finish(result.get_mpz_t(), limbs);
    return result;
  }

  const TransformPrimes& primes_;
  std::size_t size_;
  Points twiddles_;
};

/// The digits of the longest of these numbers, or 0 if one is negative.
std::size_t most_digits(const std::vector<IntegerPair>& pairs) {
  std::size_t bits = 0;
  for (const IntegerPair& pair : pairs) {
    if (pair.x < 0 || pair.y < 0) return 0;
    bits = std::max({bits, bit_length(pair.x), bit_length(pair.y)});
  }
  return bits / (8 * digit_bytes) + 1;
}

void check_dot_product(const IntegerPair& row, const IntegerPair& column, const Integer& result) {
  constexpr unsigned long prime = (1UL << 61U) - 1;
  const auto residue = [](const Integer& x) {
    return DoubleWord{mpz_fdiv_ui(x.get_mpz_t(), prime)};
  };
  if ((residue(row.x) * residue(column.x) + residue(row.y) * residue(column.y)) % prime !=
      residue(result)) {
    throw SelfCheckError("a product by transforms is wrong");
  }
}

}  // namespace

std::optional<std::vector<Integer>> dot_products(const std::vector<IntegerPair>& rows,
                                                 const std::vector<IntegerPair>& columns) {
  const std::size_t row_digits = most_digits(rows);
  const std::size_t column_digits = most_digits(columns);
  const std::size_t digits = row_digits + column_digits;
  const std::size_t size = std::bit_ceil(digits);
  if (std::min(row_digits, column_digits) < std::max(min_digits, digits / 64) ||
      size > std::size_t{1} << max_point_bits || !__builtin_cpu_supports("avx2") ||
      !__builtin_cpu_supports("fma")) {
    return std::nullopt;
  }
  static const TransformPrimes primes;
  const DigitTransform transform(primes, size);
  const bool threads = size >= points_worth_a_thread;
  std::vector<Points> points(2 * (rows.size() + columns.size()));
  parallel_for_if(threads, points.size(), [&](std::size_t i) {
    const IntegerPair& pair = i / 2 < rows.size() ? rows[i / 2] : columns[i / 2 - rows.size()];
    points[i] = transform.forward(i % 2 == 0 ? pair.x : pair.y);
  });
  std::vector<Integer> results(rows.size() * columns.size());
  parallel_for_if(threads, results.size(), [&](std::size_t i) {
    const std::size_t row = i % rows.size();
    const std::size_t column = i / rows.size();
    const Points* left = &points[2 * row];
    const Points* right = &points[2 * (rows.size() + column)];
    results[i] =
        transform.dot(left[0].get(), right[0].get(), left[1].get(), right[1].get(), digits);
    check_dot_product(rows[row], columns[column], results[i]);
  });
  return results;
}

}  // namespace exacta::detail

#undef EXACTA_AVX2_FMA

#else

std::optional<std::vector<exacta::Integer>> exacta::detail::dot_products(
    const std::vector<IntegerPair>& /*rows*/, const std::vector<IntegerPair>& /*columns*/) {
  return std::nullopt;
}

#endif
