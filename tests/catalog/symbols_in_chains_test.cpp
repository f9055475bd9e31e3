// Chances with symbols through the language: users' chains, war, tag and Josephus.
#include <fmt/format.h>

#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/print.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::catalog {
namespace {

constexpr const char* games_with_symbols = R"(
p = symbol("p")
q = symbol("q")
x = symbol("x")
biased(n, u) = k -> if(k == 0 or k == n, [], [[u, k + 1], [1 - u, k - 1]])
ruin(n) = biased(n, p)
fair = biased(4, 1/2)
sticky(k) = if(k == 0, [[p, 1], [1 - p, 2]], if(k == 1, [], [[1, 5 - k]]))
urn(k) = [[p * (3 - k)/3, k + 1], [q * k/3, k - 1], [1 - p * (3 - k)/3 - q * k/3, k]]
mixed(k) = if(k <= 0, [], if(k < 4, uniform([k - 1, k - 2]), [[p, k - 1], [1 - p, k - 3]]))
)";

lang::Setup setup_with_symbols(const std::string& method = {}) {
  lang::Setup setup = test::catalog_setup(method);
  setup.definitions = {{games_with_symbols, "games"}};
  return setup;
}

std::string with_symbols(const std::string& text, const std::string& method = {}) {
  return test::value_of(text, setup_with_symbols(method));
}

bool refused_with(const std::string& text, Status status, const std::string& words) {
  const test::Refusal refusal = test::refusal_of(text, setup_with_symbols());
  UNSCOPED_INFO(refusal.message);
  return refusal.status == status && refusal.message.find(words) != std::string::npos;
}

lang::Value with_p_at(const lang::Value& value, const Rational& p) {
  if (value.is_symbolic()) return value.rational_function().at({{"p", p}});
  if (!value.is_list()) return value;
  lang::List items;
  for (const lang::Value& item : value.list()) items.push_back(with_p_at(item, p));
  return items;
}

TEST_CASE("users' chains with symbols have their known formulas") {
  for (
      const char* claim : {
          "chain.chance(ruin(30), 7, k -> k == 30) == (1 - (1/p - 1)^7) / (1 - (1/p - 1)^30)",
          "chain.length(ruin(9), 2) == (2 - 9 * chain.ends(ruin(9), 2)[2][1]) / (1 - 2p)",
          "chain.variance(k -> if(k == 0, [], [[p, k - 1], [1 - p, k]]), 5) == 5 * (1 - p) / p^2",
          "chain.mean(ruin(2), 1, k -> q^k) == 1 - p + p * q^2",
          "chain.mean(fair, 1, k -> q^k) == 3/4 + q^4/4",
          "chain.stationary(urn, 0) == [[binomial(3, k) * p^k * q^(3-k)/(p+q)^3, k] for k in 0..3]",
          "chain.after(k -> [[p, k+1], [1-p, k]], 0, 2) == [[(1-p)^2, 0], [2p*(1-p), 1], [p^2, 2]]",
          "[chain.ends_by(ruin(3), 1, t) for t in [2, 1, 0]] == [1 - p + p^2, 1 - p, 0]",
          "chain.ends_by(mixed, 5, 10^15) == 1",
          "chain.drift(ruin(5), 2, k -> k) == [2p - 1] and chain.drift(fair, 2, k -> q*k^2) == [q]",
          "chain.martingale(ruin(6), 2, k -> [k, (1/p - 1)^k]) == [0, 1]",
          "chain.martingale(ruin(6), 2, k -> [k, k^2], drift=1) == [1/(2p - 1), 0]",
          "chain.martingale(fair, 2, k -> [k^2], drift=q) == [q]",
          "weighted([[p, 1], [q, 2]]) == [[p/(p + q), 1], [q/(p + q), 2]]",
          "chain.states(k -> if(k == 0, [[p, 1], [-p, 1], [1, 2]], []), 0) == [0, 2]",
          "[chain.length(sticky, 0), chain.variance(sticky, 0)] == [oo, oo]",
          "chain.ends(sticky, 0) == [[p, 1]] and chain.gf(sticky, 0, x) == p * x",
          "chain.gf(fair, 2, x) == x^2/(2 - x^2) and chain.gf(fair, 2, 1/2) == 1/7",
          "chain.gf(ruin(3), 1, p) == (p * (1 - p) + p^4) / (1 - p^3 * (1 - p))",
          "chain.gf(biased(3, x), 1, 1) == 1 and chain.gf(fair, 0, x) == 1",
      }) {
    CAPTURE(claim);
    CHECK(with_symbols(claim) == "true");
  }
}

TEST_CASE("an answer that is a formula in one product or ratio shows its repeated factors") {
  CHECK(with_symbols("6 * (1 - p*q^2)^7 * (2 + p*q^2)^3") == "6*(1 - p*q^2)^7*(2 + p*q^2)^3");
  for (const std::string f :
       {"(p - 3q)^5 * (p^2 + q^2)^2 * q / 7", "(p^3*x - 2q^2)^4 * (p^3*x + q^2)", "(1 - p^2*q^2)^3",
        "(p^2 - q)^2 * (p + q)^3"}) {
    CAPTURE(f);
    const std::string product = "prod([r[1]^r[2] for r in factor(" + f + ")]) == ";
    CHECK(with_symbols(product + f) == "true");
    CHECK(with_symbols(with_symbols(f) + " == " + f) == "true");
  }
}

TEST_CASE("an answer with symbols does not depend on the earlier questions") {
  for (const std::string question :
       {"chain.length(mixed, k)", "chain.variance(mixed, k)", "chain.ends(mixed, k)",
        "chain.chance(mixed, k, j -> j == 2)", "chain.mean(mixed, k, j -> j)",
        "chain.gf(mixed, k, x)", "chain.after(mixed, k, 2)", "chain.length(ruin(12), k)"}) {
    for (const std::vector<int>& starts : {std::vector{2, 3, 9, 5, 1, 11}, std::vector{9, 3, 10}}) {
      lang::Session session(setup_with_symbols());
      for (const int start : starts) {
        const std::string text = fmt::format("[{} for k in [{}]]", question, start);
        CAPTURE(text);
        CHECK(lang::to_text(session.evaluate(text)) == with_symbols(text));
      }
    }
  }
}

TEST_CASE("faults in a chain with symbols are named") {
  const Status bad = Status::bad_input;
  CHECK(refused_with("chain.length(k -> if(k == 3, [[p, 0], [q, 1]], []), 3)", bad,
                     "in the state 3: the chances add up to p + q, not 1"));
  CHECK(refused_with("chain.length(k -> [[p, 0], [-1, 1], [2 - p, 2]], 0)", bad, "negative"));
  CHECK(refused_with("weighted([[p, 0], [-p, 1]])", bad, "add up to 0"));
  CHECK(refused_with("chain.length(k -> if(k > 0, [], [[p, 1], [-p, 2], [1, 0]]), 0)", bad,
                     "no values of the symbols"));
  CHECK(refused_with("chain.gf(k -> if(k > 0, [], uniform([0, 1])), 0, 2)", bad, "pole at x = 2"));
  CHECK(refused_with("chain.mean(ruin(3), 1, k -> pi)", bad, "in the state"));
  CHECK(refused_with("chain.martingale(ruin(5), 2, k -> [k^2], drift=1)", Status::refuted,
                     "these conflict"));
  CHECK(refused_with("chain.after(ruin(5), 2, 10^12)", Status::undecided, "limit"));
  CHECK(refused_with("josephus.favourite(5, weights=[p, 1])", bad, "depends on the symbols"));
  CHECK(refused_with("josephus.chances(5, weights=[p, -1])", bad, "negative"));
  CHECK(refused_with("war.chance(4, [5], upset=p)", bad, "the hand holds 5"));
}

TEST_CASE("each method of a game gives a formula that is true at a number") {
  std::vector<std::string> questions{
      "[tag.length(n, escape=@) for n in 1..9]",
      "[tag.variance(n, escape=@) for n in 1..8]",
      "[tag.score(4, escape=@), tag.remaining([0, 1, 3], escape=@), tag.remaining([4], escape=@)]",
      "[tag.ends_by(n, t, escape=@) for n in 1..5 for t in [0, 3, 4, 9]]",
      "[tag.drift(7, escape=@), tag.mean_score(5, 6, escape=@)]",
      "tag.mean_score(5, 3, escape=1/3, score=k -> @^k)",
      "[josephus.chances(n, weights=[@, 1 - @]) for n in 1..9]",
      "josephus.chances(7, steps=[1, 4, 1, 9, 2], weights=[@, 2, 1/3, @^2, 0])",
      "josephus.favourite(9, weights=[@, 2 * @])"};
  for (const char* window : {"0", "1", "2", "3", "5", "oo"}) {
    questions.push_back(fmt::format(
        "[[war.cards(n, @, {0}), war.card(n, 1, @, {0}), war.chance(n, unique([1, n]), @, {0}), "
        "war.length(n, unique([1, n]), @, {0}), war.additive(n, @, {0})] for n in [1, 2, 4, 7]]",
        window));
  }
  const auto filled = [](std::string text, const std::string& chance) {
    for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;)
      text.replace(at, 1, chance);
    return text;
  };
  for (const std::string& question : questions) {
    const std::string expected = with_symbols(filled(question, "(37/101)"));
    for (const char* method : {"fast", "rules", "chain"}) {
      CAPTURE(question, method);
      lang::Session session(setup_with_symbols(method));
      CHECK(lang::to_text(with_p_at(session.evaluate(filled(question, "p")), {37, 101})) ==
            expected);
      const lang::Value by_odds = session.evaluate(filled(question, "(p/(1 + p))"));
      CHECK(lang::to_text(with_p_at(by_odds, {37, 64})) == expected);
    }
  }
}

TEST_CASE("the games with symbols have their known formulas") {
  CHECK(with_symbols("tag.length(12, escape=p) == ((2 - p)/(1 - p))^11 - 1", "rules") == "true");
  CHECK(with_symbols("tag.drift(6, escape=p, score=k -> ((2 - p)/(1 - p))^k - 1)") == "[1]");
  CHECK(with_symbols("tag.drift(2, score=k -> q * k)") == "[q]");
  for (const char* method : {"fast", "rules", "chain"}) {
    CHECK(with_symbols("war.denominator(4, upset=p) == 6 + 4p^2", method) == "true");
  }
}

}  // namespace
}  // namespace exacta::catalog
