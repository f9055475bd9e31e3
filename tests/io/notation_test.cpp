// A number in any notation reads back as itself or is refused, and is never another number.
#include <functional>
#include <random>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/figure.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "support/catch.hpp"

namespace exacta::io {
namespace {

enum class Notation : std::uint8_t { plain, unicode, markdown, latex, html };

/// A table in the notation's own syntax, whose last cell is this one.
std::string document_with(const std::string& cell, Notation notation) {
  switch (notation) {
    case Notation::markdown:
      return "| n | v |\n|---|---|\n| 1 | " + cell + " |\n";
    case Notation::latex:
      return "\\begin{tabular}{rr}\nn & v \\\\\n1 & " + cell + " \\\\\n\\end{tabular}\n";
    case Notation::html:
      return "<html><table><tr><th>n<th>v<tr><td>1<td>" + cell + "</table></html>";
    default:
      return "n\tv\n1\t" + cell + "\n";
  }
}

/// Nothing if it is refused.
std::optional<Figure> figure_in(const std::string& cell, Notation notation) {
  try {
    const Sheet sheet = choose_column(parse_sheets(document_with(cell, notation), "f"), "v").sheet;
    const Figure figure = read_number(sheet.rows.at(0).at(1));
    return figure.kind == Figure::Kind::text ? std::nullopt : std::optional(figure);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// A number, and one way to set it.
struct Typeset {
  lang::Value value;
  std::string text;
};

/// Sets random expressions as an author would, and works out their values on its own.
class Author {
 public:
  Author(std::mt19937& random, Notation notation)
      : random_(random),
        notation_(notation),
        inner_(notation != Notation::markdown
                   ? notation
                   : std::array{Notation::plain, Notation::latex, Notation::html}[pick(3)]) {}

  Typeset cell() {
    Typeset number = pick(8) == 0 ? mixed() : expression();
    if (pick(4) == 0) {
      number = {lang::negate(number.value),
                one_of({"-", inner_ == Notation::html ? "&minus;" : "−"}) + number.text};
    }
    if (pick(6) == 0) {
      number = {lang::add(number.value, 1), number.text + one_of({"+1", " + 1"})};
      if (is_mixed_) return cell_again();
    }
    if (inner_ == Notation::latex) number.text = "$" + number.text + "$";
    if (notation_ == Notation::markdown) {
      const std::string mark = one_of({"", "", "**", "*", "_", "***"});
      number.text = mark + number.text + mark;
    }
    return number;
  }

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }
  std::string one_of(const std::vector<std::string>& ways) { return ways[pick(ways.size())]; }
  Typeset cell_again() { return Author(random_, notation_).cell(); }

  std::string decorated(const std::string& text) {
    if (pick(4) != 0) return text;
    if (inner_ == Notation::latex) {
      return one_of({"\\mathbf{", "{", "{\\color{red}", "\\textcolor[rgb]{1,0,0}{", "\\phantom{0}{",
                     "\\cellcolor{gray!20}{"}) +
             text + "}";
    }
    if (inner_ != Notation::html) return text;
    return one_of({"<b>" + text + "</b>", "<span class=\"x\">" + text + "</span>",
                   "<span style=\"display:none\">007</span>" + text, "<!-- 5 -->" + text,
                   "<a href=\"#2\">" + text + "</a>"});
  }

  Typeset whole() {
    const long value =
        1 + static_cast<long>(pick(std::array<std::size_t, 3>{12, 999, 9'999'999}[pick(3)]));
    std::string text = std::to_string(value);
    const std::string mark = inner_ == Notation::latex  ? one_of({"", "{,}", "\\,"})
                             : inner_ == Notation::html ? one_of({"", ",", "&thinsp;", "&nbsp;"})
                                                        : one_of({"", ",", "'", "\u202F"});
    for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, mark);
    return {value, decorated(text)};
  }

  static std::string in_script(const std::string& text, const std::vector<std::string>& digits) {
    std::string out;
    for (const char c : text) out += c == '-' ? "⁻" : digits.at(c - '0');
    return out;
  }
  static std::string raised(const std::string& text) {
    return in_script(text, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
  }

  Typeset power() {
    const long base = 2 + static_cast<long>(pick(11));
    const bool is_half = inner_ != Notation::unicode && pick(4) == 0;
    const lang::Value exponent =
        lang::Value::fraction(static_cast<long>(pick(125)) - 9, is_half ? 2 : 1);
    const std::string e = lang::to_text(exponent);
    const std::string operand = exponent.is_integer() ? e : "(" + e + ")";
    const std::string text = inner_ == Notation::latex  ? "^{" + e + "}"
                             : inner_ == Notation::html ? "<sup>" + e + "</sup>"
                             : inner_ == Notation::unicode
                                 ? raised(e)
                                 : one_of({"^" + operand, "**" + operand, "^{" + e + "}"});
    return {lang::raise(base, exponent), decorated(std::to_string(base) + text)};
  }

  Typeset factor() { return pick(2) == 0 ? whole() : power(); }

  std::string over(const std::string& top, const std::string& bottom) {
    if (inner_ == Notation::latex) {
      return one_of({"\\frac{" + top + "}{" + bottom + "}", "{" + top + "\\over " + bottom + "}",
                     "\\nicefrac {" + top + "} {" + bottom + "}"});
    }
    if (notation_ == Notation::html && pick(2) == 0) {
      return "<math><mfrac><mn>" + top + "</mn><mn>" + bottom + "</mn></mfrac></math>";
    }
    if (inner_ == Notation::html) return "<sup>" + top + "</sup>&frasl;<sub>" + bottom + "</sub>";
    return "(" + top + one_of({"/", " / "}) + bottom + ")";
  }

  Typeset mixed() {
    is_mixed_ = true;
    const long units = 1 + static_cast<long>(pick(200));
    const long top = 1 + static_cast<long>(pick(400));
    const long bottom = top + 1 + static_cast<long>(pick(600));
    std::string part = " " + std::to_string(top) + "/" + std::to_string(bottom);
    if (inner_ == Notation::unicode) {
      part = raised(std::to_string(top)) + "⁄" +
             in_script(std::to_string(bottom), {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
    } else if (inner_ != Notation::plain) {
      part = over(std::to_string(top), std::to_string(bottom));
    }
    return {lang::add(units, lang::Value::fraction(top, bottom)), std::to_string(units) + part};
  }

  Typeset term() {
    Typeset top = factor();
    if (pick(2) == 0) return top;
    const Typeset bottom = factor();
    return {lang::divide(top.value, bottom.value), decorated(over(top.text, bottom.text))};
  }

  Typeset expression() {
    Typeset left = term();
    if (pick(3) != 0) return left;
    const Typeset right = whole();
    const bool is_bare = left.text.ends_with("</sup>") || left.text.ends_with("</sub>") ||
                         (inner_ == Notation::latex && contains(left.text, "frac"));
    const std::string times = is_bare && pick(2) == 0     ? ""
                              : inner_ == Notation::latex ? one_of({"\\cdot ", " \\times "})
                                                          : one_of({"*", " * ", " × ", "·", " · "});
    return {lang::multiply(left.value, right.value), left.text + times + right.text};
  }

  std::mt19937& random_;
  Notation notation_;
  /// What a Markdown cell holds.
  Notation inner_;
  bool is_mixed_ = false;
};

bool is_same_number(const lang::Value& a, const lang::Value& b) {
  if (a.is_rational() && b.is_rational()) return a == b;
  return lang::to_text(lang::subtract(lang::divide(a, b), lang::Value::fraction(1, 3)), 60) ==
         lang::to_text(lang::Value::fraction(2, 3), 60);
}

struct Spelt {
  Notation notation;
  std::string cell;
  /// Empty where it is refused.
  std::string value;
};

}  // namespace

TEST_CASE("a number in any notation reads back as itself, or is refused") {
  std::mt19937 random(10);
  for (const Notation notation :
       {Notation::plain, Notation::unicode, Notation::markdown, Notation::latex, Notation::html}) {
    constexpr int trials = 3000;
    int read = 0;
    for (int trial = 0; trial < trials; ++trial) {
      const Typeset number = Author(random, notation).cell();
      const std::optional<Figure> figure = figure_in(number.text, notation);
      if (!figure) continue;
      ++read;
      CAPTURE(number.text, lang::abbreviate(number.value), lang::abbreviate(value_of(*figure)));
      CHECK(is_same_number(value_of(*figure), number.value));
    }
    CAPTURE(notation, read);
    CHECK(10 * read > 8 * trials);
  }
}

TEST_CASE("markup that carries meaning is read, and what is unknown is refused") {
  using enum Notation;
  for (const auto& [notation, cell, value] : std::vector<Spelt>{
           {plain, "2**10", "1024"},
           {plain, "2^2^3+1", "257"},
           {plain, "5!", "120"},
           {plain, "2^10-1", "1023"},
           {plain, "2^3·3·5", "120"},
           {plain, "1.5*^3", "1500"},
           {plain, "$\\frac{1}{2}$", "1/2"},
           {plain, "12½%", "1/8"},
           {plain, "-1½", "-3/2"},
           {plain, "√4", "2"},
           {plain, "1/8 (12.5%)", "1/8"},
           {plain, "0.125 = 1/8", "1/8"},
           {plain, "1/3 ≈ 0.33", "1/3"},
           {plain, "1/8 (25%)", ""},
           {plain, "457 (2011)", ""},
           {plain, "10-12", ""},
           {plain, "10^3–10^4", ""},
           {plain, "1-1/2", ""},
           {plain, "(5)", ""},
           {plain, "2·5", ""},
           {plain, "1/2·3", ""},
           {plain, "1/2/3", ""},
           {plain, "1.23(4)", ""},
           {plain, "17*", ""},
           {plain, "17[2]", ""},
           {plain, ">=5", ""},
           {plain, "101₂", ""},
           {plain, "³√8", ""},
           {plain, "−1+1⁄2", ""},
           {markdown, "**1**/2", "1/2"},
           {markdown, "2*3*5", "30"},
           {markdown, "`2**3`", "8"},
           {markdown, "[17](http://example.com/1)", "17"},
           {markdown, "17[^1]", "17"},
           {markdown, "2<sup>3</sup>", "8"},
           {markdown, "&frac12;", "1/2"},
           {markdown, "<b>2</b>$\\frac12$", "5/2"},
           {markdown, "3.141\\,592", "392699/125000"},
           {markdown, "**2**10", ""},
           {markdown, "~~5~~", ""},
           {markdown, "~~5~~ 6", ""},
           {markdown, "1<br>234", ""},
           {markdown, "4**6**26", ""},
           {latex, "$4^{3/2}$", "8"},
           {latex, "$\\frac{1+2^2}{3}$", "5/3"},
           {latex, "$\\frac{1/2}{3}$", "1/6"},
           {latex, "$\\frac123$", "3/2"},
           {latex, "$2\\frac12$", "5/2"},
           {latex, "$\\sqrt[3]{8}$", "2"},
           {latex, "$0.1\\overline{6}$", "1/6"},
           {latex, "$1.5\\times10^{-2}$", "3/200"},
           {latex, "$\\left(\\frac12\\right)^3$", "1/8"},
           {latex, "\\textcolor{red!50}{7}", "7"},
           {latex, "\\cellcolor[HTML]{001122}7", "7"},
           {latex, "7\\footnote{Since 2011.}", "7"},
           {latex, "\\SI{12.5}{\\percent}", "1/8"},
           {latex, "2\\textsuperscript{3}", "8"},
           {latex, "$101_2$", ""},
           {latex, "$1_{000}$", ""},
           {latex, "$\\binom{5}{2}$", ""},
           {latex, "$7^*$", ""},
           {latex, "\\makecell{1\\\\234}", ""},
           {latex, "\\sout{5}", ""},
           {latex, "\\mine{1}2", ""},
           {latex, "1\\quad234", ""},
           {html, "4<b>6</b>26", "4626"},
           {html, "7<sup><a href=\"#n\">2</a></sup>", "7"},
           {html, "2<span style=\"vertical-align: super\">3</span>", "8"},
           {html, "<style>.c{vertical-align:super}</style>2<span class=c>100</span>",
            "1267650600228229401496703205376"},
           {html, "-1<span class=sr-only>+</span><span class=num>1</span>⁄<span class=den>2</span>",
            "-3/2"},
           {html, "<math><msup><mn>2</mn><mn>3</mn></msup></math><i aria-hidden=true>23</i>", "8"},
           {html, "\\(\\frac12\\)", "1/2"},
           {html, "2<span class=unknown>10</span>", ""},
           {html, "<s>5</s>", ""},
           {html, "1<br>234", ""},
           {html, "1<img src=x.gif>", ""},
           {html, "101<sub>2</sub>", ""}}) {
    CAPTURE(cell);
    const std::optional<Figure> figure = figure_in(cell, notation);
    CHECK((figure ? lang::to_source(value_of(*figure)) : "") == value);
  }
}

TEST_CASE("markup that is too deep or too large is refused") {
  using test::has;
  const auto parse = [](const std::string& cell, Notation notation) {
    read_number(parse_sheets(document_with(cell, notation), "f").at(0).rows.at(0).at(1));
  };
  const auto repeated = [](const std::string& part) {
    return replace_all(std::string(5000, '.'), ".", part);
  };
  CHECK_THROWS_WITH(parse(repeated("{") + "1" + repeated("}"), Notation::latex),
                    has("f: ") && has("100 deep"));
  CHECK_THROWS_WITH(parse(repeated("<b>") + "1", Notation::html), has("1,000 deep"));
  CHECK_THROWS_WITH(parse(repeated("(") + "2^2" + repeated(")"), Notation::plain),
                    has("too deeply"));
  CHECK_THROWS_WITH(parse(repeated("1^") + "1", Notation::plain), has("1,000 operands"));
  CHECK_THROWS_WITH(parse("2000000!", Notation::plain), has("limited"));
  CHECK_THROWS_WITH(parse("<td colspan=1000 rowspan=9999>1" + repeated("<tr><tr>"), Notation::html),
                    has("merged cells"));
}

}  // namespace exacta::io
