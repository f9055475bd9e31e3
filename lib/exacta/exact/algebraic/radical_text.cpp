// A number can be written with square roots just when it lies at the top of a tower of quadratic
// extensions. Then some real conjugate y makes s = (x + y)/2 and t = ((x - y)/2)^2 both of lower
// degree, and x = s +- sqrt(t). Each such y is tried, and the shortest text is kept.
#include <fmt/format.h>

#include <bit>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/algebraic/minimal_polynomial.hpp"
#include "exacta/exact/algebraic/node.hpp"
#include "exacta/exact/algebraic/to_qqbar.hpp"

namespace exacta {
namespace {

constexpr long max_radical_degree = 16;

struct Radical {
  std::string text;
  /// Set where no root is nested.
  std::optional<Surd> surd{};
};

Radical plain_radical(const Surd& x) { return {to_string(x), x}; }

/// sqrt(t), with a denominator outside the root.
std::string root_text(const Radical& t) {
  if (t.surd && t.surd->denominator() != 1) {
    const Integer outside = Surd::square_root(ratio(1, t.surd->denominator())).denominator();
    if (const std::optional<Surd> inside = product(*t.surd, Surd(outside * outside)))
      return fmt::format("sqrt({})/{}", to_string(*inside), to_string(outside));
  }
  return "sqrt(" + t.text + ")";
}

/// s + sign sqrt(t).
Radical joined_radical(const Radical& s, int sign, const Radical& t) {
  if (s.surd && t.surd && t.surd->is_rational()) {
    const std::optional<Surd> root = product(Surd(sign), Surd::square_root(t.surd->rational()));
    if (const std::optional<Surd> whole = root ? sum(*s.surd, *root) : std::nullopt)
      return plain_radical(*whole);
  }
  if (s.text == "0") return {(sign < 0 ? "-" : "") + root_text(t)};
  return {s.text + (sign < 0 ? " - " : " + ") + root_text(t)};
}

std::optional<Radical> by_square_roots(const Qqbar& x) {
  const long degree = qqbar_degree(x);
  const Polynomial polynomial = minimal_polynomial(x);
  if (degree == 1) return plain_radical(Surd(-polynomial[0] / polynomial[1]));
  if (!std::has_single_bit(static_cast<unsigned long>(degree))) return std::nullopt;
  if (degree > max_radical_degree)
    throw LimitError(
        fmt::format("x has degree {}, and the limit is {}", degree, max_radical_degree));
  std::optional<Radical> best;
  for (const Qqbar& y : real_roots_of_irreducible(polynomial)) {
    throw_if_cancelled();
    if (qqbar_equal(x, y) != 0) continue;
    Qqbar s;
    qqbar_add(s, x, y);
    if (qqbar_degree(s) >= degree) continue;
    qqbar_mul_2exp_si(s, s, -1);
    Qqbar t;
    qqbar_sub(t, x, y);
    const int sign = qqbar_sgn_re(t);
    qqbar_mul_2exp_si(t, t, -1);
    qqbar_pow_ui(t, t, 2);
    if (qqbar_degree(t) >= degree) continue;
    const std::optional<Radical> middle = by_square_roots(s);
    const std::optional<Radical> square = middle ? by_square_roots(t) : std::nullopt;
    if (!middle || !square) continue;
    Radical found = joined_radical(*middle, sign, *square);
    if (found.surd) return found;
    if (!best || found.text.size() < best->text.size()) best = std::move(found);
    // At the highest degree, each further try would cost as much again.
    if (degree == max_radical_degree) break;
  }
  return best;
}

}  // namespace

std::string radical_text(const Algebraic& x) {
  if (const auto* surd = held_as<Surd>(x)) return to_string(*surd);
  const Qqbar value = to_qqbar(x);
  const Polynomial polynomial = minimal_polynomial(value);
  const long degree = polynomial.degree();
  if (degree > 2 && polynomial.truncated(degree).degree() == 0) {
    const Rational power = abs(polynomial[0] / polynomial[degree]);
    return fmt::format(fmt::runtime(is_integer(power) ? "{}{}^(1/{})" : "{}({})^(1/{})"),
                       qqbar_sgn_re(value) < 0 ? "-" : "", to_string(power), degree);
  }
  if (std::optional<Radical> found = by_square_roots(value)) return std::move(found->text);
  throw NoAnswerError(fmt::format(
      "this number of degree {} cannot be written with square roots; minpoly gives its polynomial",
      degree));
}

}  // namespace exacta
