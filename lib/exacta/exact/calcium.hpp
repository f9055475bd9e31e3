// Algebraic numbers (qqbar) and rational functions (fmpz_mpoly_q). They are part of FLINT 3, and
// come from Calcium beside FLINT 2. No header that docs/library.md offers may include this one.
#pragma once

#include "exacta/exact/ball.hpp"

// clang-format off
#include <flint/fmpz_poly.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpz_mpoly.h>

#if __FLINT_RELEASE >= 30000
#include <flint/acb.h>
#include <flint/qqbar.h>
#include <flint/fmpz_mpoly_q.h>
#else
#include <acb.h>

namespace exacta::detail {
// Calcium's inline functions assign a void* to other pointers, which C allows and C++ does not.
struct UntypedPointer {
  void* pointer;
  template <class T>
  operator T*() const { return static_cast<T*>(pointer); }
};
}  // namespace exacta::detail

#define flint_malloc(size) (exacta::detail::UntypedPointer{flint_malloc(size)})
#define flint_realloc(old, size) (exacta::detail::UntypedPointer{flint_realloc(old, size)})
#include <calcium/qqbar.h>
#include <calcium/fmpz_mpoly_q.h>
#undef flint_malloc
#undef flint_realloc
#endif
// clang-format on
