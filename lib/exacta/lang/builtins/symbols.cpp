// Built-ins on symbols.
#include "exacta/lang/symbolic/symbols.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/exact/integer_factors.hpp"
#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/symbolic/substitution.hpp"

namespace exacta::lang {
namespace {

constexpr FactorLimit factor_limit{.degree_in_one_symbol = 400,
                                   .degree_in_several = 60,
                                   .terms = 20'000,
                                   .coefficient_bits = 10'000};

Value named_symbol(const Call& call) {
  Value symbol = symbol_value(call.text("name"));
  call.state<UsedSymbols>().names.insert(call.text("name"));
  return symbol;
}

Value with_values(const Call& call) {
  const bool several = call[1].is_list();
  const std::span<const Value> symbols = several ? call[1].list() : std::span(&call[1], 1);
  const std::span<const Value> given = several ? call.list("x") : std::span(&call[2], 1);
  if (symbols.size() != given.size()) throw InputError("x must have a value for each symbol of p");
  std::map<std::string, Value> values;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const std::string name = symbol_name(symbols[i], "p");
    const Value& x = given[i];
    if (!x.is_rational() && !x.is_real() && !x.is_symbolic() && !x.is_series()) {
      throw InputError("x must be a finite number or a formula in symbols, not " + describe(x));
    }
    if (!values.emplace(name, x).second) throw InputError(name + " is named twice");
  }
  return substitute(call[0], values);
}

Value differentiated(const Value& f, const std::string& symbol, int times) {
  if (f.is_list()) {
    List items;
    for (const Value& item : f.list()) items.push_back(differentiated(item, symbol, times));
    return items;
  }
  if (f.is_real()) return times == 0 ? f : Value(0);
  return f.rational_function().derivative(symbol, times);
}

Value nth_derivative(const Call& call) {
  const std::string symbol = symbol_name(call[1], "p");
  return differentiated(call[0], symbol, is_given(call[2]) ? call.size("order", 0, 1000) : 1);
}

List factors_of_rational(const Rational& x) {
  std::map<Integer, long> primes = prime_factors(abs(x.get_num()));
  for (const auto& [prime, k] : prime_factors(x.get_den())) primes[prime] = -k;
  List pairs;
  if (x < 0) pairs.emplace_back(List{-1, 1});
  for (const auto& [prime, k] : primes) pairs.emplace_back(List{prime, k});
  return pairs;
}

Value factor_list(const Call& call) {
  const RationalFunction f = call[0].rational_function();
  if (f.is_zero()) throw InputError("0 has no factors");
  if (f.is_constant()) return factors_of_rational(f.constant());
  const Factors square_free = square_free_factors(f);
  for (const auto& power : square_free.powers) {
    if (factor_limit.admits(power.first)) continue;
    throw LimitError(
        "a square-free part is past the limit: degree 400 in one symbol or 60 in several, 20,000 "
        "terms, and coefficients of 3,000 digits");
  }
  const Factors factors = split_factors(square_free, factor_limit);
  List pairs;
  if (factors.constant != 1) pairs.emplace_back(List{factors.constant, 1});
  for (const auto& [factor, k] : factors.powers) pairs.emplace_back(List{factor, k});
  return pairs;
}

}  // namespace

void add_symbol_builtins(Registry& registry) {
  constexpr std::string_view limit =
      "1,000 symbols in a formula, degree 100,000 in each, and 256 MB";
  add_general(
      registry,
      {{"symbol(name)", "The symbol of this name. Arithmetic on it gives exact formulas.",
        R"((1 - symbol("p"))^2)", R"(symbol("2p"))", named_symbol, limit},
       {"subs(f, p, x)",
        "f with x in place of the symbol p, through lists. p and x may be lists of equal length.",
        R"(let p = symbol("p") in subs(p/(1 - p), p, 1/3))",
        R"(let p = symbol("p") in subs(1/p, p, 0))", with_values, limit},
       {"derivative(f, p, order=1)", "The derivative of f by the symbol p, through lists.",
        R"(let p = symbol("p") in derivative(p/(1 - p), p))", "derivative(1, 2)", nth_derivative,
        "order up to 1,000"},
       {"factor(f)",
        "The pairs [factor, exponent] of a formula in symbols, or the primes of a rational.",
        "factor(360)", "factor(0)", factor_list,
        "degree 400 in one symbol, or 60 in several; numbers of 36 digits, and longer ones whose "
        "factors but one are small"}});
}

}  // namespace exacta::lang
