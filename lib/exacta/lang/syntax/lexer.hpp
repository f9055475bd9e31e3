// Text to tokens, with the rule for line breaks already applied.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/source.hpp"

namespace exacta::lang {

struct Token {
  enum class Kind : std::uint8_t { number, string, name, symbol, separator, end };
  Kind kind;
  /// A string's contents, or a symbol's ASCII spelling. Keywords are symbols.
  std::string text;
  std::size_t offset;
  /// Just past its last character.
  std::size_t end = 0;

  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// Whether the token is a word that cannot be a name, such as `let` or `true`.
bool is_reserved(const Token& token);

/// The last token is the end. Separators stand only between two statements.
std::vector<Token> tokenize(const Source& source);

/// Whether a `!=` touches the operand before it, as in `k!=6`. It is read as ≠, though it could
/// have been meant as a factorial and `=`.
bool has_doubtful_unequal(const Source& source);

}  // namespace exacta::lang
