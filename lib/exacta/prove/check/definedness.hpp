// What must hold for the language to give a term a value.
#pragma once

#include <functional>
#include <vector>

#include "exacta/prove/check/goal.hpp"

namespace exacta::prove {

/// Visits each part of the term with the place where the language evaluates it: those points of
/// `place`, and of the indices around the part, at which that goal's claim is false.
void visit_evaluated(const Goal& where, const Term& term,
                     const std::function<void(const Goal& place, const Term& part)>& visit);

/// If all these goals hold, the term has a value at each point of the goal.
std::vector<Goal> conditions_for_value(const Goal& where, const Term& term, const Theory& theory);

}  // namespace exacta::prove
