#include "exacta/exact/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"

namespace exacta {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a leading sign, and returns it as 1 or -1.
int take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative ? -1 : 1;
}

Integer from_digits(std::string_view digits) { return Integer(std::string(digits), 10); }

}  // namespace

void require_bits(double bits, std::string_view what) {
  if (bits <= static_cast<double>(max_number_bits)) return;
  throw LimitError(fmt::format("{} would pass the limit of 80 million digits in one number", what));
}

Rational ratio(const Integer& numerator, const Integer& denominator) {
  if (denominator == 0) throw InputError("division by zero");
  Rational result(numerator, denominator);
  result.canonicalize();
  return result;
}

Rational power(const Rational& base, const Integer& exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (base == 0) {
    if (exponent < 0) throw InputError("division by zero: 0 to a negative power");
    return 0;
  }
  if (base == -1) return exponent % 2 == 0 ? 1 : -1;
  const Integer size = abs(exponent);
  const double bits_each = std::max(log2_of(base.get_num()), log2_of(base.get_den()));
  require_bits(bit_length(size) > 60 ? HUGE_VAL : size.get_d() * bits_each, "the power");
  Rational result;
  mpz_pow_ui(result.get_num_mpz_t(), base.get_num_mpz_t(), size.get_ui());
  mpz_pow_ui(result.get_den_mpz_t(), base.get_den_mpz_t(), size.get_ui());
  if (exponent < 0) mpq_inv(result.get_mpq_t(), result.get_mpq_t());
  return result;
}

Integer floor_of(const Rational& x) {
  Integer result;
  mpz_fdiv_q(result.get_mpz_t(), x.get_num_mpz_t(), x.get_den_mpz_t());
  return result;
}

Integer round_of(const Rational& x) { return sgn(x) * floor_of(abs(x) + Rational(1, 2)); }

double log2_of(const Integer& x) {
  long exponent = 0;
  const double mantissa = mpz_get_d_2exp(&exponent, x.get_mpz_t());
  return static_cast<double>(exponent) + std::log2(std::fabs(mantissa));
}

Integer common_denominator(const std::vector<Rational>& values) {
  Integer result = 1;
  for (const Rational& value : values) {
    if (mpz_divisible_p(result.get_mpz_t(), value.get_den_mpz_t()) == 0) {
      result = lcm(result, value.get_den());
    }
  }
  return result;
}

std::optional<Rational> parse_rational(std::string_view text) {
  const int sign = take_sign(text);
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const std::string_view top = text.substr(0, slash);
    const std::string_view bottom = text.substr(slash + 1);
    if (!all_digits(top) || !all_digits(bottom)) return std::nullopt;
    return ratio(sign * from_digits(top), from_digits(bottom));
  }
  Integer exponent = 0;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::string_view tail = text.substr(e + 1);
    const int exponent_sign = take_sign(tail);
    if (!all_digits(tail)) return std::nullopt;
    exponent = exponent_sign * from_digits(tail);
    text = text.substr(0, e);
  }
  std::string digits(text);
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    digits.erase(point, 1);
    exponent -= digits.size() - point;
  }
  if (!all_digits(digits)) return std::nullopt;
  return Rational(sign * from_digits(digits) * power(10, exponent));
}

}  // namespace exacta
