// A built-in name: its parameters, limit, help and methods. A Registry holds them all.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/call.hpp"
#include "exacta/lang/shortcut.hpp"

namespace exacta::lang {

struct Parameter {
  std::string name;
  /// How `list` shows the default. Empty for a parameter that must be given.
  std::string shown_default{};
  /// What the method sees when the parameter is not given.
  Value default_value{};
};

/// A parameter with a default that is shown as it is written.
Parameter with_default(std::string name, Value default_value);

struct Method {
  /// `fast`, `rules`, or another word for `--method`.
  std::string name;
  /// A phrase for `list` and for evidence in reports: "the chain of all hands".
  std::string how;
  std::function<Value(const Call&)> run;
  /// Whether `check` and `verify` also run this method for these arguments, to compare it with the
  /// chosen one. It goes by size and never by time. Unset: never.
  std::function<bool(const Call&)> cross_check{};
};

struct Builtin {
  std::string name;
  /// None makes a constant, such as `pi`.
  std::vector<Parameter> parameters;
  /// One sentence.
  std::string summary;
  /// The limit of each method, in words.
  std::string limit;
  /// An expression that is quick by every method.
  std::string example;
  /// Expressions just outside the domain or past the limit, each of which is refused at once.
  std::vector<std::string> refused{};
  /// The first is the default.
  std::vector<Method> methods;
  /// Where several answers are right: whether both are. Unset: they must be equal.
  std::function<bool(const Call&, const Value&, const Value&)> agree{};
  /// Whether results are worth keeping, within a bounded store that all threads share.
  bool remembered = false;
  /// Whether the last parameter takes any number of further arguments.
  bool variadic = false;
  /// Whether one Session may run it on several threads at once, as it does with the rules of a
  /// large game. Without this, a game whose rules call it is listed on one core.
  bool concurrent = false;
  /// Only a name with one method, which evidence does not name, uses it.
  Shortcut shortcut = nullptr;
};

/// The one method of a name that needs no other.
std::vector<Method> only(std::function<Value(const Call&)> run, std::string how = {});

/// `war.card(n, i, upset=1/2, window=1)`.
std::string signature(const Builtin& builtin);

class Registry {
 public:
  void add(Builtin builtin);
  void add_shortcut(const std::string& name, Shortcut shortcut) {
    builtins_.at(name).shortcut = shortcut;
  }
  /// Gives a name with one method another way, for calls that have a power series as an argument.
  void add_series_form(const std::string& name, Value (*run)(const Call&));
  /// Marks each name that has been added so far as `concurrent`.
  void allow_concurrency();
  /// Null if there is no such name.
  const Builtin* find(std::string_view name) const;
  const std::map<std::string, Builtin, std::less<>>& all() const { return builtins_; }

 private:
  std::map<std::string, Builtin, std::less<>> builtins_;
};

/// Adds the names that know no game: numbers, lists and reals.
void add_general_builtins(Registry& registry);

}  // namespace exacta::lang
