#include "exacta/io/read/cell/figure.hpp"

#include "exacta/lang/print.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

using test::has;

std::string read_as_source(const std::string& text, DecimalMark mark = DecimalMark::point) {
  return lang::to_source(value_of(read_figure({.text = text, .mark = mark})));
}

std::string read_like(const std::string& text, const lang::Value& model) {
  return lang::to_source(value_of(read_figure_like({text}, model)));
}

}  // namespace

TEST_CASE("numbers are read as people write them") {
  const std::vector<std::pair<std::string, std::string>> spellings{
      {"010", "10"},
      {"−3/9", "-1/3"},
      {"+7", "7"},
      {"4,626", "4626"},
      {"12.667.041", "12667041"},
      {"4\u00A0626", "4626"},
      {"4'626", "4626"},
      {"1,234.5", "2469/2"},
      {"1.234,5", "2469/2"},
      {"0,5", "1/2"},
      {"0,125", "1/8"},
      {"4.626", "2313/500"},
      {"1 / 4,626", "1/4626"},
      {"1 1/2", "3/2"},
      {"35,531/2^19", "35531/524288"},
      {"1e6", "1000000"},
      {"∞", "oo"},
      {"-oo", "-oo"},
      {"TRUE", "true"},
      {"１２", "12"},
      {"1/2, 1/2", "[1/2, 1/2]"},
      {"[1,234]", "[1, 234]"},
      {"[[], [\"a, b\", 2]]", "[[], [\"a, b\", 2]]"},
      {"AAK", "\"AAK\""},
      {"1 < 2", "\"1 < 2\""},
      {"1 2", "\"1 2\""},
      {"1O", "\"1O\""},
      {"1e", "\"1e\""},
      {"-", "\"-\""}};
  for (const auto& [text, value] : spellings) {
    CAPTURE(text);
    CHECK(read_as_source(text) == value);
  }
  CHECK(read_as_source("4.626", DecimalMark::comma) == "4626");
  CHECK(read_as_source("4,626", DecimalMark::comma) == "2313/500");
}

TEST_CASE("a decimal knows its last digit") {
  const auto places = [](const std::string& text) {
    const Figure figure = read_figure({text});
    REQUIRE(figure.kind == Figure::Kind::decimal);
    return std::pair(figure.places, figure.truncated);
  };
  CHECK(places("6.78%") == std::pair(4L, false));
  CHECK(places("7%") == std::pair(2L, false));
  CHECK(places("0.500") == std::pair(3L, false));
  CHECK(places(".55361+") == std::pair(5L, true));
  CHECK(places("3.14159 26535…") == std::pair(10L, true));
  CHECK(places("5.08e-435") == std::pair(437L, false));
  CHECK(places("1.23 × 10^15") == std::pair(-13L, false));
  CHECK(places("≈ 500") == std::pair(0L, false));
}

TEST_CASE("a cell is read as the type of the computed value") {
  CHECK(read_like("12 / 245", std::string("12/245")) == "\"12 / 245\"");
  CHECK(read_like("12/13/23", std::string("12/13/23")) == "\"12/13/23\"");
  CHECK(read_like("12 / 245", 0) == "12/245");
  CHECK(read_like("1", lang::List{1}) == "[1]");
  CHECK(read_like("1,234", lang::List{1}) == "[1234]");
  CHECK(read_like("1,234", lang::List{1, 2}) == "[1, 234]");
  CHECK(read_like("1 2 3", lang::List{1, 2}) == "[1, 2, 3]");
  CHECK(read_like("0,5; 0,25", lang::List{1, 2}) == "[1/2, 1/4]");
  CHECK(read_like("1,000, 2,000", lang::List{1, 2}) == "[1000, 2000]");
  CHECK(read_like("No", true) == "false");
}

TEST_CASE("an ambiguous or spoilt cell is refused with its cause") {
  CHECK_THROWS_WITH(read_as_source("4.626", DecimalMark::unknown), has("ambiguous"));
  CHECK_THROWS_WITH(read_like("4.626", 4626), has("ambiguous"));
  CHECK_THROWS_WITH(read_as_source("1 234/567"), has("mixed number"));
  for (const char* text : {"1.23E+15", "1,23E+15", "1e+20"}) {
    CHECK_THROWS_WITH(read_as_source(text), has("a spreadsheet rounded"));
  }
  CHECK_THROWS_WITH(read_like("1152921504606840000", 1L << 60), has("first 15"));
  for (const char* text :
       {"5-Sep", "May 9", "Jan-56", "05. Sep", "5/9/2024", "2024-05-09 00:00:00"}) {
    CHECK_THROWS_WITH(read_like(text, 0), has("is a date"));
  }
  CHECK_THROWS_WITH(read_as_source("1234567890…1234567890 (435 digits)"), has("shortened"));
  CHECK_THROWS_WITH(read_as_source("1/0"), has("division by zero"));
  CHECK_THROWS_WITH(read_as_source("1e99999999999999999999"), has("limit"));
  CHECK_THROWS_WITH(read_as_source(std::string(9000, '[') + std::string(9000, ']')), has("nested"));
}

}  // namespace exacta::io
