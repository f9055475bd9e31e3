#include "exacta/guess_proof/guest_formula.hpp"

#include <fmt/format.h>

#include <map>
#include <span>

#include "exacta/base/wording.hpp"
#include "exacta/lang/eval/evaluator.hpp"
#include "exacta/lang/syntax/lexer.hpp"
#include "exacta/lang/syntax/range_text.hpp"

namespace exacta::guess_proof {
namespace {

using lang::Token;

/// The places of the bracket at `opening`, of the commas directly inside it, and of its partner.
std::vector<std::size_t> bracket_parts(std::span<const Token> tokens, std::size_t opening) {
  std::vector<std::size_t> places{opening};
  int depth = 0;
  for (std::size_t i = opening; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.is("(") || token.is("[") || token.is("{")) ++depth;
    if (token.is(")") || token.is("]") || token.is("}")) --depth;
    if (depth == 0 || (depth == 1 && token.is(","))) places.push_back(i);
    if (depth == 0) break;
  }
  return places;
}

/// Proofs cover no lists, so `[x, y, z][n % 3 + 1]` becomes `if(n % 3 == 0, x, n % 3 == 1, y, z)`.
std::string with_residues_as_cases(const std::string& formula) {
  const std::vector<Token> tokens = lang::tokenize({formula});
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is("[")) continue;
    const std::vector<std::size_t> places = bracket_parts(tokens, i);
    const std::size_t period = places.size() - 1;
    const std::string position = fmt::format("[n % {} + 1]", period);
    const std::size_t end = tokens[places.back()].end;
    if (formula.compare(end, position.size(), position) != 0) continue;
    std::vector<std::string> parts;
    for (std::size_t r = 0; r < period; ++r) {
      if (r + 1 < period) parts.push_back(fmt::format("n % {} == {}", period, r));
      const std::size_t start = tokens[places[r] + 1].offset;
      parts.push_back(formula.substr(start, tokens[places[r + 1]].offset - start));
    }
    return with_residues_as_cases(fmt::format("{}if({}){}", formula.substr(0, tokens[i].offset),
                                              join(parts, ", "),
                                              formula.substr(end + position.size())));
  }
  return formula;
}

/// Gives out names that nothing else has.
class UnusedNames {
 public:
  UnusedNames(const lang::Session& session, std::string text)
      : session_(session), text_(std::move(text)) {}

  std::string like(const std::string& wanted) {
    std::string name = wanted;
    for (int i = 1; lang::mentions(text_, {name}) || session_.unknown_names({name + "(0)"}).empty();
         ++i) {
      name = wanted + std::to_string(i);
    }
    text_ += "\n" + name;
    return name;
  }

 private:
  const lang::Session& session_;
  std::string text_;
};

bool is_hidden_builtin(const std::string& name, const lang::Registry& registry,
                       lang::Session& session) {
  if (registry.find(name) == nullptr) return false;
  const lang::Routine* meant = session.compile({name})->root->routine;
  return meant == nullptr || meant->builtin == nullptr;
}

}  // namespace

GuestFormula guest_formula(const std::string& formula, const lang::Registry& registry,
                           lang::Session& session, const std::string& user_text) {
  const std::string text = with_residues_as_cases(formula);
  const std::vector<Token> tokens = lang::tokenize({text});
  UnusedNames unused(session, user_text);
  std::map<std::string, std::string> defined;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const bool is_head = i == 0 || tokens[i - 1].kind == Token::Kind::separator;
    if (is_head && !defined.contains(tokens[i].text)) {
      defined.emplace(tokens[i].text, unused.like(tokens[i].text));
    }
  }

  GuestFormula guest{"", defined.at("a"), {.means_builtins = true}};
  std::map<std::pair<std::string, std::size_t>, std::string> aliases;
  const auto alias = [&](const std::string& builtin, std::size_t count) {
    const auto [entry, is_new] = aliases.try_emplace({builtin, count});
    if (!is_new) return entry->second;
    std::vector<std::string> parameters;
    while (parameters.size() < count)
      parameters.push_back(fmt::format("x{}", parameters.size() + 1));
    entry->second = unused.like("builtin_" + builtin);
    guest.builtins.text +=
        fmt::format("{0}({2}) = {1}({2})\n", entry->second, builtin, join(parameters, ", "));
    return entry->second;
  };
  // A guess writes every product with `*`, so a name before a bracket is always a function.
  std::size_t copied = 0;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind != Token::Kind::name || !tokens[i + 1].is("(")) continue;
    std::string name = tokens[i].text;
    if (defined.contains(name)) {
      name = defined.at(name);
    } else if (is_hidden_builtin(name, registry, session)) {
      name = alias(name, bracket_parts(tokens, i + 1).size() - 1);
    }
    guest.text += text.substr(copied, tokens[i].offset - copied) + name;
    copied = tokens[i].end;
  }
  guest.text += text.substr(copied);
  return guest;
}

}  // namespace exacta::guess_proof
