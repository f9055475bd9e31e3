#include "exacta/base/errors.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/games/packing/loss.hpp"
#include "exacta/games/packing/rules.hpp"
#include "exacta/games/packing/strategy.hpp"
#include "exacta/games/packing/tilings.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;
using packing::Order;

std::function<bool(const Call&)> boards_up_to(int most) {
  return [most](const Call& call) { return call.integer("n") <= most; };
}

std::vector<lang::Method> loss_methods(Order order, int compared) {
  return {{"fast", "threshold search with remembered bounds",
           [order](const Call& call) -> Value {
             return packing::loss(call.size("n", 1, packing::max_loss_board(order)), order);
           },
           boards_up_to(packing::max_rules_loss(order))},
          {"rules", "minimax over every placement",
           [order](const Call& call) -> Value {
             const int n = call.size("n", 1, packing::max_rules_loss(order));
             return packing::loss_by_rules(n, order, packing::tilings_by_rules(n));
           },
           boards_up_to(compared)}};
}

/// One side, or a list of them.
std::vector<int> sides_in(const Value& answer) {
  std::vector<int> sides;
  for (const Value& side : answer.is_list() ? answer.list() : lang::List{answer}) {
    if (!side.is_small() || side.small() < 1 || side.small() > packing::max_side) {
      throw InputError("the strategy must give sides, which are whole numbers from 1 to n");
    }
    sides.push_back(static_cast<int>(side.small()));
  }
  return sides;
}

packing::Strategy strategy_of(const Call& call) {
  if (call["strategy"].is_list()) {
    return [sides = sides_in(call["strategy"])](const std::vector<int>& named, int /*room*/) {
      return named.empty() ? sides : std::vector<int>();
    };
  }
  if (!call["strategy"].is_function()) {
    throw InputError("strategy must be a list of sides, or a function that gives the next sides");
  }
  return [&call, strategy = call["strategy"]](const std::vector<int>& named, int room) {
    const std::array<Value, 2> arguments{Value::list_of(named), room};
    return sides_in(call.apply(strategy, arguments));
  };
}

void add_best_play(lang::Registry& registry) {
  registry.add({
      .name = "packing.loss",
      .parameters = {{"n"}},
      .summary = "The area left unpacked on an n by n board, when both sides play their best.",
      .limit = "fast: n <= 14; rules: n <= 7",
      .example = "packing.loss(4)",
      .refused = {"packing.loss(0)", "packing.loss(15)"},
      .methods = loss_methods(Order::any, 6),
      .remembered = true,
  });
  registry.add({
      .name = "packing.loss_decreasing",
      .parameters = {{"n"}},
      .summary = "The area left unpacked under best play, when the sides may never increase.",
      .limit = "fast: n <= 15; rules: n <= 9",
      .example = "packing.loss_decreasing(6)",
      .refused = {"packing.loss_decreasing(0)", "packing.loss_decreasing(16)"},
      .methods = loss_methods(Order::decreasing, 8),
      .remembered = true,
  });
}

}  // namespace

void add_packing(lang::Registry& registry) {
  add_best_play(registry);
  registry.add({
      .name = "packing.loss_with",
      .parameters = {{"n"}, {"strategy"}},
      .summary = "The least area that the packer can lose against a list of sides, or against a "
                 "function (sides named, largest side that fits) that gives the next sides.",
      .limit = "fast: n <= 12 and 20 million replies; rules: n <= 5",
      .example = "packing.loss_with(3, [1, 1, 1, 1, 1, 2])",
      .refused = {"packing.loss_with(3, [2, 2, 1])", "packing.loss_with(3, [2])",
                  "packing.loss_with(3, [0])", "packing.loss_with(3, 3)",
                  "packing.loss_with(13, [13])"},
      .methods = {{"fast", "every reply, with alike boards merged",
                   [](const Call& call) -> Value {
                     const int n = call.size("n", 1, packing::max_strategy_board);
                     return packing::loss_with(n, strategy_of(call));
                   },
                   boards_up_to(packing::max_rules_strategy)},
                  {"rules", "every placement of every square",
                   [](const Call& call) -> Value {
                     const int n = call.size("n", 1, packing::max_rules_strategy);
                     return packing::loss_with_by_rules(n, strategy_of(call));
                   },
                   boards_up_to(4)}},
  });
  registry.add({
      .name = "packing.tilings",
      .parameters = {{"n"}},
      .summary = "The number of multisets of squares that tile an n by n board.",
      .limit = "fast: n <= 15; rules: n <= 11",
      .example = "packing.tilings(6)",
      .refused = {"packing.tilings(0)", "packing.tilings(16)"},
      .methods = {{"fast", "packing the squares of side 2 and more",
                   [](const Call& call) -> Value {
                     return packing::tilings(call.size("n", 1, packing::max_side)).size();
                   },
                   boards_up_to(packing::max_rules_tilings)},
                  {"rules", "covering the first empty cell in every way",
                   [](const Call& call) -> Value {
                     const int n = call.size("n", 1, packing::max_rules_tilings);
                     return packing::tilings_by_rules(n).size();
                   },
                   boards_up_to(9)}},
      .remembered = true,
  });
}

}  // namespace exacta::catalog
