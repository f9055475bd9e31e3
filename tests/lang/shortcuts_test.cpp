// A built-in that is called through a name of the user's takes no shortcut, which makes it the
// plain version to test against.
#include <fmt/format.h>

#include <array>
#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::lang {

TEST_CASE("each shortcut gives what its built-in does, and leaves its arguments as they were") {
  const std::array<std::string, 14> calls{
      "len(V)",       "put(V, x, y)", "put(V, 1, V)",   "drop(V, x)",  "concat(V, w, V)",
      "repeat(y, x)", "sort(V)",      "contains(V, y)", "count(V, y)", "sum(V)",
      "min(V)",       "max(V)",       "max(x, y, 2)",   "uniform(V)"};
  const List odd{Value::fraction(1, 2), true,      Value::infinity(), List{1},
                 std::string("a"),      INT64_MAX, INT64_MIN,         Integer(Integer(1) << 70U)};
  std::mt19937 random(1);
  const auto item = [&] {
    return random() % 12 == 0 ? odd[random() % odd.size()]
                              : Value(static_cast<int>(random() % 7) - 1);
  };
  const auto list = [&] {
    List items(random() % 30 == 0 ? 60 + random() % 80 : random() % 7);
    const bool plain = random() % 2 == 0;
    for (Value& each : items) each = plain ? Value(random() % 9) : item();
    return random() % 20 == 0 ? item() : Value(items);
  };
  Setup setup = test::catalog_setup();
  setup.record_ranges = GENERATE(false, true);
  Session session(setup);
  const auto outcome = [&](const Formula& formula, const List& values) {
    try {
      const Value result = session.evaluate(formula, values);
      return fmt::format("{} {} {}", to_source(result), result.hash(), result.bytes());
    } catch (const Error& error) {
      const std::string message = error.what();
      return message.substr(0, message.find('\n'));
    }
  };
  // The second form of V is a list that nobody else holds, which a shortcut may take over.
  for (const std::string form : {"v", "reverse(v)"}) {
    for (std::string call : calls) {
      for (std::size_t at = 0; (at = call.find('V')) != std::string::npos;)
        call.replace(at, 1, form);
      const std::size_t bracket = call.find('(');
      const std::vector<std::string> names{"v", "w", "x", "y"};
      const Formula quick = session.compile({"[" + call + ", v, w]"}, names);
      const Formula plain = session.compile(
          {fmt::format("let f = {} in [f{}, v, w]", call.substr(0, bracket), call.substr(bracket))},
          names);
      for (int round = 0; round < 100; ++round) {
        const List values{list(), list(), item(), item()};
        INFO(call << " on " << to_source(values));
        const std::string expected = outcome(plain, values);
        REQUIRE(outcome(quick, values) == expected);
      }
    }
  }
}

}  // namespace exacta::lang
