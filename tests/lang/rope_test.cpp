#include "exacta/lang/lists/rope.hpp"

#include <fmt/format.h>

#include <random>

#include "cases.hpp"

using namespace exacta;
using namespace exacta::test;
using lang::List;
using lang::Value;

namespace {

bool is_balanced(const Value& list) {
  if (!list.is_joined()) return true;
  const auto& [front, back] = list.halves();
  return std::abs(front.height() - back.height()) <= 1 && is_balanced(front) && is_balanced(back);
}

}  // namespace

TEST_CASE("a joined list is the same value as the array of its items") {
  std::mt19937_64 random(1);
  const auto some_items = [&](std::size_t most) {
    List items(random() % most);
    for (Value& item : items)
      item = random() % 9 == 0 ? Value(List{random()}) : Value(random() % 5);
    return items;
  };
  List plain = some_items(500);
  Value tree = plain;
  for (int step = 0; step < 3000; ++step) {
    const Value before = tree;
    const Value plain_before = plain;
    const std::size_t at = random() % (plain.size() + 1);
    if (step % 3 == 0 && at < plain.size()) {
      plain[at] = step;
      tree = lang::rope::put(tree, at, step);
    } else {
      const std::size_t end = std::min(plain.size(), at + random() % (step % 50 == 1 ? 900 : 9));
      const List added = some_items(step % 40 == 2 ? 700 : 5);
      tree = lang::rope::concat(lang::rope::concat(lang::rope::slice(tree, 0, at), added),
                                lang::rope::slice(tree, end, plain.size()));
      const auto place = [&](std::size_t i) { return plain.begin() + static_cast<long>(i); };
      plain.insert(plain.erase(place(at), place(end)), added.begin(), added.end());
    }
    const Value array = plain;
    REQUIRE((tree == array && tree.hash() == array.hash() && tree.bytes() == array.bytes()));
    REQUIRE((is_balanced(tree) && (at >= plain.size() || tree.item(at) == plain[at])));
    REQUIRE((before.list() == plain_before.list() && (tree == before) == (array == plain_before)));
  }
}

TEST_CASE("the versions of a list share their memory") {
  const Value first = lang::rope::put(List(100'000), 0, 1);
  const Value second = lang::rope::put(first, 50'000, 1);
  CHECK(second.bytes() > 1'600'000);
  CHECK(second.own_bytes() < 4000);
}

// A sanitizer cannot follow so deep a stack.
#ifndef EXACTA_SANITIZED
TEST_CASE("a recursion may build a long list item by item") {
  for (const char* recursion :
       {"f(0) = repeat(0, N); f(n) = put(f(n-1), n, n^2); v = f(N)",
        "f(0) = 1..N; f(n) = put(f(n-1), n, f(n-1)[n] * f(n//2)[n]); v = f(N)",
        "g(v, i) = if(i > N, v, g(put(v, i, i^2), i+1)); v = g(repeat(0, N), 1)",
        "g(v) = if(len(v) == N, v, g(concat(v, [(len(v) + 1)^2]))); v = g([])",
        "g(v) = if(v == [], [], concat([v[1]^2], g(drop(v, 1)))); v = g(1..N)",
        "g(v) = if(v == [], [], concat(g(v[1..len(v)-1]), [v[len(v)]^2])); v = g(1..N)"}) {
    INFO(recursion);
    CHECK(refusal_of(fmt::format("N = 25000; {}; v == [n^2 for n in 1..N]", recursion)).message ==
          "true");
  }
}
#endif

TEST_CASE("a list that a recursion has joined works as any other") {
  const std::string start =
      "f(0) = 1..2000; f(n) = put(f(n-1), n, -n); g = [if(n < 4, -n, n) for n in 1..2000]; ";
  for (const char* use :
       {"v", "sum(v)", "sort(v)", "v[[2, 1999]]", "v[3..5]", "v[5..4]", "drop(v, [9, 2, 2000])",
        "drop(v, [2k for k in 1..99])", "drop(v, 1..2000)", "concat(v, [pi], v) < concat(v, [4])",
        "[x for x in v if x < 0]", "unique([v, g])", "put(v, 2001, 0)", "v[0]", "v[1999..2002]",
        "drop(v, [1, 1])", "concat(v, 1)"}) {
    const auto outcome = [&](const char* list) {
      const std::string text =
          refusal_of(fmt::format("{}let v = {} in {}", start, list, use)).message;
      return text.substr(0, text.find('\n'));
    };
    INFO(use);
    CHECK(outcome("f(3)") == outcome("g"));
  }
}
