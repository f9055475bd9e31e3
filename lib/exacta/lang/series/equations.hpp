// Series that are given by an equation, such as A(x) = 1 + x A(x)^2 or A(x) = x + x A(x^2).
#pragma once

#include <functional>

#include "exacta/lang/series/series.hpp"

namespace exacta::lang {

/// f(g). Throws InputError unless f has no pole and g is 0 at 0.
Series compose(const Series& f, const Series& g);

/// The one power series A with A = step(A) that begins as `known` does. O(1) stands for every power
/// series, so each term that a step settles is a term of every solution. Throws UndecidedError if
/// the steps settle no further term.
Series fixed_point(Series known, const std::function<Value(const Value&)>& step);

}  // namespace exacta::lang
