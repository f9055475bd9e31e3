// A built-in that is written against the released headers of catalog/user_chain/.
#include <exacta/catalog/catalog.hpp>
#include <exacta/catalog/user_chain/answers.hpp>
#include <exacta/lang/print.hpp>
#include <exacta/lang/session.hpp>
#include <exacta/solve/chain/absorption.hpp>

#include "support/catch.hpp"

namespace exacta::catalog::user_chain {

TEST_CASE("the released Game explores to a depth or to a stop, and keeps answers") {
  const auto question = [](const lang::Call& call) -> lang::Value {
    const std::shared_ptr<KnownGame> known = game_of(call);
    Game& game = known->game;
    const State start = game.number(call["start"]);
    const Region near = game.explore(call, start, {}, 1);
    const Region stopped =
        game.explore(call, start, [&](State state) { return game.position(state) == 3; });
    const std::shared_ptr<Answers> answers = known->answers(Question::length);
    const bool was_known = answers->has(start);
    answers->add(stopped, solve::lengths(stopped.chain));
    return lang::List{near.states.size(), near.chain.is_final(1), near.chain.edges(2)[0].to,
                      (*answers)[start], was_known};
  };
  lang::Registry names = registry();
  names.add({.name = "old",
             .parameters = {{"moves"}, {"start"}},
             .methods = method_with_room(question, "")});
  lang::Session session({.registry = &names});
  CHECK(lang::to_text(session.evaluate(
            "walk(x) = if(x == 0, [], uniform([x - 1, x + 1])); [old(walk, 1), old(walk, 1)]")) ==
        "[[3, true, 2, 2, false], [3, true, 2, 2, true]]");
}

}  // namespace exacta::catalog::user_chain
