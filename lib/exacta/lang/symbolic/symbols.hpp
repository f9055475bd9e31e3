// Symbols as values of the language.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

/// A Session's record of the symbols that it has made.
struct UsedSymbols {
  std::set<std::string> names;
};

/// Throws InputError unless the name could stand in a formula, so that every formula reads back.
Value symbol_value(const std::string& name);

/// Whether it is one symbol, such as p, and not 2p.
bool is_symbol(const Value& value);

/// The name of the symbol that an argument is. Throws InputError, naming the parameter, for any
/// other value.
std::string symbol_name(const Value& argument, std::string_view parameter);

/// The symbols that a value depends on, through lists, sorted.
std::vector<std::string> symbols_in(const Value& value);

}  // namespace exacta::lang
