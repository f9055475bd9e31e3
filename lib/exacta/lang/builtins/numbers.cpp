// Built-ins on integers and rationals.
#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"
#include "exacta/exact/algebraic/exact_form.hpp"
#include "exacta/exact/algebraic/minimal_polynomial.hpp"
#include "exacta/exact/continued_fraction.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/print.hpp"

#include <flint/fmpz_factor.h>

namespace exacta::lang {
namespace {

const Value& number_in(const Call& call) {
  if (!call[0].is_number()) throw InputError("x must be a number, not " + describe(call[0]));
  return call[0];
}

Value absolute(const Call& call) {
  const Value& x = number_in(call);
  if (x.is_real()) return abs(x.real());
  return order(x, 0) < 0 ? negate(x) : x;
}

/// For fractions, the greatest number of which each is a whole multiple.
Value greatest_divisor(const Call& call) {
  Rational result = 0;
  for (const Value& operand : operands(call)) {
    const Rational x = operand.rational();
    result.get_num() = gcd(result.get_num(), x.get_num());
    result.get_den() = lcm(result.get_den(), x.get_den());
  }
  return result;
}

Value least_multiple(const Call& call) {
  Integer top = 1;
  Integer bottom = 0;
  for (const Value& operand : operands(call)) {
    const Rational x = operand.rational();
    require_bits(static_cast<double>(bit_length(top) + bit_length(x.get_num())), "the multiple");
    top = lcm(top, x.get_num());
    bottom = gcd(bottom, x.get_den());
  }
  return bottom == 0 ? Rational(1) : ratio(top, bottom);
}

Integer whole_binomial(const Integer& n, const Integer& k) {
  if (n < 0) return (k % 2 == 0 ? 1 : -1) * whole_binomial(k - n - 1, k);
  if (k > n) return 0;
  const Integer j = std::min<Integer>(k, n - k);
  if (j == 0) return 1;
  // C(n, j) is at least (n/j)^j, and at least 2^j.
  require_bits(bit_length(j) > 40 ? HUGE_VAL : j.get_d() * (log2_of(n) - log2_of(j) + 1),
               "the binomial coefficient");
  Integer result;
  if (n.fits_ulong_p()) {
    mpz_bin_uiui(result.get_mpz_t(), n.get_ui(), j.get_ui());
  } else {
    mpz_bin_ui(result.get_mpz_t(), n.get_mpz_t(), j.get_ui());
  }
  return result;
}

Value binomial(const Call& call) {
  const Integer k = call.integer("k");
  if (!call[0].is_symbolic() && !call[0].is_series()) {
    const Rational n = call.rational("n");
    if (is_integer(n) && k >= 0) return whole_binomial(n.get_num(), k);
  }
  if (k < 0) return 0;
  const int terms = call.size("k", 0, call[0].is_rational() ? 1'000'000 : 10'000);
  Fold falling = Fold::product();
  for (int i = 0; i < terms; ++i) falling.take(subtract(call[0], i));
  return divide(falling.result(), factorial(terms));
}

/// The denominator of a formula starts with a positive term, as 1 - p does.
template <bool Upper>
Value part_of_quotient(const Call& call) {
  if (!call[0].is_symbolic())
    return Upper ? call.rational("x").get_num() : call.rational("x").get_den();
  const RationalFunction f = call[0].rational_function();
  const RationalFunction part = Upper ? f.numerator() : f.denominator();
  return rising_terms(f.denominator()).front().coefficient > 0 ? part : -part;
}

Value fibonacci_number(const Call& call) {
  const Integer n = call.integer("n");
  const Integer size = abs(n);
  require_bits(bit_length(size) > 40 ? HUGE_VAL : size.get_d() * 0.6943, "the Fibonacci number");
  Integer result;
  mpz_fib_ui(result.get_mpz_t(), size.get_ui());
  return n < 0 && n % 2 == 0 ? Integer(-result) : result;
}

Value is_prime(const Call& call) {
  const Integer n = call.integer("n");
  if (n < 2) return false;
  if (bit_length(n) > 33'220) throw LimitError("n is past the limit of 10,000 digits");
  if (bit_length(n) > 1661) {
    if (mpz_probab_prime_p(n.get_mpz_t(), 1) == 0) return false;
    throw LimitError("n is probably prime, but primes are proved only up to 500 digits");
  }
  return fmpz_is_prime(to_fmpz(n)) == 1;
}

Value divisors(const Call& call) {
  const Integer n = call.integer("n");
  if (n < 1) throw InputError("n must be at least 1, not " + abbreviate(call[0]));
  if (!n.fits_slong_p()) throw LimitError("n is past the limit of 2^63 - 1");
  Owned<fmpz_factor_struct, fmpz_factor_init, fmpz_factor_clear> factors;
  fmpz_factor(factors, to_fmpz(n));
  std::vector<long> found{1};
  for (slong i = 0; i < factors->num; ++i) {
    const std::size_t more = found.size() * factors->exp[i];
    for (std::size_t j = 0; j < more; ++j) found.push_back(found[j] * fmpz_get_si(factors->p + i));
  }
  std::ranges::sort(found);
  return Value::list_of(std::move(found));
}

/// `[2, [1, 1, 1, 4]]`: the period is a last list.
Value periodic_quotients(const Real& x) {
  const Algebraic* number = x.form() == nullptr ? nullptr : x.form()->as<Algebraic>();
  std::optional<PeriodicFraction> fraction =
      number == nullptr ? std::nullopt : periodic_continued_fraction(*number);
  if (!fraction)
    throw InputError("say how many terms a real gets, unless it is a quadratic: contfrac(x, 10)");
  List terms = Value::list_of(std::move(fraction->first)).list();
  terms.push_back(Value::list_of(std::move(fraction->period)));
  return terms;
}

Value value_of_quotients(const Call& call) {
  const List& terms = call.list("v");
  if (terms.empty() || !terms.back().is_list()) return from_continued_fraction(call.rationals("v"));
  const List& period = terms.back().list();
  const auto is_positive = [](const Value& term) {
    return term.is_integer() && order(term, 0) > 0;
  };
  if (period.empty() || !std::ranges::all_of(period, is_positive))
    throw InputError("a period needs whole numbers from 1 on, not " + describe(terms.back()));
  const auto product_of = [](const List& list, std::size_t count) {
    return convergents(
        [&list](std::size_t k, Integer& a, Integer& b) {
          const Rational term = list[k].rational();
          a = term.get_num();
          b = term.get_den();
        },
        0, count);
  };
  // The tail y is (p y + p') / (q y + q'), and is the positive root of that quadratic.
  const auto [last, before] = product_of(period, period.size());
  const Integer slope = last.p - before.q;
  const Integer common = gcd(gcd(slope, last.q), before.p);
  const Integer discriminant = (slope * slope + 4 * last.q * before.p) / (common * common);
  const Value tail =
      divide(add(Integer(slope / common), raise(discriminant, Value::fraction(1, 2))),
             Integer(2 * last.q / common));
  const Convergents head = product_of(terms, terms.size() - 1);
  return divide(add(multiply(head.last.p, tail), head.before.p),
                add(multiply(head.last.q, tail), head.before.q));
}

Value partial_quotients(const Call& call) {
  if (!is_given(call[1])) {
    if (call[0].is_real()) return periodic_quotients(call[0].real());
    return Value::list_of(continued_fraction(call.rational("x")));
  }
  const auto count = static_cast<std::size_t>(call.size("terms", 0, 10'000));
  if (call[0].is_real()) return Value::list_of(continued_fraction(call[0].real(), count));
  std::vector<Integer> terms = continued_fraction(call.rational("x"));
  terms.resize(std::min(terms.size(), count));
  return Value::list_of(std::move(terms));
}

}  // namespace

void add_number_builtins(Registry& registry) {
  add_general(
      registry,
      {{"abs(x)", "The size of x.", "abs(-3/2)", "abs([1])", absolute},
       {"sign(x)", "-1, 0 or 1.", "sign(-3/2)", "sign(true)",
        [](const Call& call) -> Value { return order(number_in(call), 0); }},
       {"floor(x)", "The greatest integer at most x.", "floor(-3/2)", "floor([1])",
        [](const Call& call) { return floor_value(number_in(call)); }},
       {"ceil(x)", "The least integer at least x.", "ceil(3/2)", "ceil([1])",
        [](const Call& call) { return negate(floor_value(negate(number_in(call)))); }},
       {"round(x)", "The nearest integer; a half goes up.", "round(5/2)", "round([1])",
        [](const Call& call) { return floor_value(add(number_in(call), Value::fraction(1, 2))); }},
       {"gcd(x, ...)", "The greatest common divisor of the arguments, or of one list.",
        "gcd(12, 18)", "gcd(pi, 2)", greatest_divisor},
       {"lcm(x, ...)", "The least common multiple of the arguments, or of one list.", "lcm(2..5)",
        "lcm(pi, 2)", least_multiple},
       {"binomial(n, k)", "n choose k, for any rational n; 0 for k < 0.", "binomial(10, 3)",
        "binomial(10^12, 10^11)", binomial,
        "k up to 10^6 where n is a fraction, and 10,000 where it has symbols"},
       {"factorial(n)", "n!", "factorial(5)", "factorial(10^9)",
        [](const Call& call) { return factorial(call[0]); }},
       {"fibonacci(n)", "The Fibonacci number, with fibonacci(1) = fibonacci(2) = 1.",
        "fibonacci(10)", "fibonacci(10^12)", fibonacci_number},
       {"isprime(n)", "Whether n is prime, proved.", "isprime(2^61 - 1)", "isprime(10^10001 + 1)",
        is_prime, "primes up to 500 digits, other numbers up to 10,000"},
       {"divisors(n)", "The divisors of n, in order.", "divisors(12)", "divisors(2^63)", divisors,
        "n below 2^63"},
       {"numerator(x)", "The numerator in lowest terms.", "numerator(6/4)", "numerator(pi)",
        part_of_quotient<true>},
       {"denominator(x)", "The denominator in lowest terms.", "denominator(6/4)", "denominator(pi)",
        part_of_quotient<false>},
       {"contfrac(x, terms=all)",
        "The continued fraction of x. A quadratic's ends in a list, its period; another real needs "
        "`terms`.",
        "contfrac(31/56)", "contfrac(pi, 10001)", partial_quotients,
        "terms up to 10,000; a period of a million terms"},
       {"from_contfrac(v)",
        "The value of the continued fraction [v[1]; v[2], ...]. A last list is a period.",
        "from_contfrac([3, 7, 16])", "from_contfrac([1, 0])", value_of_quotients}});
}

}  // namespace exacta::lang
