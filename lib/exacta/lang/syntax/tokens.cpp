#include "exacta/lang/syntax/tokens.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"

namespace exacta::lang {

const Token& Tokens::next() {
  const Token& token = peek();
  if (token.is("(") || token.is("[") || token.is("{")) ++open_brackets_;
  if (token.is(")") || token.is("]") || token.is("}")) --open_brackets_;
  at_ = std::min(at_ + 1, tokens_.size() - 1);
  return token;
}

bool Tokens::take(std::string_view symbol) {
  if (!peek().is(symbol)) return false;
  next();
  return true;
}

void Tokens::expect(std::string_view symbol, std::string_view purpose) {
  if (!take(symbol)) fail_expected(fmt::format("'{}' {}", symbol, purpose));
}

void Tokens::close(const Token& opener) {
  const std::string_view closer = opener.is("(") ? ")" : opener.is("[") ? "]" : "}";
  if (take(closer)) return;
  if (at_statement_end()) fail(opener, fmt::format("this '{}' is never closed", opener.text));
  fail_expected(fmt::format("'{}' to close the '{}' at {}", closer, opener.text,
                            place(source_, opener.offset)));
}

bool Tokens::in_last_statement() const {
  std::size_t ahead = 0;
  while (peek(ahead).kind < Token::Kind::separator) ++ahead;
  return peek(ahead).kind == Token::Kind::end;
}

bool Tokens::at_lambda() const {
  const auto is_word = [](const Token& token) {
    return token.kind == Token::Kind::name || is_reserved(token);
  };
  if (is_word(peek())) return peek(1).is("->");
  if (!peek().is("(") && !peek().is("[")) return false;
  // Without a bound, each of many nested brackets would look through all the others.
  constexpr int deepest_pattern = 32;
  std::size_t ahead = 1;
  for (int open = 1; open > 0; ++ahead) {
    const Token& token = peek(ahead);
    if (token.is("[")) {
      if (++open > deepest_pattern) return false;
    } else if (token.is("]") || token.is(")")) {
      --open;
    } else if (!is_word(token) && !token.is(",")) {
      return false;
    }
  }
  return peek(ahead).is("->");
}

bool Tokens::at_reserved_name(bool equals_compares) const {
  const Token& word = peek();
  const Token& after = peek(1);
  if (!is_reserved(word)) return false;
  if (word.is("true") || word.is("false") || word.is("oo"))
    return after.is("=") && !equals_compares;
  for (const char* sign :
       {"=", "->", ",", ")", "]", "}", "*", "/", "^", "<", ">", "<=", ">=", "|"}) {
    if (after.is(sign)) return true;
  }
  if (after.is("+") || after.is("-")) {
    // `not -x > 0` is a statement, and `f(not + 1)` a shifted argument.
    return !word.is("not") || peek(3).is(")") || peek(3).is(",");
  }
  return after.kind >= Token::Kind::separator;
}

bool Tokens::at_head() const {
  std::size_t ahead = 1;
  for (int open = 0; peek(ahead).kind < Token::Kind::separator; ++ahead) {
    if (open == 0 && !peek(ahead).is("(")) break;
    open += int{peek(ahead).is("(")} - int{peek(ahead).is(")")};
  }
  return peek(ahead).is("=");
}

void Tokens::refuse_product_after_point() const {
  if (previous().kind != Token::Kind::number || !previous().text.ends_with('.')) return;
  fail(peek(), "the point before this could end a sentence: leave it out, or write the *");
}

void Tokens::fail(const Token& token, const std::string& message) const {
  throw InputError(message + point_at(source_, token.offset));
}

void Tokens::refuse_reserved() const {
  if (!is_reserved(peek())) return;
  fail(peek(), fmt::format("'{}' is a reserved word, and cannot be a name", peek().text));
}

void Tokens::fail_expected(std::string_view wanted) const {
  const Token& token = peek();
  if (at_statement_end()) fail(token, fmt::format("expected {}, but the expression ends", wanted));
  const std::string found =
      token.kind == Token::Kind::string ? "a string" : "'" + token.text.substr(0, 40) + "'";
  const char* remark = token.is("=")        ? "; write == to compare"
                       : is_reserved(token) ? ", which is a reserved word"
                                            : "";
  fail(token, fmt::format("expected {}, but found {}{}", wanted, found, remark));
}

}  // namespace exacta::lang
