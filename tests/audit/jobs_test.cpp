// A check with definitions is shared among threads, and nothing in its result shows how.
#include <atomic>

#include "audit/toy.hpp"
#include "exacta/audit/check/statement.hpp"
#include "exacta/audit/evidence/check_text.hpp"
#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

lang::Setup loaded_setup(int cores, const std::string& definitions) {
  lang::Setup setup = test::toy_setup();
  setup.cross_check = true;
  setup.definitions = {{definitions}};
  setup.context = std::make_shared<Context>();
  setup.context->set_jobs(cores);
  return setup;
}

/// The text of the result or of the error, which must be the same on one core and on several.
std::string on_any_cores(const std::string& definitions, const std::string& formula,
                         const std::string& range) {
  const Conjecture conjecture{{formula}, {{range}}};
  const auto on = [&](int cores) {
    std::string text;
    try {
      with_deep_stack([&] {
        text = check_text(check_statement(loaded_setup(cores, definitions), conjecture), conjecture,
                          false);
      });
    } catch (const Error& error) {
      text = error.what();
    }
    return text;
  };
  std::string alone = on(1);
  CHECK(on(2) == alone);
  CHECK(on(5) == alone);
  return alone;
}

}  // namespace

TEST_CASE("a check with definitions uses several Sessions") {
  std::atomic<int> sessions = 0;
  const CheckResult result = check_points(
      {loaded_setup(3, "f(n) = Sum_{k=1..500} k*n"),
       {},
       [](lang::Session& session) {
         return sweep::points_of(lang::Sweep(session, {{"n=1..20000"}}));
       },
       [&](lang::Session& session, const std::vector<std::string>& names) {
         ++sessions;
         return statement_check(session, session.compile_statement({"f(n) == 125250n"}, names));
       }},
      {});
  CHECK((result.verdict() == Verdict::confirmed && result.checked == 20'000));
  CHECK(result.last_value == lang::Value(125'250L * 20'000));
  CHECK(sessions == 3);
}

TEST_CASE("a recursion that is shallow only in order is checked on any number of cores") {
  const std::string definitions = "a(0) = 0\na(n) = a(n-1) + n";
  CHECK_THAT(on_any_cores(definitions, "a(n) == n(n+1)/2", "n=1..150000"),
             test::has("confirmed for this range: 150,000 points"));
#ifndef EXACTA_SANITIZED
  // A thread that skips a single point passes the recursion limit.
  CHECK_THAT(on_any_cores(definitions, "a(60000n) == 30000n(60000n+1)", "n=1..8"),
             test::has("confirmed for this range: 8 points"));
#endif
}

TEST_CASE("a check stops at the same point, with the same methods, on any number of cores") {
  const std::string definitions = "f(n) = triangle(n // 100 + 1)";
  const std::string failing = on_any_cores(definitions, "f(n) > 0 and n < 9000", "n=1..10^9");
  CHECK_THAT(failing, test::has("stopped after n = 16383") && test::has("up to triangle(164)"));
  const std::string undecided = on_any_cores("f(n) = triangle(n)", "f(n) > 0", "n=1..10^9");
  CHECK_THAT(undecided, test::has("stopped after n = 8191"));
  CHECK_THAT(on_any_cores(definitions, "f(n) / ((n - 20000)(n - 20700)) != 0", "n=1..10^9"),
             test::has("at n = 20000: division by zero"));
}

TEST_CASE("a function's empty range is judged by all its calls on any number of cores") {
  // Each Session that has seen only one argument would take the empty list for a value.
  const std::string definitions =
      "moves(s) = [s - k for k in 1..-s if k < s]\nslow(n) = Sum_{k=1..200000} k*n";
  CHECK_THAT(on_any_cores(definitions, "let x = slow(n) in moves(1 + n // 8) == []", "n=1..8"),
             test::has("confirms nothing"));
}

}  // namespace exacta::audit
