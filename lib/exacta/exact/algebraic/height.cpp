#include "exacta/exact/algebraic/height.hpp"

#include <flint/ulong_extras.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "exacta/exact/algebraic/surd.hpp"

namespace exacta {
namespace {

constexpr double longest_denominator = 4096;
/// Every conductor above this has cosines of a degree past the limit.
constexpr long max_conductor = 16 * max_algebraic_degree;

/// Covers the rounding of a few operations on doubles.
double rounded_up(double bits) { return bits * (1 + 1e-12); }

double log_of_sum(double a, double b) {
  return std::max(a, b) + std::log2(1 + std::exp2(-std::fabs(a - b))) + 1e-12;
}

Height finished(Height x) {
  if (const double bits = log2_of(x.denominator); bits > longest_denominator) {
    x.bottom += bits;
    x.denominator = 1;
  }
  x.top = rounded_up(x.top);
  x.bottom = rounded_up(x.bottom);
  return x;
}

bool same_source(const Generators::Source& x, const Generators::Source& y) {
  if (x.index() != y.index()) return false;
  if (const auto* number = std::get_if<Integer>(&x)) return *number == std::get<Integer>(y);
  if (const auto* base = std::get_if<Algebraic>(&x))
    return same_form(*base, std::get<Algebraic>(y));
  return same_root(std::get<FieldElement::Root>(x), std::get<FieldElement::Root>(y));
}

}  // namespace

void Generators::add_root(const Source& source, long order) {
  if (degree() > max_algebraic_degree) return;
  for (auto& [known, known_order] : roots_) {
    if (!same_source(known, source)) continue;
    known_order = std::lcm(known_order, order);
    return;
  }
  if (const auto* radicand = std::get_if<Integer>(&source); radicand != nullptr && order == 2) {
    if (*radicand == 1) return;
    // Beside sqrt(r), sqrt(s) generates what sqrt(r s) does, and so sqrt(6) adds nothing to
    // sqrt(2) and sqrt(3).
    for (const auto& [known, known_order] : roots_) {
      const auto* other = std::get_if<Integer>(&known);
      if (other == nullptr || known_order % 2 != 0) continue;
      const Integer common = gcd(*radicand, *other);
      if (common * common > *other)
        return add_root(Integer((*radicand / common) * (*other / common)), 2);
    }
  }
  roots_.emplace_back(source, order);
}

void Generators::add_cosine(long conductor) {
  if (conductor_ % conductor == 0 || conductor_ > max_conductor) return;
  conductor_ = std::lcm(conductor_, conductor);
  cosine_degree_ = conductor_ > max_conductor
                       ? max_algebraic_degree + 1
                       : std::max(1L, static_cast<long>(n_euler_phi(conductor_)) / 2);
}

void Generators::add(const Generators& other) {
  add_cosine(other.conductor_);
  for (const auto& [source, order] : other.roots_) add_root(source, order);
}

double Generators::degree() const {
  auto degree = static_cast<double>(cosine_degree_);
  for (const auto& [source, order] : roots_) degree *= static_cast<double>(order);
  return degree;
}

double Height::separation_bits() const {
  return rounded_up(top * (field.degree() - 1) + bottom + log2_of(denominator)) + 1;
}

bool Height::is_within_limits() const {
  return field.degree() <= max_algebraic_degree && top + bottom < 1e12;
}

Height height_of(const Surd& x) {
  Height height{.denominator = x.denominator()};
  for (const auto& [coefficient, radicand] : x.terms()) {
    const double bits = log2_of(coefficient) + log2_of(radicand) / 2;
    height.top = &coefficient == &x.terms()[0].coefficient ? bits : log_of_sum(height.top, bits);
    if (radicand != 1) height.field.add_root(radicand, 2);
  }
  return finished(std::move(height));
}

Height height_of(const FieldElement& x) {
  // With a the leading coefficient of t's polynomial, a t is an algebraic integer. By Cauchy's
  // bound, its conjugates are at most twice the longest coefficient, and so is a.
  const Qqbar& root = *x.root();
  const auto degree = static_cast<double>(x.degree());
  const Integer leading = from_fmpz(root->poly.coeffs + qqbar_degree(root));
  Height height{.top = static_cast<double>(x.numerator_bits()) + std::log2(degree + 1) +
                       degree * static_cast<double>(qqbar_height_bits(root) + 1),
                .denominator = x.denominator() * power(leading, x.degree()).get_num()};
  height.field.add_root(x.root(), qqbar_degree(root));
  return finished(std::move(height));
}

Height height_of_cosine(long conductor) {
  Height height{.top = 1, .denominator = 2};
  height.field.add_cosine(conductor);
  return height;
}

Height height_of_sum(const Height& x, const Height& y) {
  Height height{.bottom = x.bottom + y.bottom,
                .denominator = lcm(x.denominator, y.denominator),
                .field = x.field};
  height.top = log_of_sum(x.top + y.bottom + log2_of(height.denominator / x.denominator),
                          y.top + x.bottom + log2_of(height.denominator / y.denominator));
  height.field.add(y.field);
  return finished(std::move(height));
}

Height height_of_product(const Height& x, const Height& y) {
  Height height{x.top + y.top, x.bottom + y.bottom, x.denominator * y.denominator, x.field};
  height.field.add(y.field);
  return finished(std::move(height));
}

Height height_of_multiple(Height x, const Rational& factor) {
  const Rational scale = factor / x.denominator;
  x.top += log2_of(scale.get_num());
  x.denominator = scale.get_den();
  return finished(std::move(x));
}

Height height_of_inverse(Height x) {
  x.top = std::exchange(x.bottom, x.top) + log2_of(std::exchange(x.denominator, 1));
  return finished(std::move(x));
}

Height height_of_power(Height x, const Integer& exponent) {
  const double count = bit_length(exponent) > 60 ? 1e18 : exponent.get_d();
  if (const double bits = log2_of(x.denominator); bits * count > longest_denominator) {
    x.bottom += bits;
    x.denominator = 1;
  }
  x.top = (x.top + 1e-6) * count;
  x.bottom *= count;
  x.denominator = power(x.denominator, exponent).get_num();
  return finished(std::move(x));
}

Height height_of_root(Height x, const Algebraic& base, long order) {
  // The root is (U (d L)^(order - 1))^(1/order) / (d L).
  const auto n = static_cast<double>(order);
  x.top = (x.top + (n - 1) * (x.bottom + log2_of(x.denominator))) / n;
  if (base.is_rational() && is_integer(base.rational())) {
    x.field.add_root(base.rational().get_num(), order);
  } else {
    x.field.add_root(base, order);
  }
  return finished(std::move(x));
}

}  // namespace exacta
