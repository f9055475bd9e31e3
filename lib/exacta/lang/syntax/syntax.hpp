// The tree of an expression. The parser builds it, and the resolver replaces each name in it by a
// slot or a routine, so that the evaluator never looks one up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/source.hpp"
#include "exacta/lang/value.hpp"

namespace exacta::lang {

struct Routine;

/// What a node is, with its children in brackets. A pattern is a name or a list of patterns.
enum class Op : std::uint8_t {
  constant,
  name,      // until it is resolved to one of the next three, or to a constant function
  local,     // the frame's `slot`
  captured,  // the closure's `slot`
  global,    // the constant that `routine` defines
  list,      // [items]
  range,     // [first, last]
  collect,   // [term, clauses]: a comprehension
  sum,       // [term, clauses]
  product,   // [term, clauses]
  each,      // [pattern, source]: a clause
  filter,    // [condition]: a clause
  negate,
  add,
  subtract,
  multiply,
  divide,
  floor_divide,
  modulo,
  power,
  factorial,
  double_factorial,
  index,    // [list, position]
  compare,  // [operands], with `relations` between them
  logical_and,
  logical_or,
  logical_not,
  choose,       // [condition, value, ..., otherwise]
  let,          // [pattern, value, body]
  lambda,       // [patterns, body]; once resolved, [what `routine` captures]
  call,         // [callee, arguments]: a product where the callee turns out to be a number
  named,        // [value]: an argument given by `name`
  direct_call,  // [arguments by position, null where left out] of `routine`
  scaled,       // [body] times the factors that its deferred calls leave in `slot`
  builtin,      // until it is resolved: the built-in `name`, even where a user's name hides it
};

enum class Relation : std::uint8_t { equal, unequal, less, at_most, greater, at_least };

std::string_view spelling(Relation relation);

/// A part of a source's text, in bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

struct Node {
  Op op = Op::constant;
  /// A call that may not turn into a product, as in `1/n(n+1)`, which could be read two ways.
  /// Likewise a clause whose index may not hide another name.
  bool guarded = false;
  /// A call with a suffix, as in `n(n+1)^2`: as a product, only its bracket takes the suffix.
  bool deferred = false;
  std::uint32_t slot = 0;
  std::vector<Node*> children{};
  Value value{};
  Routine* routine = nullptr;
  std::vector<Relation> relations{};
  std::string name{};
  const Source* source = nullptr;
  std::size_t offset = 0;
  /// A range of a sum or product, which has the integers between any two real ends.
  bool rounds = false;
  /// An index such as `v[-1]` or `v[-3..-1]`, where a negative position counts from the end.
  bool from_end = false;
  /// Once resolved: whether no name stands in it, as in `0`, `[1, 2]` or `1 < 2`.
  bool written_out = false;
  /// Once resolved: the definition that holds it, if one does.
  const Routine* owner = nullptr;
  /// Where the text of a comparison, of a call, or of a loop's ranges lies in the source.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Its whole text, without the brackets around it. A node that the parser adds to spell out a
  /// short form has the text of the nearest node around it.
  Span span{};
};

/// `head = body`, where the head is a name or a call.
struct Definition {
  Node* head;
  Node* body;
};

/// A parsed source. It owns its nodes, which point into it, so it never moves.
struct Unit {
  Source source;
  std::deque<Node> nodes{};
  std::vector<Definition> definitions{};
  /// Null in a file of definitions.
  Node* expression = nullptr;
};

/// Throws an InputError that points at the node.
[[noreturn]] void fail_at(const Node& node, const std::string& message);

/// The message for a product without a sign after `/` or `^`.
inline constexpr const char* two_readings =
    "this could be read two ways: after / or ^, write the * or add brackets";

}  // namespace exacta::lang
