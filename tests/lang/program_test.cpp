// Programs that Sessions share, and what a Session may add to them.
#include <thread>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/session.hpp"
#include "exacta/lang/syntax/parser.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"

namespace exacta::lang {
namespace {

using test::has;

Setup with_definitions(const std::string& text, bool shared) {
  Setup setup = test::catalog_setup();
  setup.definitions = {{text, "shared.exa"}};
  return shared ? preloaded(setup) : setup;
}

std::string text_of(Session& session, const std::string& text) {
  return to_text(session.evaluate(text));
}

Value applied(Session& session, const Value& function, const Value& argument) {
  return session.evaluate(session.compile({"f(x)"}, {"f", "x"}), List{function, argument});
}

void collect_spans(const Node& node, std::vector<std::string>& texts) {
  texts.push_back(node.source->text.substr(node.span.begin, node.span.end - node.span.begin));
  for (const Node* child : node.children) collect_spans(*child, texts);
}

TEST_CASE("definitions are taken whole or not at all") {
  Session session(with_definitions("f(n) = n; g(n) = 2 f(n); c = g(1)", GENERATE(false, true)));
  const std::string faulty =
      GENERATE("f(1) = 5; h(x) = x; k(x) = nothing; 0", "f(1) = 5; h(x) = x; f(a, b) = 1; 0",
               "f(1) = 5; h(x) = x; h(y) = y; 0", "f(1) = 5; h(x) = x; oops");
  CHECK_THROWS_AS(session.evaluate(faulty), InputError);
  CHECK(text_of(session, "[f(1), g(1), c]") == "[1, 2, 2]");
  CHECK_THROWS_WITH(session.evaluate("h(1)"), has("unknown name h"));
  CHECK(text_of(session, "f(1) = 7; h(x) = -x; [f(1), g(1), c, h(1)]") == "[7, 14, 14, -1]");
  CHECK_THROWS_AS(session.load({{"f(2) = 0"}, {"f(1) = 0"}}), InputError);
  CHECK(text_of(session, "f(2)") == "2");
}

TEST_CASE("a clause that one Session adds to shared definitions is seen by it alone") {
  const Setup setup = with_definitions("f(0) = 1; f(n) = 2 f(n - 1); c = f(3)", true);
  Session changed(setup);
  Session other(setup);
  const Formula earlier = changed.compile({"[c, f(3)]"});
  CHECK(to_text(changed.evaluate(earlier)) == "[8, 8]");
  changed.load({{"f(2) = let a = 5, b = a in a b"}});
  CHECK(to_text(changed.evaluate(earlier)) == "[50, 50]");
  CHECK(text_of(other, "[c, f(3)]") == "[8, 8]");
  CHECK_THROWS_WITH(applied(other, changed.evaluate("f"), 3), has("another Session"));
}

TEST_CASE("threads run one program side by side") {
  const Setup setup = with_definitions("f(0) = 0; f(n) = n + f(n - 1); c = f(100)", true);
  std::vector<std::string> answers(4);
  std::vector<std::thread> threads;
  threads.reserve(answers.size());
  for (std::string& answer : answers) {
    threads.emplace_back([&setup, &answer] {
      Session session(setup);
      answer = text_of(session, "c + Sum_{n=0..2000} f(n)");
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(answers == std::vector<std::string>(4, "1335339050"));
}

TEST_CASE("a function outlives its Session, and another can call it") {
  Value functions;
  {
    Session first(with_definitions("f(n) = n + c; c = 10", GENERATE(false, true)));
    first.evaluate("f");
    functions = first.evaluate("f(0) = -1; let k = 3, g = x -> k f(x) in [g, x -> y -> g(x + y)]");
  }
  Value inner;
  {
    Session second(test::catalog_setup());
    CHECK(to_text(applied(second, functions.item(0), 1)) == "33");
    inner = applied(second, functions.item(1), 2);
    functions = Value();
  }
  Session third(test::catalog_setup());
  CHECK(to_text(applied(third, inner, 5)) == "51");
  CHECK(to_text(applied(third, inner, -2)) == "-3");
}

TEST_CASE("each node knows its text") {
  const auto spans = [](const std::string& text) {
    const std::unique_ptr<Unit> unit = parse({text}, Ending::expression);
    std::vector<std::string> texts;
    collect_spans(*unit->expression, texts);
    return texts;
  };
  using Texts = std::vector<std::string>;
  CHECK(spans("(a + b) * -c! ") == Texts{"(a + b) * -c!", "a + b", "a", "b", "-c!", "c!", "c"});
  CHECK(spans("f(\"é\", k=v[2]) ≤ 1") == Texts{"f(\"é\", k=v[2]) ≤ 1", "f(\"é\", k=v[2])", "f",
                                               "\"é\"", "k=v[2]", "v[2]", "v", "2", "1"});
  CHECK(spans("x -> [i for i in 1..x]") == Texts{"x -> [i for i in 1..x]", "x", "[i for i in 1..x]",
                                                 "i", "for i in 1..x", "i", "1..x", "1", "x"});
  CHECK(spans("let a = 1 in if(a, 2, 3)").front() == "let a = 1 in if(a, 2, 3)");
  const Texts sum = spans("Sum_{0 < k < n} k^2");
  CHECK(sum[1] == "k^2");
  CHECK(std::ranges::count(sum, "") == 0);
}

}  // namespace
}  // namespace exacta::lang
