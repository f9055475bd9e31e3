// How an algebraic number is held.
#pragma once

#include <cstdint>
#include <mutex>
#include <variant>

#include "exacta/exact/algebraic/height.hpp"
#include "exacta/exact/algebraic/surd.hpp"

namespace exacta {

struct Algebraic::Node {
  /// cos(pi numerator / denominator), in lowest terms.
  struct Cosine {
    long numerator;
    long denominator;
    bool operator==(const Cosine&) const = default;
  };

  struct Operation {
    enum class Kind : std::uint8_t { add, multiply, invert, raise, take_root };
    Kind kind;
    Algebraic left;
    /// The other operand; or the positive whole exponent, or the order of the root.
    Algebraic right;
    Height height;
  };

  /// A rational is always a Surd.
  using Form = std::variant<Surd, FieldElement, Cosine, Operation>;

  explicit Node(Form held);

  Form form;
  bool is_irrational = false;
  long depth = 0;
  /// As in Real: the longest rational that went in, and the operations, counted at each use.
  long input_bits = 0;
  double operations = 1;

  /// The narrowest ball so far, and its precision.
  mutable std::mutex mutex;
  mutable Ball ball;
  mutable long ball_bits = 0;
};

/// Null unless the number is held in this form.
template <class Form>
const Form* held_as(const Algebraic& x) {
  return std::get_if<Form>(&x.node().form);
}

Height height_of(const Algebraic& x);

/// The result of an operation, as a rational if little effort proves it one.
Algebraic classified(std::shared_ptr<Algebraic::Node> node);

/// x - y, not classified.
MaybeAlgebraic plain_difference(const Algebraic& x, const Algebraic& y);

}  // namespace exacta
