#include "exacta/exact/long/multiplier.hpp"

#include <bit>
#include <cstring>
#include <string_view>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/simd.hpp"

namespace exacta::detail {
namespace {

__extension__ using DoubleWord = unsigned __int128;

constexpr std::size_t digit_bytes = 11;
constexpr unsigned half_digit_bits = 4 * digit_bytes;
constexpr std::size_t min_digits = 128;
constexpr std::size_t digits_worth_a_thread = 2048;
constexpr std::uint64_t check_prime = (std::uint64_t{1} << 61U) - 1;
// A digit of a result sums at most 2^max_point_bits products of digits. That is about a quarter of
// the product of the primes, and recovering the digit needs it to be safely below a half.
static_assert(4 * half_digit_bits + max_point_bits + 2 <= 50 * prime_count);
// Each run of digits starts at a whole limb.
static_assert(GMP_NUMB_BITS == 64 && points_in_a_run * digit_bytes % 8 == 0);

std::size_t digits_for(std::size_t bits) { return bits / (8 * digit_bytes) + 1; }

std::uint64_t check_of(const Integer& x) { return mpz_tdiv_ui(x.get_mpz_t(), check_prime); }

EXACTA_AVX2_FMA inline Residues low_half(DoubleWord digit) {
  constexpr std::uint64_t mask = (std::uint64_t{1} << half_digit_bits) - 1;
  return static_cast<double>(static_cast<std::int64_t>(digit & mask)) - Residues{};
}

EXACTA_AVX2_FMA inline Residues digit_at(const Moduli& moduli, std::string_view bytes,
                                         std::size_t place) {
  const std::size_t at = place * digit_bytes;
  if (at >= bytes.size()) return Residues{};
  DoubleWord digit = 0;
  if (at + sizeof digit <= bytes.size()) {
    std::memcpy(&digit, bytes.data() + at, sizeof digit);
  } else {
    DoubleWord last = 0;
    std::memcpy(&last, bytes.data() + at, bytes.size() - at);
    digit = last;
  }
  const Residues shift = static_cast<double>(std::int64_t{1} << half_digit_bits) - Residues{};
  return moduli.times(low_half(digit >> half_digit_bits), shift) + low_half(digit);
}

/// The digits, with the first step of the transform taken.
EXACTA_AVX2_FMA void load_digits(std::string_view bytes, Point* points, std::size_t half,
                                 std::size_t begin, std::size_t end) {
  const Moduli moduli(transform_primes());
  for (std::size_t i = begin; i < end; ++i) {
    const Residues low = digit_at(moduli, bytes, i);
    const Residues high = digit_at(moduli, bytes, i + half);
    points[i].residues = low + high;
    points[i + half].residues = low - high;
  }
}

EXACTA_AVX2_FMA void multiply_points(Point* a, const Point* b, std::size_t begin, std::size_t end) {
  const Moduli moduli(transform_primes());
  for (std::size_t i = begin; i < end; ++i) {
    a[i].residues = moduli.times(a[i].residues, moduli.reduce(b[i].residues));
  }
}

EXACTA_AVX2_FMA void dot_points(Point* result, const std::array<const Point*, 4>& factors,
                                std::size_t begin, std::size_t end) {
  const Moduli moduli(transform_primes());
  const auto [a, b, c, d] = factors;
  for (std::size_t i = begin; i < end; ++i) {
    result[i].residues = moduli.reduce(moduli.times(a[i].residues, moduli.reduce(b[i].residues)) +
                                       moduli.times(c[i].residues, moduli.reduce(d[i].residues)));
  }
}

/// What a run of digits carries past its end.
using Overflow = std::array<mp_limb_t, 2>;

/// Writes the digits from `begin` to `end`. Each is the sum of its positive residues times their
/// cofactors, less the nearest multiple of the product of the primes. The points are spoilt.
EXACTA_AVX2_FMA Overflow write_digits(Point* points, std::size_t size, char* bytes,
                                      std::size_t begin, std::size_t end) {
  const TransformPrimes& primes = transform_primes();
  const Moduli moduli(primes);
  const Residues scale = primes.scales[std::countr_zero(size)].residues;
  for (std::size_t i = begin; i < end; ++i) {
    points[i].residues = moduli.times(points[i].residues, scale) + moduli.prime;
  }
  std::array<std::uint64_t, 4> sum{};
  for (std::size_t i = begin; i < end; ++i) {
    const Residues shares = points[i].residues * moduli.reciprocal;
    std::array<std::uint64_t, prime_count + 1> factors{};
    for (std::size_t lane = 0; lane < prime_count; ++lane) {
      factors[lane] = static_cast<std::int64_t>(points[i].residues[lane]);
    }
    const double nearest = (shares[0] + shares[1]) + (shares[2] + shares[3]) + 0.5;
    factors[prime_count] = static_cast<std::int64_t>(nearest);
    DoubleWord column = 0;
#pragma GCC unroll 4
    for (std::size_t word = 0; word < sum.size(); ++word) {
      column = (column >> 64U) + sum[word];
      // Only the last cofactor is longer than three words.
#pragma GCC unroll 5
      for (std::size_t k = word < 3 ? 0 : prime_count; k <= prime_count; ++k) {
        column += DoubleWord{factors[k]} * primes.cofactors[k][word];
      }
      sum[word] = static_cast<std::uint64_t>(column);
    }
    const std::uint64_t low = sum[0];
    const std::uint64_t high = sum[1];
    std::memcpy(bytes + i * digit_bytes, &low, 8);
    std::memcpy(bytes + i * digit_bytes + 8, &high, digit_bytes - 8);
    constexpr unsigned over = 8 * digit_bytes - 64;
    sum = {sum[1] >> over | sum[2] << (64 - over), sum[2] >> over | sum[3] << (64 - over), 0, 0};
  }
  return {sum[0], sum[1]};
}

}  // namespace

bool Multiplier::suits(std::size_t left_bits, std::size_t right_bits) {
  const std::size_t digits = digits_for(left_bits) + digits_for(right_bits);
  return digits_for(std::min(left_bits, right_bits)) >= std::max(min_digits, digits / 64) &&
         digits <= std::size_t{1} << max_point_bits && usable_simd() >= Simd::avx2;
}

// Eight digits are a whole number of limbs.
Multiplier::Multiplier(std::size_t left_bits, std::size_t right_bits)
    : digits_((digits_for(left_bits) + digits_for(right_bits) + 7) / 8 * 8), ntt_(digits_) {}

bool Multiplier::is_worth_threads() const { return digits_ > digits_worth_a_thread; }

Transformed Multiplier::transform(const Integer& x) const {
  Transformed result{Points(ntt_.size()), check_of(x)};
  const std::string_view bytes(reinterpret_cast<const char*>(mpz_limbs_read(x.get_mpz_t())),
                               mpz_size(x.get_mpz_t()) * sizeof(mp_limb_t));
  const std::size_t half = ntt_.size() / 2;
  for_point_runs(0, half, [&](std::size_t begin, std::size_t end) {
    load_digits(bytes, result.points.get(), half, begin, end);
  });
  ntt_.forward(result.points.get());
  return result;
}

Integer Multiplier::product(Transformed a, const Transformed& b) const {
  for_point_runs(0, ntt_.length(), [&](std::size_t begin, std::size_t end) {
    multiply_points(a.points.get(), b.points.get(), begin, end);
  });
  a.check = static_cast<std::uint64_t>(DoubleWord{a.check} * b.check % check_prime);
  return recover(std::move(a));
}

Integer Multiplier::dot(const Transformed& a, const Transformed& b, const Transformed& c,
                        const Transformed& d) const {
  const DoubleWord check = DoubleWord{a.check} * b.check + DoubleWord{c.check} * d.check;
  Transformed result{Points(ntt_.size()), static_cast<std::uint64_t>(check % check_prime)};
  for_point_runs(0, ntt_.length(), [&](std::size_t begin, std::size_t end) {
    dot_points(result.points.get(),
               {a.points.get(), b.points.get(), c.points.get(), d.points.get()}, begin, end);
  });
  return recover(std::move(result));
}

Integer Multiplier::recover(Transformed result) const {
  ntt_.inverse(result.points.get());
  const auto limb_of = [](std::size_t digit) {
    return static_cast<mp_size_t>(digit * digit_bytes / 8);
  };
  const mp_size_t size = limb_of(digits_) + 2;
  Integer number;
  mp_limb_t* const limbs = mpz_limbs_write(number.get_mpz_t(), size);
  limbs[size - 2] = limbs[size - 1] = 0;
  std::vector<Overflow> overflows((digits_ + points_in_a_run - 1) / points_in_a_run);
  for_point_runs(0, digits_, [&](std::size_t begin, std::size_t end) {
    overflows[begin / points_in_a_run] =
        write_digits(result.points.get(), ntt_.size(), reinterpret_cast<char*>(limbs), begin, end);
  });
  for (std::size_t run = 0; run < overflows.size(); ++run) {
    const mp_size_t at = limb_of(std::min(digits_, (run + 1) * points_in_a_run));
    mpn_add(limbs + at, limbs + at, size - at, overflows[run].data(), 2);
  }
  mpz_limbs_finish(number.get_mpz_t(), size);
  if (check_of(number) != result.check) throw SelfCheckError("a product by transforms is wrong");
  return number;
}

Integer long_product(const Integer& a, const Integer& b) {
  if (!Multiplier::suits(bit_length(a), bit_length(b))) return a * b;
  const Multiplier multiplier(bit_length(a), bit_length(b));
  Integer result = multiplier.product(multiplier.transform(a), multiplier.transform(b));
  if (sgn(a) != sgn(b)) result = -result;
  return result;
}

}  // namespace exacta::detail
