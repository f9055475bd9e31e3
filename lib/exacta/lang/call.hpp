// One call of a built-in: its arguments in the order of its parameters, defaults filled in.
// An Error thrown by a method gets the built-in's name and the place of the call added to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

struct Builtin;
class Evaluator;

class Call {
 public:
  Call(const Builtin& builtin, std::span<const Value> arguments, Evaluator& evaluator)
      : builtin_(builtin), arguments_(arguments), evaluator_(evaluator) {}

  std::span<const Value> arguments() const { return arguments_; }
  const Value& operator[](std::size_t position) const { return arguments_[position]; }
  const Value& operator[](std::string_view name) const;

  // Each of these throws InputError, naming the parameter, for an argument of another type.
  Integer integer(std::string_view name) const;
  Rational rational(std::string_view name) const;
  const std::string& text(std::string_view name) const;
  const List& list(std::string_view name) const;
  const Value& function(std::string_view name) const;
  std::vector<Rational> rationals(std::string_view name) const;
  /// A list of whole numbers, each of which fits an int.
  std::vector<int> integers(std::string_view name) const;

  /// A whole number. Below `least` it is bad input; above `limit` it is past the limit.
  int size(std::string_view name, int least, int limit = std::numeric_limits<int>::max()) const;
  /// A whole number that is bad input outside least..most.
  int within(std::string_view name, int least, int most) const;

  /// Calls a function of the language, on the thread of this call only.
  Value apply(const Value& function, std::span<const Value> arguments) const;
  Value apply(const Value& function, const Value& argument) const {
    return apply(function, std::span(&argument, 1));
  }
  /// Like `apply`, but the result of this one call is not remembered: for a caller that asks once
  /// for each of very many arguments and keeps what it needs.
  Value apply_once(const Value& function, const Value& argument) const;
  /// The same call, but it applies functions in the Session's helper of this number. Helpers may
  /// work on a thread each while the Session itself waits. Whatever a helper throws, the work must
  /// be done again in the Session, which alone can give notes and explain errors. A helper has no
  /// helpers, and must not be given values with traces.
  std::optional<Call> in_helper(std::size_t number) const;
  /// A rough count of the steps that functions have taken in this Session or helper.
  std::uint64_t steps() const;
  /// Where a function was written, for messages: `ruin.exa:2`.
  std::string origin(const Value& function) const;

  /// Whether a list of this length should share its memory with the list that it is made from, as
  /// the recursion that is running will keep both.
  bool should_share(std::size_t length) const;

  /// Tells the user something beside the value. Each text is passed on once.
  void note(const std::string& text) const;

  /// The Session's own object of type T, made on first use: for work that later calls reuse.
  /// It may change how long a call takes, and never its result.
  template <class T>
  T& state() const {
    std::shared_ptr<void>& slot = state_slot(typeid(T));
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

 private:
  std::shared_ptr<void>& state_slot(std::type_index type) const;
  [[noreturn]] void refuse(std::string_view name, std::string_view wanted) const;

  const Builtin& builtin_;
  std::span<const Value> arguments_;
  Evaluator& evaluator_;
};

}  // namespace exacta::lang
