#include "exacta/lang/syntax/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/lang/syntax/list_parameters.hpp"
#include "exacta/lang/syntax/shifted_head.hpp"
#include "exacta/lang/syntax/summation_range.hpp"
#include "exacta/lang/syntax/tokens.hpp"
#include "exacta/lang/syntax/tree.hpp"

namespace exacta::lang {
namespace {

constexpr int max_nesting = 10'000;

constexpr const char* two_readings_of_mod =
    "this could be read two ways: add brackets to show how far mod reaches, as in (a + b) mod m, "
    "a + (b mod m) or a mod (2m)";

/// Recursive descent, one function for each level of precedence, loosest first.
class Parser {
 public:
  explicit Parser(Unit& unit) : unit_(unit), tokens_(unit.source) {}

  void statements(Ending ending) {
    if (ending == Ending::definition && tokens_.at_statement_end()) return;
    do {
      const bool is_result = ending != Ending::definition && tokens_.in_last_statement();
      equals_compares_ = is_result && ending == Ending::statement;
      const Token& first = tokens_.peek();
      if (!equals_compares_ && tokens_.at_head()) tokens_.refuse_reserved();
      Node* left = expression();
      if (is_result) {
        if (tokens_.peek().is("=")) {
          tokens_.fail(tokens_.peek(),
                       "this ends in a definition, which has no value: add '; EXPRESSION', or "
                       "write == to compare");
        }
        unit_.expression = left;
      } else if (tokens_.take("=")) {
        unit_.definitions.push_back(definition(left));
      } else if (tokens_.at_statement_end()) {
        tokens_.fail(first, "expected a definition, such as f(n) = ... or x = ...");
      }
      tokens_.take(".");
      if (!tokens_.at_statement_end()) tokens_.fail_expected("an operator or the end");
    } while (tokens_.next().kind != Token::Kind::end);
  }

 private:
  Definition definition(Node* head) {
    Node* body = without_shifts(unit_, {head, expression()}).body;
    if (head->op != Op::call) return {head, body};
    return {head, without_list_parameters(unit_, std::span(head->children).subspan(1), body)};
  }

  Node* make(Op op, const Token& token, std::vector<Node*> children = {}) {
    return from(token, add_node(unit_, op, token.offset, std::move(children)));
  }

  Node* literal(const Token& token, Value value) {
    return from(token, add_constant(unit_, token.offset, std::move(value)));
  }

  /// Gives the node the text from `first` to the token that was read last.
  Node* from(const Token& first, Node* node) const {
    node->span = {first.offset, std::max(first.end, tokens_.end_of_read())};
    return node;
  }

  static Node* spanning(Node* node, std::size_t begin, std::size_t end) {
    node->begin = begin;
    node->end = end;
    return node;
  }

  Node* name(Op op = Op::name) {
    tokens_.refuse_reserved();
    if (tokens_.peek().kind != Token::Kind::name) tokens_.fail_expected("a name");
    Node* node = make(op, tokens_.peek());
    node->name = tokens_.next().text;
    return node;
  }

  /// Every cycle of the grammar passes through here.
  template <class Rule>
  Node* nested(Rule rule) {
    require_stack();
    if (++depth_ > max_nesting) {
      tokens_.fail(tokens_.peek(), fmt::format("this is nested over {} deep", max_nesting));
    }
    Node* node = rule();
    --depth_;
    return node;
  }

  /// Items separated by commas, up to the bracket that closes `opener`.
  template <class Item>
  void items(const Token& opener, Node& parent, Item item) {
    while (!tokens_.peek().is(")") && !tokens_.peek().is("]") && !tokens_.at_statement_end()) {
      parent.children.push_back(item());
      if (!tokens_.take(",")) break;
    }
    tokens_.close(opener);
    parent.span.end = tokens_.end_of_read();
  }

  Node* expression() {
    return nested([&] {
      if (tokens_.at_reserved_name(equals_compares_)) tokens_.refuse_reserved();
      const Token& first = tokens_.peek();
      if (tokens_.take("let")) return from(first, bindings());
      if (!tokens_.at_lambda()) return disjunction();
      Node* lambda = parameters();
      tokens_.next();
      return from(first, with_body(lambda, expression()));
    });
  }

  Node* with_body(Node* lambda, Node* body) {
    lambda->children.push_back(without_list_parameters(unit_, lambda->children, body));
    return lambda;
  }

  Node* parameters() {
    const Token& first = tokens_.peek();
    if (!tokens_.take("(")) return make(Op::lambda, first, {pattern()});
    Node* lambda = make(Op::lambda, first);
    items(first, *lambda, [&] { return pattern(); });
    return lambda;
  }

  Node* pattern() {
    const Token& first = tokens_.peek();
    if (!tokens_.take("[")) return name();
    Node* list = make(Op::list, first);
    items(first, *list, [&] { return nested([&] { return pattern(); }); });
    return list;
  }

  Node* bindings() {
    const Token& first = tokens_.peek();
    Node* target = pattern();
    Node* lambda = target->op == Op::name && tokens_.peek().is("(") ? parameters() : nullptr;
    tokens_.expect("=", "after the name in a let");
    const int outer_let = std::exchange(brackets_of_let_, tokens_.open_brackets());
    Node* value = expression();
    brackets_of_let_ = outer_let;
    if (lambda != nullptr) value = from(first, with_body(lambda, value));
    if (tokens_.take(",")) {
      return make(Op::let, first, {target, value, nested([&] { return bindings(); })});
    }
    tokens_.expect("in", "after the names of a let");
    return make(Op::let, first, {target, value, expression()});
  }

  Node* disjunction() {
    const Token& first = tokens_.peek();
    Node* left = conjunction();
    while (tokens_.peek().is("or")) {
      const Token& sign = tokens_.next();
      left = from(first, make(Op::logical_or, sign, {left, conjunction()}));
    }
    return left;
  }

  Node* conjunction() {
    const Token& first = tokens_.peek();
    Node* left = negation();
    while (tokens_.peek().is("and")) {
      const Token& sign = tokens_.next();
      left = from(first, make(Op::logical_and, sign, {left, negation()}));
    }
    return left;
  }

  Node* negation() {
    if (!tokens_.peek().is("not")) return comparison();
    const Token& sign = tokens_.next();
    return make(Op::logical_not, sign, {nested([&] { return negation(); })});
  }

  std::optional<Relation> next_relation() const {
    if (equals_compares_ && tokens_.peek().is("=")) return Relation::equal;
    for (const Relation relation : {Relation::equal, Relation::unequal, Relation::less,
                                    Relation::at_most, Relation::greater, Relation::at_least}) {
      if (tokens_.peek().is(spelling(relation))) return relation;
    }
    return std::nullopt;
  }

  Node* comparison() {
    const Token& start = tokens_.peek();
    Node* first = range();
    if (at_membership()) return membership(start, first);
    if (!next_relation()) return first;
    Node* chain = make(Op::compare, tokens_.peek(), {first});
    while (const auto relation = next_relation()) {
      tokens_.next();
      chain->relations.push_back(*relation);
      chain->children.push_back(range());
    }
    return spanning(from(start, chain), start.offset, tokens_.peek().offset);
  }

  /// In the value of a `let`, an `in` outside further brackets ends the value.
  bool at_membership() const {
    if (tokens_.peek().is("not")) return tokens_.peek(1).is("in");
    return tokens_.peek().is("in") && tokens_.open_brackets() != brackets_of_let_;
  }

  /// `x in v` and `x not in v`, by the built-in `contains`.
  Node* membership(const Token& start, Node* item) {
    const Token& sign = tokens_.peek();
    const bool negated = tokens_.take("not");
    tokens_.next();
    Node* callee = make(Op::builtin, sign);
    callee->name = "contains";
    Node* call = from(start, make(Op::call, sign, {callee, range(), item}));
    spanning(call, start.offset, tokens_.end_of_read());
    if (next_relation() || at_membership())
      tokens_.fail(tokens_.peek(), "'in' does not chain: put brackets round (x in v)");
    return negated ? from(start, make(Op::logical_not, sign, {call})) : call;
  }

  Node* range() {
    const Token& start = tokens_.peek();
    Node* first = terms();
    if (!tokens_.peek().is("..")) return first;
    const Token& sign = tokens_.next();
    return from(start, make(Op::range, sign, {first, terms()}));
  }

  Node* terms() {
    const Token& first = tokens_.peek();
    Node* left = factors();
    while (tokens_.peek().is("+") || tokens_.peek().is("-")) {
      const Token& sign = tokens_.next();
      left = from(first, make(sign.is("+") ? Op::add : Op::subtract, sign, {left, factors()}));
      if (ends_in_mod_) fail_at(*left->children[1], two_readings_of_mod);
    }
    return left;
  }

  Node* factors() {
    const Token& first = tokens_.peek();
    Node* left = signed_factor(false);
    for (bool after_division = false;;) {
      const Token& sign = tokens_.peek();
      Op op = Op::multiply;
      if (tokens_.at_word("mod")) return remainder(first, left);
      if (at_factor_without_sign()) {
        tokens_.refuse_product_after_point();
        if (after_division || ends_in_exponent_) tokens_.fail(sign, two_readings);
      } else if (tokens_.take("/")) {
        op = Op::divide;
      } else if (tokens_.take("//")) {
        op = Op::floor_divide;
      } else if (tokens_.take("%")) {
        op = Op::modulo;
      } else if (!tokens_.take("*")) {
        ends_in_mod_ = false;
        return left;
      }
      after_division = op != Op::multiply;
      left = from(first, make(op, sign, {left, signed_factor(after_division)}));
    }
  }

  bool at_factor_without_sign() const {
    return tokens_.peek().kind == Token::Kind::name && !(in_condition_ && at_range_word(tokens_));
  }

  /// `dividend mod m`. Nothing but another `mod` may go on with the modulus.
  Node* remainder(const Token& first, Node* dividend) {
    while (tokens_.at_word("mod")) {
      const Token& word = tokens_.next();
      dividend = from(first, make(Op::modulo, word, {dividend, signed_factor(true)}));
    }
    bool goes_on = at_factor_without_sign();
    for (const char* sign : {"+", "-", "*", "/", "//", "%"}) goes_on |= tokens_.peek().is(sign);
    if (goes_on) fail_at(*dividend, two_readings_of_mod);
    ends_in_mod_ = true;
    return dividend;
  }

  Node* signed_factor(bool guarded) {
    const Token& sign = tokens_.peek();
    if (!tokens_.take("-") && !tokens_.take("+")) return raised(guarded);
    Node* operand = nested([&] { return signed_factor(guarded); });
    return sign.is("-") ? make(Op::negate, sign, {operand}) : operand;
  }

  /// A primary with its suffixes: calls, indices, factorials, and last an exponent.
  Node* raised(bool guarded) {
    const Token& first = tokens_.peek();
    Node* node = primary();
    std::vector<Node*> calls;
    while (Node* longer = suffix(node)) {
      node = from(first, longer);
      node->guarded = guarded;
      if (node->op == Op::call) calls.push_back(node);
    }
    const Token& sign = tokens_.peek();
    const bool has_exponent = tokens_.take("^");
    if (has_exponent) {
      node =
          from(first, make(Op::power, sign, {node, nested([&] { return signed_factor(true); })}));
    }
    ends_in_exponent_ = has_exponent;
    if (calls.empty() || calls.front() == node) return node;
    for (Node* call : calls) call->deferred = true;
    return from(first, make(Op::scaled, sign, {node}));
  }

  /// Only a minus sign that is written out counts from the end, so `v[n - 2]` never wraps round.
  static bool counts_from_end(const Node& position) {
    if (position.op != Op::range) return position.op == Op::negate;
    return position.children[0]->op == Op::negate && position.children[1]->op == Op::negate;
  }

  /// Null if no suffix follows.
  Node* suffix(Node* operand) {
    const Token& sign = tokens_.peek();
    if (tokens_.take("!")) return make(Op::factorial, sign, {operand});
    if (tokens_.take("!!")) return make(Op::double_factorial, sign, {operand});
    if (tokens_.take("[")) {
      Node* index = make(Op::index, sign, {operand, expression()});
      index->from_end = counts_from_end(*index->children[1]);
      tokens_.close(sign);
      return index;
    }
    if (!sign.is("(")) return nullptr;
    tokens_.refuse_product_after_point();
    tokens_.next();
    Node* call = make(Op::call, sign, {operand});
    items(sign, *call, [&] {
      if (!tokens_.at_naming()) {
        if (call->children.back()->op == Op::named) {
          fail_after_named(*call);
        }
        return argument_or_generator();
      }
      Node* argument = name(Op::named);
      tokens_.next();
      argument->children.push_back(argument_or_generator());
      argument->span.end = tokens_.end_of_read();
      return argument;
    });
    return spanning(call, operand->op == Op::name ? operand->offset : sign.offset,
                    tokens_.previous().offset + 1);
  }

  [[noreturn]] void fail_after_named(const Node& call) const {
    const std::string& callee = call.children[0]->name;
    std::string message = "arguments without names go before those with names";
    if (call.children.size() == 2 && (callee == "sum" || callee == "prod")) {
      message += fmt::format("; PARI's {0}({1}=a, b, term) is written {2}_{{{1}=a..b}} term",
                             callee, call.children[1]->name, callee == "sum" ? "Sum" : "Product");
    }
    tokens_.fail(tokens_.peek(), message);
  }

  /// `k for k in v` as an argument is the list `[k for k in v]`.
  Node* argument_or_generator() {
    const Token& first = tokens_.peek();
    Node* item = expression();
    if (!tokens_.peek().is("for")) return item;
    Node* node = make(Op::collect, first, {item});
    node->children.push_back(clauses(*node));
    if (tokens_.peek().is(",") && tokens_.peek(2).is("in"))
      tokens_.fail(tokens_.peek(), "a further range follows 'for', not a comma");
    return from(first, node);
  }

  /// Adds the clauses of a comprehension to it, except the last, which it returns.
  Node* clauses(Node& node) {
    const std::size_t begin = tokens_.peek(1).offset;
    Node* last = clause();
    while (tokens_.peek().is("for") || tokens_.peek().is("if")) {
      node.children.push_back(std::exchange(last, clause()));
    }
    spanning(&node, begin, tokens_.peek().offset);
    return last;
  }

  Node* primary() {
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::number) return number();
    if (token.kind == Token::Kind::string) return literal(token, tokens_.next().text);
    if (token.kind == Token::Kind::name) return tokens_.peek(1).is("{") ? series() : name();
    if (tokens_.take("true") || tokens_.take("false")) return literal(token, token.is("true"));
    if (tokens_.take("oo")) return literal(token, Value::infinity());
    if (tokens_.take("if")) return choice(token);
    if (tokens_.take("[")) return list(token);
    if (token.is("let")) {
      tokens_.fail(token, "'let' is a reserved word, and a let needs brackets round it here");
    }
    if (!tokens_.take("(")) tokens_.fail_expected("a value");
    Node* inner = expression();
    if (tokens_.peek().is(",")) tokens_.fail(tokens_.peek(), "a list goes in square brackets");
    tokens_.close(token);
    return inner;
  }

  Node* number() {
    const Token& token = tokens_.next();
    try {
      std::string text = token.text;
      const std::size_t point = text.find('.');
      if (point != std::string::npos)
        text.insert(std::min(text.find_first_of("eE"), text.size()), "0");
      return literal(token, parse_rational(text).value());
    } catch (Error& error) {
      error.append(point_at(unit_.source, token.offset));
      throw;
    }
  }

  Node* choice(const Token& keyword) {
    const Token& opener = tokens_.peek();
    tokens_.expect("(", "after the reserved word if, as in if(condition, a, b)");
    Node* node = make(Op::choose, keyword);
    items(opener, *node, [&] { return expression(); });
    if (node->children.size() < 3 || node->children.size() % 2 == 0) {
      tokens_.fail(keyword, "if needs a condition and two values: if(condition, a, b)");
    }
    return node;
  }

  Node* list(const Token& opener) {
    Node* node = make(Op::list, opener);
    items(opener, *node, [&] {
      Node* item = expression();
      if (!node->children.empty() || !tokens_.peek().is("for")) return item;
      node->op = Op::collect;
      node->children.push_back(item);
      Node* last = clauses(*node);
      if (tokens_.peek().is(",")) tokens_.fail_expected("'for', 'if' or ']'");
      return last;
    });
    return node;
  }

  Node* clause() {
    const Token& keyword = tokens_.next();
    if (keyword.is("if")) return make(Op::filter, keyword, {expression()});
    Node* target = pattern();
    tokens_.expect("in", "after the name in a for");
    return make(Op::each, keyword, {target, expression()});
  }

  /// `Sum_{k=a..b} term`.
  Node* series() {
    const Token& word = tokens_.next();
    const std::optional<Op> op = series_named(word.text);
    if (!op) tokens_.fail(word, "only Sum_ and Product_ take braces, as in Sum_{k=1..n} k");
    const Token& opener = tokens_.next();
    const bool was_in_condition = std::exchange(in_condition_, false);
    std::vector<RangePart> parts;
    do {
      parts.push_back(range_part());
    } while (tokens_.take(","));
    in_condition_ = was_in_condition;
    tokens_.close(opener);
    Node* node = make(*op, word, summation_clauses(unit_, parts));
    spanning(node, opener.offset + 1, tokens_.previous().offset);
    Node* term = nested([&] { return factors(); });
    if (ends_in_mod_) require_index_in_modulus(node->children, *term);
    node->children.insert(node->children.begin(), term);
    return from(word, node);
  }

  RangePart range_part() {
    RangePart part{.adjective = take_leading_adjective(tokens_)};
    const bool names_index = tokens_.peek().kind != Token::Kind::number &&
                             (tokens_.peek(1).is("=") || tokens_.peek(1).is("in"));
    if (names_index || tokens_.peek().is("[")) {
      part.left = pattern();
      part.form = tokens_.take("in") ? RangePart::Form::member : RangePart::Form::equation;
      if (part.form == RangePart::Form::equation) tokens_.expect("=", "as in Sum_{k=1..n}");
      part.right = expression();
      return part;
    }
    const bool equals_compared = std::exchange(equals_compares_, true);
    in_condition_ = true;
    part.left = expression();
    if (tokens_.peek().is("|") || tokens_.at_word("divides")) {
      tokens_.next();
      part.form = RangePart::Form::divisor;
      part.right = terms();
    }
    in_condition_ = false;
    equals_compares_ = equals_compared;
    if (part.adjective == RangePart::Adjective::none) part.adjective = take_last_adjective(tokens_);
    return part;
  }

  Unit& unit_;
  Tokens tokens_;
  int depth_ = 0;
  /// How many brackets are open round the value of the nearest `let`, while it is read.
  int brackets_of_let_ = -1;
  bool equals_compares_ = false;
  /// Whether the factor that was read last had a `^`.
  bool ends_in_exponent_ = false;
  /// Whether the term that was read last had a `mod` outside brackets.
  bool ends_in_mod_ = false;
  /// Whether this is a condition in a sum's braces, where `k odd` is no product.
  bool in_condition_ = false;
};

}  // namespace

std::unique_ptr<Unit> parse(const Source& source, Ending ending) {
  auto unit = std::make_unique<Unit>(Unit{source});
  Parser(*unit).statements(ending);
  complete_spans(*unit);
  return unit;
}

}  // namespace exacta::lang
