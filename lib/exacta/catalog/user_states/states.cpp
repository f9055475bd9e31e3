#include "exacta/catalog/user_states/states.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/program/function.hpp"

namespace exacta::catalog::user_states {
namespace {

bool holds_real(const lang::Value& value) {
  if (!value.is_list()) return value.is_real();
  return std::any_of(value.list().begin(), value.list().end(), holds_real);
}

bool needs_two_arguments(const lang::Value& function) {
  const auto& defaults = function.function().routine->defaults;
  return defaults.size() > 1 && defaults[1] == nullptr;
}

std::string excess_of(const Extent& extent) {
  if (extent.states > max_states) return counted(max_states, "state");
  return extent.bytes > max_state_bytes ? "600 MB of states" : counted(max_moves, "move");
}

}  // namespace

void refuse(const Extent& extent, const std::function<lang::Value(std::size_t)>& state_at) {
  const std::size_t last = extent.states - 1;
  std::string samples;
  std::size_t next = 0;
  for (const std::size_t i : {std::size_t{0}, last / 1000, last / 30, last / 2, last}) {
    if (i < next) continue;
    next = i + 1;
    const lang::Value sample = state_at(i);
    samples += fmt::format("\n  state {}: {}", i + 1, lang::abbreviate(sample));
    if (sample.is_list() && sample.list().size() > 10) {
      samples += fmt::format(" ({} entries)", sample.list().size());
    }
  }
  throw LimitError(fmt::format(
      "the game reaches more than {}, which is the limit. If it is endless, these show what "
      "grows:{}",
      excess_of(extent), samples));
}

void require_comparable(const lang::Value& state) {
  if (!holds_real(state)) return;
  throw InputError(fmt::format(
      "the state {} holds a real number, so it cannot be told whether play comes back to it",
      lang::abbreviate(state)));
}

void ask(const lang::Call& call, std::string_view parameter, const lang::Value& state,
         const std::function<void(const lang::Value&)>& use) {
  const lang::Value& function = call.function(parameter);
  const auto place = [&] {
    return fmt::format("{} ({}) in the state {}", parameter, call.origin(function),
                       lang::abbreviate(state));
  };
  if (needs_two_arguments(function)) {
    throw InputError(fmt::format(
        "{} ({}) must take one argument, the state. Fix other arguments as in s -> f(n, s), or "
        "take a list apart as in s -> f(s[1], s[2])",
        parameter, call.origin(function)));
  }
  lang::Value result;
  try {
    result = call.apply_once(function, state);
  } catch (Error& error) {
    // A rule that asks about its own game without end would add a line for each level.
    if (std::string_view(error.what()).size() < 2000) error.append("\n  while finding " + place());
    throw;
  }
  try {
    use(result);
  } catch (Error& error) {
    error.prepend(place() + ": ");
    throw;
  }
}

}  // namespace exacta::catalog::user_states
