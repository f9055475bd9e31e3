#include "exacta/exact/algebraic/surd.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "exacta/exact/algebraic/enclosure.hpp"

#include <flint/ulong_extras.h>

namespace exacta {
namespace {

/// Squares of the primes below 2^10 are taken out of radicands. That, and a test for a square,
/// leaves no square factor in a radicand below 2^30.
constexpr unsigned long primes_below_1024 = 172;

bool may_have_square_factor(const Integer& radicand) { return radicand >= 1L << 30; }
bool is_square(const Integer& x) { return mpz_perfect_square_p(x.get_mpz_t()) != 0; }

/// Writes n as outside^2 * inside, and returns {outside, inside}.
Surd::Term without_squares(Integer n) {
  const ulong* primes = n_primes_arr_readonly(primes_below_1024);
  Surd::Term term{1, 1};
  for (const ulong* p = primes; p < primes + primes_below_1024 && n >= *p * *p * *p; ++p) {
    if (mpz_divisible_ui_p(n.get_mpz_t(), *p) == 0) continue;
    unsigned long count = 0;
    if (n.fits_ulong_p()) {
      unsigned long rest = n.get_ui();
      for (; rest % *p == 0; rest /= *p) {
        if (++count % 2 == 0) term.coefficient *= *p;
      }
      n = rest;
    } else {
      count = mpz_remove(n.get_mpz_t(), n.get_mpz_t(), Integer(*p).get_mpz_t());
      term.coefficient *= power(Rational(*p), count / 2).get_num();
    }
    if (count % 2 == 1) term.radicand *= *p;
  }
  if (is_square(n)) {
    term.coefficient *= sqrt(n);
  } else {
    term.radicand *= n;
  }
  return term;
}

/// A factor above 1 of the last radicand that divides each radicand or is prime to it.
Integer separating_factor(const std::vector<Surd::Term>& terms) {
  Integer factor = terms.back().radicand;
  for (const Surd::Term& term : terms) {
    if (Integer common = gcd(factor, term.radicand); common != 1) factor = std::move(common);
  }
  return factor;
}

}  // namespace

Surd::Surd(Integer denominator, std::size_t room) : denominator_(std::move(denominator)) {
  terms_.reserve(room);
}

Surd::Surd(const Rational& x) : denominator_(x.get_den()) {
  if (x != 0) terms_.push_back({x.get_num(), 1});
}

Surd Surd::square_root(const Rational& x) {
  if (x == 0) return Surd(x);
  Surd root(x.get_den(), 1);
  root.terms_.push_back(without_squares(x.get_num() * x.get_den()));
  root.reduce();
  return root;
}

Rational Surd::rational() const {
  return terms_.empty() ? Rational(0) : Rational(terms_[0].coefficient, denominator_);
}

long Surd::bits() const {
  std::size_t longest = 0;
  for (const Term& term : terms_)
    longest = std::max(longest, bit_length(term.coefficient) + bit_length(term.radicand) - 1);
  return static_cast<long>(longest + bit_length(denominator_));
}

Ball Surd::enclose(long bits) const {
  if (terms_.empty()) return {};
  return enclose_nonzero(bits, [this](long precision) {
    Ball total;
    Ball root;
    for (const Term& term : terms_) {
      if (term.radicand == 1) {
        arb_set_round_fmpz(total, to_fmpz(term.coefficient), precision);
      } else {
        arb_sqrt_fmpz(root, to_fmpz(term.radicand), precision);
        arb_addmul_fmpz(total, root, to_fmpz(term.coefficient), precision);
      }
    }
    if (denominator_ != 1) arb_div_fmpz(total, total, to_fmpz(denominator_), precision);
    return total;
  });
}

void Surd::add_term(Integer coefficient, const Integer& radicand) {
  const auto place = std::ranges::lower_bound(terms_, radicand, std::less(), &Term::radicand);
  if (place != terms_.end() && place->radicand == radicand) {
    place->coefficient += coefficient;
    return;
  }
  if (!terms_.empty() &&
      (may_have_square_factor(radicand) || may_have_square_factor(terms_.back().radicand))) {
    for (auto other = terms_.begin(); other != terms_.end(); ++other) {
      if (!is_square(radicand * other->radicand)) continue;
      // Both are squares times their common factor.
      const Integer common = gcd(radicand, other->radicand);
      coefficient *= sqrt(radicand / common);
      coefficient += other->coefficient * sqrt(other->radicand / common);
      terms_.erase(other);
      return add_term(std::move(coefficient), common);
    }
  }
  terms_.insert(place, {std::move(coefficient), radicand});
}

bool Surd::is_small() const {
  return terms_.size() <= max_terms && bit_length(denominator_) <= max_denominator_bits &&
         std::ranges::all_of(terms_, [](const Term& term) {
           return bit_length(term.coefficient) <= max_coefficient_bits &&
                  bit_length(term.radicand) <= max_denominator_bits;
         });
}

bool Surd::reduce() {
  std::erase_if(terms_, [](const Term& term) { return term.coefficient == 0; });
  if (denominator_ == 1) return is_small();
  Integer common = denominator_;
  for (const Term& term : terms_) common = gcd(common, term.coefficient);
  if (common != 1) {
    denominator_ /= common;
    for (Term& term : terms_) term.coefficient /= common;
  }
  return is_small();
}

std::optional<Surd> sum(const Surd& x, const Surd& y) {
  if (!x.is_small() || !y.is_small()) return std::nullopt;
  Surd total(lcm(x.denominator_, y.denominator_), x.terms_.size() + y.terms_.size());
  for (const Surd* part : {&x, &y}) {
    const Integer scale = total.denominator_ / part->denominator_;
    for (const Surd::Term& term : part->terms_)
      total.add_term(term.coefficient * scale, term.radicand);
  }
  return total.reduce() ? std::optional(std::move(total)) : std::nullopt;
}

std::optional<Surd> product(const Surd& x, const Surd& y) {
  if (!x.is_small() || !y.is_small()) return std::nullopt;
  Surd total(x.denominator_ * y.denominator_, std::max(x.terms_.size(), y.terms_.size()));
  for (const auto& [a, r] : x.terms_) {
    for (const auto& [b, s] : y.terms_) {
      if (r == 1 || s == 1) {
        total.add_term(a * b, r == 1 ? s : r);
        continue;
      }
      Integer outside = gcd(r, s);
      Integer inside = (r / outside) * (s / outside);
      if (is_square(inside)) outside *= sqrt(std::exchange(inside, 1));
      total.add_term(a * b * outside, inside);
    }
    if (total.terms_.size() > 2 * Surd::max_terms) return std::nullopt;
  }
  return total.reduce() ? std::optional(std::move(total)) : std::nullopt;
}

std::optional<Surd> inverse(const Surd& x) {
  // With x = A + B sqrt(g), the product with A - B sqrt(g) has no root of g. Five such rounds
  // clear the field of any 32 terms that a product can hold.
  std::optional<Surd> top = Surd(1);
  std::optional<Surd> bottom = x;
  for (int round = 0; !bottom->is_rational(); ++round) {
    if (round == 5 || bottom->bits() > static_cast<long>(Surd::max_coefficient_bits / 4))
      return std::nullopt;
    const Integer factor = separating_factor(bottom->terms_);
    Surd conjugate = *bottom;
    for (Surd::Term& term : conjugate.terms_) {
      if (term.radicand % factor == 0) term.coefficient = -term.coefficient;
    }
    top = product(*top, conjugate);
    bottom = product(*bottom, conjugate);
    if (!top || !bottom) return std::nullopt;
  }
  return product(*top, Surd(1 / bottom->rational()));
}

std::optional<Surd> power(const Surd& x, const Integer& exponent) {
  if (x.terms_.empty() || x == Surd(1) || x == Surd(-1))
    return exponent % 2 == 0 ? product(x, x) : x;
  // Rough sizes spare the work where it is surely wasted. Each product checks the true ones.
  double each = 0;
  for (const Surd::Term& term : x.terms_)
    each = std::max(each, log2_of(term.coefficient) + log2_of(term.radicand) / 2);
  const double below = log2_of(x.denominator_);
  const double count = bit_length(exponent) > 40 ? HUGE_VAL : exponent.get_d();
  const bool is_short_below = count * below <= Surd::max_denominator_bits - 1;
  if (count * std::max(each - below / 2, 0.5) > Surd::max_coefficient_bits ||
      (!is_short_below && (below > 4 || count * (below - 1) / 2 > Surd::max_denominator_bits))) {
    return std::nullopt;
  }
  // A short denominator is put in at the end. A long one may cancel on the way, as the 2 of the
  // golden ratio does.
  Surd base = x;
  if (is_short_below) base.denominator_ = 1;
  std::optional<Surd> result = base;
  for (std::size_t bit = bit_length(exponent) - 1; bit > 0 && result; --bit) {
    result = product(*result, *result);
    if (result && mpz_tstbit(exponent.get_mpz_t(), bit - 1) != 0) result = product(*result, base);
  }
  if (!result || !is_short_below) return result;
  result->denominator_ = power(Rational(x.denominator_), exponent).get_num();
  return result->reduce() ? result : std::nullopt;
}

std::string to_string(const Surd& x) {
  if (x.is_rational()) return to_string(x.rational());
  std::vector<Surd::Term> terms = x.terms();
  std::stable_partition(terms.begin(), terms.end(),
                        [](const Surd::Term& term) { return term.coefficient > 0; });
  std::string text;
  for (const auto& [coefficient, radicand] : terms) {
    if (!text.empty()) text += coefficient < 0 ? " - " : " + ";
    if (text.empty() && coefficient < 0) text += '-';
    if (radicand == 1 || abs(coefficient) != 1)
      text += to_string(Integer(abs(coefficient))) + (radicand == 1 ? "" : "*");
    if (radicand != 1) text += "sqrt(" + to_string(radicand) + ")";
  }
  if (x.denominator() == 1) return text;
  return (terms.size() > 1 ? "(" + text + ")" : text) + "/" + to_string(x.denominator());
}

}  // namespace exacta
