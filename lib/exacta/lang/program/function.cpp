#include "exacta/lang/program/function.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::lang {
namespace {

std::string heading_of(const Routine& routine) {
  if (routine.builtin != nullptr) return signature(*routine.builtin);
  std::vector<std::string> shown;
  for (const std::string& name : routine.parameters) shown.push_back(name.empty() ? "_" : name);
  const std::string names = join(shown, ", ");
  return routine.name.empty() ? "the function (" + names + ") -> ..."
                              : routine.name + "(" + names + ")";
}

void require_not_too_many(const Routine& routine, std::size_t given) {
  const std::size_t most = routine.parameters.size();
  if (given <= most || (routine.builtin != nullptr && routine.builtin->variadic)) return;
  throw InputError(
      fmt::format("{} takes {}, not {}", heading_of(routine), counted(most, "argument"), given));
}

void require_default(const Routine& routine, std::size_t position) {
  if (routine.defaults[position] != nullptr) return;
  const std::string& name = routine.parameters[position];
  throw InputError(fmt::format("{} needs a value for {}", heading_of(routine),
                               name.empty() ? fmt::format("argument {}", position + 1) : name));
}

}  // namespace

Value function_value(Routine& routine, Value captured) {
  return Value(std::make_unique<const Function>(Function{&routine, std::move(captured)}));
}

std::vector<Node*> arrange(const Routine& routine, std::span<Node* const> arguments) {
  const auto named = std::ranges::find(arguments, Op::named, &Node::op);
  std::vector<Node*> arranged(arguments.begin(), named);
  require_not_too_many(routine, arranged.size());
  arranged.resize(std::max(arranged.size(), routine.parameters.size()));
  for (const Node* argument : std::span(named, arguments.end())) {
    const auto parameter = std::ranges::find(routine.parameters, argument->name);
    if (parameter == routine.parameters.end()) {
      throw InputError(fmt::format("{} has no parameter {}{}", heading_of(routine), argument->name,
                                   did_you_mean(argument->name, routine.parameters)));
    }
    Node*& place = arranged[parameter - routine.parameters.begin()];
    if (place != nullptr) {
      throw InputError(fmt::format("{} is given {} twice", heading_of(routine), argument->name));
    }
    place = argument->children[0];
  }
  for (std::size_t i = 0; i < arranged.size(); ++i) {
    if (arranged[i] == nullptr) require_default(routine, i);
  }
  return arranged;
}

void require_arity(const Routine& routine, std::size_t given) {
  require_not_too_many(routine, given);
  for (std::size_t i = given; i < routine.parameters.size(); ++i) require_default(routine, i);
}

std::string call_text(const Routine& routine, std::span<const Value> arguments) {
  if (routine.is_constant) return routine.name;
  std::string text;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::string label;
    if (routine.builtin != nullptr && i < routine.defaults.size() &&
        routine.defaults[i] != nullptr) {
      if (arguments[i] == routine.defaults[i]->value) continue;
      label = routine.parameters[i] + "=";
    }
    text += (text.empty() ? "" : ", ") + label + abbreviate(arguments[i]);
  }
  return routine.name.empty() ? "a function of (" + text + ")" : routine.name + "(" + text + ")";
}

}  // namespace exacta::lang
