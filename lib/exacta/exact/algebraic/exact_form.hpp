// What a real may know of itself beyond its balls: that it is algebraic, or one of four kinds of
// number from which an algebraic one can come back, as in cos(pi/5), log(8)/log(2) and log(e^3).
#pragma once

#include <optional>
#include <variant>

#include "exacta/exact/algebraic/algebraic.hpp"

namespace exacta {

struct ExactForm {
  /// half_turns * pi + multiple * (the arccosine or arctangent of an algebraic number).
  struct Angle {
    Rational half_turns;
    Rational multiple = 0;
    /// Set unless the multiple is 0.
    MaybeAlgebraic argument{};
    bool is_arctangent = false;
  };
  /// coefficient * log(argument), where the argument is positive.
  struct Logarithm {
    Rational coefficient;
    Algebraic argument;
  };
  /// top / log(base), where the base is positive and proved not to be 1.
  struct BasedLogarithm {
    Logarithm top;
    Algebraic base;
  };
  /// e^exponent.
  struct Exponential {
    Rational exponent;
  };

  std::variant<Algebraic, Angle, Logarithm, BasedLogarithm, Exponential> value;

  /// Null unless it is of this kind.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&value);
  }
  std::optional<Rational> rational() const;
  Ball enclose(long bits) const;
  /// As in Real: the longest rational that went in, and the operations that it rests on.
  long input_bits() const;
  double operations() const;
};

/// Each gives nothing where the result has no such form, or an operand is outside the domain. They
/// throw InputError where a ball could not show that: in a division by a number that is exactly 0.
namespace forms {

using Result = std::optional<ExactForm>;

Result negate(const ExactForm& x);
Result absolute(const ExactForm& x);
Result add(const ExactForm& x, const ExactForm& y);
Result subtract(const ExactForm& x, const ExactForm& y);
Result multiply(const ExactForm& x, const ExactForm& y);
Result divide(const ExactForm& x, const ExactForm& y);
Result raise(const ExactForm& base, const Rational& exponent);

// In logarithms.cpp.
Result exponential(const ExactForm& x);
Result logarithm(const ExactForm& x);
/// Such as 4^log(3, 2).
Result raise_to_logarithm(const ExactForm& base, const ExactForm& exponent);
Result add(const ExactForm::Logarithm& x, const ExactForm::Logarithm& y);
Result divide(const ExactForm::Logarithm& x, const ExactForm::Logarithm& y);
Result add(const ExactForm::BasedLogarithm& x, const ExactForm& y);
Result multiply(const ExactForm::BasedLogarithm& x, const ExactForm& y);
/// log x / log y, if it is rational.
std::optional<Rational> ratio_of_logarithms(const Algebraic& x, const Algebraic& y);

// In angles.cpp.
Result cosine(const ExactForm& x);
Result sine(const ExactForm& x);
Result arccosine(const ExactForm& x);
Result arctangent(const ExactForm& x);
Result add(const ExactForm::Angle& x, const ExactForm::Angle& y);

inline Result of(const MaybeAlgebraic& x) { return x ? Result(ExactForm{*x}) : std::nullopt; }
inline ExactForm of(const Rational& x) { return {Algebraic(x)}; }

}  // namespace forms
}  // namespace exacta
