// Turns a stack that is about to overflow into an error.
#pragma once

#include "exacta/base/errors.hpp"

namespace exacta {

/// A recursion went too deep. It may succeed once its earlier terms are remembered.
struct DepthError : LimitError {
  using LimitError::LimitError;
};

namespace detail {
/// The lowest address that this thread's frames may have, or null until it is first needed.
inline thread_local const char* stack_floor = nullptr;
void check_stack(const char* frame);
}  // namespace detail

/// Throws DepthError when little of this thread's stack is left. Call it in any recursion whose
/// depth the user decides.
inline void require_stack() {
  const auto* frame = static_cast<const char*>(__builtin_frame_address(0));
  if (detail::stack_floor == nullptr || frame < detail::stack_floor) detail::check_stack(frame);
}

}  // namespace exacta
