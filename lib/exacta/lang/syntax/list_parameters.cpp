#include "exacta/lang/syntax/list_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "exacta/base/stack.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/lang/syntax/tree.hpp"

namespace exacta::lang {
namespace {

/// `[x, [y, z]]`.
std::string pattern_text(const Node& pattern) {
  require_stack();
  if (pattern.op == Op::name) return pattern.name;
  if (pattern.op != Op::list) {
    fail_at(pattern,
            "a list left of a definition's = holds only names, or only plain values; use a name "
            "here, and an if on the right");
  }
  std::vector<std::string> parts;
  parts.reserve(pattern.children.size());
  for (const Node* part : pattern.children) parts.push_back(pattern_text(*part));
  return "[" + join(parts, ", ") + "]";
}

}  // namespace

Node* without_list_parameters(Unit& unit, std::span<Node*> parameters, Node* body) {
  std::vector<std::string> taken;
  for (const Node* parameter : parameters) {
    // That of a shifted argument is `n+1`.
    taken.push_back(parameter->name.substr(0, parameter->name.find_first_of("+-")));
  }
  for (Node*& parameter : parameters) {
    std::vector<std::string> names;
    if (parameter->op == Op::list) add_pattern_names(*parameter, names);
    if (names.empty()) continue;
    // No name can be written with a bracket. Two alike would make a base case of equal arguments.
    std::string text = pattern_text(*parameter);
    while (std::ranges::count(taken, text) > 0) text += ' ';
    taken.push_back(text);
    for (const std::string& name : names) {
      if (name != "_" && std::ranges::count(taken, name) > 0)
        fail_at(*parameter, fmt::format("{} is named twice", name));
      taken.push_back(name);
    }
    for (const Node* other : parameters) {
      if (other->op == Op::named && mentions(*other, names))
        fail_at(*other, "a default cannot use the parts of a list that is taken apart");
    }
    const std::size_t at = parameter->offset;
    body = add_node(unit, Op::let, at, {parameter, add_name(unit, at, text), body});
    body->span = body->children.back()->span;
    const Span span = parameter->span;
    parameter = add_name(unit, at, text);
    parameter->span = span;
  }
  return body;
}

}  // namespace exacta::lang
