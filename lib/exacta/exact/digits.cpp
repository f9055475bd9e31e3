// Integers and rationals in base 10.
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/exact/long/divisor.hpp"
#include "exacta/exact/numbers.hpp"

namespace exacta {
namespace {

/// A shorter number is converted by GMP in one go.
constexpr std::size_t long_number_bits = 600'000;
/// A longer one is halved until its pieces have at most this many digits.
constexpr std::size_t digits_in_a_piece = 24'000;

std::string plain_digits(const Integer& x) {
  std::string text(mpz_sizeinbase(x.get_mpz_t(), 10) + 2, '\0');
  mpz_get_str(text.data(), 10, x.get_mpz_t());
  text.resize(std::strlen(text.c_str()));
  return text;
}

/// Cuts each piece, which is below 10^(2k), into its high and its low k digits.
std::vector<Integer> halved(std::vector<Integer> pieces, std::size_t k, Integer five_to_k) {
  // Dividing by 2^k is a shift, so only 5^k is left to divide by.
  const std::size_t half_bits = bit_length(five_to_k) + k;
  const detail::Divisor divisor(std::move(five_to_k), half_bits);
  std::vector<Integer> halves(2 * pieces.size());
  parallel_for(pieces.size(), [&](std::size_t i) {
    throw_if_cancelled();
    Integer piece = std::move(pieces[i]);
    Integer low_bits;
    mpz_tdiv_r_2exp(low_bits.get_mpz_t(), piece.get_mpz_t(), k);
    piece >>= k;
    detail::Division division = divisor.divide(piece);
    halves[2 * i] = std::move(division.quotient);
    halves[2 * i + 1] = (division.remainder << k) + low_bits;
  });
  return halves;
}

std::string digits_in_pieces(const Integer& x) {
  std::size_t width = mpz_sizeinbase(x.get_mpz_t(), 10);
  unsigned levels = 0;
  for (; width > digits_in_a_piece; ++levels) width = (width + 1) / 2;
  const auto slabs = detail::keep_slabs();
  // powers[level] is 5^(width 2^level).
  std::vector<Integer> powers{power(5, width).get_num()};
  while (powers.size() < levels)
    powers.push_back(detail::long_product(powers.back(), powers.back()));
  std::vector<Integer> pieces{abs(x)};
  while (levels-- > 0)
    pieces = halved(std::move(pieces), width << levels, std::move(powers[levels]));

  // One more place in front leaves room for a sign.
  std::string text(1 + width * pieces.size(), '0');
  parallel_for(pieces.size(), [&](std::size_t i) {
    throw_if_cancelled();
    const std::string digits = plain_digits(pieces[i]);
    digits.copy(&text[1 + (i + 1) * width - digits.size()], digits.size());
  });
  std::size_t first = text.find_first_not_of('0');
  if (x < 0) text[--first] = '-';
  text.erase(0, first);
  return text;
}

}  // namespace

std::string to_string(const Integer& x) {
  return bit_length(x) < long_number_bits ? plain_digits(x) : digits_in_pieces(x);
}

std::string to_string(const Rational& x) {
  if (is_integer(x)) return to_string(x.get_num());
  std::array<std::string, 2> parts;
  parallel_for_if(bit_length(x.get_den()) >= long_number_bits, 2,
                  [&](std::size_t i) { parts[i] = to_string(i == 0 ? x.get_num() : x.get_den()); });
  return parts[0] + "/" + parts[1];
}

}  // namespace exacta
