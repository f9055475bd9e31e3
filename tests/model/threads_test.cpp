// Rules in the language that are wide enough to be listed on several threads.
#include <thread>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"

namespace exacta::model {
namespace {

using test::has;

const std::string wide_rules = R"(
  less(s) = [put(s, i, s[i] - 1) for i in 1..len(s) if s[i] > 0]
  thin(s) = if(contains(s, 0), [], uniform(less(s)))
  start = repeat(5, 5)
  deep(0) = 0
  deep(n) = deep(n - 1) + 1
)";

struct Outcome {
  std::string text;
  std::string notes;
  std::string methods;
  bool operator==(const Outcome&) const = default;
};

Outcome outcome_of(const std::string& text, int jobs, bool record_ranges = false) {
  Outcome outcome;
  const auto context = std::make_shared<Context>();
  context->set_jobs(jobs);
  lang::Session session({.registry = &catalog::registry(),
                         .definitions = {{wide_rules, "wide.exa"}},
                         .on_note = [&](const std::string& note) { outcome.notes += note; },
                         .record_ranges = record_ranges,
                         .context = context});
  with_deep_stack([&] {
    try {
      outcome.text = lang::to_text(session.evaluate(text));
    } catch (const Error& error) {
      outcome.text = error.what();
    }
  });
  for (const lang::MethodUse& use : session.methods_used()) outcome.methods += use.furthest;
  return outcome;
}

TEST_CASE("answers, errors, notes and methods are the same for every number of jobs") {
  const auto [text, expected] = GENERATE(table<std::string, std::string>({
      {"len(chain.states(thin, start))", "6250"},
      {"chain.states(thin, start)", "[[5, 5, 5, 5, 5], [4, 5, 5, 5, 5], [5, 4, 5, 5, 5]"},
      {"[chain.chance(thin, start, s -> s[i] == 0) for i in 1..2]", "[1/5, 1/5]"},
      {"chain.ends_by(thin, start, 21) - chain.ends_by(thin, start, 4)", "1"},
      {"[duel.turns(less, start), len(duel.best(less, start))]", "[25, 5]"},
      {"chain.length(s -> let x = if(sum(s) == 12, 1/(s[1] - 2), 0) in thin(s), start)",
       "in the state [2, "},
      {"let w = [k for k in 1..3], f = s -> [x for x in w if x > s[1]] in "
       "len(chain.states(s -> if(all([x > 0 for x in f(s)]), thin(s), []), start))",
       "6250"},
      {"len(chain.states(s -> if(tag.length(26 - sum(s) + 1) > 0, thin(s), []), start))", "6250"},
      {"len(chain.states(s -> if(sum(s) == 9 and chain.length(x -> [[1, x]], 0) < 1, [], thin(s)), "
       "start))",
       "6250"},
      {"len(chain.states(s -> [[1/3^50, s], [1 - 1/3^50, [(s[1] + 1) % 99, s[2]]]], [0, 1..300]))",
       "99"},
  }));
  const bool record_ranges = GENERATE(false, true);
  CAPTURE(text, record_ranges);
  const Outcome alone = outcome_of(text, 1, record_ranges);
  CHECK_THAT(alone.text, has(expected));
  CHECK(outcome_of(text, 4, record_ranges) == alone);
}

#ifndef EXACTA_SANITIZED
TEST_CASE("a recursion that a rule walks up is never too deep, whichever thread has walked it") {
  const std::string walk =
      "chain.mean(s -> if(deep(20000(25 - sum(s))) >= 0, thin(s), []), start, s -> deep(420000))";
  CHECK(outcome_of(walk, GENERATE(1, 4), GENERATE(false, true)).text == "420000");
}
#endif

TEST_CASE("a function in C++ is called on the Session's thread only, and once for each state") {
  const auto context = std::make_shared<Context>();
  context->set_jobs(4);
  lang::Session session(
      {.registry = &catalog::registry(), .definitions = {{wide_rules}}, .context = context});
  std::vector<std::thread::id> callers;
  session.define("seen", [&](const lang::Value& x) {
    callers.push_back(std::this_thread::get_id());
    return x;
  });
  session.evaluate("chain.states(s -> thin(if(sum(s) < 15, seen(s), s)), start)");
  const lang::Value late =
      session.evaluate("count([sum(s) < 15 for s in chain.states(thin, start)], true)");
  CHECK(callers == std::vector(late.small(), std::this_thread::get_id()));
}

TEST_CASE("cancelled work ends, and leaves the Session as good as before") {
  const std::string endless = GENERATE(
      "Sum_{i=1..10^9} Sum_{j=1..10^9} i j",
      "f(n) = if(n == 0, 1, let g = x -> f(n - 1) in g(0)); "
      "Sum_{i=1..10^9} Sum_{j=1..10^9} f(50)",
      "chain.length(s -> if(sum(s) < 15 and Sum_{i=1..10^9} Sum_{j=1..10^9} i j > 0, [], thin(s)), "
      "start)");
  const auto context = std::make_shared<Context>();
  context->set_jobs(3);
  lang::Session session(
      {.registry = &catalog::registry(), .definitions = {{wide_rules}}, .context = context});
  std::thread user([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    context->cancel();
  });
  CHECK_THROWS_AS(session.evaluate(endless), Cancelled);
  user.join();
  context->resume();
  CHECK(lang::to_text(session.evaluate("len(chain.states(thin, start))")) == "6250");
}

TEST_CASE("a further clause of a rule changes the answers about its game") {
  lang::Session session({.registry = &catalog::registry(), .definitions = {{wide_rules}}});
  CHECK(lang::to_text(session.evaluate("chain.length(thin, [2])")) == "2");
  CHECK(lang::to_text(session.evaluate("thin([1]) = []; chain.length(thin, [2])")) == "1");
}

}  // namespace
}  // namespace exacta::model
