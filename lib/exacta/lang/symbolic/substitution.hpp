// Values in place of symbols.
#pragma once

#include <map>
#include <string>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

/// Replaces these symbols all at once, through lists. Each value is rational, real, symbolic or a
/// series. Throws InputError at a pole.
Value substitute(const Value& f, const std::map<std::string, Value>& values);

}  // namespace exacta::lang
