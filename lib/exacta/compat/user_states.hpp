// What catalog/user_states/states.hpp offered. The engine is now in model/, with larger limits.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "exacta/lang/call.hpp"
#include "exacta/model/language/state_function.hpp"
#include "exacta/model/limits.hpp"

namespace exacta::catalog::user_states {

using model::limit_text;
using model::max_moves;
using model::max_states;
using model::require_comparable;
inline constexpr std::size_t max_state_bytes = model::max_held_bytes;

struct Extent {
  std::size_t states = 0;
  std::size_t bytes = 0;
  std::size_t moves = 0;

  model::Extent as_model() const { return {.states = states, .moves = moves, .held_bytes = bytes}; }
  bool within_limits() const { return as_model().within_limits(); }
};

[[noreturn]] inline void refuse(const Extent& extent,
                                const std::function<lang::Value(std::size_t)>& state_at) {
  model::refuse(extent.as_model(),
                [&](std::size_t i) { return model::describe_state(state_at(i)); });
}

inline void ask(const lang::Call& call, std::string_view parameter, const lang::Value& state,
                const std::function<void(const lang::Value&)>& use) {
  model::StateFunction(call, parameter).ask(state, use);
}

}  // namespace exacta::catalog::user_states
