#include "exacta/base/simd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "exacta/base/errors.hpp"

namespace exacta {
namespace {

Simd processor_simd() {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    return __builtin_cpu_supports("avx512f") ? Simd::avx512 : Simd::avx2;
  }
#endif
  return Simd::portable;
}

Simd allowed_simd() {
  const char* const variable = std::getenv("EXACTA_SIMD");
  const std::string_view given = variable == nullptr ? "" : variable;
  if (given.empty() || given == "avx512") return Simd::avx512;
  if (given == "avx2") return Simd::avx2;
  if (given == "portable") return Simd::portable;
  throw InputError(fmt::format("EXACTA_SIMD needs portable, avx2 or avx512, not '{}'", given));
}

}  // namespace

Simd usable_simd() {
  static const Simd usable = std::min(processor_simd(), allowed_simd());
  return usable;
}

}  // namespace exacta
