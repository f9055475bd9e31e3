// Making and inspecting trees that are not yet resolved.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "exacta/lang/syntax/syntax.hpp"

namespace exacta::lang {

Node* add_node(Unit& unit, Op op, std::size_t offset, std::vector<Node*> children = {});
Node* add_constant(Unit& unit, std::size_t offset, Value value);
Node* add_name(Unit& unit, std::size_t offset, std::string name);

/// A copy that shares no node with the tree. Throws InputError if the tree has over 1,000 nodes.
Node* add_copy(Unit& unit, const Node& tree);

/// Gives each node that has no span that of the nearest node around it.
void complete_spans(Unit& unit);

/// Appends the names that a pattern binds.
void add_pattern_names(const Node& pattern, std::vector<std::string>& names);

/// Whether one of the names stands anywhere in the tree.
bool mentions(const Node& tree, const std::vector<std::string>& names);

}  // namespace exacta::lang
