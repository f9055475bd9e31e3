#include "exacta/lang/syntax/tree.hpp"

#include <algorithm>
#include <utility>

#include "exacta/base/stack.hpp"

namespace exacta::lang {

Node* add_node(Unit& unit, Op op, std::size_t offset, std::vector<Node*> children) {
  return &unit.nodes.emplace_back(
      Node{.op = op, .children = std::move(children), .source = &unit.source, .offset = offset});
}

Node* add_constant(Unit& unit, std::size_t offset, Value value) {
  Node* node = add_node(unit, Op::constant, offset);
  node->value = std::move(value);
  return node;
}

Node* add_name(Unit& unit, std::size_t offset, std::string name) {
  Node* node = add_node(unit, Op::name, offset);
  node->name = std::move(name);
  return node;
}

Node* add_copy(Unit& unit, const Node& tree) {
  constexpr std::size_t most_nodes = 1000;
  const std::size_t first = unit.nodes.size();
  unit.nodes.push_back(tree);
  for (std::size_t next = first; next < unit.nodes.size(); ++next) {
    if (next - first == most_nodes) fail_at(tree, "this is too long here: give it a name with let");
    for (Node*& child : unit.nodes[next].children) child = &unit.nodes.emplace_back(*child);
  }
  return &unit.nodes[first];
}

void complete_spans(Unit& unit) {
  std::vector<std::pair<Node*, Span>> waiting;
  if (unit.expression != nullptr) waiting.emplace_back(unit.expression, Span());
  for (const Definition& definition : unit.definitions) {
    waiting.emplace_back(definition.head, Span());
    waiting.emplace_back(definition.body, definition.head->span);
  }
  while (!waiting.empty()) {
    const auto [node, around] = waiting.back();
    waiting.pop_back();
    if (node->span.end == 0) node->span = around;
    for (Node* child : node->children) waiting.emplace_back(child, node->span);
  }
}

void add_pattern_names(const Node& pattern, std::vector<std::string>& names) {
  require_stack();
  if (!pattern.name.empty()) names.push_back(pattern.name);
  for (const Node* part : pattern.children) add_pattern_names(*part, names);
}

bool mentions(const Node& tree, const std::vector<std::string>& names) {
  require_stack();
  if (tree.op == Op::name) return std::find(names.begin(), names.end(), tree.name) != names.end();
  return std::any_of(tree.children.begin(), tree.children.end(),
                     [&](const Node* part) { return mentions(*part, names); });
}

}  // namespace exacta::lang
