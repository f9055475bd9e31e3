#include "exacta/io/write/escape.hpp"

#include "support/catch.hpp"

namespace exacta::io {

TEST_CASE("text stays text in Markdown") {
  CHECK(markdown_text("[1/9, -1/3] team_tag.length(n) < 2 * 3") ==
        "[1/9, -1/3] team_tag.length(n) < 2 * 3");
  CHECK(markdown_text("<b>a|b</b>\n# *c* _d_ `e` &amp;") ==
        R"(\<b>a\|b\</b> \# \*c\* \_d\_ \`e\` \&amp;)");
  CHECK(markdown_text("[a](b) ![c](d)") == R"([a]\(b) !\[c\]\(d))");
  CHECK(markdown_text("a](b) [c") == R"(a\]\(b) \[c)");
  CHECK(markdown_text("[a]: http://b") == R"([a]\: http\://b)");
  CHECK(markdown_text("1. one") == R"(1\. one)");
  CHECK(markdown_text("- one") == R"(\- one)");
  CHECK(markdown_text("ends\\") == R"(ends\\)");
  CHECK(markdown_code("a`b\nc") == "`` a`b c ``");
}

TEST_CASE("CSV holds no formula, and numbers stay numbers") {
  for (const char* number : {"-5", "-5/9", "-0.25", "-5.08e-435", "-oo", "12/245"}) {
    CHECK(csv_field(number) == number);
  }
  CHECK(csv_field("=1+1") == "'=1+1");
  CHECK(csv_field("\t@SUM(A1)") == "' @SUM(A1)");
  CHECK(csv_field("-1+A1") == "'-1+A1");
  CHECK(csv_field("+\"a\", b") == R"("'+""a"", b")");
  CHECK(csv_field("a\nb") == "a b");
}

TEST_CASE("text stays text in JSON, LaTeX and SVG") {
  CHECK(json_string("a\"\\\n\xFF") == "\"a\\\"\\\\\\u000a\uFFFD\"");
  CHECK(latex_text("50% & \\input{x}_") == R"(50\% \& \textbackslash{}input\{x\}\_)");
  CHECK(xml_text("<a b=\"&\">\x01") == "&lt;a b=&quot;&amp;&quot;&gt; ");
}

TEST_CASE("only huge numbers are shortened") {
  const std::string digits = "1234567890";
  const std::string forty = digits + digits + digits + digits;
  CHECK(shorten_numbers("-" + forty) == "-" + forty);
  CHECK(shorten_numbers("1/" + forty + "1") == "1/1234567890…2345678901 (41 digits)");
}

}  // namespace exacta::io
