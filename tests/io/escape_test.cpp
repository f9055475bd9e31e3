#include "exacta/io/write/escape.hpp"

#include <algorithm>

#include "exacta/base/utf8.hpp"
#include "exacta/io/write/cells.hpp"
#include "exacta/io/write/spellings.hpp"
#include "exacta/io/write/table.hpp"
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

TEST_CASE("an address is no link in Markdown") {
  CHECK(markdown_text("www.example.com, a@b.co @ 1.5") ==
        R"(www\.example.com, a<!-- -->@b.co @ 1.5)");
  for (const std::string text : {"www.a.b", "a@b.co", R"(a\@b <!-- --> \ *c*)"}) {
    CHECK(text_of_markdown_cell(markdown_text(text)) == text);
  }
}

TEST_CASE("LaTeX spells signs, and shows other characters by their numbers") {
  CHECK(latex_text("π ≠ 3⋅é") == R"($\pi$ $\neq$ 3$\cdot$\'{e})");
  CHECK(latex_text("a---b's") == "a{-}{-}-b's");
  CHECK(latex_text("中🎲") == R"(\texttt{[U+4E2D]}\texttt{[U+1F3B2]})");
  CHECK(latex_cell("[-1/2, [], 5.0e-9, -oo]") ==
        R"($[-\frac{1}{2}, [], 5.0 \times 10^{-9}, -\infty]$)");
  for (const std::string text : {"1 2", "1.5/2", "1/2/3", "1/", "1.", "1e-", "1,000", "ooo"}) {
    CHECK(latex_cell(text) == text);
  }
}

TEST_CASE("every character comes back from LaTeX as itself") {
  for (const Spelling& a : latex_spellings) {
    CAPTURE(a.plain);
    const auto starts_so = [&](const Spelling& b) { return b.spelt.starts_with(a.spelt); };
    CHECK(std::ranges::count_if(latex_spellings, starts_so) == 1);
  }
  std::string text = "a--b''c,,d [U+4E2D] \\texttt{[U+4E2D]}";
  for (char32_t c = U' '; c <= U'~'; ++c) append_character(text, c);
  for (char32_t c = 0xA0; c < 0x2028; ++c) append_character(text, c);
  for (char32_t c = 0x2070; c < 0x3000; ++c) append_character(text, c);
  for (const Spelling& entry : latex_spellings) text += entry.plain;
  const std::string latex = latex_cell(text);
  CHECK(std::ranges::all_of(latex, [](char c) { return c >= ' ' && c <= '~'; }));
  CHECK(text_of_latex_cell(latex) == text);
}

TEST_CASE("a stored line is respelt, but for markup that a user added") {
  const TableWriter latex({{"n", "a", "b"}, 1}, {Format::latex});
  CHECK(latex.respelt("$-\\frac{1}{2}$ & π\\&$-$ & \\textbf{π} \\\\\n") ==
        "$-\\frac{1}{2}$ & $\\pi$\\&$-$ & \\textbf{π} \\\\\n");
  const TableWriter markdown({{"n", "a", "b"}, 1}, {Format::md});
  CHECK(markdown.respelt("| **w** |  | a@b.co \\| c |\n") ==
        "| **w** |  | a<!-- -->@b.co \\| c |\n");
}

TEST_CASE("only huge numbers are shortened") {
  const std::string digits = "1234567890";
  const std::string forty = digits + digits + digits + digits;
  CHECK(shorten_numbers("-" + forty) == "-" + forty);
  CHECK(shorten_numbers("1/" + forty + "1") == "1/1234567890…2345678901 (41 digits)");
}

}  // namespace exacta::io
