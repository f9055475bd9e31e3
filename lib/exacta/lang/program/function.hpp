// Functions as the evaluator holds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "exacta/lang/shortcut.hpp"
#include "exacta/lang/syntax/syntax.hpp"
#include "exacta/lang/trace/list_use.hpp"

namespace exacta::lang {

struct Builtin;
class ClauseIndex;
struct Method;
struct ProgramSnapshot;

/// One line of a function's definition: `T(n, 0) = 1`.
struct Clause {
  /// The argument at `position` must be `literal`, or else equal the one at `same_as`.
  struct Condition {
    std::size_t position;
    std::optional<Value> literal;
    std::size_t same_as = 0;
    bool operator==(const Condition&) const = default;
  };
  std::vector<Condition> conditions;
  /// The name or lambda that begins it, for messages.
  const Node* head;
  const Node* body;
  /// An argument such as `n+1`, which is meant for values from `by` on.
  struct Shift {
    std::size_t position;
    Value by;
  };
  std::vector<Shift> shifts{};
};

/// Anything that has a name or can be called: a definition, a lambda, a built-in, or C++ code.
struct Routine {
  /// Empty for a lambda.
  std::string name{};
  /// One for each argument; empty where only base cases are given.
  std::vector<std::string> parameters{};
  /// One for each parameter; null where it must be given.
  std::vector<const Node*> defaults{};
  /// Those with more conditions first. With an `index`, only the most general has its place, last.
  std::vector<Clause> clauses{};
  /// The arguments come first in a frame, and then the local names.
  std::size_t frame_size = 0;

  const Builtin* builtin = nullptr;
  const Method* method = nullptr;
  /// A built-in with one method, which is neither remembered nor named in evidence.
  bool plain = false;
  std::function<Value(const Value&)> native{};

  /// A constant is a routine without brackets, whose value is found on first use.
  bool is_constant = false;

  /// Released fields that nothing sets any more: each evaluator has its own RoutineState.
  std::optional<Value> constant{};
  std::uint32_t active = 0;
  bool recursive = false;
  bool has_remembered = false;

  /// Set where there are many clauses, or one with a shifted argument.
  std::shared_ptr<ClauseIndex> index{};
  ListUse list_use = ListUse::opaque;
  /// That of a plain built-in, if it has one.
  Shortcut shortcut = nullptr;
  /// In a copy that has further clauses, the routine as it was first defined.
  const Routine* original = nullptr;
};

inline const Routine& original_of(const Routine& routine) {
  return routine.original == nullptr ? routine : *routine.original;
}

struct Function {
  Routine* routine;
  /// A list, or 0 where nothing is captured.
  Value captured{};
  /// Set once the function has left its Session, whose program it then keeps alive.
  std::shared_ptr<const ProgramSnapshot> program{};
};

Value function_value(Routine& routine, Value captured = {});

/// The arguments of a call in the order of the routine's parameters, null where one is left out.
/// Throws InputError, without a place, if they do not fit.
std::vector<Node*> arrange(const Routine& routine, std::span<Node* const> arguments);

/// Throws InputError unless this many positional arguments suit the routine.
void require_arity(const Routine& routine, std::size_t given);

/// `f(3, [1, 2])`, with long values cut.
std::string call_text(const Routine& routine, std::span<const Value> arguments);

}  // namespace exacta::lang
