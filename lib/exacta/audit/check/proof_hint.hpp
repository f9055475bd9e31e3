// Whether `prove` would settle for all n what `check` has confirmed for a range.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

/// A search for a hint is given up after so long.
inline constexpr std::chrono::milliseconds hint_patience{200};

/// The conjecture's ranges with `oo` for their constant upper ends, if a short search proves its
/// formula over those. It throws nothing, and evaluates nothing that proofs do not cover.
std::optional<std::vector<std::string>> provable_ranges(
    const lang::Setup& setup, const Conjecture& conjecture, const CheckResult& checked,
    std::chrono::milliseconds patience = hint_patience);

/// `exacta prove 'STATEMENT' --for n=1..oo` and then the further words, quoted for a shell.
std::string prove_command_line(const Conjecture& conjecture, const std::vector<std::string>& ranges,
                               const std::vector<std::string>& further_words);

}  // namespace exacta::audit
