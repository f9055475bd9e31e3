// A cursor over the tokens of one source, with the parser's error messages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/syntax/lexer.hpp"

namespace exacta::lang {

class Tokens {
 public:
  explicit Tokens(const Source& source) : source_(source), tokens_(tokenize(source)) {}

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  const Token& next();
  /// Moves past the next token if it is this symbol.
  bool take(std::string_view symbol);
  void expect(std::string_view symbol, std::string_view purpose);
  /// Moves past the bracket that closes `opener`.
  void close(const Token& opener);

  /// The token that was read last.
  const Token& previous() const { return tokens_[at_ - 1]; }
  /// Where the text of that token ends, or 0 before the first.
  std::size_t end_of_read() const { return at_ == 0 ? 0 : previous().end; }
  /// Whether the token is this name.
  bool at_word(std::string_view word, std::size_t ahead = 0) const {
    return peek(ahead).kind == Token::Kind::name && peek(ahead).text == word;
  }

  /// How many brackets have been read and not closed.
  int open_brackets() const { return open_brackets_; }

  bool at_statement_end() const { return peek().kind >= Token::Kind::separator; }
  bool in_last_statement() const;
  /// Whether `x ->`, `(x, y) ->` or `[x, y] ->` comes next.
  bool at_lambda() const;
  /// Whether the next token, if it is a reserved word, stands where only a name could: `f(let)`.
  bool at_reserved_name(bool equals_compares) const;
  /// Whether `word =` or `word(...) =` comes next.
  bool at_head() const;
  /// Whether `name =` comes next.
  bool at_naming() const { return peek().kind == Token::Kind::name && peek(1).is("="); }

  [[noreturn]] void fail(const Token& token, const std::string& message) const;
  /// Fails if the next token is a reserved word.
  void refuse_reserved() const;
  /// Fails after a number such as `2.`, whose point could also end a sentence.
  void refuse_product_after_point() const;
  /// "expected WANTED, but found ...", at the next token.
  [[noreturn]] void fail_expected(std::string_view wanted) const;

 private:
  const Source& source_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int open_brackets_ = 0;
};

}  // namespace exacta::lang
