#include "exacta/lang/syntax/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"

namespace exacta::lang {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// Symbols that are written in more than one way, longer ones first.
constexpr std::array<Spelling, 15> other_spellings{{{"**", "^"},
                                                    {"−", "-"},
                                                    {"–", "-"},
                                                    {"×", "*"},
                                                    {"·", "*"},
                                                    {"⋅", "*"},
                                                    {"÷", "/"},
                                                    {"≤", "<="},
                                                    {"≥", ">="},
                                                    {"≠", "!="},
                                                    {"→", "->"},
                                                    {"∞", "oo"},
                                                    {"∣", "|"},
                                                    {"&&", "and"},
                                                    {"||", "or"}}};
constexpr std::array<std::string_view, 8> long_symbols{
    "==", "!=", "<=", ">=", "->", "..", "//", "!!"};
constexpr std::string_view short_symbols = "+-*/^%!<>=,.()[]{}|";
constexpr std::array<std::string_view, 10> keywords{"and", "or",  "not",  "if",    "let",
                                                    "in",  "for", "true", "false", "oo"};
/// Space, tab and return; no-break, thin and narrow spaces; the byte-order mark.
constexpr std::array<std::string_view, 7> blanks{" ",      "\t",     "\r",    "\u00A0",
                                                 "\u2009", "\u202F", "\uFEFF"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

/// Whether a statement can end after this token.
bool can_end(const Token& token) {
  static constexpr std::array<std::string_view, 8> closers{")", "]",    "!",     "!!",
                                                           ".", "true", "false", "oo"};
  return token.kind != Token::Kind::symbol || std::ranges::count(closers, token.text) > 0;
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : source_(source), text_(source.text), at_(source.start) {}

  std::vector<Token> run() && {
    std::size_t end = at_;
    bool after_semicolon = false;
    while (skip_blanks()) {
      if (open_ == 0 && take(";")) {
        after_semicolon = true;
        continue;
      }
      Token token = read_token();
      token.end = at_;
      const bool starts = tokens_.empty() || after_semicolon || line_break_ends_statement(token);
      if (starts && !tokens_.empty()) tokens_.push_back({Token::Kind::separator, "", end});
      if (starts) statement_indent_ = indent_;
      if (token.is("(") || token.is("[") || token.is("{")) ++open_;
      if (token.is(")") || token.is("]") || token.is("}")) open_ = std::max(0, open_ - 1);
      tokens_.push_back(std::move(token));
      end = at_;
      after_semicolon = fresh_line_ = false;
    }
    tokens_.push_back({Token::Kind::end, "", end});
    return std::move(tokens_);
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool take(std::string_view expected) {
    if (!text_.substr(at_).starts_with(expected)) return false;
    at_ += expected.size();
    return true;
  }

  [[noreturn]] void fail(std::size_t offset, const std::string& message) const {
    throw InputError(message + point_at(source_, offset));
  }

  /// Returns whether any text is left.
  bool skip_blanks() {
    while (at_ < text_.size()) {
      if (take("\n")) {
        fresh_line_ = true;
        indent_ = 0;
      } else if (peek() == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (std::ranges::any_of(blanks, [&](auto blank) { return take(blank); })) {
        indent_ += fresh_line_ ? 1 : 0;
      } else {
        return true;
      }
    }
    return false;
  }

  /// Where a whole block is indented, a line that is no deeper goes on only from an operator.
  bool line_break_ends_statement(const Token& next) const {
    if (!fresh_line_ || open_ > 0 || !can_end(tokens_.back())) return false;
    if (indent_ == 0) return true;
    return indent_ <= statement_indent_ && (next.kind != Token::Kind::symbol || next.is("(") ||
                                            next.is("[") || next.is("if") || next.is("let"));
  }

  Token read_token() {
    const std::size_t start = at_;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return read_number();
    if (is_letter(peek())) return read_name();
    if (take("\"")) return read_string(start);
    if (take("π")) return {Token::Kind::name, "pi", start};
    if (const auto symbol = read_symbol())
      return {Token::Kind::symbol, std::string(*symbol), start};
    const std::string_view character = first_characters(text_.substr(at_, 4), 1);
    if (character == "'" || character == "“" || character == "‘") {
      fail(start, "a string goes between straight double quotes");
    }
    if (character == ";") fail(start, "a bracket is still open at this ;");
    if (character.size() == 1 && (peek() < ' ' || peek() > '~')) {
      fail(start, fmt::format("unexpected byte 0x{:02X}", static_cast<unsigned char>(peek())));
    }
    fail(start, fmt::format("unexpected character {}", character));
  }

  std::optional<std::string_view> read_symbol() {
    const std::string_view rest = text_.substr(at_);
    if (rest.starts_with("!!!") || (rest.starts_with("!!=") && !rest.starts_with("!!=="))) {
      fail(at_, "this could be read two ways: add a space or brackets");
    }
    if (rest.starts_with("!==")) return text_.substr(at_++, 1);
    for (const auto& [written, symbol] : other_spellings) {
      if (take(written)) return symbol;
    }
    for (const std::string_view symbol : long_symbols) {
      if (take(symbol)) return symbol;
    }
    if (short_symbols.find(peek()) == std::string_view::npos) return std::nullopt;
    return text_.substr(at_++, 1);
  }

  void skip_digits() {
    while (is_digit(peek())) ++at_;
  }

  Token read_number() {
    const std::size_t start = at_;
    skip_digits();
    if (peek() == '.' && peek(1) != '.') {
      ++at_;
      skip_digits();
    }
    const std::size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(1 + sign))) {
      at_ += 1 + sign;
      skip_digits();
    }
    if (text_.substr(at_).starts_with("...")) fail(at_, "a range has two dots, as in 1..5");
    return {Token::Kind::number, std::string(text_.substr(start, at_ - start)), start};
  }

  Token read_name() {
    const std::size_t start = at_;
    while (is_letter(peek()) || is_digit(peek()) || (peek() == '.' && is_letter(peek(1)))) ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    const bool keyword = std::ranges::count(keywords, word) > 0;
    return {keyword ? Token::Kind::symbol : Token::Kind::name, std::string(word), start};
  }

  Token read_string(std::size_t start) {
    std::string contents;
    while (!take("\"")) {
      if (at_ == text_.size() || peek() == '\n') fail(start, "this string is never closed");
      if (take("\\n")) {
        contents += '\n';
      } else if (take("\\t")) {
        contents += '\t';
      } else if (take("\\") && peek() != '"' && peek() != '\\') {
        fail(at_ - 1, R"(a string knows only the escapes \" \\ \n and \t)");
      } else {
        contents += text_[at_++];
      }
    }
    return {Token::Kind::string, std::move(contents), start};
  }

  const Source& source_;
  std::string_view text_;
  std::vector<Token> tokens_;
  std::size_t at_;
  int open_ = 0;
  /// Whether the current line has had no token yet.
  bool fresh_line_ = true;
  std::size_t indent_ = 0;
  std::size_t statement_indent_ = 0;
};

}  // namespace

bool is_reserved(const Token& token) {
  return token.kind == Token::Kind::symbol && std::ranges::count(keywords, token.text) > 0;
}

std::vector<Token> tokenize(const Source& source) { return Lexer(source).run(); }

bool has_doubtful_unequal(const Source& source) {
  if (source.text.find("!=") == std::string::npos) return false;
  return std::ranges::any_of(tokenize(source), [&](const Token& token) {
    if (!token.is("!=") || token.offset == 0 || source.text[token.offset] != '!') return false;
    const char before = source.text[token.offset - 1];
    return is_letter(before) || is_digit(before) || before == ')' || before == ']';
  });
}

}  // namespace exacta::lang
