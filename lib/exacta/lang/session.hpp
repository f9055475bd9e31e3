// The way into the language: load definitions, compile formulas, evaluate them.
// A Session belongs to one thread. For work on several, make one each from the same Setup.
// A function in a value keeps its definitions alive, and any Session may call it.
// Deep recursion needs a deep stack (see with_deep_stack); any stack ends in an error, not a crash.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "exacta/lang/builtin.hpp"
#include "exacta/lang/coverage.hpp"
#include "exacta/lang/source.hpp"

namespace exacta {
class Context;
}

namespace exacta::lang {

class LoadedDefinitions;

struct Setup {
  const Registry* registry = nullptr;
  /// The texts of `.exa` files, in order.
  std::vector<Source> definitions{};
  /// Names that have a method of this name use it, and others their default. Empty: all defaults.
  std::string method{};
  /// Also run each other method that is small enough, and throw SelfCheckError if it differs.
  bool cross_check = false;
  /// Receives each note of a built-in once a Session.
  std::function<void(const std::string&)> on_note{};
  /// Record which ranges each statement is tested on, for `Session::coverage`.
  bool record_ranges = false;
  /// Definitions that come before the others, as `preloaded` leaves them. Sessions share them.
  std::shared_ptr<LoadedDefinitions> loaded{};
  /// Where a Session evaluates, and so what cancels it. Null: in the calling thread's context.
  std::shared_ptr<Context> context{};
  /// The names that `declare_symbols` has defined.
  std::vector<std::string> symbols{};
};

/// Defines each name as the symbol of that name, unless it is declared already. Throws InputError
/// for a name that no symbol may have. `origin` names their place in messages.
void declare_symbols(Setup& setup, const std::vector<std::string>& names,
                     const std::string& origin);

/// The same Setup, but the cost of copying it or making a Session from it does not grow with its
/// definitions. Throws InputError for a faulty definition or an unknown method.
Setup preloaded(Setup setup);

/// How one method of one name was used.
struct MethodUse {
  std::string name;
  std::string method;
  std::string how;
  /// Whether it gave the value, and was not only compared with the method that did.
  bool chosen = false;
  /// The call with the greatest arguments: `tag.length(12)`.
  std::string furthest;
};

struct Compiled;

/// A compiled expression, for the Session that made it.
using Formula = std::shared_ptr<const Compiled>;

/// A compiled statement that is true or false.
struct Statement {
  Formula whole;
  /// The two sides where the statement is a single `==` or `=`, and otherwise null.
  Formula left;
  Formula right;
};

/// The outcome of a statement at one point.
struct Judgement {
  bool holds = false;
  /// The comparison that settled it, where one did: the last that was evaluated at the top level,
  /// looking through `and`, `or`, `if` and `let`.
  struct Comparison {
    Value left;
    std::string relation;
    Value right;
  };
  std::optional<Comparison> comparison;
  /// Where ranges are recorded, why a statement is false without one: `false for n = 7`.
  std::string cause{};
};

class Session {
 public:
  /// Throws InputError for a faulty definition or an unknown method.
  explicit Session(const Setup& setup);
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  // Each of the next three takes all the definitions that it is given, or throws and takes none.

  /// Adds further files of definitions.
  void load(const std::vector<Source>& definitions);
  /// Compiles any definitions and then one expression, separated by `;` or lines. The definitions
  /// join the Session. `variables` are given at each evaluation, and are seen by the expression.
  Formula compile(const Source& source, const std::vector<std::string>& variables = {});
  /// The same, but in the last statement `=` compares, and a final full stop is allowed.
  Statement compile_statement(const Source& source, const std::vector<std::string>& variables = {});

  /// The names that the source's last statement uses but nothing defines, in order of first use.
  /// It is read as by `compile_statement`, and the Session is unchanged.
  struct UnknownName {
    std::string name;
    /// Whether a bracket follows it wherever it stands, as in `a(n)`.
    bool always_called = false;
  };
  std::vector<UnknownName> unknown_names(const Source& source) const;

  /// Defines a function of one argument in C++. What it throws passes through `evaluate`.
  void define(const std::string& name, std::function<Value(const Value&)> function);

  Value evaluate(const Formula& formula, std::span<const Value> variables = {});
  /// Throws InputError if the statement's value is not true or false.
  Judgement judge(const Statement& statement, std::span<const Value> variables = {});
  /// Evaluates, and records the ranges of the statement that the formula has this very value.
  Value evaluate_figure(const Formula& formula);
  /// Of all the statements that have held. It is empty unless the Setup has `record_ranges`.
  Coverage coverage() const;
  /// Compiles and evaluates.
  Value evaluate(const std::string& text) { return evaluate(compile({text})); }

  /// The ends of the formula's value if it is written `a..b`, without making the list.
  std::optional<std::pair<Integer, Integer>> range_ends(const Formula& formula,
                                                        std::span<const Value> variables);

  /// The methods used so far by names that say how they work, sorted by name, chosen first.
  std::vector<MethodUse> methods_used() const;
  /// The symbols that its evaluations have made so far, sorted.
  std::vector<std::string> symbols_used() const;
  /// Counts another Session's uses as this one's.
  void add_methods_used(const Session& other);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace exacta::lang
