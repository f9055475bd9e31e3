#include "exacta/exact/algebraic/minimal_polynomial.hpp"

#include <unordered_map>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/exact/algebraic/node.hpp"
#include "exacta/exact/algebraic/to_qqbar.hpp"

namespace exacta {
namespace {

[[noreturn]] void fail_long_polynomial() {
  throw LimitError(
      "its polynomial is past the limit: no step may have a degree over 256, or coefficients of "
      "over a million digits in all");
}

/// Of a polynomial that FLINT is about to form and factor.
void require_step(double degree, double coefficient_bits) {
  throw_if_cancelled();
  if (degree > 256 || degree * coefficient_bits > 3.4e6) fail_long_polynomial();
}

double degree_of(const Qqbar& x) { return static_cast<double>(qqbar_degree(x)); }
double bits_of(const Qqbar& x) { return static_cast<double>(qqbar_height_bits(x)); }

template <class Combine>
Qqbar combined(const Qqbar& x, const Qqbar& y, Combine combine) {
  if (qqbar_is_rational(x) == 0 && qqbar_is_rational(y) == 0)
    require_step(degree_of(x) * degree_of(y),
                 degree_of(x) * bits_of(y) + degree_of(y) * bits_of(x));
  Qqbar result;
  combine(result, x, y);
  return result;
}

class QqbarEvaluator {
 public:
  const Qqbar& of(const Algebraic& x) {
    require_stack();
    if (const auto found = known_.find(&x.node()); found != known_.end()) return found->second;
    Qqbar value =
        std::visit([this](const auto& form) { return this->of_form(form); }, x.node().form);
    return known_.emplace(&x.node(), std::move(value)).first->second;
  }

 private:
  static Qqbar of_form(const Surd& surd) {
    Qqbar total;
    for (const auto& [coefficient, radicand] : surd.terms()) {
      Qqbar term;
      qqbar_fmpq_root_ui(term, to_fmpq(radicand), 2);
      qqbar_mul_fmpq(term, term, to_fmpq(ratio(coefficient, surd.denominator())));
      total = combined(total, term, qqbar_add);
    }
    return total;
  }

  static Qqbar of_form(const FieldElement& element) {
    std::optional<Qqbar> value = element.to_qqbar();
    if (!value) fail_long_polynomial();
    return *std::move(value);
  }

  static Qqbar of_form(const Algebraic::Node::Cosine& cosine) {
    Qqbar value;
    qqbar_cos_pi(value, cosine.numerator, cosine.denominator);
    return value;
  }

  Qqbar of_form(const Algebraic::Node::Operation& operation) {
    using Kind = Algebraic::Node::Operation::Kind;
    const Qqbar& x = of(operation.left);
    if (operation.kind == Kind::add) return combined(x, of(operation.right), qqbar_add);
    if (operation.kind == Kind::multiply) return combined(x, of(operation.right), qqbar_mul);
    Qqbar value;
    if (operation.kind == Kind::invert) {
      qqbar_inv(value, x);
      return value;
    }
    const Integer count = operation.right.rational().get_num();
    if (operation.kind == Kind::raise) {
      require_step(degree_of(x),
                   bit_length(count) > 40 ? HUGE_VAL : count.get_d() * (bits_of(x) + 1));
      qqbar_pow_ui(value, x, count.get_ui());
    } else {
      require_step(degree_of(x) * count.get_d(), bits_of(x));
      qqbar_root_ui(value, x, count.get_ui());
    }
    return value;
  }

  std::unordered_map<const Algebraic::Node*, Qqbar> known_;
};

}  // namespace

Qqbar to_qqbar(const Algebraic& x) {
  Qqbar result;
  qqbar_set(result, QqbarEvaluator().of(x));
  return result;
}

Polynomial minimal_polynomial(const Algebraic& x) { return minimal_polynomial(to_qqbar(x)); }

std::optional<PeriodicFraction> periodic_continued_fraction(const Algebraic& x) {
  // Three terms make a degree of 4 or more, whose polynomial need not be found.
  const auto* surd = held_as<Surd>(x);
  if (surd != nullptr && surd->terms().size() > 2) return std::nullopt;
  const Polynomial polynomial = minimal_polynomial(x);
  if (polynomial.degree() != 2) return std::nullopt;
  const Integer a = polynomial[2].get_num();
  const Integer b = polynomial[1].get_num();
  const Integer discriminant = b * b - 4 * a * polynomial[0].get_num();
  if (bit_length(discriminant) > 3322)
    throw LimitError("the discriminant is past the limit of 1,000 digits");
  const std::optional<int> side = compare(x, Algebraic(ratio(-b, 2 * a)));
  if (!side) fail_long_polynomial();
  // Each complete quotient is (p + sqrt(discriminant)) / q. By Galois's theorem, the period starts
  // at the first that is above 1 and has its conjugate between -1 and 0.
  const Integer root = sqrt(discriminant);
  Integer p = -*side * b;
  Integer q = *side * 2 * a;
  PeriodicFraction fraction;
  const auto step = [&](std::vector<Integer>& terms) {
    throw_if_cancelled();
    if (fraction.first.size() + fraction.period.size() == 1'000'000)
      throw LimitError(
          "the period is past the limit of a million terms; say how many terms to give");
    Integer& term = terms.emplace_back(p + root + (q < 0 ? 1 : 0));
    mpz_fdiv_q(term.get_mpz_t(), term.get_mpz_t(), q.get_mpz_t());
    p = term * q - p;
    q = (discriminant - p * p) / q;
  };
  do {
    step(fraction.first);
  } while (p > root || q <= root - p || q > root + p);
  const std::pair<Integer, Integer> start(p, q);
  do {
    step(fraction.period);
  } while (p != start.first || q != start.second);
  return fraction;
}

}  // namespace exacta
