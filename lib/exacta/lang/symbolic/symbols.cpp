#include "exacta/lang/symbolic/symbols.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/syntax/lexer.hpp"

namespace exacta::lang {
namespace {

constexpr std::size_t max_symbol_length = 100;

bool is_plain_name(const std::string& name) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const auto fits = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_'; };
  if (name.empty() || name.size() > max_symbol_length || !is_letter(name[0]) ||
      !std::ranges::all_of(name, fits)) {
    return false;
  }
  const Source source{name};
  return !is_reserved(tokenize(source).front());
}

void collect_symbols(const Value& value, std::set<std::string>& names) {
  if (value.is_symbolic()) {
    const RationalFunction f = value.rational_function();
    names.insert(f.symbols().begin(), f.symbols().end());
  } else if (value.holds_symbol()) {
    for (const Value& item : value.list()) collect_symbols(item, names);
  }
}

}  // namespace

Value symbol_value(const std::string& name) {
  if (!is_plain_name(name)) {
    throw InputError(fmt::format(
        "{} cannot name a symbol: use a letter and then up to 99 letters, digits or _, and no "
        "reserved word",
        abbreviate(Value(name))));
  }
  return RationalFunction::symbol(name);
}

bool is_symbol(const Value& value) {
  if (!value.is_symbolic()) return false;
  const RationalFunction f = value.rational_function();
  return f == RationalFunction::symbol(f.symbols().front());
}

std::string symbol_name(const Value& argument, std::string_view parameter) {
  if (!is_symbol(argument)) {
    throw InputError(fmt::format("{} must be a symbol, not {}", parameter, describe(argument)));
  }
  return argument.rational_function().symbols().front();
}

std::vector<std::string> symbols_in(const Value& value) {
  std::set<std::string> names;
  collect_symbols(value, names);
  return {names.begin(), names.end()};
}

}  // namespace exacta::lang
