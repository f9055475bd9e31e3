// What may be said of a claim.
#pragma once

#include <cstdint>
#include <string_view>

#include "exacta/base/errors.hpp"

namespace exacta::audit {

enum class Verdict : std::uint8_t { confirmed, refuted, undecidable };

constexpr std::string_view name_of(Verdict verdict) {
  if (verdict == Verdict::confirmed) return "confirmed";
  return verdict == Verdict::refuted ? "refuted" : "undecidable";
}

/// Done if the verdict is the expected one.
constexpr Status status_of(Verdict verdict, Verdict expected = Verdict::confirmed) {
  if (verdict == expected) return Status::done;
  return verdict == Verdict::undecidable ? Status::undecided : Status::refuted;
}

}  // namespace exacta::audit
