#include "exacta/audit/evidence/equation_text.hpp"

#include <algorithm>

#include "exacta/base/stack.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/syntax/parser.hpp"

namespace exacta::audit {
namespace {

using lang::Node;
using lang::Op;

bool is_written_out(const Node& node) {
  require_stack();
  if (node.op != Op::list && node.op != Op::negate && node.op != Op::divide) {
    return node.op == Op::constant;
  }
  return std::all_of(node.children.begin(), node.children.end(),
                     [](const Node* part) { return is_written_out(*part); });
}

}  // namespace

std::optional<EquationText> closing_equation(const lang::Source& statement) {
  const std::unique_ptr<lang::Unit> unit = lang::parse(statement, lang::Ending::statement);
  const Node* node = unit->expression;
  while (node->op == Op::let || node->op == Op::logical_or) node = node->children.back();
  if (node->op != Op::compare || node->relations != std::vector{lang::Relation::equal}) {
    return std::nullopt;
  }
  const auto text = [&](std::size_t begin, std::size_t end) {
    std::string_view side = io::trim(std::string_view(statement.text).substr(begin, end - begin));
    io::take_suffix(side, ".");
    return std::string(side);
  };
  const std::size_t after_sign = statement.text.find_first_not_of('=', node->offset);
  return EquationText{text(node->begin, node->offset),
                      is_written_out(*node->children[1]) ? "" : text(after_sign, node->end)};
}

}  // namespace exacta::audit
