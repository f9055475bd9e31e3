#include <fmt/format.h>

#include "exacta/io/text.hpp"
#include "support/catch.hpp"
#include "support/run.hpp"

namespace exacta::test {
namespace {

/// Runs pdflatex on a document with this preamble and body.
Outcome compiled(const std::string& preamble, const std::string& body) {
  return shell(fmt::format(
      "cat > guess.tex <<'END'\n\\documentclass{{article}}{}\n\\begin{{document}}\nText.\n{}"
      "\\end{{document}}\nEND\npdflatex -halt-on-error -interaction=nonstopmode guess.tex",
      preamble, body));
}

}  // namespace

TEST_CASE("guess writes LaTeX that compiles with the packages that it names") {
  const auto [arguments, mark] = GENERATE(table<std::string, std::string>({
      {"'n*(n + 1)/2' --for n=1..9", "a polynomial"},
      {"'n//3' --for n=1..20", "\\begin{cases}"},
      {"'n^2 % 67' --for n=1..300", "\\bmod 67"},
      {"'if(n < 50, n^n % 101, n % 4)' --for n=1..150", "\\begin{flushleft}"},
      {"'n/(n^2 + 1)' --for n=1..12", "a rational function"},
      {"'n*fibonacci(n) - (-2/3)^n' --for n=1..20", "\\sqrt{5}"},
      {"1,1,0,-2,-4,-4,0,8,16,16,0,-32", "\\pi"},
      {"'b(1) = 1; b(2) = 5; b(n) = b(n-1) - 2b(n-2); b(n)' --for n=1..12", "\\arctan"},
      {"1,2,5,14,42,132,429,1430 --extend 2", "\\binom"},
      {"'(2n)!^2/n!^3' --for n=1..14", "!"},
      {"'Product_{k=1..n} (k^2 + 1)' --for n=1..14", "\\prod"},
      {"1,1,2,4,9,21,51,127,323,835,2188,5798", "polynomial coefficients"},
      {"'n^2*harmonic(n, 2) - harmonic(n)^2' --for n=1..24", "H_{n}^{(2)}"},
      {"'n!*Sum_{k=0..n} (-1)^k/k!' --for n=1..16", "\\sum_{k=0}^{n}"},
      {"'(n/(n + 1))^n' --for n=1..9", "powers"},
      {"'fibonacci(2n)/(lucas(2n) - 2)' --for n=1..12", "L_{2\\,n}"},
      {"'binomial(3n, n)/(2n + 1)' --for n=0..12", "A^{3}"},
      {"'2^m*m' --for 'm=[2k for k in 1..9]'", "own values"},
      {"'if(k == 0, 1, n_1*k)' --for n_1=1..8 --for k=0..n_1", "\\mathit{n\\_1}"},
      {"'josephus.winner(n)' --for n=1..40", "\\lfloor"},
      {"'war.card(n, n)' --for n=1..10", "continued fraction"},
      {"'(2^n + 1)/(2^(n + 1) + 1)' --for n=1..16", "numerators"},
      {"5,12,31,68,129 --order 0 --degree 3", "lacks evidence"},
      {"2,3,5,7,11,13,17,19", "No formula"},
  }));
  const std::string latex = shell("exacta guess " + arguments + " --format latex").out;
  INFO(arguments << "\n" << latex);
  CHECK_THAT(latex, has(mark));
  const std::string package = "\\usepackage{amsmath}";
  const bool named = io::contains(latex, package);
  const Outcome outcome = compiled(named ? package : "", latex);
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  if (named) CHECK(compiled("", latex).status != 0);
}

}  // namespace exacta::test
