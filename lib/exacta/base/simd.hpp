// Which vector instructions the inner loops may use. No result depends on the choice.
#pragma once

#include <cstdint>

namespace exacta {

/// Each has all that the ones before it have. `avx2` includes the fused multiply-add.
enum class Simd : std::uint8_t { portable, avx2, avx512 };

/// The best that this processor has, but none above what the environment variable EXACTA_SIMD
/// names. A faulty variable throws InputError.
Simd usable_simd();

}  // namespace exacta
