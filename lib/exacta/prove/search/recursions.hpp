// Where a statement's recursive functions are needed, and why their calls come to an end.
#pragma once

#include <vector>

#include "exacta/prove/check/checker.hpp"

namespace exacta::prove {

/// A lemma with domains, measures and orders for each group of functions that call one another.
/// A group comes after those that it calls. Throws Stuck if no measure is found.
std::vector<Lemma> outline_lemmas(const Problem& problem, Checking& checking);

}  // namespace exacta::prove
