// An image is the true polynomials over the constant term of their denominator, so its coefficients
// are fractions that share most of one denominator. Each is multiplied by the denominator so far,
// and needs a continued fraction only if that does not give a short integer.
#include "exacta/solve/chain/symbolic/lifting/remainders.hpp"

#include <algorithm>
#include <atomic>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::solve::lifting {
namespace {

/// A number is believed if it is this many bits shorter than the modulus.
constexpr std::size_t spare_bits = 16;

class Remainders {
 public:
  explicit Remainders(std::span<const Image> images) : images_(images) {
    for (const Image& image : images) modulus_ *= image.prime;
    half_ = modulus_ / 2;
    for (const Image& image : images) {
      const Integer others = modulus_ / image.prime;
      units_.emplace_back(others *
                          n_invmod(mpz_fdiv_ui(others.get_mpz_t(), image.prime), image.prime));
    }
  }

  const Integer& scale() const { return scale_; }
  void rescale(const Integer& factor) {
    scale_ *= factor;
    for (Integer& unit : units_) unit = unit * factor % modulus_;
  }

  /// The coefficients of one polynomial, times a scale that grows as they need it.
  bool read(std::size_t row, std::vector<Integer>& coefficients) {
    const std::size_t length = images_[0].length;
    coefficients.resize(length);
    for (std::size_t power = 0; power < length; ++power) {
      linear::poll_cancellation(power);
      Integer& x = coefficients[power];
      combine(row * length + power, x);
      if (is_short(bit_length(x))) continue;
      const std::optional<Rational> fraction = as_fraction(x);
      if (!fraction) return false;
      x = fraction->get_num();
      rescale(fraction->get_den());
      for (std::size_t i = 0; i < power; ++i) coefficients[i] *= fraction->get_den();
    }
    return true;
  }

 private:
  bool is_short(std::size_t bits) const { return bits + spare_bits < bit_length(modulus_); }

  void combine(std::size_t place, Integer& x) const {
    x = 0;
    for (std::size_t i = 0; i < units_.size(); ++i) {
      mpz_addmul_ui(x.get_mpz_t(), units_[i].get_mpz_t(), images_[i].coefficients[place]);
    }
    x %= modulus_;
    if (x > half_) x -= modulus_;
  }

  std::optional<Rational> as_fraction(const Integer& x) const {
    Fmpq found;
    const Integer residue = sgn(x) < 0 ? Integer(x + modulus_) : x;
    if (fmpq_reconstruct_fmpz(found, to_fmpz(residue), to_fmpz(modulus_)) == 0) return std::nullopt;
    Rational fraction = from_fmpq(found);
    if (!is_short(bit_length(fraction.get_num()) + bit_length(fraction.get_den()))) {
      return std::nullopt;
    }
    return fraction;
  }

  std::span<const Image> images_;
  Integer modulus_ = 1;
  Integer half_;
  Integer scale_ = 1;
  /// For each prime, the number that is the scale modulo that prime and 0 modulo the others.
  std::vector<Integer> units_;
};

IntegerPolynomial unpacked(const std::vector<Integer>& coefficients, Ring ring,
                           std::span<const std::size_t> strides) {
  IntegerPolynomial result(ring);
  std::vector<ulong> exponents(strides.size());
  Fmpz coefficient;
  for (std::size_t power = coefficients.size(); power-- > 0;) {
    if (sgn(coefficients[power]) == 0) continue;
    std::size_t rest = power;
    for (std::size_t v = 0; v < strides.size(); ++v) {
      exponents[v] = rest / strides[v];
      rest %= strides[v];
    }
    fmpz_set_mpz(coefficient, coefficients[power].get_mpz_t());
    result.append(coefficient, exponents);
  }
  return result;
}

}  // namespace

std::optional<std::vector<IntegerPolynomial>> rebuild(std::span<const Image> images, Ring ring,
                                                      std::span<const std::size_t> strides,
                                                      std::size_t& hardest) {
  const std::size_t rows = images[0].coefficients.size() / images[0].length;
  Remainders common(images);
  std::vector<Integer> scratch;
  if (!common.read(rows - 1, scratch) || !common.read(hardest, scratch)) return std::nullopt;
  std::vector<IntegerPolynomial> result;
  for (std::size_t row = 0; row < rows; ++row) result.emplace_back(ring);
  std::vector<Integer> scales(rows);
  std::atomic<std::size_t> failed = rows;
  const auto read_rows = [&](std::size_t first, std::size_t end) {
    Remainders own = common;
    std::vector<Integer> coefficients;
    for (std::size_t row = first; row < end && failed == rows; ++row) {
      if (own.scale() != common.scale()) own = common;
      if (!own.read(row, coefficients)) failed = row;
      scales[row] = own.scale();
      result[row] = unpacked(coefficients, ring, strides);
    }
  };
  linear::for_row_ranges(rows, images[0].length * (100 + images.size() * images.size()), read_rows);
  if (failed != rows) {
    hardest = failed;
    return std::nullopt;
  }
  Integer scale = 1;
  for (const Integer& own : scales) scale = lcm(scale, own);
  for (std::size_t row = 0; row < rows; ++row) {
    throw_if_cancelled();
    if (scales[row] != scale) result[row].scale(scale / scales[row]);
  }
  return result;
}

}  // namespace exacta::solve::lifting
