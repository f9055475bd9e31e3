#include "exacta/io/run/run_table.hpp"

#include "exacta/base/context.hpp"
#include "exacta/io/run/progress_line.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"
#include "support/paths.hpp"

namespace exacta::io {

TEST_CASE("a cancelled table keeps its rows, and the same process goes on from them") {
  const auto context = std::make_shared<Context>();
  context->set_jobs(GENERATE(1, 3));
  std::atomic<long> cancel_at = 70'000;
  lang::Registry registry;
  lang::add_general_builtins(registry);
  registry.add({.name = "twice",
                .parameters = {{"n"}},
                .methods = lang::only([&](const lang::Call& call) -> lang::Value {
                  if (call[0].small() == cancel_at) context->cancel();
                  return 2 * call[0].small();
                })});
  const TableJob job{{.registry = &registry, .context = context},
                     {{{"twice(n)"}}, {{"n=1..200000"}}},
                     {Format::csv}};
  const test::Scratch folder;
  const std::filesystem::path file = folder.write("t.csv", "old\n");
  std::string notes;
  const TableOutput output{.file = file, .note = [&](const std::string& text) { notes += text; }};

  CHECK_THROWS_AS(run_table(job, output), Cancelled);
  CHECK(test::contents(file) == "old\n");
  CHECK_THAT(notes, test::has("t.csv.partial holds"));

  cancel_at = 1;
  context->resume();
  run_table(job, output);
  std::string expected = "n,twice(n)\n";
  for (int n = 1; n <= 200'000; ++n) {
    expected += std::to_string(n) + "," + std::to_string(2 * n) + "\n";
  }
  CHECK((test::contents(file) == expected));
}

TEST_CASE("a table goes to a function, and its plot to a file") {
  const test::Scratch folder;
  std::string text;
  run_table({test::catalog_setup(), {{{"n^2"}}, {{"n=1..3"}}}, {Format::csv}},
            {.plot = Plot{folder.path() / "t.svg"}, .write = [&](auto part) { text += part; }});
  CHECK(text == "n,n^2\n1,1\n2,4\n3,9\n");
  CHECK_THAT(test::contents(folder.path() / "t.svg"), test::has("</svg>"));
}

TEST_CASE("progress gives the time left only where the total is known") {
  CHECK(progress_line({}, 100) == "working, 2 min");
  CHECK(progress_line({{"rows", 40, 100, 12}}, 13) == "rows, 13 s: 40%, about 18 s left");
  CHECK(progress_line({{"states", 40, 0, 12}}, 13) == "states, 13 s: 40 so far");
}

}  // namespace exacta::io
