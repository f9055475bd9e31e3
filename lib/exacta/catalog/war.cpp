#include "exacta/catalog/recent.hpp"
#include "exacta/catalog/symbolic.hpp"
#include "exacta/games/war/hands.hpp"
#include "exacta/games/war/pairs.hpp"
#include "exacta/games/war/symbolic.hpp"
#include "exacta/games/war/values.hpp"
#include "exacta/lang/builtin.hpp"

namespace exacta::catalog {
namespace war_names {
namespace {

using lang::Call;
using lang::Value;

std::vector<lang::Parameter> parameters(std::vector<lang::Parameter> own) {
  own.insert(own.begin(), {"n"});
  own.push_back(lang::with_default("upset", Rational(1, 2)));
  own.push_back(lang::with_default("window", 1));
  return own;
}

bool has_symbols(const Call& call) { return call["upset"].is_symbolic(); }

/// With symbols, this gives the deck and the window alone.
war::Game game(const Call& call) {
  const int n = call.size("n", 1, war::max_cards);
  const bool whole_deck = call["window"] == Value::infinity() || call.integer("window") >= n;
  const Rational upset = has_symbols(call) ? war::Rules().upset : call.rational("upset");
  return war::Game(n, {upset, whole_deck ? n : call.size("window", 0)});
}

template <class Solution>
const Solution& symbolic(const Call& call) {
  const war::Game deck = game(call);
  return recent<Solution>(call,
                          war::SymbolicGame(deck.n(), noted_chance(call, "upset"), deck.window()));
}

/// The hand, once it is known to belong to the deck.
war::Hand hand(const Call& call) {
  const war::Game deck = game(call);
  war::Hand cards = call.integers("hand");
  deck.require_hand(cards);
  return cards;
}

war::Hand one_card(const Call& call) { return {call.within("i", 1, game(call).n())}; }

/// A cross-check for decks of up to this size, if the upset is short, and a smaller one with
/// symbols.
auto up_to(int cards, int with_symbols) {
  return [=](const Call& call) {
    const war::Game deck = game(call);
    if (has_symbols(call)) return deck.n() <= with_symbols && call["upset"].bytes() <= 400;
    return deck.n() <= cards && bit_length(deck.q()) <= 16;
  };
}

struct ChainRow : war::Row {
  explicit ChainRow(const war::Game& deck) : Row(war::card_row_by_chain(deck)) {}
};

struct SymbolicChainRow : war::SymbolicRow {
  explicit SymbolicChainRow(const war::SymbolicGame& deck) : SymbolicRow(by_chain(deck)) {}
};

struct UpsetSweep : war::NeighbourSweep {
  explicit UpsetSweep(const Rational& /*upset*/) {}
};

war::Values& values(const Call& call) { return recent<war::Values>(call, game(call)); }
/// One for each upset, so that the columns of a table do not undo each other's work.
war::NeighbourSweep& sweep(const Call& call) {
  return recent<UpsetSweep>(call, call.rational("upset"));
}
const war::Row& chain_row(const Call& call) { return recent<ChainRow>(call, game(call)); }
const war::HandChances& all_hands(const Call& call) {
  return recent<war::HandChances>(call, game(call));
}

const char* const by_hands = "the chain of all hands";
using Run = std::function<Value(const Call&)>;

/// With symbols, `ask` gets the call and a function that solves the game as a Solution.
template <class Solution, class Ask>
Run either(Run with_numbers, const Ask& ask) {
  return [with_numbers = std::move(with_numbers), ask](const Call& call) {
    return has_symbols(call) ? Value(ask(call, symbolic<Solution>)) : with_numbers(call);
  };
}

template <class Ask>
std::vector<lang::Method> value_methods(Run fast, Run rules, Run chain, const Ask& ask) {
  return {
      {"fast", "the recurrence of the running sums of card values",
       either<war::SymbolicRow>(std::move(fast), ask), up_to(250, 40)},
      {"rules", by_hands, either<war::SymbolicHandChances>(std::move(rules), ask), up_to(10, 8)},
      {"chain", "the stationary law of the n-state chain of cards",
       either<SymbolicChainRow>(std::move(chain), ask), up_to(60, 25)}};
}

std::vector<lang::Method> chance_methods(war::Hand (*held)(const Call&)) {
  return value_methods([held](const Call& c) { return values(c).chance(held(c), sweep(c)); },
                       [held](const Call& c) {
                         const war::Hand cards = held(c);
                         return all_hands(c).chance(cards);
                       },
                       [held](const Call& c) {
                         const war::Hand cards = held(c);
                         return chain_row(c).sum(cards);
                       },
                       [held](const Call& c, auto solved) {
                         const war::Hand cards = held(c);
                         return solved(c).chance(cards);
                       });
}

template <class Lengths, class SymbolicLengths>
Value length(const Call& call) {
  const war::Hand cards = hand(call);
  if (has_symbols(call)) return symbolic<SymbolicLengths>(call).length(cards);
  return recent<Lengths>(call, game(call)).length(cards);
}

std::string value_limit(const std::string& fast) {
  return "fast: " + fast +
         "; rules: n <= 20; chain: n <= 1,000; less with a long upset; with symbols, fast: n <= "
         "500, or 150 with a window between 1 and n - 1; rules: n <= 12; chain: n <= 150";
}

void add_rows(lang::Registry& registry) {
  registry.add({
      .name = "war.cards",
      .parameters = parameters({}),
      .summary = "Each card's chance of winning Stochastic War alone, from the lowest card.",
      .limit = value_limit("n <= 20,000, less with a window in the hundreds"),
      .example = "war.cards(4)",
      .refused = {"war.cards(0)", "war.cards(20001)", "war.cards(10^12)", "war.cards(3, upset=2)",
                  "war.cards(3, window=-1)", "war.cards(20000, window=10000)",
                  R"(war.cards(501, upset=symbol("p")))"},
      .methods = value_methods(
          [](const Call& c) { return Value::list_of(values(c).cards()); },
          [](const Call& c) { return Value::list_of(all_hands(c).cards()); },
          [](const Call& c) { return Value::list_of(chain_row(c).values()); },
          [](const Call& c, auto solved) { return Value::list_of(solved(c).cards()); }),
      .remembered = true,
  });
  registry.add({
      .name = "war.denominator",
      .parameters = parameters({}),
      .summary = "The least common denominator of the card values.",
      .limit = value_limit("n <= 10^7 with window 1 and an upset of 1/q, else as war.cards"),
      .example = "war.denominator(8)",
      .refused = {"war.denominator(0)", "war.denominator(10^7 + 1)",
                  "war.denominator(10^6, upset=1/10^1000)", "war.denominator(10^6, window=2)"},
      .methods = value_methods(
          [](const Call& c) { return values(c).denominator(sweep(c)); },
          [](const Call& c) { return common_denominator(all_hands(c).cards()); },
          [](const Call& c) { return chain_row(c).denominator(); },
          [](const Call& c, auto solved) { return war::least_denominator(solved(c).cards()); }),
  });
}

void add_chances(lang::Registry& registry) {
  registry.add({
      .name = "war.card",
      .parameters = parameters({{"i"}}),
      .summary = "The chance of winning with card i alone, which it also adds to any hand.",
      .limit =
          value_limit("with window 1, n <= 4*10^6, or 10^7 for the top card; else as war.cards"),
      .example = "war.card(5, 5)",
      .refused = {"war.card(5, 0)", "war.card(5, 6)", "war.card(10^7, 5)"},
      .methods = chance_methods(one_card),
  });
  registry.add({
      .name = "war.chance",
      .parameters = parameters({{"hand"}}),
      .summary = "The chance of winning with this list of cards.",
      .limit = value_limit("as war.cards, or with window 1, n * len(hand) <= 4*10^6"),
      .example = "war.chance(5, [2, 4])",
      .refused = {"war.chance(5, [2, 2])", "war.chance(5, [6])", "war.chance(10^6, 1..100)"},
      .methods = chance_methods(hand),
  });
  registry.add({
      .name = "war.additive",
      .parameters = parameters({}),
      .summary = "Whether the chance of every hand is the sum of the chances of its cards.",
      .limit = "n <= 20; less with a long upset; with symbols, n <= 12",
      .example = "war.additive(6, upset=1/3, window=2)",
      .refused = {"war.additive(0)", "war.additive(21)"},
      .methods = {{"rules", by_hands,
                   either<war::SymbolicHandChances>(
                       [](const Call& c) { return all_hands(c).is_additive(); },
                       [](const Call& c, auto solved) { return solved(c).is_additive(); })}},
  });
}

void add_length_and_limit(lang::Registry& registry) {
  registry.add({
      .name = "war.length",
      .parameters = parameters({{"hand"}}),
      .summary = "The expected number of moves when one player starts with this list of cards.",
      .limit = "fast: n <= 100; rules: n <= 20; less with a long upset; with symbols, fast: n <= "
               "24; rules: n <= 12",
      .example = "war.length(4, [4])",
      .refused = {"war.length(4, [0])", "war.length(4, [1, 1])", "war.length(101, [1])"},
      .methods = {{"fast", "a sum over the pairs of cards held by different players",
                   length<war::PairLengths, war::SymbolicPairLengths>, up_to(20, 10)},
                  {"rules", by_hands, length<war::HandLengths, war::SymbolicHandLengths>,
                   up_to(10, 8)}},
  });
  registry.add({
      .name = "war.limit",
      .parameters = {{"k"}},
      .summary = "The limit of the k-th highest card's value as the deck grows, a certified real.",
      .limit = "k <= 10^6",
      .example = "war.limit(1)",
      .refused = {"war.limit(0)", "war.limit(10^6 + 1)"},
      .methods =
          lang::only([](const Call& c) { return war::limit(c.size("k", 1, war::max_limit_rank)); },
                     "the values for two consecutive decks, which enclose the limit"),
      .remembered = true,
  });
}

}  // namespace
}  // namespace war_names

void add_war(lang::Registry& registry) {
  war_names::add_rows(registry);
  war_names::add_chances(registry);
  war_names::add_length_and_limit(registry);
}

}  // namespace exacta::catalog
