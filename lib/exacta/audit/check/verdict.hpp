// What may be said of a claim.
#pragma once

#include <cstdint>
#include <string_view>

namespace exacta::audit {

enum class Verdict : std::uint8_t { confirmed, refuted, undecidable };

constexpr std::string_view name_of(Verdict verdict) {
  if (verdict == Verdict::confirmed) return "confirmed";
  return verdict == Verdict::refuted ? "refuted" : "undecidable";
}

}  // namespace exacta::audit
