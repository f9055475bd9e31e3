// Whether an algebraic number is zero or rational, by balls and the two bounds of height.hpp.
// The effort is limited by size alone: the precision, times the operations that are enclosed at it.
#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>
#include <vector>

#include "exacta/exact/algebraic/enclosure.hpp"
#include "exacta/exact/algebraic/node.hpp"

namespace exacta {
namespace {

struct Effort {
  /// The precision at which a fraction is looked for.
  long search_bits;
  /// The precision times the operations of a proof.
  double proof_cost;
};

/// What every operation may spend, and what a question may.
constexpr Effort passing_effort{1L << 13, 1L << 23};
constexpr Effort full_effort{1L << 20, 1L << 29};
constexpr long first_bits = 64;

/// Whether all that x rests on can be enclosed at this precision. A cosine counts as 16 operations.
bool is_affordable(const Algebraic& x, double bits, const Effort& effort) {
  constexpr double cosine_cost = 16;
  double left = effort.proof_cost / bits;
  if (cosine_cost * x.node().operations <= left) return true;
  std::unordered_set<const Algebraic::Node*> seen;
  for (std::vector<const Algebraic::Node*> waiting{&x.node()}; !waiting.empty() && left >= 0;) {
    const Algebraic::Node* node = waiting.back();
    waiting.pop_back();
    if (!seen.insert(node).second) continue;
    left -= std::holds_alternative<Algebraic::Node::Cosine>(node->form) ? cosine_cost : 1;
    if (const auto* operation = std::get_if<Algebraic::Node::Operation>(&node->form))
      waiting.insert(waiting.end(), {&operation->left.node(), &operation->right.node()});
  }
  return left >= 0;
}

/// One of few precisions, so that the balls that operands have kept serve the next operation too.
long round_precision(long bits) {
  const auto step =
      std::max(first_bits, static_cast<long>(std::bit_floor(static_cast<unsigned long>(bits))) / 2);
  return (bits + step - 1) / step * step;
}

std::optional<int> sign_within(const Algebraic& x, const Effort& effort) {
  if (x.is_rational()) return sgn(x.rational());
  const auto* operation = held_as<Algebraic::Node::Operation>(x);
  for (long bits = first_bits;;) {
    const Ball ball = x.enclose(bits);
    const bool is_finite = arb_is_finite(ball) != 0;
    if (is_finite && arb_contains_zero(ball) == 0) return arb_is_positive(ball) != 0 ? 1 : -1;
    if (operation == nullptr) {
      bits *= 2;
      continue;
    }
    // No point of a ball that holds zero is further from it than twice the radius.
    const double missing =
        static_cast<double>(radius_bits(ball) + 1) + operation->height.separation_bits();
    if (is_finite && (missing <= 0 || arb_is_zero(ball) != 0)) return 0;
    const double needed = static_cast<double>(bits + first_bits) + missing;
    const long next =
        round_precision(std::lround(std::min(needed, 4.0 * static_cast<double>(bits))));
    // A number that is not zero shows it early, as a rule, so a hopeless proof is soon given up.
    const bool is_late = bits >= 1024 && is_finite;
    if (!is_affordable(x, is_late ? needed : static_cast<double>(next), effort))
      return std::nullopt;
    bits = next;
  }
}

struct Rationality {
  std::optional<Rational> value{};
  bool is_irrational = false;
};

Rationality rationality_of(const Algebraic& x, const Height& height, const Effort& effort) {
  if (2 * height.bottom + log2_of(height.denominator) > static_cast<double>(effort.search_bits))
    return {};
  const long denominator_bits = std::lround(std::ceil(height.bottom));
  const long wanted = simple_fraction_radius(denominator_bits);
  Ball scaled;
  for (long bits = round_precision(-wanted);;) {
    if (bits > effort.search_bits ||
        (bits > passing_effort.search_bits && !is_affordable(x, static_cast<double>(bits), effort)))
      return {};
    arb_mul_fmpz(scaled, x.enclose(bits), to_fmpz(height.denominator), bits);
    const long missing = radius_bits(scaled) - wanted;
    if (missing <= 0) break;
    bits = round_precision(arb_is_finite(scaled) != 0 ? bits + missing + 16 : 2 * bits);
  }
  // An exact ball is narrow at any size.
  if (arf_cmpabs_2exp_si(arb_midref(static_cast<arb_struct*>(scaled)), effort.search_bits) > 0)
    return {};
  const std::optional<Rational> fraction = simple_fraction_in(scaled, denominator_bits);
  if (!fraction) return {.is_irrational = true};
  const Rational candidate = *fraction / height.denominator;
  const MaybeAlgebraic difference = plain_difference(x, Algebraic(candidate));
  const std::optional<int> sign = difference ? sign_within(*difference, effort) : std::nullopt;
  if (sign == 0) return {.value = candidate};
  return {.is_irrational = sign.has_value()};
}

/// -1 or 1 if the balls are apart, and otherwise 0.
int order_of_balls(const Algebraic& x, const Algebraic& y, long bits) {
  const Ball a = x.enclose(bits);
  const Ball b = y.enclose(bits);
  return int{arb_gt(a, b) != 0} - int{arb_lt(a, b) != 0};
}

/// Numbers of two fields are compared by their minimal polynomials, as their common field may have
/// a degree far past the limit.
std::optional<int> compare_across_fields(const Algebraic& x, const Algebraic& y) {
  const auto* a = held_as<FieldElement>(x);
  const auto* b = held_as<FieldElement>(y);
  if (a == nullptr || b == nullptr || same_root(a->root(), b->root())) return std::nullopt;
  if (const int sign = order_of_balls(x, y, 1024); sign != 0) return sign;
  const std::optional<Qqbar> left = a->to_qqbar();
  const std::optional<Qqbar> right = left ? b->to_qqbar() : std::nullopt;
  if (!left || !right) return std::nullopt;
  return qqbar_equal(*left, *right) != 0 ? 0 : qqbar_cmp_re(*left, *right);
}

}  // namespace

Algebraic classified(std::shared_ptr<Algebraic::Node> node) {
  const Height& height = std::get<Algebraic::Node::Operation>(node->form).height;
  const Rationality found = rationality_of(Algebraic(node), height, passing_effort);
  if (found.value) return Algebraic(*found.value);
  node->is_irrational = found.is_irrational;
  return Algebraic(std::move(node));
}

std::optional<int> sign_of(const Algebraic& x) { return sign_within(x, full_effort); }

std::optional<int> compare(const Algebraic& x, const Algebraic& y) {
  if (const int sign = order_of_balls(x, y, first_bits); sign != 0) return sign;
  if (x.is_rational() && y.is_rational()) return sgn(x.rational() - y.rational());
  if (same_form(x, y)) return 0;
  if (const std::optional<int> sign = compare_across_fields(x, y)) return sign;
  const MaybeAlgebraic difference = plain_difference(x, y);
  return difference ? sign_of(*difference) : std::nullopt;
}

std::optional<Rational> proved_rational(const Algebraic& x) {
  if (x.is_rational()) return x.rational();
  if (x.is_irrational()) return std::nullopt;
  return rationality_of(x, height_of(x), full_effort).value;
}

}  // namespace exacta
