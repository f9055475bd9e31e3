// The result of `check`, for people and for programs.
#pragma once

#include <string>

#include "exacta/audit/check/conjecture.hpp"

namespace exacta::audit {

/// `against` tells whether the points are a file's rows.
std::string check_text(const Survey& survey, const Conjecture& conjecture, bool against);

/// One line, in which every number is a string.
std::string check_json(const Survey& survey);

/// How far an unfinished check has come, in one line.
std::string check_progress(const Survey& survey);

}  // namespace exacta::audit
