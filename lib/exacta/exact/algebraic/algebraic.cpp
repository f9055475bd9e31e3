// Algebraic numbers and the operations that build them. Questions about them are in decide.cpp.
#include "exacta/exact/algebraic/algebraic.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/exact/algebraic/node.hpp"

namespace exacta {
namespace {

using Cosine = Algebraic::Node::Cosine;
using Operation = Algebraic::Node::Operation;

constexpr long max_algebraic_depth = 10'000;

Ball enclose_operation(const Operation& operation, long bits) {
  Ball x = operation.left.enclose(bits);
  switch (operation.kind) {
    case Operation::Kind::add:
      arb_add(x, x, operation.right.enclose(bits), bits);
      break;
    case Operation::Kind::multiply:
      arb_mul(x, x, operation.right.enclose(bits), bits);
      break;
    case Operation::Kind::invert:
      arb_inv(x, x, bits);
      break;
    case Operation::Kind::raise:
      arb_pow_fmpz(x, x, to_fmpz(operation.right.rational().get_num()), bits);
      break;
    case Operation::Kind::take_root:
      if (arb_is_positive(x) == 0) {
        arb_indeterminate(x);
      } else {
        arb_root_ui(x, x, operation.right.rational().get_num().get_ui(), bits);
      }
  }
  return x;
}

/// A sum over angles meets the same few cosines again and again, so recent ones are kept.
Ball enclose_cosine(const Cosine& cosine, long bits) {
  struct Kept {
    Cosine cosine{0, 0};
    long bits = 0;
    Ball ball;
  };
  constexpr std::size_t places = 4096;
  constexpr long most_kept_bits = 1L << 14;
  thread_local std::vector<Kept> recent(places);
  Kept& kept =
      recent[static_cast<std::size_t>(cosine.numerator + 1571 * cosine.denominator) % places];
  Ball result;
  if (kept.cosine == cosine && kept.bits >= bits) {
    arb_set_round(result, kept.ball, bits);
    return result;
  }
  arb_cos_pi_fmpq(result, to_fmpq(Rational(cosine.numerator, cosine.denominator)), bits);
  if (bits <= most_kept_bits) kept = {cosine, bits, result};
  return result;
}

Ball enclose_form(const Algebraic& x, long bits) {
  if (const auto* surd = held_as<Surd>(x)) return surd->enclose(bits);
  if (const auto* element = held_as<FieldElement>(x)) return element->enclose(bits);
  if (const auto* operation = held_as<Operation>(x)) return enclose_operation(*operation, bits);
  return enclose_cosine(std::get<Cosine>(x.node().form), bits);
}

/// Null past the limits.
std::shared_ptr<Algebraic::Node> operation_node(Operation operation) {
  if (!operation.height.is_within_limits() ||
      std::max(operation.left.depth(), operation.right.depth()) >= max_algebraic_depth) {
    return nullptr;
  }
  return std::make_shared<Algebraic::Node>(std::move(operation));
}

MaybeAlgebraic result_of(Operation operation, bool is_irrational) {
  std::shared_ptr<Algebraic::Node> node = operation_node(std::move(operation));
  if (!node) return std::nullopt;
  node->is_irrational = is_irrational;
  return is_irrational ? Algebraic(std::move(node)) : classified(std::move(node));
}

template <class Form>
MaybeAlgebraic held(std::optional<Form> form) {
  return form ? MaybeAlgebraic(Algebraic(*std::move(form))) : std::nullopt;
}

/// Where both lie in one form with its own arithmetic.
template <class Combine>
MaybeAlgebraic combined_directly(const Algebraic& x, const Algebraic& y, const Combine& combine) {
  const auto* left = held_as<Surd>(x);
  const auto* right = held_as<Surd>(y);
  if (left != nullptr && right != nullptr) return held(combine(*left, *right));
  const auto* a = held_as<FieldElement>(x);
  const auto* b = held_as<FieldElement>(y);
  if (a != nullptr && y.is_rational())
    return held(combine(*a, FieldElement(a->root(), y.rational())));
  if (b != nullptr && x.is_rational())
    return held(combine(*b, FieldElement(b->root(), x.rational())));
  if (a != nullptr && b != nullptr && same_root(a->root(), b->root())) return held(combine(*a, *b));
  return std::nullopt;
}

MaybeAlgebraic direct_sum(const Algebraic& x, const Algebraic& y) {
  return combined_directly(x, y, [](const auto& a, const auto& b) { return sum(a, b); });
}

Operation addition(const Algebraic& x, const Algebraic& y) {
  return {Operation::Kind::add, x, y, height_of_sum(height_of(x), height_of(y))};
}

bool is_number(const Algebraic& x, int value) { return x.is_rational() && x.rational() == value; }

MaybeAlgebraic whole_power(const MaybeAlgebraic& x, const Integer& exponent,
                           bool is_irrational = false) {
  if (!x || exponent == 1) return x;
  if (exponent == 0) return Algebraic(1);
  if (exponent < 0) return whole_power(inverse(x), -exponent);
  MaybeAlgebraic result;
  if (const auto* surd = held_as<Surd>(*x)) result = held(power(*surd, exponent));
  if (const auto* element = held_as<FieldElement>(*x)) result = held(power(*element, exponent));
  if (result) return result;
  return result_of(
      {Operation::Kind::raise, *x, Algebraic(exponent), height_of_power(height_of(*x), exponent)},
      is_irrational);
}

/// Of a positive number.
MaybeAlgebraic root_of(const Algebraic& x, long order) {
  if (x.is_rational()) {
    Rational root = x.rational();
    if (order == 2 && x.node().input_bits <= static_cast<long>(Surd::max_denominator_bits))
      return Algebraic(Surd::square_root(root));
    if (mpz_root(root.get_num_mpz_t(), root.get_num_mpz_t(), order) != 0 &&
        mpz_root(root.get_den_mpz_t(), root.get_den_mpz_t(), order) != 0) {
      return Algebraic(root);
    }
  }
  return result_of(
      {Operation::Kind::take_root, x, Algebraic(order), height_of_root(height_of(x), x, order)},
      x.is_rational() || x.is_irrational());
}

}  // namespace

Algebraic::Node::Node(Form held) : form(std::move(held)) {
  if (const auto* surd = std::get_if<Surd>(&form)) {
    is_irrational = !surd->is_rational();
    input_bits = surd->bits();
  } else if (const auto* element = std::get_if<FieldElement>(&form)) {
    is_irrational = true;
    input_bits = element->bits();
  } else if (const auto* operation = std::get_if<Operation>(&form)) {
    const Node& left = operation->left.node();
    const Node& right = operation->right.node();
    depth = 1 + std::max(left.depth, right.depth);
    input_bits = std::max(left.input_bits, right.input_bits);
    operations = 1 + left.operations + (&left == &right ? 0 : right.operations);
  } else {
    is_irrational = true;
  }
}

Algebraic::Algebraic(const Rational& x) : Algebraic(Surd(x)) {}
Algebraic::Algebraic(Surd x) : node_(std::make_shared<Node>(std::move(x))) {}
Algebraic::Algebraic(FieldElement x)
    : node_(x.is_rational() ? std::make_shared<Node>(Surd(x.rational()))
                            : std::make_shared<Node>(std::move(x))) {}

bool Algebraic::is_rational() const { return node_->depth == 0 && !node_->is_irrational; }
Rational Algebraic::rational() const { return std::get<Surd>(node_->form).rational(); }
bool Algebraic::is_irrational() const { return node_->is_irrational; }
long Algebraic::depth() const { return node_->depth; }

Ball Algebraic::enclose(long bits) const {
  require_stack();
  {
    const std::lock_guard lock(node_->mutex);
    if (node_->ball_bits >= bits) {
      Ball rounded;
      arb_set_round(rounded, node_->ball, bits);
      return rounded;
    }
  }
  throw_if_cancelled();
  Ball ball = enclose_form(*this, bits);
  const std::lock_guard lock(node_->mutex);
  if (node_->ball_bits < bits) {
    node_->ball = ball;
    node_->ball_bits = bits;
  }
  return ball;
}

Height height_of(const Algebraic& x) {
  if (const auto* operation = held_as<Operation>(x)) return operation->height;
  if (const auto* surd = held_as<Surd>(x)) return height_of(*surd);
  if (const auto* element = held_as<FieldElement>(x)) return height_of(*element);
  const auto& cosine = std::get<Cosine>(x.node().form);
  return height_of_cosine(2 * cosine.denominator);
}

bool same_form(const Algebraic& x, const Algebraic& y) {
  constexpr double most_operations = 200;
  if (&x.node() == &y.node()) return true;
  if (x.node().form.index() != y.node().form.index()) return false;
  if (const auto* surd = held_as<Surd>(x)) return *surd == *held_as<Surd>(y);
  if (const auto* element = held_as<FieldElement>(x)) return *element == *held_as<FieldElement>(y);
  if (const auto* cosine = held_as<Cosine>(x)) return *cosine == *held_as<Cosine>(y);
  const Operation& a = *held_as<Operation>(x);
  const Operation& b = *held_as<Operation>(y);
  return x.depth() == y.depth() && x.depth() <= 12 && x.node().operations <= most_operations &&
         a.kind == b.kind && same_form(a.left, b.left) && same_form(a.right, b.right);
}

MaybeAlgebraic negative(const MaybeAlgebraic& x) { return product(x, Algebraic(-1)); }

MaybeAlgebraic sum(const MaybeAlgebraic& x, const MaybeAlgebraic& y) {
  if (!x || !y) return std::nullopt;
  if (MaybeAlgebraic result = direct_sum(*x, *y)) return result;
  if (is_number(*x, 0) || is_number(*y, 0)) return is_number(*x, 0) ? y : x;
  return result_of(addition(*x, *y), (x->is_rational() && y->is_irrational()) ||
                                         (x->is_irrational() && y->is_rational()));
}

MaybeAlgebraic plain_difference(const Algebraic& x, const Algebraic& y) {
  const MaybeAlgebraic negated = negative(y);
  if (!negated) return std::nullopt;
  if (MaybeAlgebraic result = direct_sum(x, *negated)) return result;
  std::shared_ptr<Algebraic::Node> node = operation_node(addition(x, *negated));
  return node ? MaybeAlgebraic(Algebraic(std::move(node))) : std::nullopt;
}

MaybeAlgebraic product(const MaybeAlgebraic& x, const MaybeAlgebraic& y) {
  if (!x || !y) return std::nullopt;
  if (MaybeAlgebraic result =
          combined_directly(*x, *y, [](const auto& a, const auto& b) { return product(a, b); })) {
    return result;
  }
  if (!x->is_rational() && !y->is_rational()) {
    return result_of(
        {Operation::Kind::multiply, *x, *y, height_of_product(height_of(*x), height_of(*y))},
        false);
  }
  const Algebraic& factor = x->is_rational() ? *x : *y;
  const Algebraic& other = x->is_rational() ? *y : *x;
  const Rational scale = factor.rational();
  if (scale == 0 || is_number(other, 0)) return Algebraic(Rational(0));
  if (scale == 1) return other;
  return result_of(
      {Operation::Kind::multiply, factor, other, height_of_multiple(height_of(other), scale)},
      other.is_irrational());
}

MaybeAlgebraic inverse(const MaybeAlgebraic& x) {
  if (!x) return std::nullopt;
  const std::optional<int> sign = x->is_irrational() ? 1 : sign_of(*x);
  if (!sign) return std::nullopt;
  if (*sign == 0) throw InputError("division by zero");
  if (x->is_rational()) return Algebraic(Rational(1 / x->rational()));
  MaybeAlgebraic result;
  if (const auto* surd = held_as<Surd>(*x)) result = held(inverse(*surd));
  if (const auto* element = held_as<FieldElement>(*x)) result = held(inverse(*element));
  if (result) return result;
  return result_of({Operation::Kind::invert, *x, *x, height_of_inverse(height_of(*x))},
                   x->is_irrational());
}

MaybeAlgebraic raised(const MaybeAlgebraic& base, const Rational& exponent) {
  if (!base) return std::nullopt;
  if (is_integer(exponent)) return whole_power(base, exponent.get_num());
  const std::optional<int> sign = sign_of(*base);
  if (sign == 0 && exponent < 0) throw InputError("division by zero: 0 to a negative power");
  if (sign == 0) return Algebraic(Rational(0));
  if (sign != 1 || exponent.get_den() > max_algebraic_degree) return std::nullopt;
  const MaybeAlgebraic root = root_of(*base, exponent.get_den().get_si());
  if (!root || !base->is_rational() || root->depth() == 0)
    return whole_power(root, exponent.get_num());
  // The whole part of the exponent stays rational. Were the rest so too, the root would be.
  const Integer whole = floor_of(exponent);
  const MaybeAlgebraic rest =
      whole_power(root, exponent.get_num() - whole * exponent.get_den(), true);
  return whole == 0 ? rest : product(whole_power(base, whole), rest);
}

MaybeAlgebraic cos_pi(const Rational& x) {
  if (x.get_den() > 8 * max_algebraic_degree) return std::nullopt;
  const long denominator = x.get_den().get_si();
  auto numerator = static_cast<long>(mpz_fdiv_ui(x.get_num_mpz_t(), 2 * denominator));
  numerator = std::min(numerator, 2 * denominator - numerator);
  // By Niven's theorem, no other denominator gives a rational cosine.
  if (denominator > 6 || denominator == 5) {
    if (!height_of_cosine(2 * denominator).is_within_limits()) return std::nullopt;
    return Algebraic(std::make_shared<Algebraic::Node>(Cosine{numerator, denominator}));
  }
  constexpr std::array four_times_square{0, 4, 0, 1, 2, 0, 3};
  const Algebraic size(Surd::square_root(ratio(four_times_square.at(denominator), 4)));
  return 2 * numerator > denominator ? negative(size) : size;
}

}  // namespace exacta
