// Tokens to trees. The grammar is in docs/language.md.
#pragma once

#include <cstdint>
#include <memory>

#include "exacta/lang/syntax/syntax.hpp"

namespace exacta::lang {

/// What the last statement of a source is. All the others are definitions.
enum class Ending : std::uint8_t {
  definition,
  expression,
  /// An expression in which `=` compares.
  statement
};

std::unique_ptr<Unit> parse(const Source& source, Ending ending);

}  // namespace exacta::lang
