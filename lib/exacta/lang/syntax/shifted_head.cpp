#include "exacta/lang/syntax/shifted_head.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <span>
#include <string>

#include "exacta/lang/syntax/tree.hpp"

namespace exacta::lang {
namespace {

struct ShiftedName {
  std::string name;
  Integer shift;
};

/// `n`, `n+1`, `1+n` or `n-1`.
std::optional<ShiftedName> shifted_name(const Node& argument) {
  if (argument.op == Op::name || argument.op == Op::named) return ShiftedName{argument.name, 0};
  if (argument.op != Op::add && argument.op != Op::subtract) return std::nullopt;
  const bool number_first = argument.op == Op::add && argument.children[0]->op == Op::constant;
  const Node& name = *argument.children[number_first ? 1 : 0];
  const Node& number = *argument.children[number_first ? 0 : 1];
  if (name.op != Op::name || number.op != Op::constant || !number.value.is_integer()) {
    return std::nullopt;
  }
  return ShiftedName{name.name, number.value.integer() * (argument.op == Op::add ? 1 : -1)};
}

}  // namespace

Definition without_shifts(Unit& unit, Definition definition) {
  if (definition.head->op != Op::call) return definition;
  std::map<std::string, Integer> shifts;
  for (Node*& argument : std::span(definition.head->children).subspan(1)) {
    const std::optional<ShiftedName> found = shifted_name(*argument);
    if (!found || found->name == "_") continue;
    const auto [known, is_new] = shifts.emplace(found->name, found->shift);
    if (known->second != found->shift) {
      fail_at(*argument, fmt::format("left of a definition's =, {} must have the same shift in "
                                     "each argument; use two names, and an if on the right",
                                     found->name));
    }
    if (argument->op == Op::name || argument->op == Op::named) continue;
    const std::size_t at = argument->offset;
    if (found->shift == 0) {
      argument = add_name(unit, at, found->name);
      continue;
    }
    const std::string parameter =
        found->name + (found->shift > 0 ? "+" : "") + to_string(found->shift);
    argument = add_name(unit, at, parameter);
    argument->value = found->shift;
    if (!is_new) continue;
    Node* value = add_node(unit, Op::subtract, at,
                           {add_name(unit, at, parameter), add_constant(unit, at, found->shift)});
    definition.body =
        add_node(unit, Op::let, at, {add_name(unit, at, found->name), value, definition.body});
  }
  return definition;
}

}  // namespace exacta::lang
