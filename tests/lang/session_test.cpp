#include "exacta/lang/session.hpp"

#include <random>

#include "exacta/lang/eval/memo.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/sweep.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"
#include "support/random_value.hpp"

using namespace exacta;
using namespace exacta::test;
using lang::Value;

namespace {

/// `twice` has a second method that goes wrong at 3, and is compared up to 4.
lang::Registry registry_with_faulty_method() {
  lang::Registry registry;
  const auto fast = [](const lang::Call& call) -> Value { return 2 * call.size("n", 0); };
  const auto rules = [](const lang::Call& call) -> Value {
    return call[0] == 3 ? 7 : 2 * call.size("n", 0);
  };
  const auto small = [](const lang::Call& call) { return call.size("n", 0) <= 4; };
  registry.add({.name = "twice",
                .parameters = {{"n"}},
                .methods = {{"fast", "doubling", fast}, {"rules", "adding", rules, small}}});
  return registry;
}

}  // namespace

TEST_CASE("printing and then parsing gives the same value") {
  std::mt19937_64 random(1);
  lang::Session session(catalog_setup());
  for (int i = 0; i < 2000; ++i) {
    const Value value = random_value(random, 3);
    INFO(lang::to_source(value));
    const Value again = session.evaluate(lang::to_source(value));
    CHECK((again == value && again.hash() == value.hash()));
  }
}

TEST_CASE("a long list prints as its items do") {
  const Value list =
      lang::Session(catalog_setup()).evaluate("[(3^9000 + k)/2^9000 for k in 1..900]");
  std::string expected;
  for (const Value& item : list.list()) expected += ", " + item.rational().get_str();
  CHECK((lang::to_text(list) == "[" + expected.substr(2) + "]"));
}

TEST_CASE("methods are compared up to their size, and a difference stops the work") {
  const lang::Registry registry = registry_with_faulty_method();
  lang::Session session({.registry = &registry, .cross_check = true});
  session.evaluate("[twice(n) for n in [9, 2, 4, 1]]");
  const std::vector<lang::MethodUse> uses = session.methods_used();
  REQUIRE(uses.size() == 2);
  CHECK((uses[0].chosen && uses[0].furthest == "twice(9)"));
  CHECK((!uses[1].chosen && uses[1].furthest == "twice(4)"));
  CHECK_THROWS_WITH(session.evaluate("twice(3)"), has("fast gives 6, and rules gives 7"));
  CHECK(value_of("twice(3)", {.registry = &registry, .method = "rules"}) == "7");
  CHECK_THROWS_WITH(lang::Session({.registry = &registry, .method = "rule"}), has("mean rules?"));
}

TEST_CASE("in a statement, the last equals sign compares") {
  lang::Session session(catalog_setup());
  const lang::Source source{"f(k) = k^2; f(n) = a(n) + m."};
  const auto unknown = session.unknown_names(source);
  REQUIRE(unknown.size() == 3);
  CHECK((unknown[0].name == "n" && !unknown[0].always_called));
  CHECK((unknown[1].name == "a" && unknown[1].always_called));
  session.define("a", [](const Value& n) { return n; });
  const lang::Statement statement = session.compile_statement(source, {"n", "m"});
  const lang::List point{3, 5};
  const lang::Judgement judgement = session.judge(statement, point);
  CHECK_FALSE(judgement.holds);
  REQUIRE(judgement.comparison);
  CHECK((judgement.comparison->left == 9 && judgement.comparison->right == 8));
  CHECK((session.evaluate(statement.right, point) == 8));
  CHECK_THROWS_AS(session.judge(session.compile_statement({"1"})), InputError);
}

TEST_CASE("a session goes on after an error") {
  lang::Session session({.registry = catalog_setup().registry,
                         .definitions = {{"# rules\nf(x) = 1/x\nc = f(0)", "game.exa"}}});
  for (int i = 0; i < 2; ++i) CHECK_THROWS_WITH(session.evaluate("c"), has("game.exa:2:9"));
  CHECK(lang::to_text(session.evaluate("f(0) = 5; c + f(2)")) == "11/2");
}

TEST_CASE("sessions that share loaded definitions leave nothing to each other") {
  const lang::Registry registry = registry_with_faulty_method();
  const lang::Setup setup = lang::preloaded(
      {.registry = &registry, .definitions = {{"c = twice(3); f(0) = c; f(n) = f(n-1) + 1"}}});
  for (int round = 0; round < 2; ++round) {
    lang::Session session(setup);
    CHECK((session.evaluate("own = 1; f(2) + own") == 9));
    CHECK(session.methods_used().size() == 1);
    CHECK(value_of("twice(n) = 0; twice(1) + f(1)", setup) == "7");
    CHECK(value_of("f(1) = 0; f(2)", setup) == "1");
    CHECK_THAT(refusal_of("bad = unknown; 1", setup).message, has("unknown name unknown"));
    CHECK(value_of("twice(1) + f(1)", setup) == "9");
    lang::Setup by_rules = setup;
    by_rules.method = "rules";
    CHECK(value_of("c", by_rules) == "7");
  }
}

TEST_CASE("a sweep walks nested ranges in order without making them") {
  lang::Session session(catalog_setup());
  lang::Sweep sweep(session, {{"n = 0..2"}, {"i = [k for k in 1..n]"}});
  CHECK(sweep.count() == 3);
  std::string seen;
  while (sweep.next()) seen += lang::point_text(sweep.names(), sweep.point()) + "; ";
  CHECK(seen == "n = 1, i = 1; n = 2, i = 1; n = 2, i = 2; ");
  CHECK_FALSE(sweep.next());
  CHECK(lang::Sweep(session, {{"n=1..10^15"}}).count() == 1'000'000'000'000'000);
  CHECK_THROWS_WITH(lang::Sweep(session, {{"1..3"}}), has("name=list"));
  CHECK_THROWS_WITH(lang::Sweep(session, {{"n=1..2"}, {"n=1..2"}}), has("two ranges"));
}

TEST_CASE("a full memo keeps what was used last") {
  lang::Memo memo(4000);
  const auto key = [](int i) { return lang::List{i}; };
  for (int i = 0; i < 1000; ++i) {
    memo.store(&memo, key(i), i);
    REQUIRE((memo.find(&memo, key(0)) == Value(0)));
  }
  CHECK((memo.find(&memo, key(998)) == Value(998)));
  CHECK_FALSE(memo.find(&memo, key(1)).has_value());
  CHECK_FALSE(memo.find(nullptr, key(999)).has_value());
}
