#include "exacta/lang/call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {

const Value& Call::operator[](std::string_view name) const {
  for (std::size_t i = 0; i < builtin_.parameters.size(); ++i) {
    if (builtin_.parameters[i].name == name) return arguments_[i];
  }
  throw SelfCheckError(fmt::format("there is no parameter {}", name));
}

void Call::refuse(std::string_view name, std::string_view wanted) const {
  throw InputError(fmt::format("{} must be {}, not {}", name, wanted, describe((*this)[name])));
}

Integer Call::integer(std::string_view name) const {
  if (!(*this)[name].is_integer()) refuse(name, "a whole number");
  return (*this)[name].integer();
}

Rational Call::rational(std::string_view name) const {
  if (!(*this)[name].is_rational()) refuse(name, "a rational number");
  return (*this)[name].rational();
}

const std::string& Call::text(std::string_view name) const {
  if (!(*this)[name].is_text()) refuse(name, "a string in double quotes");
  return (*this)[name].text();
}

const List& Call::list(std::string_view name) const {
  const Value& value = (*this)[name];
  if (!value.is_list()) refuse(name, "a list");
  return value.list();
}

const Value& Call::function(std::string_view name) const {
  if (!(*this)[name].is_function()) refuse(name, "a function");
  return (*this)[name];
}

std::vector<Rational> Call::rationals(std::string_view name) const {
  std::vector<Rational> numbers;
  for (const Value& item : list(name)) {
    if (!item.is_rational()) refuse(name, "a list of rational numbers");
    numbers.push_back(item.rational());
  }
  return numbers;
}

std::vector<int> Call::integers(std::string_view name) const {
  std::vector<int> numbers;
  for (const Value& item : list(name)) {
    if (!item.is_integer()) refuse(name, "a list of whole numbers");
    if (!item.is_small() || !std::in_range<int>(item.small())) {
      throw InputError(fmt::format("{} in {} is out of range", abbreviate(item), name));
    }
    numbers.push_back(static_cast<int>(item.small()));
  }
  return numbers;
}

int Call::size(std::string_view name, int least, int limit) const {
  const Value& value = (*this)[name];
  if (!value.is_integer()) refuse(name, "a whole number");
  if (order(value, least) < 0) {
    throw InputError(fmt::format("{} must be at least {}, not {}", name, least, abbreviate(value)));
  }
  if (order(value, limit) > 0) {
    // With several methods, this bound may be only the first of those that apply.
    const std::string bound =
        builtin_.methods.size() > 1 ? "(" + builtin_.limit + ")" : fmt::format("of {}", limit);
    throw LimitError(fmt::format("{} = {} is past the limit {}", name, abbreviate(value), bound));
  }
  return static_cast<int>(value.small());
}

int Call::within(std::string_view name, int least, int most) const {
  const Value& value = (*this)[name];
  if (!value.is_integer()) refuse(name, "a whole number");
  if (order(value, least) < 0 || order(value, most) > 0) {
    throw InputError(
        fmt::format("{} must be from {} to {}, not {}", name, least, most, abbreviate(value)));
  }
  return static_cast<int>(value.small());
}

Value Call::apply(const Value& function, std::span<const Value> arguments) const {
  return evaluator_.apply(function, arguments);
}

Value Call::apply_once(const Value& function, const Value& argument) const {
  return evaluator_.apply(function, std::span(&argument, 1), true);
}

std::optional<Call> Call::in_helper(std::size_t number) const {
  Evaluator* helper = evaluator_.helper(number);
  return helper == nullptr ? std::nullopt : std::optional(Call(builtin_, arguments_, *helper));
}

std::uint64_t Call::steps() const { return evaluator_.steps(); }

std::string Call::origin(const Value& function) const {
  const Routine* routine = function.function().routine;
  if (routine->clauses.empty()) return routine->name;
  // `x -> moves(n, x)` only passes the state on: the rule is where `moves` stands.
  const Node& body = *routine->clauses.back().body;
  if (routine->name.empty() && body.op == Op::direct_call && !body.routine->clauses.empty()) {
    routine = body.routine;
  }
  const Node& head = *routine->clauses.back().head;
  const std::string where = place(*head.source, head.offset);
  return head.source->file.empty() ? where : where.substr(0, where.rfind(':'));
}

bool Call::should_share(std::size_t length) const { return evaluator_.should_share(length); }

void Call::note(const std::string& text) const { evaluator_.note(text); }

std::shared_ptr<void>& Call::state_slot(std::type_index type) const {
  return evaluator_.state(type);
}

}  // namespace exacta::lang
