#include "exacta/lang/syntax/range_text.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/syntax/lexer.hpp"
#include "exacta/lang/syntax/parser.hpp"

namespace exacta::lang {

RangeText range_text(const Source& range) {
  const std::vector<Token> tokens = tokenize(range);
  if (tokens.size() < 4 || tokens[0].kind != Token::Kind::name || !tokens[1].is("=")) {
    throw InputError("a range is written name=list, as in n=1..10" +
                     point_at(range, tokens[0].offset));
  }
  const auto between = [&](std::size_t first, std::size_t last) {
    return range.text.substr(tokens[first].offset, tokens[last].end - tokens[first].offset);
  };
  const std::size_t last = tokens.size() - 2;
  RangeText parts{tokens[0].text, between(2, last)};
  const std::unique_ptr<Unit> unit = parse({parts.list}, Ending::expression);
  if (!unit->definitions.empty() || unit->expression->op != Op::range) return parts;
  int depth = 0;
  for (std::size_t i = 2; i < last; ++i) {
    const Token& token = tokens[i];
    if (token.is("(") || token.is("[") || token.is("{")) ++depth;
    if (token.is(")") || token.is("]") || token.is("}")) --depth;
    if (depth == 0 && token.is("..")) parts.ends = {between(2, i - 1), between(i + 1, last)};
  }
  return parts;
}

bool mentions(const std::string& text, const std::vector<std::string>& names) {
  return std::ranges::any_of(tokenize({text}), [&](const Token& token) {
    return token.kind == Token::Kind::name && std::ranges::count(names, token.text) > 0;
  });
}

}  // namespace exacta::lang
