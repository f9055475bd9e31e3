// Lines in the manner of OEIS. Each true one has a twin with one slip, which must be refuted.
#include <functional>

#include "audit/toy.hpp"
#include "exacta/audit/check/check.hpp"
#include "exacta/audit/evidence/check_text.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/print.hpp"
#include "support/catch.hpp"

namespace exacta::audit {
namespace {

using test::has;

/// A b-file of the expression.
std::string terms_of(const std::string& expression, int first = 0, int last = 12) {
  lang::Session session(test::toy_setup());
  const lang::Formula formula = session.compile({expression}, {"n"});
  std::string text;
  for (int n = first; n <= last; ++n) {
    text +=
        std::to_string(n) + " " + lang::to_text(session.evaluate(formula, lang::List{n})) + "\n";
  }
  return text;
}

CheckResult judged(const std::string& line, const std::string& file) {
  return check_against(test::toy_setup(), read_pasted(line, true),
                       {io::parse_sheets(file, "b.txt")});
}

/// In each line, `«right@wrong»` marks the slip.
void check_twins(const std::string& expression, const std::vector<std::string>& lines,
                 int first = 0) {
  const std::string file = terms_of(expression, first);
  for (const std::string& line : lines) {
    const std::size_t open = line.find("«");
    const std::size_t close = line.find("»");
    const std::vector<std::string_view> ways =
        io::split(std::string_view(line).substr(open + 2, close - open - 2), '@');
    for (const bool right : {true, false}) {
      const std::string text =
          line.substr(0, open).append(ways.at(right ? 0 : 1)) + line.substr(close + 2);
      CAPTURE(text);
      CHECK(name_of(judged(text, file).verdict()) == (right ? "confirmed" : "refuted"));
    }
  }
}

TEST_CASE("labels, signatures and remarks come off, and the formula stays") {
  check_twins(
      "3^n - 2^n",
      {"a(n) = 3^n - «2@1»^n. (End)", "%F A999999 a(n) = 3^n - «2@1»^n.",
       "a(n) = 3^n - «2@1»^n (see the note). Cf. A000001.", "a(n) = 3^n - «2@1»^n (conjectured).",
       "a(n) = 3^n - «2@1»^n (Author, 1999). - _A. Author_, Jan 01 2000 [corrected by _B. Author_]",
       "a(n) = 3^n - «2@1»^n. - A. Author (a(AT)example.com), Jan 01 2000",
       "a(n) = 3^n - «2@1»^n. [A. Author, Jan 01 2000]",
       "a(n) = 3^n - «2@1»^n, a difference of powers.",
       "a(n) = 3^n - «2@1»^n. This follows from the recurrence.", "Also, a(n) = 3^n - «2@1»^n.",
       "(ii) a(n) = 3^n - «2@1»^n;", "It is easy to see that a(n) = 3^n - «2@1»^n.",
       "D-finite with recurrence a(n) - 5*a(n-1) + «6@7»*a(n-2) = 0.",
       "Empirical for n>«1@0»: a(n) = 3^n - 2^n + 0^(n-1).",
       "From _A_, Jan 01 2000: (Start)\na(n) = 3^n - 2^n.\na(n) = 3*a(n-1) + «2@3»^(n-1). (End)",
       "a(n+2) = 5*a(n+1) - «6@7»*a(n) for all n in Z."});
}

TEST_CASE("every formula on a line must hold") {
  check_twins("3^n - 2^n", {"a(n) = 3^n - 2^n. Also a(n) = 2*a(n-1) + «3@2»^(n-1).",
                            "a(n) = 3^n - 2^n; a(n) = «2@3»*a(n-1) + 3^(n-1).",
                            "a(n) = «3@4»^n - 2^n; a(n) = 2*a(n-1) + 3^(n-1).",
                            "a(n) = 3^n - 2^n = «2@3»*a(n-1) + 3^(n-1).",
                            "a(n) = 3^n - 2^n, hence a(n) + 2^n = «3@4»^n.",
                            "a(n) = 3^n - 2^n and a(n+1) = «2@3»*a(n) + 3^n.",
                            "a(n) = 3^n - 2^n (so a(2n) = «9@8»^n - 4^n).",
                            "a(2*k) = 9^k - 4^k, a(2*k+1) = 3*9^k - «2@3»*4^k.",
                            "a(2n) = «9@8»^n - 4^n; a(2m+1) = 3*9^m - 2*4^m.",
                            "a(n) = 3^n - 2^n. Example: a(3) = 27 - «8@9».",
                            "a(n) = 3^n - 2^n (with a(2) = «5@6»).",
                            "a(0) = 0, a(1) = «1@2»; for n > 1, a(n) = 5*a(n-1) - 6*a(n-2).",
                            "a(0) = 0 and a(n) = 2*a(n-1) + «3@2»^(n-1) otherwise."});
}

TEST_CASE("cases and parities are read in their usual words") {
  check_twins("if(n % 2 == 0, n/2, n^2)",
              {"a(n) = n/2 for n even, n^«2@3» for n odd.",
               "a(n) = n/«2@4» if n is even, n^2 if n is odd.",
               "a(n) = n/2 if n is even, otherwise n^«2@3».",
               "a(n) = n/2 if n is even, n^«2@3» otherwise.",
               "a(n) = n/2 if n is even; else a(n) = n^«2@3».",
               "a(n) = n/2 for even n and n^«2@3» for odd n.",
               "a(n) = n/2 for n even; a(n) = n^«2@3» for n odd.",
               "a(n) = n/2, n even; n^«2@3», n odd.",
               "a(n) = n/2 (n even), n^«2@3» (n odd).",
               "a(n) = n/2 for n even, a(n) = n^«2@3» for n odd.",
               "For even n, a(n) = n/2. For odd n, a(n) = n^«2@3».",
               "For n even, a(n) = n/«2@4», for n odd, a(n) = n^2.",
               "For n even, a(n) = n/2; for n odd, a(n) = n^«2@3».",
               "For n odd: a(n) = n^«2@3».",
               "If n is even then a(n) = n/2, else a(n) = n^«2@3».",
               "If n is odd, a(n) = n^2, otherwise a(n) = n/«2@4».",
               "a(n) = n^2 if n == «1@0» (mod 2).",
               "a(n) = n/2 if n mod 4 = «2@3».",
               "a(n) = n/2 for n == 0, «2@3» (mod 4).",
               "a(n) = n/2 for n ≡ 0 or «2@3» mod 4.",
               "a(n) = n/2 if «4@3»|n.",
               "a(n) = n/2 when n is divisible by «4@3».",
               "a(n) = k if n = 2k, (2k+«1@2»)^2 if n = 2k+1.",
               "a(n) = n^2 for odd n > 3 and n/«2@4» for even n.",
               "a(n) = n^2 for n prime, except n = «2@3».",
               "a(n) = n^2 for n = 0, 1, «3@4».",
               "a(n) = n for 0 <= n <= «1@2».",
               "a(n) = n for n = 0..«1@2».",
               "a(n) = 0 if n = 0, 1 if n < 3, n/2 if n is even, else n^«2@3».",
               "a(n) = a(n-2) + 1 for n > 1 and n «even@odd».",
               "a(n) = n/2 unless n is «odd@even».",
               "a(n) = n/2 if a(n-1) = (n-1)^2, otherwise n^«2@3» for n > 2."});
  const CheckResult even = judged("a(n) = n/2 for n even.", terms_of("n // 2"));
  CHECK((even.checked == 7 &&
         even.unchecked.first.at(0).reason == "the formula is stated for n even"));
  CHECK(judged("a(2k) = k, a(2k+1) = k.", terms_of("n // 2", 1)).checked == 12);
}

TEST_CASE("congruences, older sums and abbreviations are read") {
  check_twins(
      "3^n - 2^n",
      {"a(n) = (3^n - «2@1»^n) mod 10^9.", "a(n) == «1@0» (mod 2) for n > 0.",
       "a(n) ≡ 3^n (mod «2@5»), n >= 1.", "a(2n) = «0@1» mod 5.",
       "a(n) = Sum_{0 <= k <= n-«1@2»} 3^k*2^(n-1-k).", "a(n) = sum(k=0, n-«1@2», 3^k*2^(n-1-k)).",
       "a(n) = sum{k=0..n-«1@2», 3^k*2^(n-1-k)}.", "a(n) = Sum(3^k*2^(n-1-k), k=0..n-«1@2»).",
       "a(n) = Sum_{k=0}^{n-«1@2»} 3^k*2^{n-1-k}.", "a(n) = Sum_{k=0..n-1} 2*3^k - «2@1»^k.",
       "a(n) = |2^n - «3@4»^n|.", "a(n) = x - y, where x = 3^n and y = «2@1»^n.",
       "a(n) = b(n) - 2^n, where b(0) = 1, b(k) = «3@4»*b(k-1).",
       "a(n) = c^n - 2^n with c = «3@4»."});
  check_twins("fibonacci(2n)",
              {"a(n) = F(n+1)^2 - F(n-«1@2»)^2, where F(n) is the n-th Fibonacci number.",
               "a(n) = F(«2@3»*n) (F = A000045)."});
}

TEST_CASE("multiplicative formulas, equivalences and a bare F are read") {
  check_twins("len([d for d in divisors(n) if d % 2 == 1])",
              {"Multiplicative with a(2^e) = 1, a(p^e) = e + «1@2» for p > 2.",
               "Multiplicative with a(p^e) = «1@2» if p = 2; e + 1 if p > 2.",
               "Multiplicative with a(p^e) = e + 1, and a(2^e) = «1@e».",
               "a(n) = 1 iff «8@6» % n = 0.", "a(n) = 1 if and only if n divides «8@4»."},
              1);
  check_twins("fibonacci(2n)",
              {"a(n) = F(«2@3»n).", "a(0) = 0, a(1) = 1; thereafter a(n) = «3@2»*a(n-1) - a(n-2).",
               "Recurrence: {a(0) = 0, a(1) = «1@2», a(n+2) - 3*a(n+1) + a(n) = 0}.",
               "a(n) = F(2n) if n is even, or F(«2@3»n) if n is odd.",
               "a(n) = b(2n), with b(k) = Fibonacci(«k@k+1»)."});
}

TEST_CASE("exceptions, either sign and a bound before the cases are read") {
  check_twins("if(n == 2, 5, n^2)",
              {"a(n) = n^2 except a(2) = «5@6».", "a(n) = n^2, but a(2) = «5@6».",
               "a(n) = n^2, except for n = 2, where a(n) = «5@6».", "a(n) = n^2 for n != 1, «2@3».",
               "a(n) = n^2 for n = «1@2» and n > 9.", "a(n) = n^2 for n in {1, «3@2»}.",
               "Odd n: a(n) = n^«2@3».", "a(p) = p^«2@3» for odd primes p.",
               "Let b(n) = n^«2@3». Then a(n) = b(n) for n > 2.",
               "a(n) = Sum_{k = 1 to n} (2k-«1@2») for n > 2."});
  check_twins("if(gcd(n, 6) == 1, 1, 0)", {"a(n) = 1 if n == «+-1@-1» (mod 6), otherwise 0.",
                                           "a(n) = 0 if 2|n, else 0 if «3@5»|n, else 1."});
  check_twins("if(n < 3, 7, n % 2 * n)", {"For n > «2@1», a(n) = n if n is odd, otherwise 0.",
                                          "a(n) = n if n is odd, otherwise 0 (n > «2@1»).",
                                          "a(n) = 7 if n < 3, 0 if n is even, and «n@1» otherwise.",
                                          "If n < 3, a(n) = 7. Otherwise, a(n) = n*(n mod «2@3»).",
                                          "a(n) = 7 for n < 3, and n for n = «3@4»."});
}

TEST_CASE("words that may change the claim are never passed over") {
  const std::string file = terms_of("fibonacci(n)");
  for (const std::string line :
       {"a(n) = F(n), where F(n) is the (n+1)-th Fibonacci number.",
        "a(n) = F(n), where F(n) is the n-th Fibonacci prime.",
        "a(n) = F(n)*C(n,n), where C(n,k) is the Stirling number.", "With offset 1: a(n) = F(n).",
        "Partial sums: a(n) = F(n).", "a(n) = F(n), starting with 5.", "a(n) = F(n) [n is odd].",
        "a(n) = +-F(n).", "a(n) = [F(n)/1].", "a(n) = F(n) (written backwards)."}) {
    CAPTURE(line);
    CHECK_THROWS_AS(judged(line, file), InputError);
  }
  CHECK(judged("a(n) = F(n). All terms are prime.", file).verdict() == Verdict::undecidable);
}

TEST_CASE("a stated term is used even where the file starts later") {
  for (const int first : {1, 2, 5}) {
    CAPTURE(first);
    check_twins("2^n - 1",
                {"a(n) = 2*a(n-1) + 1 with a(0) = «0@5».", "a(n+1) = 2*a(n) + 1, a(0) = «0@5».",
                 "a(n) - 2*a(n-1) = 1, a(0) = «0@5».",
                 "a(0) = «0@5», a(1) = 1, a(n+2) = 3*a(n+1) - 2*a(n)."},
                first);
  }
  CHECK(judged("a(n) = 2^n - 1, a(0) = 7", terms_of("2^n - 1", 3)).verdict() == Verdict::confirmed);
}

TEST_CASE("a formula that is tried nowhere confirms nothing") {
  const std::string file = terms_of("n");
  for (const std::string line :
       {"a(n) = 7*a(n-20), a(1) = 1", "a(n) = 7 for n > 20, a(0) = 0", "a(n) = n; a(n) = 7*a(n-20)",
        "a(n) = 7 for n = 1, a(1) = 1", "a(50k + 20) = 7, a(1) = 1"}) {
    CAPTURE(line);
    CHECK_THROWS_WITH(judged(line, file), has("confirms nothing"));
  }
  CHECK_THAT(join(judged("a(n) = n for n < 20, 7 otherwise", file).remarks, "\n"),
             has("was not tried"));
}

TEST_CASE("pasted: generating functions, in each of their spellings") {
  check_twins(
      "3^n - 2^n",
      {"G.f.: x/((1-2*x)*(1-«3@4»*x)).", "G.f.: «x@1»/((1-2x)(1-3x))",
       "%F A001047 «E.g.f.@G.f.»: exp(3*x) - exp(2*x). - _A. Author_, Jan 14 2009",
       "E.g.f.: e^(3x) «-@+» e^x*e^x.", "O.g.f.: A(z) = z/(1-5z+6z^2) = 1/(1-3z) - «1@z»/(1-2z).",
       "Empirical g.f.: t/[(1-2t)(1«-@+»3t)] (conjectured).",
       "a(n) = 5*a(n-1) - 6*a(n-2). G.f.: q/(1-5*q+«6@7»*q^2).",
       "a(n) = 3^n - 2^n; e.g.f.: 2*exp(5*x/2)*«sinh@cosh»(x/2).",
       "Expansion of x^«2@3»(1-5*x+6*x^2)^(-1)/x in powers of x.",
       "G.f.: «1@x^2» + x/(1-5x+6x^2) for n > 0.",
       "G.f.: Sum_{n>=0} a(n)*x^n = x/(1-«5@4»x+6x^2)."});
  check_twins(
      "binomial(2n, n)/(n + 1)",
      {"G.f.: A(x) = (1 - sqrt(1 - «4@2»*x)) / (2*x).",
       "G.f.: 1/(1 «-@+» x*c(x)), where c(x) = (1-sqrt(1-4x))/(2x).",
       "G.f. A(x) satisfies A = 1 + x*A^«2@3».", "G.f. satisfies: A(x) = 1/(1 - x*A(«x@-x»)).",
       "G.f.: C(z) satisfies C(z) = 1 + z/(1-2z)*C(z^2/(1-«2@1»z)^2).",
       "G.f.: A(x) = (1 - sqrt(1 - 4*x)) / (2*x), and satisfies A(x) = 1 + x*A(x)^«2@3».",
       "G.f.: A(x) = (1 - sqrt(1 - «4@2»*x)) / (2*x), and satisfies A(x) = 1 + x*A(x)^2.",
       "G.f.: 1 + x*c(x)^«2@3», where c(x) = (1-sqrt(1-4x))/(2x) is the g.f. of A000108.",
       "G.f.: Sum_{n>=1} a(n)*x^n = (1 - 2x - sqrt(1 - «4@3»x))/(2x).",
       "G.f. satisfies A(x) = 1 + x*A(x)^«2@3», with A(0) = 1.",
       "G.f.: 2/(1+r) where r = sqrt(1-«4@3»*x).",
       "E.g.f.: exp(2*x)*(BesselI(0, 2*x) - BesselI(«1@2», 2*x))."});
  check_twins("catalan(n - 1)", {"G.f. satisfies A(x) = x + A(x)^«2@3» with A(0)=0."}, 1);
  check_twins("len(partitions(n))",
              {"G.f.: Product_{k>«0@1»} 1/(1-x^k).", "G.f.: 1/Product_{n>=1} (1 «-@+» q^n).",
               "G.f.: 1 + Sum_{k=1..oo} x^(k^«2@3»)/(Product_{i=1..k} (1-x^i))^2.",
               "G.f.: exp( sum(n>=1, x^n/(«n@1»*(1-x^n))) ).",
               "G.f.: Product_{k>=1} (1+x^k) / Product_{k>=1} (1-x^(«2@3»*k))."},
              1);
}

TEST_CASE("pasted: the coefficient of a power") {
  check_twins("3^n - 2^n", {"a(n) = [x^«n@(n+1)»] x/((1-2*x)*(1-3*x)).",
                            "a(n) = n! * [x^n] exp(3*x) - exp(«2@1»*x), n >= 0.",
                            "a(n) = n! [z^n] (exp(3*z) - exp(«2@1»*z)) for n > 0.",
                            "a(n) = [x^n] 1/(1-3x) «-@+» [x^n] 1/(1-2x).",
                            "a(n) = 3^n - Sum_{k=«0@1»..n} [x^k] (1+x)^n."});
  check_twins("binomial(2n, n)",
              {"a(n) = [x^0] (x + «2@1» + 1/x)^n.", "a(n) = [x^n] 1/(1-x)^(n+«1@2»)."});
}

TEST_CASE("an index or a name of the language is taken for no generating function") {
  for (const std::string line :
       {"let v = 1..200, k = n + 1 in v[k^2] - k == a(n)*k",
        "let v = 1..200, k = n + 1 in v[k^2](a(n)) == n*k^2", "g.f(n) = n; g.f(n) == a(n)"}) {
    CAPTURE(line);
    CHECK(judged(line, terms_of("n")).verdict() == Verdict::confirmed);
  }
}

TEST_CASE("pasted: a generating function that cannot be checked is refused") {
  const std::string file = terms_of("binomial(2n, n)/(n + 1)");
  for (const auto& [line, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {"G.f.: A(x) = 1 + x*A^2(x).", "a power, an iterate or a product"},
           {"G.f. A(x) satisfies 0 = 1 - A(x) + x*A(x)^2.", "must have the form"},
           {"G.f. satisfies: A(x) = 1 + x*A'(x).", "derivative"},
           {"G.f. = 1 + x + 2*x^2 + ...", "dots"},
           {"G.f. for the even terms: 1/(1-x).", "may change"},
           {"G.f.: (1+x)^n.", "n outside"},
           {"G.f.: hypergeom([1/2, 1], [2], 4*x).", "hypergeom"},
           {"G.f.: 1/x + (1 - sqrt(1-4x))/(2x).", "pole"},
           {"G.f.: (1 - sqrt(1-4x))/(2x) (with offset 1).", "offset"},
           {"a(n) = [x^n] (1 - sqrt(1-4x))/(2x) - 1.", "two ways"}}) {
    CAPTURE(line);
    CHECK_THROWS_WITH(judged(line, file), has(cause));
  }
  for (const char* line : {"G.f.: Sum_{k>=0} x/2^k.", "G.f.: A(x) = A(x) + 0*x."}) {
    CHECK(judged(line, file).verdict() == Verdict::undecidable);
  }
}

TEST_CASE("pasted: a series says where bare terms start, and what lies before the rows") {
  const auto first_index = [](const std::string& line, const std::string& terms) {
    const CheckResult check =
        check_against(test::toy_setup(), read_pasted(line, true),
                      {.sheets = io::parse_sheets(terms, "terms"), .may_choose_offset = true});
    REQUIRE(check.verdict() == Verdict::confirmed);
    return check.first[0].small();
  };
  CHECK(first_index("G.f.: 1/(1-x-x^2).", "1, 1, 2, 3, 5, 8") == 0);
  CHECK(first_index("G.f.: x/(1-x-x^2).", "1, 1, 2, 3, 5, 8") == 1);
  CHECK(first_index("G.f.: x/(1-x-x^2).", "0, 1, 1, 2, 3, 5") == 0);
  CHECK_THAT(join(judged("G.f.: 7 + x/(1-x)^2.", terms_of("n", 1)).remarks, ""), has("n = 0"));
  CHECK(judged("G.f.: x/(1-x)^2.", terms_of("n", 1)).remarks.empty());
}

TEST_CASE("a line with a part that cannot be read is never confirmed") {
  const std::string file = terms_of("n");
  for (const std::string line : {"a(n) = n = A000027(n).", "a(n) = n. Dirichlet g.f.: zeta(s-1).",
                                 "a(n) = n. Also a(n) ~ 2n.",
                                 "a(n) = n. - _A. Author_, Jan 01 2000 [should be a(n) = n+1]"}) {
    CAPTURE(line);
    const CheckResult check = judged(line, file);
    CHECK((check.verdict() == Verdict::undecidable && check.unread.size() == 1));
    CHECK_THAT(check_json(check), has("\"unread\": [\""));
  }
  CHECK(judged("a(n) = 2n = A005843(n).", file).verdict() == Verdict::refuted);
  for (const std::string line : {"a(n) = n, with offset 2.", "a(n) = n (except the first term).",
                                 "a(n) = n plus one.", "a(n) = n, 2n.", "a(n) = n for n large.",
                                 "a(n) = n, a(1) = 1, a(1) = 2", "a(n) = n. This is false."}) {
    CAPTURE(line);
    CHECK_THROWS_AS(judged(line, file), InputError);
  }
}

TEST_CASE("over a range, cases and conditions are read too") {
  const auto over = [](const std::string& line) {
    Conjecture conjecture = read_pasted(line, false);
    conjecture.ranges = {{"n=1..10"}};
    return check_statement(test::toy_setup(), conjecture);
  };
  CHECK(over("f(n) = n // 2; f(n) = n/2 for n even, (n-1)/2 for n odd.").checked == 10);
  CHECK(over("n // 2 = n/2 for n even, n/2 for n odd.").failed.count == 5);
  CHECK(over("n^2 == 1 (mod 8) for n odd").unchecked.count == 5);
  for (const std::string statement :
       {"let x = n, y = 2 in x*y == 2n", "with = 2; so = 3; with * so == 6",
        "if (n > 1, n, 1) == n", "n > 0 or n < 0 and false", "len(\"a, for b. C (see it)\") == 20",
        "f(k) = k # for, with\nf(n) == n", "n (n + 1) == 2 triangle(n)"}) {
    CAPTURE(statement);
    const CheckResult check = over(statement);
    CHECK((check.verdict() == Verdict::confirmed && check.checked == 10));
  }
}

}  // namespace
}  // namespace exacta::audit
