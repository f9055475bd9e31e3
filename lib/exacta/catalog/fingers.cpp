#include <array>

#include "exacta/catalog/outcome_values.hpp"
#include "exacta/games/fingers/analysis.hpp"
#include "exacta/games/fingers/search.hpp"
#include "exacta/games/fingers/shown_line.hpp"
#include "exacta/lang/builtin.hpp"

namespace exacta::catalog {
namespace {

using fingers::Analysis;
using fingers::Hands;
using fingers::Position;
using lang::Call;
using lang::List;
using lang::Value;

struct KeptTable {
  std::shared_ptr<const fingers::Table> table;
};

int modulus(const Call& call) { return call.size("n", 2, fingers::max_forced_size); }
int hands_each(const Call& call) { return call.size("m", 1, fingers::max_forced_size); }

Position start_of(const Call& call) { return fingers::start(hands_each(call)); }
Position position_of(const Call& call) {
  return {Hands(call.integers("mine")), Hands(call.integers("theirs"))};
}

using Root = Position (*)(const Call&);
using Answer = Value (*)(const Call&, const Analysis&);

std::vector<lang::Method> methods(Root root, Answer answer) {
  const auto up_to = [root](double positions) {
    return [=](const Call& call) {
      return fingers::bound_positions(modulus(call), root(call)) <= positions;
    };
  };
  return {{"fast", "retrograde analysis up to symmetry, or playing out a game with no choices",
           [=](const Call& call) {
             const int n = modulus(call);
             return answer(call, Analysis::fast(n, root(call), call.state<KeptTable>().table));
           },
           up_to(fingers::max_searched_positions)},
          {"rules", "retrograde analysis of every position that play can reach",
           [=](const Call& call) {
             const int n = modulus(call);
             return answer(call, Analysis::by_rules(n, root(call)));
           },
           up_to(50'000)}};
}

Value verdict(const Call& /*call*/, const Analysis& analysis) {
  const solve::Outcome outcome = analysis.outcome();
  List best;
  for (const fingers::Touch touch : analysis.best_touches()) {
    best.emplace_back(List{touch.mine, touch.theirs});
  }
  constexpr std::array results{"tie", "win", "loss"};
  return List{std::string(results.at(outcome.winner())), turns_of(outcome), std::move(best)};
}

Value line(const Call& call, const Analysis& analysis) {
  const int m = hands_each(call);
  const std::size_t values_each = 2 * static_cast<std::size_t>(m) + 16;
  List positions;
  for (const Position& position : shown_line(analysis, lang::max_list_length / values_each)) {
    positions.push_back(
        Value::list_of(std::vector{position.mine.shown(m), position.theirs.shown(m)}));
  }
  return positions;
}

constexpr const char* limit =
    "fast: a table of 1 GB, as for m = 15 with n = 7, and 10^8 where m = 1 or n = 2; "
    "rules: 3,000,000 positions, as for m = 7 with n = 7";

lang::Builtin from_start(const std::string& name, const char* summary, Answer answer) {
  return {.name = name,
          .parameters = {{"m"}, {"n"}},
          .summary = summary,
          .limit = limit,
          .example = name + "(2, 4)",
          .refused = {name + "(0, 5)", name + "(2, 1)", name + "(16, 7)", name + "(1, 10^8 + 1)"},
          .methods = methods(start_of, answer),
          .remembered = true};
}

}  // namespace

void add_fingers(lang::Registry& registry) {
  registry.add(from_start(
      "fingers.turns", "How many turns best play lasts with m hands each, modulo n; oo for a tie.",
      [](const Call&, const Analysis& analysis) { return turns_of(analysis.outcome()); }));
  registry.add(from_start(
      "fingers.winner", "Who wins with m hands each, modulo n: 1, 2, or 0 for a tie.",
      [](const Call&, const Analysis& analysis) { return Value(analysis.outcome().winner()); }));
  registry.add(from_start("fingers.line",
                          "One optimal game, as [first player's hands, second player's hands] at "
                          "the start and after each turn.",
                          line));
  registry.add({.name = "fingers.position",
                .parameters = {{"n"}, {"mine"}, {"theirs"}},
                .summary =
                    "[\"win\", \"loss\" or \"tie\", turns, best moves] for the player to "
                    "move. The move [a, b] is my hand with a fingers touching theirs with b.",
                .limit = limit,
                .example = "fingers.position(5, [1, 4], [0, 1])",
                .refused = {"fingers.position(5, [1, 5], [1, 1])", "fingers.position(5, [1], [0])",
                            "fingers.position(7, repeat(1, 16), repeat(1, 16))"},
                .methods = methods(position_of, verdict)});
}

}  // namespace exacta::catalog
