// The result of `check`, for people and for programs.
#pragma once

#include <string>

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

/// `against` tells whether the points are a file's rows.
std::string check_text(const CheckResult& check, const Conjecture& conjecture, bool against);

/// One line, in which every number is a string.
std::string check_json(const CheckResult& check);

/// How far an unfinished check has come, in one line.
std::string check_progress(const CheckResult& check);

}  // namespace exacta::audit
