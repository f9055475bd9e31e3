#include "exacta/compat/statement_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "exacta/base/stack.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/syntax/lexer.hpp"
#include "exacta/lang/syntax/parser.hpp"
#include "exacta/lang/syntax/tree.hpp"

namespace exacta::audit {
namespace {

using lang::Node;
using lang::Op;

bool is_equation(const Node& node) {
  return node.op == Op::compare && node.relations == std::vector{lang::Relation::equal};
}

/// The comprehension in `function([... for ...])`, or null.
const Node* comprehension_in(const Node& node, std::string_view function) {
  const bool fits = node.op == Op::call && node.children.size() == 2 &&
                    node.children[0]->name == function && node.children[1]->op == Op::collect;
  return fits ? node.children[1] : nullptr;
}

/// `f` for `f` and for `f(x)`. Otherwise empty.
const std::string& name_at_head(const Node& node) {
  return node.op == Op::call ? node.children[0]->name : node.name;
}

/// What the truth of an expression rests on.
struct Grounds {
  std::vector<Quantifier> quantifiers;
  /// The functions and constants that give it.
  std::vector<std::string> names;
};

/// A node knows only where its sign stands, so its extent is found among the tokens.
class StatementScan {
 public:
  explicit StatementScan(const lang::Source& source, lang::Ending ending = lang::Ending::statement)
      : unit_(lang::parse(source, ending)), tokens_(lang::tokenize(source)) {}

  const Node& root() const { return *unit_->expression; }
  const std::vector<lang::Definition>& definitions() const { return unit_->definitions; }

  void find_grounds(const Node& node, Grounds& found) const {
    require_stack();
    const std::vector<Node*>& parts = node.children;
    if (node.op == Op::logical_and || node.op == Op::logical_or) {
      for (const Node* part : parts) find_grounds(*part, found);
    } else if (node.op == Op::let || node.op == Op::choose) {
      for (std::size_t i = 1; node.op == Op::choose && i + 1 < parts.size(); i += 2) {
        find_grounds(*parts[i], found);
      }
      find_grounds(*parts.back(), found);
    } else if (const Node* every = comprehension_in(node, "all")) {
      found.quantifiers.push_back(quantifier(*every, "not "));
    } else if (node.op == Op::logical_not) {
      if (const Node* some = comprehension_in(*parts[0], "any")) {
        found.quantifiers.push_back(quantifier(*some, ""));
      }
    } else if (is_equation(node)) {
      find_in_equation(*parts[0], *parts[1], found.quantifiers);
    } else if (node.op == Op::call || node.op == Op::name) {
      found.names.push_back(name_at_head(node));
    }
  }

 private:
  void find_in_equation(const Node& left, const Node& right, std::vector<Quantifier>& found) const {
    const Node* tallied = comprehension_in(left, "len");
    if (left.op == Op::collect && right.op == Op::collect) {
      found.push_back(quantifier(left));
      found.push_back(quantifier(right));
    } else if (left.op == Op::collect && right.op == Op::list && right.children.empty()) {
      found.push_back(search(left));
    } else if (tallied != nullptr && right.op == Op::constant && right.value == lang::Value(0)) {
      found.push_back(search(*tallied));
    }
  }

  Quantifier quantifier(const Node& list, std::optional<std::string_view> prefix = {}) const {
    const std::size_t opener = token_of(list);
    const std::size_t closer = token_at(list.end);
    const std::size_t clauses = token_of(*list.children[1]);
    Quantifier result{tokens_[opener].offset, tokens_[closer].offset + 1,
                      text(clauses + 1, closer)};
    for (const Node* clause : list.children) {
      if (clause->op == Op::each) add_pattern_names(*clause->children[0], result.names);
    }
    if (prefix) result.fails = fmt::format("{}({}\n)", *prefix, text(opener + 1, clauses));
    return result;
  }

  /// The filters at its end pick out the exceptions, and are no part of the range.
  Quantifier search(const Node& list) const {
    Quantifier result = quantifier(list);
    std::size_t last = list.children.size() - 1;
    while (list.children[last]->op == Op::filter) --last;
    if (last + 1 < list.children.size()) {
      result.range = text(token_of(*list.children[1]) + 1, token_of(*list.children[last + 1]));
    }
    return result;
  }

  std::size_t token_of(const Node& node) const { return token_at(node.offset); }

  std::size_t token_at(std::size_t offset) const {
    const auto before = [&](const lang::Token& token) { return token.offset < offset; };
    return std::partition_point(tokens_.begin(), tokens_.end(), before) - tokens_.begin();
  }

  std::string text(std::size_t first, std::size_t past) const {
    const std::size_t begin = tokens_[first].offset;
    const std::string_view whole = unit_->source.text;
    return std::string(io::trim(whole.substr(begin, tokens_[past].offset - begin)));
  }

  std::unique_ptr<lang::Unit> unit_;
  std::vector<lang::Token> tokens_;
};

}  // namespace

std::vector<Quantifier> quantifiers(const lang::Source& statement) {
  const StatementScan scan(statement);
  Grounds found;
  scan.find_grounds(scan.root(), found);
  return std::move(found.quantifiers);
}

std::vector<DefinedRange> defined_ranges(const lang::Source& statement,
                                         const std::vector<lang::Source>& files) {
  std::vector<StatementScan> scans;
  scans.emplace_back(statement);
  Grounds found;
  scans[0].find_grounds(scans[0].root(), found);
  if (found.names.empty()) return {};
  for (const lang::Source& file : files) scans.emplace_back(file, lang::Ending::definition);
  std::vector<DefinedRange> ranges;
  std::set<std::string> seen;
  for (std::size_t next = 0; next < found.names.size(); ++next) {
    const std::string name = found.names[next];
    if (!seen.insert(name).second) continue;
    found.quantifiers.clear();
    for (const StatementScan& scan : scans) {
      for (const auto& [head, body] : scan.definitions()) {
        if (name_at_head(*head) == name) scan.find_grounds(*body, found);
      }
    }
    for (const Quantifier& part : found.quantifiers) ranges.push_back({part.range, name});
  }
  return ranges;
}

}  // namespace exacta::audit
