// What a check found, and how, in words. A finite check is never called a proof.
#pragma once

#include <string>
#include <vector>

#include "exacta/audit/check/check_result.hpp"
#include "exacta/audit/evidence/phrases.hpp"

namespace exacta::audit {

/// `n = 6, i = 2`.
std::string point_phrase(const CheckResult& check, const lang::List& point, Medium medium);

/// `n=1..9, i=1..n`.
std::string ranges_phrase(const std::vector<lang::Source>& ranges, Medium medium);

/// `left 18, right 16`, or the reason of a failure that has no sides.
std::string sides_phrase(const PointResult& failure, Medium medium);

/// `entry 1: printed 1/3, computed 1/4; ...`, for the first few. `given` names the printed side.
std::string differences_phrase(const std::vector<Difference>& differences, std::string_view given,
                               Medium medium);

/// `with n - 1 for n on the right, it holds at 29 points`. `side` names what was shifted.
std::string shift_phrase(const CheckResult& check, const Shift& shift, std::string_view side,
                         Medium medium);

/// Says how the formula was read, where it could have been meant otherwise.
std::vector<std::string> reading_remarks(const lang::Source& formula);

/// One phrase a name: which methods ran, and how far each reached.
std::vector<std::string> method_phrases(const std::vector<lang::MethodUse>& uses, Medium medium);

}  // namespace exacta::audit
