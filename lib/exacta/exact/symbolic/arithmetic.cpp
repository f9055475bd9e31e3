// Arithmetic on rational functions. FLINT can be neither stopped nor refused memory, so each step
// first bounds the size of what it will make.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/parts.hpp"

namespace exacta {
namespace {

using Parts = RationalFunction::Parts;

/// Upper bounds for a polynomial.
struct Extent {
  double terms = 0;
  /// log2 of the sum of the coefficients' sizes, which products add up.
  double bits = 0;
  double total_degree = 0;
  std::vector<double> degrees;
};

Extent extent_of(const Parts& parts, const fmpz_mpoly_struct& p) {
  Extent extent{.terms = static_cast<double>(p.length)};
  if (p.length > 0) {
    Fmpz largest;
    Fmpz sum;
    fmpz_mpoly_heights(largest, sum, &p, parts.ring);
    extent.bits = fmpz_dlog(sum) / std::log(2.0);
    extent.total_degree = static_cast<double>(fmpz_mpoly_total_degree_si(&p, parts.ring));
  }
  for (const long k : parts.degrees(p)) extent.degrees.push_back(static_cast<double>(k));
  return extent;
}

/// The number of monomials in n symbols whose degree is at most d, which is C(n + d, n).
double monomials(double n, double d) {
  double count = 1;
  for (long i = 1; static_cast<double>(i) <= std::min(n, d) && count < 1e30; ++i) {
    count *= 1 + std::max(n, d) / static_cast<double>(i);
  }
  return count;
}

void require_room(const Extent& extent) {
  const auto symbols = static_cast<double>(extent.degrees.size());
  double box = 1;
  for (const double degree : extent.degrees) box *= degree + 1;
  const double terms = std::min({extent.terms, box, monomials(symbols, extent.total_degree)});
  if (terms * (16 + symbols + extent.bits / 8) > max_polynomial_bytes) {
    throw LimitError("the formula could take more than 256 MB, which is the limit");
  }
}

void require_product(const Parts& parts, const fmpz_mpoly_struct& a, const fmpz_mpoly_struct& b) {
  const auto words = [](const fmpz_mpoly_struct& p) {
    return p.length * (1 + std::abs(fmpz_mpoly_max_bits(&p)) / 64);
  };
  if (words(a) < 100'000 / (words(b) + 1)) return;
  Extent product = extent_of(parts, a);
  const Extent other = extent_of(parts, b);
  product.terms *= other.terms;
  product.bits += other.bits;
  product.total_degree += other.total_degree;
  for (std::size_t i = 0; i < other.degrees.size(); ++i) product.degrees[i] += other.degrees[i];
  require_room(product);
}

/// Calls `operation(result, x, y)` with both operands over the same symbols.
template <class Operation>
RationalFunction combine(const RationalFunction& a, const RationalFunction& b,
                         Operation operation) {
  throw_if_cancelled();
  std::vector<std::string> symbols;
  std::ranges::set_union(a.symbols(), b.symbols(), std::back_inserter(symbols));
  const auto widened = [&](const RationalFunction& f) {
    return f.symbols().size() == symbols.size() ? std::nullopt
                                                : std::optional(Parts(f.parts(), symbols));
  };
  const std::optional<Parts> x = widened(a);
  const std::optional<Parts> y = widened(b);
  Parts result(std::move(symbols));
  operation(result, (x ? *x : a.parts()).quotient, (y ? *y : b.parts()).quotient);
  return RationalFunction(std::move(result));
}

void require_sum(const Parts& parts, const fmpz_mpoly_q_struct& x, const fmpz_mpoly_q_struct& y) {
  if (fmpz_mpoly_equal(&x.den, &y.den, parts.ring) != 0) {
    if (x.num.length + y.num.length < 100'000) return;
    Extent sum = extent_of(parts, x.num);
    const Extent other = extent_of(parts, y.num);
    sum.terms += other.terms;
    sum.bits = std::max(sum.bits, other.bits);
    sum.total_degree = std::max(sum.total_degree, other.total_degree);
    for (std::size_t i = 0; i < other.degrees.size(); ++i) {
      sum.degrees[i] = std::max(sum.degrees[i], other.degrees[i]);
    }
    return require_room(sum);
  }
  require_product(parts, x.num, y.den);
  require_product(parts, x.den, y.num);
  require_product(parts, x.den, y.den);
}

void raise_polynomial(fmpz_mpoly_struct& result, const fmpz_mpoly_struct& p, long exponent,
                      const Parts& parts) {
  // FLINT's own powering takes a step for each pair of a term of p and a term of the result.
  if (p.length <= 16 || exponent < 2) {
    if (fmpz_mpoly_pow_ui(&result, &p, exponent, parts.ring) == 0) {
      throw LimitError("the power is too large");
    }
    return;
  }
  raise_polynomial(result, p, exponent / 2, parts);
  throw_if_cancelled();
  fmpz_mpoly_mul(&result, &result, &result, parts.ring);
  if (exponent % 2 == 1) fmpz_mpoly_mul(&result, &result, &p, parts.ring);
}

}  // namespace

RationalFunction operator-(const RationalFunction& a) {
  Parts result(a.symbols());
  fmpz_mpoly_q_neg(&result.quotient, &a.parts().quotient, result.ring);
  return RationalFunction(std::move(result));
}

RationalFunction operator+(const RationalFunction& a, const RationalFunction& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  return combine(a, b, [](Parts& result, const auto& x, const auto& y) {
    require_sum(result, x, y);
    fmpz_mpoly_q_add(&result.quotient, &x, &y, result.ring);
  });
}

RationalFunction operator-(const RationalFunction& a, const RationalFunction& b) {
  if (b.is_zero()) return a;
  return combine(a, b, [](Parts& result, const auto& x, const auto& y) {
    require_sum(result, x, y);
    fmpz_mpoly_q_sub(&result.quotient, &x, &y, result.ring);
  });
}

RationalFunction operator*(const RationalFunction& a, const RationalFunction& b) {
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? a : b;
  return combine(a, b, [](Parts& result, const auto& x, const auto& y) {
    require_product(result, x.num, y.num);
    require_product(result, x.den, y.den);
    fmpz_mpoly_q_mul(&result.quotient, &x, &y, result.ring);
  });
}

RationalFunction operator/(const RationalFunction& a, const RationalFunction& b) {
  if (b.is_zero()) throw InputError("division by zero");
  return combine(a, b, [](Parts& result, const auto& x, const auto& y) {
    require_product(result, x.num, y.den);
    require_product(result, x.den, y.num);
    fmpz_mpoly_q_div(&result.quotient, &x, &y, result.ring);
  });
}

RationalFunction power(const RationalFunction& base, const Integer& exponent) {
  if (base.is_constant()) return RationalFunction(power(base.constant(), exponent));
  if (exponent < 0) return power(RationalFunction(1) / base, Integer(-exponent));
  if (exponent == 1) return base;
  const double k = bit_length(exponent) > 40 ? 1e30 : exponent.get_d();
  const Parts& parts = base.parts();
  for (const fmpz_mpoly_struct* p : {&parts.quotient.num, &parts.quotient.den}) {
    Extent extent = extent_of(parts, *p);
    for (double& degree : extent.degrees) require_degree(degree *= k);
    extent.terms = monomials(extent.terms - 1, k);
    extent.bits *= k;
    extent.total_degree *= k;
    require_room(extent);
  }
  Parts result(base.symbols());
  raise_polynomial(result.quotient.num, parts.quotient.num, exponent.get_si(), parts);
  raise_polynomial(result.quotient.den, parts.quotient.den, exponent.get_si(), parts);
  return RationalFunction(std::move(result));
}

RationalFunction common_factor(const RationalFunction& a, const RationalFunction& b) {
  return combine(a, b, [](Parts& result, const auto& x, const auto& y) {
    if (fmpz_mpoly_gcd(&result.quotient.num, &x.num, &y.num, result.ring) == 0) {
      throw LimitError("the polynomials are too large for a common factor");
    }
  });
}

/// With g = gcd(D, D'), R = D/g and S = D'/g, the derivative of N/(D R^k) is
/// (N' R - N (S + k R'))/(D R^(k+1)). So only the last step divides.
RationalFunction RationalFunction::derivative(std::string_view symbol, long order) const {
  if (order < 0) throw InputError("the order of a derivative must be at least 0");
  if (order == 0) return *this;
  const auto slope = [&](const RationalFunction& polynomial) {
    const long index = polynomial.parts().index_of(symbol);
    if (index < 0) return RationalFunction();
    Parts result(polynomial.symbols());
    fmpz_mpoly_derivative(&result.quotient.num, &polynomial.parts().quotient.num, index,
                          result.ring);
    return RationalFunction(std::move(result));
  };
  const RationalFunction d = denominator();
  const RationalFunction g = common_factor(d, slope(d));
  const RationalFunction r = d / g;
  const RationalFunction s = slope(d) / g;
  const RationalFunction below = d * power(r, order);
  RationalFunction n = numerator();
  for (long k = 0; k < order && !n.is_zero(); ++k) {
    n = slope(n) * r - n * (s + RationalFunction(k) * slope(r));
  }
  return n / below;
}

}  // namespace exacta
