#include "exacta/lang/builtin.hpp"

#include <utility>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {

Parameter with_default(std::string name, Value default_value) {
  std::string shown = to_source(default_value);
  return {std::move(name), std::move(shown), std::move(default_value)};
}

std::vector<Method> only(std::function<Value(const Call&)> run, std::string how) {
  return {{"fast", std::move(how), std::move(run)}};
}

std::string signature(const Builtin& builtin) {
  if (builtin.parameters.empty()) return builtin.name;
  std::string text;
  for (const Parameter& parameter : builtin.parameters) {
    text += (text.empty() ? "" : ", ") + parameter.name;
    if (!parameter.shown_default.empty()) text += "=" + parameter.shown_default;
  }
  return builtin.name + "(" + text + (builtin.variadic ? ", ...)" : ")");
}

void Registry::add(Builtin builtin) {
  const std::string name = builtin.name;
  if (builtin.methods.empty() || !builtins_.emplace(name, std::move(builtin)).second) {
    throw SelfCheckError(name + " is added twice, or without a method");
  }
}

void Registry::add_series_form(const std::string& name, Value (*run)(const Call&)) {
  Method& method = builtins_.at(name).methods.front();
  method.run = [run, on_numbers = std::move(method.run)](const Call& call) {
    return std::ranges::any_of(call.arguments(), &Value::is_series) ? run(call) : on_numbers(call);
  };
}

void Registry::allow_concurrency() {
  for (auto& [name, builtin] : builtins_) builtin.concurrent = true;
}

const Builtin* Registry::find(std::string_view name) const {
  const auto entry = builtins_.find(name);
  return entry == builtins_.end() ? nullptr : &entry->second;
}

void add_general_builtins(Registry& registry) {
  add_number_builtins(registry);
  add_digit_builtins(registry);
  add_sequence_builtins(registry);
  add_real_builtins(registry);
  add_hyperbolic_builtins(registry);
  add_algebraic_builtins(registry);
  add_symbol_builtins(registry);
  add_series_builtins(registry);
  add_list_builtins(registry);
  add_enumeration_builtins(registry);
  for (const auto& [spelling, name] : {std::pair<std::string, std::string>{"C", "binomial"},
                                       {"Binomial", "binomial"},
                                       {"Fibonacci", "fibonacci"},
                                       {"Bernoulli", "bernoulli"},
                                       {"Catalan", "catalan"},
                                       {"Lucas", "lucas"},
                                       {"Stirling1", "stirling1"},
                                       {"Stirling2", "stirling2"},
                                       {"ceiling", "ceil"},
                                       {"Pi", "pi"}}) {
    Builtin alias = *registry.find(name);
    alias.name = spelling;
    alias.summary = name + ", as OEIS writes it.";
    alias.example.replace(0, name.size(), spelling);
    for (std::string& text : alias.refused) text.replace(0, name.size(), spelling);
    registry.add(std::move(alias));
  }
}

}  // namespace exacta::lang
