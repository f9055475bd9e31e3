// Tables as web pages, programs, LaTeX and PDFs lay them out.
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/sequence.hpp"
#include "exacta/io/read/sheet.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

using test::has;

/// `n,v; 1,1; 2,4`, for the table that the column picks.
std::string cells_in(const std::string& text, const std::optional<std::string>& column = {}) {
  const Sheet sheet = choose_column(parse_sheets(text, "f"), column).sheet;
  std::vector<std::string> rows{join(sheet.headings, ",")};
  for (const std::vector<Cell>& row : sheet.rows) {
    std::vector<std::string> texts;
    texts.reserve(row.size());
    for (const Cell& cell : row) texts.push_back(cell.text);
    rows.push_back(join(texts, ","));
  }
  return join(rows, "; ");
}

void check_all(const std::vector<std::string>& texts, const std::string& cells) {
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(cells_in(text) == cells);
  }
}

std::string tabular(const std::string& body) {
  return "\\begin{tabular}{ccc}\n" + body + "\n\\end{tabular}\n";
}

}  // namespace

TEST_CASE("a saved web page gives its table") {
  const std::string crowded_page = R"(<html><head><meta charset=latin1>
<script>x='<table><tr><td>9'</script></head><body>
<table><tr><td><a href=/>Home</a><td>About<tr><td>Shop<td>Help</table>
<table><tr><td><table><caption>Squares</caption><thead><tr><th>n</th><th>v</th></tr></thead>
<tbody><tr><td>1</td><td>1</td></tr><!-- <tr><td>5<td>6 --><tr><td>&nbsp;2<td>&#52;</table></table>)";
  check_all(
      {"<!DOCTYPE html><HTML><TABLE><TR><TH>n<TH>v<TR><TD>1<TD>1<TR><TD>2<TD>4</TABLE>",
       "<html><table><tr><td><b>n<td><center>v<tr><td><center>1<td><font size=2>1<tr><td>2<td>4",
       crowded_page,
       "<html><table><tr><th colspan=2>Squares<tr><th>n<th>v<tr><td>1<td>1<tr><td>2<td>4</table>",
       "<html><table><tr><th>n<td>1<td>2<tr><th>v<td>1<td>4</table>",
       "Notes.\n\n<table>\n<tr><th>n</th><th>v</th></tr>\n<tr><td>1<td>1<tr><td>2<td>4\n</table>\n",
       "<html><body><h1>Squares</h1><pre>\nn  v\n1  <b>1</b>\n2  4\n</pre>"},
      "n,v; 1,1; 2,4");
  const Sheet sheet =
      parse_sheets("<html>\n<table>\n<tr><th>n<th>v\n<tr><td>1<td>½\n</table>", "p.html").at(0);
  CHECK(cell_place(sheet, sheet.rows[0][1]) == "p.html:4, column v");
  CHECK(sheet.rows[0][1].text == "½");
  CHECK_THROWS_WITH(cells_in("<html><body></body></html>"), has("no rows"));
}

TEST_CASE("merged cells are copied to the places that they cover") {
  check_all(
      {"<table><tr><th>m<th>n<th>v<tr><td rowspan=2>1<td>1<td>5<tr><td colspan=2>2</table>",
       tabular(
           R"(m & n & v \\ \multirow{2}{*}{1} & 1 & 5 \\ \cline{2-3} & \multicolumn{2}{|c|}{2})"),
       tabular(R"(\multicolumn{3}{c}{Title} \\ \rowcolor[gray]{0.9} m & n & v \\
                        & 1 & 5 \\ \multirow[t]{-2}*{\textbf{1}} & 2 & 2)"),
       tabular(R"(\multirow{2}{*}{m} & \multicolumn{2}{c}{Rest} \\ \cmidrule(lr){2-3} & n & v \\
                        1 & 1 & 5 \\ \vdots & \vdots & \vdots \\ 1 & 2 & 2)")},
      "m,n,v; 1,1,5; 1,2,2");
  CHECK(cells_in("% " + tabular("% 1 & 2 \\\\\n%") + tabular("n & v \\\\ 1 & 3")) == "n,v; 1,3");
}

TEST_CASE("a grid's corner may take two lines") {
  check_all({" m | 1 | 2 |\nk  |---+---|\n3  | 5 | 6 |\n",
             " m | 1 | 2\nk  |   |\n---+---+--\n3  | 5 | 6\n",
             "| m | 1 | 2 |\n|---|---|---|\n| k | | |\n| 3 | 5 | 6 |\n", ",m,\nk,1,2\n3,5,6\n",
             ",m=1,m=2\nk=3,5,6\n", "k\\m,1,2,Total\n3,5,6,11\n",
             "k\\m | 1 2\n----+----\n 3  | 5 6\n", "    m\nk  1  2\n3  5  6\n",
             tabular(R"(& \multicolumn{2}{c}{$m$} \\ $k$ & 1 & 2 \\ 3 & 5 & 6)"),
             tabular(R"(& & \multicolumn{2}{c}{m} \\ & & 1 & 2 \\ \multirow{1}{*}{k} & 3 & 5 & 6)"),
             tabular(R"($k \backslash m$ & 1 & 2 & \dots \\ 3 & 5 & 6 & \dots)"),
             "<table><tr><th rowspan=2>k<th colspan=2>m<tr><th>1<th>2<tr><th>3<td>5<td>6</table>"},
            "k,m,k \\ m; 3,1,5; 3,2,6");
}

TEST_CASE("blocks side by side are one table") {
  check_all(
      {"n v n v\n1 1 3 9\n2 4\n", "n,v,,n,v\n1,1,,3,9\n2,4,,,\n", "n v | n v\n1 1 | 3 9\n2 4 |\n",
       "| n | v | n | v |\n|-|-|-|-|\n| 1 | 1 | 3 | 9 |\n| 2 | 4 | | |\n"},
      "n,v; 1,1; 2,4; 3,9");
  CHECK(cells_in("1 1 3 9\n2 4 4 16\n") == ",; 1,1; 2,4; 3,9; 4,16");
  CHECK(cells_in("1 1 2 4\n3 9 4 16\n") == ",; 1,1; 3,9; 2,4; 4,16");
  CHECK(cells_in("n 1 2\nv 1 4\nn 3 4\nv 9 16\n") == "n,v; 1,1; 2,4; 3,9; 4,16");
  CHECK(cells_in("1 1 1 1\n2 4 8 16\n") == ",,,; 1,1,1,1; 2,4,8,16");
}

TEST_CASE("a number with spaces stays one cell among columns that spaces part") {
  CHECK(cells_in("n v\n1 1 ½\n2 3 × 10⁵\n3 1/8 (12.5%)\n4 12 %\n") ==
        "n,v; 1,1 ½; 2,3 × 10⁵; 3,1/8 (12.5%); 4,12 %");
  CHECK(cells_in("n   Mean length\n1   4 626\n2   7\n") == "n,Mean length; 1,4 626; 2,7");
  CHECK(cells_in("n v\n9 512\n11 2 048\n") == "n,v; 9,512; 11,2 048");
  CHECK(cells_in("   n  v\n0  2  4\n1  3  9\n") == ",n,v; 0,2,4; 1,3,9");
  CHECK(cells_in("m  n  v\n1  1  5\n   2  6\n") == "m,n,v; 1,1,5; ,2,6");
}

TEST_CASE("the output of programs is read") {
  check_all({"%1 = [1, 1/2, -3]", "? vector(3, n, f(n))\n%12 = [1, 1/2, -3]~\n",
             "%1 = List([1, 1/2, -3])",
             "In[1]:= Table[f[n], {n, 3}]\n\nOut[1]= {1, Rational[1, 2],\n \n>    -3}\n",
             ">>> [f(n) for n in range(1, 4)]\n[1, Fraction(1, 2), -3]\n"},
            "; 1; 1/2; -3");
  check_all({"array([ 1,  4,\n        9], dtype=object)", "[1 4\n 9]", "(1, 4, 9)",
             "[mpz(1), np.int64(4), 9L]", "['1', '4', '9']", "[1, 4\n, 9]", "v := [1, 4, 9];"},
            "; 1; 4; 9");
  check_all({"{{1, 1}, {2, 4}}", "[(1, 1), (2, 4)]", "{1: 1, 2: 4}", R"({"1": 1, "2": 4})",
             "{1 -> 1, 2 -> 4}", "%3 = [1, 1; 2, 4]", "%3 = \n[1 1]\n\n[2 4]\n", "(1, 1)\n(2, 4)\n",
             "[[1 1]\n [2 4]]", "Out[2]//TableForm= 1   1\n\n  2   4\n",
             "? for(n=1,2,print(n,\" \",n^2))\n1 1\n2 4\n", "a(1) = 1, a(2) = 4.",
             "a_1 = 1\na_{2} = 4\n"},
            ",; 1,1; 2,4");
  CHECK(cells_in("{{1}, {1, 1}}") == "; [1]; [1, 1]");
  CHECK(cells_in("n = [2, 3]\nv = [4, 9]\n") == "n,v; 2,4; 3,9");
  CHECK(cells_in("{1, 12\\\n>   34, 5}") == "; 1; 1234; 5");
}

TEST_CASE("an OEIS entry gives its terms at their offset") {
  check_all(
      {"%I A999999\n%S A999999 1,-1,\n%T A999999 2\n%N A999999 Text | 7\n%O A999999 -1,3\n",
       "%S A999999 1,1,2\n%V A999999 1,-1,2\n%O A999999 -1,3\n",
       "A999999 Some name.\n12\n1, -1,\n2\n(list; graph; refs)\nOFFSET\n-1,3\nCOMMENTS\n5, 6\n",
       "<html><table><tr><td>A999999<td>Name<td>7<tr><td><tt>1, -1, 2</tt> <font>(<a "
       "href=l>list</a>; "
       "<a href=g>graph</a>)</font></table><div>OFFSET</div><div>-1,3</div>"},
      ",; -1,1; 0,-1; 1,2");
}

TEST_CASE("sequences of different names are never read as one") {
  for (const auto& [text, name] : std::vector<std::pair<std::string, std::string>>{
           {"p(1) = 1\np(2) = 4\nq(3) = 8\nq(4) = 9\n", "q"},
           {"p(1) = 1, q(1) = 8\np(2) = 4, q(2) = 9\n", "q"},
           {"p: 1, 4\nq: 8, 9\n", "q"},
           {"%1 = [1, 4]\n%2 = [8, 9]\n", "%2"},
           {">>> p\n[1, 4]\n>>> q\n[8, 9]\n", "list 2"},
           {"A000001 ,1,4,\nA000002 ,8,9,\n", "A000002"},
           {"%S A000001 1,4\n%O A000001 0\n%S A000002 8,9\n%O A000002 0\n", "A000002"}}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_sequence(text), has("several") && has(name));
    CHECK(parse_sequence(text, "f", name).terms == std::vector<Rational>{8, 9});
  }
}

TEST_CASE("no row is left behind") {
  const std::string top = "<table><tr><th>n<th>v<tr><td>1<td>1";
  check_all(
      {top + "</table><div hidden><table><tr><th>n<th>v<tr><td>2<td>4</table></div>",
       top + "<tr><td><script type='math/tex'>2</script><td><script "
             "type='math/tex'>4</script></table>",
       top + "</table><pre>n v\n2 4\n</pre>", top + "</tr><td>2<td>4</tr></table>",
       "{| class=x\n! n !! v\n|-\n| 1 || 1\n|-\n| align=right | '''2'''\n| 4\n|}\n",
       "n v\n1 1\n\n\n   1\n\fn v\n2 4\n\n   2\n\f",
       tabular("n & v \\\\ 1 & 1") + tabular("2 & 4") + "\\iffalse" + tabular("3 & 3") + "\\fi"},
      "n,v; 1,1; 2,4");
  CHECK(parse_sequence("1 2 (trivial)\n2 4\n3 9\n").terms == std::vector<Rational>{2, 4, 9});
  CHECK(cells_in("n,v\n1,1\n2,4\n3,9\n,14\n") == "n,v; 1,1; 2,4; 3,9");
  for (const std::string& text : std::vector<std::string>{
           "| n | v |\n|-|-|\n| 1 | 1 |\n2 5\n| 3 | 9 |\n", "1 1\n2 4\n3 9\na(4) = 17\n",
           "a(1) = 1\na(2) = 4\nand a(3) = 17\n", "a(1) = 1\na(2) = 4\n000\n",
           tabular("1 & 1 \\\\ 2 & 4 \\\\ \\input{more}"),
           top + "<tr><td>2<td><svg></svg><tr><td>3<td>9",
           top + "<tr style='text-decoration:line-through'><td>2<td>4",
           top + "<tr><td>2<td>4<a href='#note'>1</a>", "? f()\n1 1\n2 4\n? g()\n3 1\n4 8\n",
           "# A000001\n1 1\n2 4\n# A000002\n3 1\n4 8\n"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(parse_sequence(text, "f"), InputError);
  }
}

TEST_CASE("what a tabular's preamble sets into a cell is part of it") {
  const auto with = [](const std::string& preamble, const std::string& rows) {
    return cells_in("\\begin{tabular}{" + preamble + "}" + rows + "\\end{tabular}");
  };
  CHECK(with("|r|r@{.}l|", R"(n & \multicolumn{2}{c}{v} \\ 1 & 3 & 25)") == "n,v; 1,3.25");
  CHECK(with(R"(p{1cm}>{$-}r<{\%$})", R"(n & v \\ 1 & 3)") == "n,v; 1,-3%");
  CHECK(with(R"(@{}*{2}{>{\bfseries}c@{\quad}})", R"(n & v \\ 1 & 3)") == "n,v; 1,3");
}

TEST_CASE("a lone column with thousands commas is one column") {
  CHECK(cells_in("1,024\n2,048\n3,072\n") == "; 1,024; 2,048; 3,072");
  CHECK(cells_in("3,125\n15,625\n78,125\n").starts_with("; 3,125"));
  CHECK(cells_in("11,121\n13,169\n17,289\n").starts_with(",; "));
  CHECK(cells_in("10,100\n20,400\n30,900\n").starts_with(",; "));
  CHECK_THAT(parse_sheets("1,100\n2,200\n", "f").at(0).notes.at(0), has("two columns"));
  CHECK_THROWS_WITH(cells_in("1,024,2,048"), has("thousands"));
}

TEST_CASE("a number that a line end cuts is never two terms") {
  for (const char* text :
       {"[1, 4, 9, 16, 2\n5, 36]", "1, 4, 9, 16, 2\n5, 36, 49\n", "[1 4 9 16 2\n5 36]",
        "1, 4, 9, 16, 2\n5, 36, 49, 64, 81\n", "1 4 9 16 2\n5 36\n", "{{4, 16}, {5, 2\n5}}",
        "[1/\n2, 1/3]", "4 16\n5 2\n5\n6 36\n", "n,v\n4,1\n6\n5,25\n",
        "%S A000001 1,4,9,16,2\n%T A000001 5,36\n"}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(parse_sequence(text, "f"), has("f:"));
  }
  CHECK(cells_in("4 16\n5\n6 36\n") == ",; 4,16; 5,; 6,36");
}

}  // namespace exacta::io
