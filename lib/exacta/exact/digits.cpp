// Integers and rationals in base 10.
#include <array>
#include <cstring>

#include "exacta/base/parallel.hpp"
#include "exacta/exact/numbers.hpp"

namespace exacta {
namespace {

/// Below this a second thread saves less than it costs.
constexpr std::size_t parallel_digits = 200'000;

std::string plain_digits(const Integer& x) {
  std::string text(mpz_sizeinbase(x.get_mpz_t(), 10) + 2, '\0');
  mpz_get_str(text.data(), 10, x.get_mpz_t());
  text.resize(std::strlen(text.c_str()));
  return text;
}

/// The digits of x >= 0: one division by 10^k leaves two halves that are converted apart.
std::string split_digits(const Integer& x, int cores) {
  const std::size_t k = mpz_sizeinbase(x.get_mpz_t(), 10) / 2;
  if (cores < 2 || 2 * k < parallel_digits) return plain_digits(x);
  // Dividing by 2^k is a shift, so only 5^k is left to divide by.
  Integer five_power;
  mpz_ui_pow_ui(five_power.get_mpz_t(), 5, k);
  std::array<Integer, 2> halves{x >> k, 0};
  mpz_tdiv_qr(halves[0].get_mpz_t(), halves[1].get_mpz_t(), halves[0].get_mpz_t(),
              five_power.get_mpz_t());
  Integer low_bits;
  mpz_tdiv_r_2exp(low_bits.get_mpz_t(), x.get_mpz_t(), k);
  halves[1] = (halves[1] << k) + low_bits;
  std::array<std::string, 2> texts;
  parallel_for(2, [&](std::size_t i) { texts[i] = split_digits(halves[i], cores / 2); });
  return texts[0].append(k - texts[1].size(), '0').append(texts[1]);
}

}  // namespace

std::string to_string(const Integer& x) {
  if (bit_length(x) < 3 * parallel_digits) return plain_digits(x);
  return x < 0 ? "-" + split_digits(-x, jobs()) : split_digits(x, jobs());
}

std::string to_string(const Rational& x) {
  if (is_integer(x)) return to_string(x.get_num());
  if (bit_length(x.get_den()) < 3 * parallel_digits) {
    return to_string(x.get_num()) + "/" + plain_digits(x.get_den());
  }
  std::array<std::string, 2> parts;
  parallel_for(2, [&](std::size_t i) {
    parts[i] = split_digits(abs(i == 0 ? x.get_num() : x.get_den()), jobs() / 2);
  });
  return (x < 0 ? "-" : "") + parts[0] + "/" + parts[1];
}

}  // namespace exacta
