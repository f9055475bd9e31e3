// Questions that the search asks about the points of a goal.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "exacta/prove/check/rules.hpp"

namespace exacta::prove {

Goal with_condition(Goal goal, const Term& condition);

/// Normal forms in one large case of a goal, from which to plan a proof for all its cases.
struct MainCase {
  Goal goal;
  std::unique_ptr<Normalizer> normalizer;
  std::vector<Form> forms;
  /// The goal's new variables, in terms of those that they replace.
  Substitution back{};
};

/// It prefers a case that is unbounded, and one in which sums and calls are left. Throws Stuck if
/// a case would depend on a remainder, or there is none.
MainCase main_case(const Goal& goal, const std::vector<Term>& terms, Checking& checking);

/// The same, but where floors come up it takes the case in which a variable is a multiple of their
/// denominator.
MainCase main_case_without_floors(Goal goal, std::vector<Term> terms, Checking& checking);

/// The least value of the term where the goal's claim is false, or less. Nothing if it has no
/// bound.
Minimum least_unless_claim(const Goal& goal, const Term& term, Checking& checking);

/// The point at which each variable in turn is least, or else greatest, or else nearest to 0.
std::optional<Point> first_point(const Goal& goal, Checking& checking);

/// A step to the remainders of a variable, if the terms have a floor of a polynomial, or if
/// `is_fraction` and they are such polynomials themselves.
std::optional<Step> residue_step(const Goal& goal, const Term& term, bool is_fraction,
                                 long largest_modulus, Checking& checking);

/// A name for a new variable of the goal.
Term new_variable(const Goal& goal, const Theory& theory, const std::string& wanted);

bool has_atom(const Form& form, const Normalizer& normalizer, std::initializer_list<Kind> kinds);

}  // namespace exacta::prove
