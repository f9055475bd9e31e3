// The search for a whole certificate: lemmas on the recursive functions, and then the statement.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "exacta/prove/check/checker.hpp"
#include "exacta/prove/search/prover.hpp"

namespace exacta::prove {

struct SearchResult {
  std::optional<Certificate> certificate{};
  /// Without a certificate.
  std::optional<Failure> failure{};
  bool met_limit = false;
};

/// `evaluates_true` is also called at points where the statement may well be false, and it may
/// throw to end the search. An attempt is one lemma, or the statement under one choice of lemmas.
SearchResult find_certificate(const Problem& problem,
                              const std::function<bool(const Point&)>& evaluates_true,
                              const ReadFormula& read, std::uint64_t steps_of_an_attempt);

}  // namespace exacta::prove
