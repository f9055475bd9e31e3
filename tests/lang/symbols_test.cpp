// Formulas in symbols, against the same arithmetic on numbers and against their own printed text.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "exacta/base/parallel.hpp"
#include "exacta/exact/polynomial.hpp"
#include "exacta/exact/symbolic/formula_text.hpp"
#include "exacta/io/read/cell/formula.hpp"
#include "exacta/lang/print.hpp"
#include "lang/cases.hpp"

namespace exacta::test {
namespace {

lang::Setup with_symbols() {
  lang::Setup setup = catalog_setup();
  lang::declare_symbols(setup, {"p", "q", "alpha", "r1"}, "symbols");
  return setup;
}

void check_formulas(Cases cases) {
  for (const auto& [text, value] : cases) {
    INFO(text);
    CHECK(refusal_of(text, with_symbols()).message == value);
  }
}

void check_formula_refusals(Status status, Cases cases) {
  for (const auto& [text, part] : cases) {
    INFO(text);
    const Refusal refusal = refusal_of(text, with_symbols());
    CHECK(refusal.status == status);
    CHECK_THAT(refusal.message, has(part));
  }
}

std::string random_formula(std::mt19937& random, int depth) {
  constexpr std::array leaves{"p", "p", "q", "alpha", "r1", "1", "2", "(-3)", "(1/2)", "(1 - p)"};
  if (depth == 0) return leaves.at(random() % leaves.size());
  const std::string left = random_formula(random, depth - 1);
  if (random() % 6 == 0) return fmt::format("({})^({})", left, static_cast<int>(random() % 6) - 2);
  const char sign = "+-**/"[random() % 5];
  return fmt::format("({} {} {})", left, sign, random_formula(random, depth - 1));
}

TEST_CASE("a formula is written as a person would") {
  check_formulas(
      {{"[p - 1, q - p, 1 - p - q, p + q - 1, -p - 1]",
        "[p - 1, q - p, 1 - p - q, p + q - 1, -(1 + p)]"},
       {"[1/(p - 1), p/2, (p + 1)/(2q), 1/(p*q), -1/p^2]",
        "[1/(p - 1), p/2, (1 + p)/(2*q), 1/(p*q), -1/p^2]"},
       {"[binomial(p, 3), 1 - p^12, (1 - p)^500]", "[p*(1 - p)*(2 - p)/6, 1 - p^12, (1 - p)^500]"},
       {"(p + q)^3*(1 - p)^3*q*6/5", "6*q*(1 - p)^3*(p + q)^3/5"},
       {"p^4*(3 - 2p)*(5 - 8p + 4p^2)", "p^4*(15 - 34*p + 28*p^2 - 8*p^3)"}});
}

TEST_CASE("random formulas read back, and agree with arithmetic at a point") {
  std::mt19937 random(12);
  lang::Session session(with_symbols());
  const std::vector<std::string> symbols = with_symbols().symbols;
  int tried = 0;
  for (int i = 0; i < 400; ++i) {
    const std::string text = random_formula(random, 1 + i % 4);
    INFO(text);
    lang::Value at_point;
    try {
      at_point = session.evaluate("let p = 17/5, q = -23/7, alpha = 101, r1 = 3/19 in " + text);
    } catch (const InputError&) {
      continue;
    }
    const lang::Value formula = session.evaluate(text);
    const lang::Value read_back = session.evaluate(lang::to_text(formula));
    CHECK((read_back == formula && read_back.hash() == formula.hash()));
    CHECK(session.evaluate("subs(" + text + ", [p, q, alpha, r1], [17/5, -23/7, 101, 3/19])") ==
          at_point);
    if (!formula.is_symbolic()) continue;
    ++tried;
    CHECK(io::formula_value(lang::to_text(formula), symbols) == formula);
    CHECK(io::formula_value("$" + to_latex(formula.rational_function()) + "$", symbols) == formula);
    CHECK(session.evaluate("prod([f^k for [f, k] in factor(" + text + ")])") == formula);
    CHECK(session
              .evaluate(fmt::format(
                  "let f = {} in derivative(f, p, 3) == derivative(derivative(f, p), p, 2)", text))
              .truth());
    // The derivative is the difference quotient at h = 0.
    CHECK(session
              .evaluate(fmt::format("let f = {}, h = symbol(\"h\") in derivative(f, p) == "
                                    "subs((subs(f, p, p + h) - f)/h, h, 0)",
                                    text))
              .truth());
  }
  CHECK(tried > 200);
}

TEST_CASE("formulas go through the language") {
  check_formulas(
      {{"[(1 - p^2)/(1 - p) == 1 + p, p == 1, p != q, p - p, [p] == [p + 0], p == pi]",
        "[true, false, true, 0, true, false]"},
       {"(p + q - q - p + 3)!", "6"},
       {"p(1 - p)^2", "p*(1 - p)^2"},
       {"Sum_{k=0..9} binomial(9, k)*p^k*(1 - p)^(9 - k)", "1"},
       {"T(0, x) = 1; T(1, x) = x; T(n, x) = 2x*T(n-1, x) - T(n-2, x); subs(T(200, p), p, 1/2)",
        "-1/2"},
       {"len(unique([p^(k % 5)/p for k in 1..99]))", "5"},
       {"[numerator(p/(2 - 2p)), denominator(p/(2 - 2p))]", "[p, 2*(1 - p)]"},
       {"subs([p - q, [p], \"p\"], [p, q], [q, p])", "[q - p, [q], \"p\"]"},
       {"floor(subs(1000p/(1 + q), [p, q], [pi, 1]))", "1570"},
       {"derivative([p^5, q, pi], p, 2)", "[20*p^3, 0, 0]"},
       {"symbol(x) = 1; p", "p"},
       {"chain.length(s -> if(s == p^3, [], uniform([s, s*p])), 1)", "6"}});
}

TEST_CASE("factors of numbers") {
  check_values(
      {{"[factor(1), factor(-10/9)]", "[[], [[-1, 1], [2, 1], [3, -2], [5, 1]]]"},
       {"factor(2^67 - 1)", "[[193707721, 1], [761838257287, 1]]"},
       {"factor(1000003^400)", "[[1000003, 400]]"},
       {"factor(1000003^2*1000033^3*1000037)", "[[1000003, 2], [1000033, 3], [1000037, 1]]"},
       {"factor(100!)[1]", "[2, 97]"}});
  check_refusals(Status::undecided, {{"factor((2^521 - 1)*(2^607 - 1))", "limit"},
                                     {"factor(10^200000)", "100,000 digits"}});
}

TEST_CASE("a symbol where a number is needed, a pole and a size past the limit are refused") {
  check_formula_refusals(Status::bad_input, {{"p < 1", "no order"},
                                             {"max(p, q)", "no order"},
                                             {"floor(p)", "the symbol p"},
                                             {"p % 2", "the symbol p"},
                                             {"1..p", "the symbol p"},
                                             {"2^p", "exponent"},
                                             {"sqrt(p)", "whole exponent"},
                                             {"p*pi", "only with rational"},
                                             {"p + oo", "only with rational"},
                                             {"p/(q - q)", "division by zero"},
                                             {"subs(q/(1 - 2p), p, 1/2)", "pole at p = 1/2"},
                                             {"subs(1/(p - q), p, q)", "pole at p = q"},
                                             {"subs(p, 2p, 1)", "must be a symbol"},
                                             {"symbol(\"if\")", "cannot name a symbol"},
                                             {"z + 1", "--symbol z"}});
  check_formula_refusals(Status::undecided, {{"p^100001", "degree"},
                                             {"p^100000*p", "degree"},
                                             {"p^(10^30)", "degree"},
                                             {"(1 + p + q + alpha)^5000", "256 MB"},
                                             {"factor(1 + p + p^401)", "past the limit"},
                                             {"subs(p^1000, p, p^1000)", "degree"}});
}

TEST_CASE("a rational function has its terms, and threads may share it") {
  const RationalFunction f =
      RationalFunction::from_terms({"y", "x"}, {{3, {1, 0}}, {1, {0, 2}}, {-1, {1, 0}}});
  CHECK(to_string(f) == "2*y + x^2");
  CHECK(RationalFunction::from_terms(f.symbols(), f.numerator_terms()) == f);
  CHECK(f.at({{"x", 3}, {"y", ratio(1, 2)}}) == 10);
  const Polynomial line = Polynomial::line(ratio(2, 3), -1);
  CHECK(RationalFunction::from_polynomial(line, "x").to_polynomial("x") == line);
  CHECK_THROWS_AS(f.to_polynomial("x"), InputError);
  std::vector<std::string> many;
  for (std::size_t i = 0; i <= max_symbols; ++i) many.push_back("s" + std::to_string(i));
  CHECK_THROWS_AS(RationalFunction::from_terms(many, {}), LimitError);
  const RationalFunction large = power(f, 60);
  std::vector<RationalFunction> results(16);
  parallel_for(results.size(), [&](std::size_t i) { results[i] = large / power(f, 59); });
  CHECK(std::ranges::count(results, f) == 16);
}

TEST_CASE("p1 and p_1 stay apart, or the cell is refused") {
  for (const auto& symbols : {std::vector<std::string>{"p1", "p_1"}, {"p_1", "p1"}}) {
    CHECK(lang::to_text(io::formula_value("p_1", symbols).value()) == "p_1");
    CHECK(lang::to_text(io::formula_value("p1", symbols).value()) == "p1");
    CHECK_THROWS_WITH(io::formula_value("$p_{1}$", symbols), has("rename one"));
  }
}

TEST_CASE("a cell holds a formula as authors write one") {
  lang::Session session(with_symbols());
  const std::vector<std::string> symbols = with_symbols().symbols;
  for (const auto& [cell, formula] :
       Cases{{"p⁴ (15 − 34p + 28p²)/(1 − 2p)", "p^4*(15 - 34p + 28p^2)/(1 - 2p)"},
             {"2pq^2", "2*p*q^2"},
             {"p**2*q/3", "p^2*q/3"},
             {"0.5α + r₁", "alpha/2 + r1"},
             {"$\\frac12 p + \\frac{1}{pq} + \\frac{1}{p}q$", "p/2 + 1/(p*q) + q/p"},
             {"\\left(1-p\\right)^{-2}", "1/(1 - p)^2"}}) {
    INFO(cell);
    CHECK(io::formula_value(cell, symbols) == session.evaluate(formula));
  }
  for (const char* cell : {"12", "P", "p + x", "p 2", "p^q", "p +", "approx"}) {
    INFO(cell);
    CHECK_FALSE(io::formula_value(cell, symbols));
  }
  CHECK_THROWS_WITH(io::formula_value("1/2p", symbols), has("two ways"));
  CHECK_THROWS_WITH(io::formula_value("1/p(1 - p)", symbols), has("two ways"));
}

}  // namespace
}  // namespace exacta::test
