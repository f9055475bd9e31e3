// The built-in names as `exacta list` shows them.
#pragma once

#include <string>
#include <vector>

#include "exacta/lang/builtin.hpp"

namespace exacta::lang {

// Each word is a family such as `war`, a name, or else a part of names. No words: every name.
// Both functions throw InputError for a word that matches nothing.

/// Each name with its parameters, summary, limit, methods and example.
std::string list_names(const Registry& registry, const std::vector<std::string>& words);

/// Each limit once, under the names that have it.
std::string list_limits(const Registry& registry, const std::vector<std::string>& words);

}  // namespace exacta::lang
