#include "exacta/io/write/tabulate.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/io/write/row_stream.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

using test::has;

lang::Setup general_setup() {
  static const lang::Registry registry = [] {
    lang::Registry names;
    lang::add_general_builtins(names);
    return names;
  }();
  return {&registry};
}

struct JobsForTest {
  explicit JobsForTest(int count) { set_jobs(count); }
  ~JobsForTest() { set_jobs(0); }
};

}  // namespace

TEST_CASE("each format has its own spelling") {
  const Table table =
      tabulate(general_setup(), {{{"half: -n/2"}, {"[n, oo]"}, {"n > 1"}}, {{"n=1..2"}}});
  CHECK(table_text(table, {Format::md}) ==
        "| n | half | [n, oo] | n > 1 |\n|---|---|---|---|\n| 1 | -1/2 | [1, oo] | false |\n| 2 | "
        "-1 | [2, oo] | true |\n");
  CHECK(table_text(table, {Format::csv, 2}) ==
        "n,half,\"[n, oo]\",n > 1\n1,-0.50,\"[1, oo]\",false\n2,-1,\"[2, oo]\",true\n");
  CHECK(table_text(table, {Format::json}) == R"([
  {"n": "1", "half": "-1/2", "[n, oo]": ["1", "oo"], "n > 1": false},
  {"n": "2", "half": "-1", "[n, oo]": ["2", "oo"], "n > 1": true}
]
)");
  CHECK_THAT(table_text(table, {Format::latex}),
             has(R"(1 & $-\frac{1}{2}$ & $[1, \infty]$ & false \\)"));
  CHECK_THROWS_AS(table_text(table, {Format::bfile}), InputError);
  CHECK_THAT(
      table_text(tabulate(general_setup(), {{{"1..100"}, {"10^50"}}, {}}), {.shorten = true}),
      has("8, …, 98, 99, 100] (100 items)") && has("(51 digits)") && has("|---|--:|"));
}

TEST_CASE("rows come in order on any number of threads") {
  const JobsForTest threads(GENERATE(1, 2, 7));
  const Table table = tabulate(general_setup(), {{{"n*i"}}, {{"n=1..200"}, {"i=1..n"}}});
  std::vector<lang::List> expected;
  for (long n = 1; n <= 200; ++n) {
    for (long i = 1; i <= n; ++i) expected.push_back({n, i, n * i});
  }
  CHECK(table.rows == expected);
}

TEST_CASE("the first failing row is reported, after all rows before it") {
  const JobsForTest threads(GENERATE(1, 5));
  const TableRequest request = GENERATE(TableRequest{{{"1/((n-5000)(n-5003))"}}, {{"n=1..10^9"}}},
                                        TableRequest{{{"i"}}, {{"n=1..6000"}, {"i=[1/(n-5000)]"}}});
  RowStream stream(general_setup(), request, {.render = [](const lang::List&) { return "."; }});
  std::atomic<std::size_t> rows = 0;
  CHECK_THROWS_WITH(stream.run([&] { rows += stream.take().lines.size(); }),
                    has("division by zero") && has("n-5000"));
  CHECK(rows == 4999);
}

TEST_CASE("a table that cannot be made says why") {
  CHECK_THROWS_WITH(tabulate(general_setup(), {{{"1/n"}}, {{"n=-3..3"}}}), has("at n = 0: "));
  CHECK_THROWS_WITH(tabulate(general_setup(), {{{"n"}}, {{"n=2..1"}}}), has("empty"));
  CHECK_THROWS_WITH(tabulate(general_setup(), {{{"x -> x"}}, {{"n=1..2"}}}), has("function"));
  CHECK_THROWS_AS(tabulate(general_setup(), {{{"n"}}, {{"n=1..10^12"}}}), LimitError);
  CHECK(tabulate(general_setup(), {{{"n"}, {"\"a:b\""}}, {{"n=1..2"}}}).headings ==
        std::vector<std::string>{"n", "n (2)", "\"a:b\""});
}

}  // namespace exacta::io
