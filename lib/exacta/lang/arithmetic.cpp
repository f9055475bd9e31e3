#include "exacta/lang/arithmetic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <functional>
#include <optional>

#include "exacta/base/errors.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/symbolic/operators.hpp"

namespace exacta::lang {
namespace {

/// Whether products of two parts of x and y, and sums of two such, fit a word.
bool both_half_words(const Value& x, const Value& y) {
  const auto fits = [](const Value& z) {
    return z.kind() == Value::Kind::fraction ||
           (z.is_small() && std::in_range<std::int32_t>(z.small()));
  };
  return fits(x) && fits(y);
}

void require_numbers(const char* sign, const Value& x, const Value& y) {
  const Value& odd = x.is_number() ? y : x;
  if (odd.is_number()) return;
  const bool repeats = *sign == '*' && odd.is_list() && (x.is_integer() || y.is_integer());
  const char* hint = repeats         ? "; use repeat(x, k) for k copies of x, or [... for x in v]"
                     : odd.is_list() ? "; use concat, or [... for x in v]"
                     : odd.is_function() ? "; a function needs brackets, as in f(x)"
                                         : "";
  throw InputError(fmt::format("{} needs numbers, not {}{}", sign, describe(odd), hint));
}

[[noreturn]] void fail_undefined(const char* sign, const Value& x, const Value& y) {
  throw InputError(fmt::format("{} {} {} has no value", abbreviate(x), sign, abbreviate(y)));
}

/// An operation on two rationals, without copying long ones.
template <class Operation>
auto on_rationals(const Value& x, const Value& y, Operation operation) {
  thread_local Rational left;
  thread_local Rational right;
  return operation(x.rational(left), y.rational(right));
}

double length_of(const Integer& x) { return static_cast<double>(bit_length(x)); }

/// x + y or x - y.
template <class Operation>
Value add_rationals(const Value& x, const Value& y, Operation operation) {
  return on_rationals(x, y, [&](const Rational& a, const Rational& b) -> Value {
    if (is_integer(a) && is_integer(b)) return Integer(operation(a.get_num(), b.get_num()));
    Value result(Rational(operation(a, b)));
    if (result.bytes() >= max_number_bits / 8) {
      const Rational sum = result.rational();
      require_bits(std::max(length_of(sum.get_num()), length_of(sum.get_den())), "the sum");
    }
    return result;
  });
}

std::optional<Rational> exact_root(const Rational& x, const Integer& degree) {
  if (sgn(x) == 0 || x == 1) return x;
  Rational root;
  if (x < 0 || !degree.fits_ulong_p() ||
      mpz_root(root.get_num_mpz_t(), x.get_num_mpz_t(), degree.get_ui()) == 0 ||
      mpz_root(root.get_den_mpz_t(), x.get_den_mpz_t(), degree.get_ui()) == 0) {
    return std::nullopt;
  }
  return root;
}

std::optional<Value> small_power(std::int64_t base, std::int64_t exponent) {
  std::int64_t result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return std::nullopt;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return std::nullopt;
  }
  return result;
}

/// The argument of a factorial, where the product of 1/`stride` of its factors is within the limit.
unsigned long factorial_argument(const Value& n, double stride) {
  if (!n.is_integer() || order(n, 0) < 0) {
    throw InputError("a factorial needs a whole number from 0 on, not " + describe(n));
  }
  const double size = n.is_small() ? static_cast<double>(n.small()) : 1e30;
  require_bits(size * std::log2(size / 2.7 + 1) / stride, "the factorial");
  return static_cast<unsigned long>(n.small());
}

bool equal_lists(const List& x, const List& y) {
  if (x.size() != y.size()) return false;
  // One pair that differs settles it, whatever reals stand before.
  std::exception_ptr undecided;
  for (std::size_t i = 0; i < x.size(); ++i) {
    try {
      if (!equal(x[i], y[i])) return false;
    } catch (const UndecidedError&) {
      if (!undecided) undecided = std::current_exception();
    }
  }
  if (undecided) std::rethrow_exception(undecided);
  return true;
}

template <class T>
int sign_of_difference(const T& a, const T& b) {
  return int{b < a} - int{a < b};
}

}  // namespace

Value negate(const Value& x) {
  if (is_formal(x)) return formal_operation('-', 0, x);
  require_numbers("-", x, x);
  return x.is_real() ? Value(-x.real()) : subtract(0, x);
}

Value add(const Value& x, const Value& y) {
  std::int64_t z = 0;
  if (x.is_small() && y.is_small() && !__builtin_add_overflow(x.small(), y.small(), &z)) return z;
  if (both_half_words(x, y)) {
    return Value::fraction(
        x.small_numerator() * y.small_denominator() + y.small_numerator() * x.small_denominator(),
        x.small_denominator() * y.small_denominator());
  }
  if (is_formal(x) || is_formal(y)) return formal_operation('+', x, y);
  require_numbers("+", x, y);
  if (x == 0) return y;
  if (x.is_rational() && y.is_rational()) return add_rationals(x, y, std::plus());
  if (x.is_infinity() && y.is_infinity() && x != y) fail_undefined("+", x, y);
  if (x.is_infinity() || y.is_infinity()) return x.is_infinity() ? x : y;
  return x.real() + y.real();
}

Value subtract(const Value& x, const Value& y) {
  if (both_half_words(x, y)) {
    return Value::fraction(
        x.small_numerator() * y.small_denominator() - y.small_numerator() * x.small_denominator(),
        x.small_denominator() * y.small_denominator());
  }
  if (is_formal(x) || is_formal(y)) return formal_operation('-', x, y);
  require_numbers("-", x, y);
  if (x.is_rational() && y.is_rational()) return add_rationals(x, y, std::minus());
  if (x.is_infinity() && x == y) fail_undefined("-", x, y);
  if (y.is_infinity()) return Value::infinity(-static_cast<int>(y.small()));
  return x.is_infinity() ? x : Value(x.real() - y.real());
}

Value multiply(const Value& x, const Value& y) {
  std::int64_t z = 0;
  if (x.is_small() && y.is_small() && !__builtin_mul_overflow(x.small(), y.small(), &z)) return z;
  if (both_half_words(x, y)) {
    return Value::fraction(x.small_numerator() * y.small_numerator(),
                           x.small_denominator() * y.small_denominator());
  }
  if (is_formal(x) || is_formal(y)) return formal_operation('*', x, y);
  require_numbers("*", x, y);
  if (x == 1) return y;
  if (x.is_rational() && y.is_rational()) {
    return on_rationals(x, y, [](const Rational& a, const Rational& b) -> Value {
      require_bits(length_of(a.get_num()) + length_of(b.get_num()), "the product");
      if (is_integer(a) && is_integer(b)) return Integer(a.get_num() * b.get_num());
      require_bits(length_of(a.get_den()) + length_of(b.get_den()), "the product");
      return Value(Rational(a * b));
    });
  }
  if (!x.is_infinity() && !y.is_infinity()) return x.real() * y.real();
  const int sign = order(x, 0) * order(y, 0);
  if (sign == 0) fail_undefined("*", x, y);
  return Value::infinity(sign);
}

Value divide(const Value& x, const Value& y) {
  if (x.is_small() && y.is_small()) return Value::fraction(x.small(), y.small());
  if (both_half_words(x, y)) {
    return Value::fraction(x.small_numerator() * y.small_denominator(),
                           x.small_denominator() * y.small_numerator());
  }
  if (is_formal(x) || is_formal(y)) return formal_operation('/', x, y);
  require_numbers("/", x, y);
  if (y == 0) throw InputError("division by zero");
  if (x.is_rational() && y.is_rational()) {
    return on_rationals(x, y, [](const Rational& a, const Rational& b) -> Value {
      require_bits(length_of(a.get_num()) + length_of(b.get_den()), "the quotient");
      require_bits(length_of(a.get_den()) + length_of(b.get_num()), "the quotient");
      return Value(Rational(a / b));
    });
  }
  if (x.is_infinity() && y.is_infinity()) fail_undefined("/", x, y);
  if (y.is_infinity()) return 0;
  return x.is_infinity() ? multiply(x, y) : Value(x.real() / y.real());
}

Value floor_value(const Value& x) {
  if (x.is_integer() || x.is_infinity()) return x;
  if (x.is_real()) return floor_of(x.real());
  if (x.kind() == Value::Kind::fraction) {
    return floor_divide(x.small_numerator(), x.small_denominator());
  }
  return floor_of(x.rational());
}

Value floor_divide(const Value& x, const Value& y) {
  if (x.is_small() && y.is_small() && y.small() > 0) {
    return x.small() / y.small() - (x.small() % y.small() < 0 ? 1 : 0);
  }
  require_numbers("//", x, y);
  if (x.is_infinity() || y.is_infinity()) fail_undefined("//", x, y);
  if (!x.is_integer() || !y.is_integer() || y == 0) return floor_value(divide(x, y));
  return on_rationals(x, y, [](const Rational& a, const Rational& b) -> Value {
    Integer quotient;
    mpz_fdiv_q(quotient.get_mpz_t(), a.get_num_mpz_t(), b.get_num_mpz_t());
    return quotient;
  });
}

Value modulo(const Value& x, const Value& y) {
  if (x.is_small() && y.is_small() && y.small() > 0) {
    const std::int64_t remainder = x.small() % y.small();
    return remainder < 0 ? remainder + y.small() : remainder;
  }
  require_numbers("%", x, y);
  if (x.is_infinity() || y.is_infinity()) fail_undefined("%", x, y);
  if (!x.is_integer() || !y.is_integer() || y == 0) {
    return subtract(x, multiply(y, floor_divide(x, y)));
  }
  return on_rationals(x, y, [](const Rational& a, const Rational& b) -> Value {
    Integer remainder;
    mpz_fdiv_r(remainder.get_mpz_t(), a.get_num_mpz_t(), b.get_num_mpz_t());
    return remainder;
  });
}

Value raise(const Value& base, const Value& exponent) {
  if (base.is_small() && exponent.is_small() && exponent.small() >= 0) {
    if (auto result = small_power(base.small(), exponent.small())) return *std::move(result);
  }
  if (is_formal(base) || is_formal(exponent)) return formal_operation('^', base, exponent);
  require_numbers("^", base, exponent);
  if (base.is_infinity() || exponent.is_infinity()) fail_undefined("^", base, exponent);
  if (base.is_rational() && exponent.is_rational()) {
    const Rational p = exponent.rational();
    if (is_integer(p)) return power(base.rational(), p.get_num());
    if (const auto root = exact_root(base.rational(), p.get_den()))
      return power(*root, p.get_num());
  }
  if (exponent.is_integer()) return power(base.real(), exponent.integer());
  if (exponent == Value::fraction(1, 2)) return sqrt(base.real());
  return power(base.real(), exponent.real());
}

Value factorial(const Value& n) {
  Fmpz result;
  fmpz_fac_ui(result, factorial_argument(n, 1));
  return from_fmpz(result);
}

Value double_factorial(const Value& n) {
  if (n == -1) return 1;
  Integer result;
  mpz_2fac_ui(result.get_mpz_t(), factorial_argument(n, 2));
  return result;
}

bool equal(const Value& x, const Value& y) {
  if (x.is_exact() && y.is_exact()) return x == y;
  if (x.is_function() || y.is_function()) {
    throw InputError("a function cannot be compared; it needs brackets, as in f(x)");
  }
  if (is_formal(x) || is_formal(y)) return formal_equal(x, y);
  if (x.is_list() && y.is_list()) {
    return x.length() == y.length() &&
           equal_lists(x.as_one_array().list(), y.as_one_array().list());
  }
  return x.is_number() && y.is_number() && order(x, y) == 0;
}

int order(const Value& x, const Value& y) {
  if (x.is_small() && y.is_small()) return sign_of_difference(x.small(), y.small());
  if (both_half_words(x, y)) {
    return sign_of_difference(x.small_numerator() * y.small_denominator(),
                              y.small_numerator() * x.small_denominator());
  }
  if (x.is_rational() && y.is_rational()) {
    return on_rationals(
        x, y, [](const Rational& a, const Rational& b) { return std::clamp(cmp(a, b), -1, 1); });
  }
  if (x.is_number() && y.is_number()) {
    if (!x.is_infinity() && !y.is_infinity()) return compare(x.real(), y.real());
    return sign_of_difference(x.is_infinity() ? x.small() : 0, y.is_infinity() ? y.small() : 0);
  }
  if (x.is_text() && y.is_text()) return sign_of_difference(x.text(), y.text());
  if (x.is_truth() && y.is_truth()) return int{x.truth()} - int{y.truth()};
  if (!x.is_list() || !y.is_list()) {
    const char* hint = x.is_symbolic() || y.is_symbolic() ? "; subs gives a symbol a value" : "";
    throw InputError(fmt::format("{} and {} have no order{}", describe(x), describe(y), hint));
  }
  if (x.is_joined() || y.is_joined()) return order(x.as_one_array(), y.as_one_array());
  const List& a = x.list();
  const List& b = y.list();
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (const int sign = order(a[i], b[i]); sign != 0) return sign;
  }
  return sign_of_difference(a.size(), b.size());
}

}  // namespace exacta::lang
