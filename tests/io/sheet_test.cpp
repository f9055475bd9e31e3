#include "exacta/io/read/sheet.hpp"

#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/table.hpp"
#include "exacta/lang/print.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

using test::has;

const std::string essay = R"(Turns of a game:
| m \ n | 2 | 3 | 4 |
|---|---|---|---|
| 1 | 1 | 2 | ∞ |
| 2 | 3 | ||
Chances, where |x| is a size:
| n | Chances | Author |
|---|---|---|
| 1 | 1 | A |
| 2 | 1/2, 1/2 | B |
Decks:
| Turns | Cards |
|---|---|
| 12 / 245 | AAKKQ |
A broken one:
| k | Cards |
|---|---|
| 1 | 2 | 3 |
)";

ChosenColumn in_essay(const std::optional<std::string>& column,
                      const std::vector<std::string>& variables = {}) {
  return choose_column(parse_sheets(essay, "essay.md"), column, variables);
}

std::string random_words(std::mt19937& random) {
  const std::vector<std::string> parts{"a", "B", "7", " x", "|", "\\", "*", "_", "`", "\"",
                                       "'", ",", ";", "&",  "%", "$",  "#", "=", "-", "<",
                                       "[", "]", "(", "{",  "}", "~",  "^", "é", "♠", "/"};
  std::string text = parts[random() % parts.size()] + "q";
  for (auto i = random() % 6; i > 0; --i) text += parts[random() % parts.size()];
  return std::string(trim(text));
}

lang::Value random_value(std::mt19937& random, unsigned kind) {
  const Integer whole =
      Integer(random() % 2000) * power(10, random() % 4 == 0 ? 40 : 0).get_num() - 500;
  if (kind == 0) return whole;
  if (kind == 1)
    return random() % 8 == 0 ? lang::Value::infinity() : ratio(whole, 1 + random() % 999);
  if (kind == 2) return random() % 2 == 0;
  if (kind == 3) return random_words(random);
  lang::List items;
  for (auto i = random() % 4; i > 0; --i)
    items.push_back(random_value(random, kind == 4 ? 1 : kind == 5 ? 3 : 4));
  return items;
}

Table random_table(std::mt19937& random, Format format) {
  Table table{{"n"}, 1};
  std::vector<unsigned> kinds;
  for (auto i = format == Format::bfile ? 1 : 1 + random() % 3; i > 0; --i) {
    kinds.push_back(static_cast<unsigned>(random() % (format == Format::bfile ? 2 : 7)));
    table.headings.push_back(random_words(random) + std::to_string(i));
  }
  const long first = static_cast<long>(random() % 200) - 20;
  const long count = static_cast<long>(random() % 6) + (format == Format::bfile ? 2 : 1);
  for (long n = first; n < first + count; ++n) {
    lang::List& row = table.rows.emplace_back(lang::List{n});
    for (const unsigned kind : kinds) row.push_back(random_value(random, kind));
  }
  return table;
}

}  // namespace

TEST_CASE("a column picks its table from a document") {
  const ChosenColumn chances = in_essay("CHANCES");
  CHECK(chances.column == 1);
  CHECK(cell_place(chances.sheet, chances.sheet.rows[1][1]) == "essay.md:10, column Chances");
  CHECK(in_essay("turns").sheet.rows[0][0].text == "12 / 245");
  CHECK(in_essay("Cards@1").sheet.rows[0][1].text == "AAKKQ");
  CHECK(in_essay("Cards", {"turns"}).column == 1);
  CHECK(in_essay(std::nullopt, {"n"}).column == 2);
  CHECK_THROWS_WITH(in_essay("Cards"), has("several tables"));
  CHECK_THROWS_WITH(in_essay("Cards@2"), has("essay.md:18: this row has 3 cells"));
  CHECK_THROWS_WITH(in_essay("Chance"), has("did you mean Chances") && has("\"Author\""));
}

TEST_CASE("a grid is unfolded") {
  const Sheet grid = in_essay(std::nullopt, {"m", "n"}).sheet;
  CHECK(grid.headings == std::vector<std::string>{"m", "n", "m \\ n"});
  REQUIRE(grid.rows.size() == 4);
  CHECK(grid.rows[2][0].text + grid.rows[2][1].text + grid.rows[2][2].text == "14∞");
  CHECK_THAT(join(grid.notes, "\n"), has("2 blank cells"));

  const Table table{{"m", "n", "v"}, 2, {{2, 2, 5}, {1, 1, -6}, {1, 2, 7}}};
  CHECK(table_text(as_grid(table), {Format::csv}) == "m \\ n,1,2\n2,,5\n1,-6,7\n");
  for (const Format format : {Format::md, Format::csv, Format::tsv, Format::json, Format::latex}) {
    const Sheet sheet = parse_sheets(table_text(as_grid(table), {format}), "f").at(0);
    Table read{{"m", "n", "v"}, 2};
    for (const auto& row : sheet.rows) {
      lang::List& values = read.rows.emplace_back();
      for (const Cell& cell : row) values.push_back(value_of(read_figure(cell)));
    }
    CHECK(read.rows == table.rows);
  }
}

TEST_CASE("a gap in a b-file is named") {
  CHECK_THAT(parse_sheets("1 1\n2 4\n6 36\n", "b.txt").at(0).notes.at(0),
             has("b.txt:3") && has("3 to 5 are missing"));
}

TEST_CASE("every format that is written is read back") {
  std::mt19937 random(4);
  const Format format =
      GENERATE(Format::md, Format::csv, Format::tsv, Format::json, Format::latex, Format::bfile);
  for (int trial = 0; trial < 400; ++trial) {
    const Table table = random_table(random, format);
    const std::string text = table_text(table, {format});
    CAPTURE(text);
    const Sheet sheet = choose_column(parse_sheets(text, "f"), std::nullopt).sheet;
    if (format != Format::bfile) REQUIRE(sheet.headings == table.headings);
    REQUIRE(sheet.rows.size() == table.rows.size());
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      for (std::size_t j = 0; j < table.headings.size(); ++j) {
        const lang::Value& value = table.rows[i][j];
        REQUIRE(lang::to_source(value_of(read_figure_like(sheet.rows[i].at(j), value))) ==
                lang::to_source(value));
      }
    }
  }
}

TEST_CASE("damaged text is read or refused, and nothing else") {
  std::mt19937 random(5);
  const std::string noise = "|,;\t\n \"[]{}\\#-0.:&$";
  for (int trial = 0; trial < 6000; ++trial) {
    const auto format = static_cast<Format>(trial % 6);
    std::string text = table_text(random_table(random, format), {format});
    for (auto i = random() % 8; i > 0; --i)
      text[random() % text.size()] = noise[random() % noise.size()];
    text = text.substr(random() % 2 * (random() % text.size()), 1 + random() % 400);
    CAPTURE(text);
    try {
      for (const Sheet& sheet : parse_sheets(text, "f")) {
        REQUIRE_FALSE(sheet.rows.empty());
        for (const auto& row : sheet.rows) {
          REQUIRE(row.size() == sheet.headings.size());
          value_of(read_figure(row.at(row.size() - 1)));
        }
      }
    } catch (const Error& error) {
      REQUIRE(error.status() != Status::done);
    }
  }
}

}  // namespace exacta::io
