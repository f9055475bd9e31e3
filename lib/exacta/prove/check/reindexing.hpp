// A recursion that has values only on a thin set, such as T(n) = 2T(n/2) on the powers of 2, as a
// recursion on all the integers from some point on.
#pragma once

#include <map>
#include <string>

#include "exacta/prove/check/read/problem.hpp"

namespace exacta::prove {

/// g(t) stands for f(argument), where f has one parameter and `argument` is a term in t.
struct Reindexing {
  std::string function;
  /// The name of g, which no function has yet.
  std::string name;
  std::string parameter;
  Term argument;
  /// For the argument y of each call, in the statement or in f's body at `argument`, the t for it.
  std::map<Term, Term> indices{};
};

/// Each call f(y) becomes g(t), provided that `argument` is y at that t. So wherever the new
/// statement has a value, the old one has the same. Throws Stuck for a reindexing of a wrong shape.
Problem reindexed(Problem problem, const Reindexing& reindexing);

}  // namespace exacta::prove
