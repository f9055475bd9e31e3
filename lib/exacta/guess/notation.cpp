#include "exacta/guess/notation.hpp"

#include <fmt/format.h>

namespace exacta::guess {
namespace {

using Level = Expression::Level;

/// More cases than this do not fit on a page, so LaTeX gets them as a list that can break.
constexpr std::size_t most_latex_rows = 30;

Written same(const std::string& text) { return {text, text, text}; }

Written operator+(const Written& a, const Written& b) {
  return {a.text + b.text, a.pari + b.pari, a.latex + b.latex};
}

Written& operator+=(Written& a, const Written& b) {
  a.text += b.text;
  a.pari += b.pari;
  a.latex += b.latex;
  return a;
}

Written bracketed(const Written& x) {
  const bool tall = x.latex.find("\\frac") != std::string::npos;
  return Written{"(", "(", tall ? "\\left(" : "("} + x + Written{")", ")", tall ? "\\right)" : ")"};
}

/// With brackets unless it binds at least this tightly.
Written at_level(const Expression& x, Level level) {
  return x.negative || x.level < level ? bracketed(x.whole()) : x.written;
}

Expression chained(const std::vector<Expression>& factors) {
  if (factors.empty()) return {same("1")};
  if (factors.size() == 1 && !factors[0].negative) return factors[0];
  Written result;
  for (const Expression& factor : factors) {
    const Written next = at_level(factor, Level::power);
    const bool digit = next.latex[0] >= '0' && next.latex[0] <= '9';
    if (!result.text.empty()) result += {"*", "*", digit ? " \\cdot " : "\\,"};
    result += next;
  }
  return {result, Level::product};
}

Expression variable_power(char variable, long exponent) {
  const Expression base{same(std::string(1, variable))};
  return exponent == 1 ? base : raised(base, number(exponent));
}

Expression function_of(const std::string& name, const std::string& latex, const Expression& x) {
  return {Written{name, name, latex} + bracketed(x.whole())};
}

std::string pari_definition(const Definition& definition) {
  const std::string body = definition.body.whole().pari;
  std::string cases;
  for (const auto& [n, value] : definition.base_cases) {
    cases += fmt::format("n == {}, {}, ", n, to_string(value));
  }
  const std::string value = cases.empty() ? body : fmt::format("if({}{})", cases, body);
  if (!definition.stepwise) return fmt::format("{}(n) = {};", definition.name, value);
  const auto place = [&](char index) {
    return expanded(Polynomial::line(1, 1 - definition.first), index).whole().pari;
  };
  return fmt::format("{}(N) = my(v = vector({})); for(n = {}, N, v[{}] = {}); v[#v];",
                     definition.name, place('N'), definition.first, place('n'), value);
}

}  // namespace

Written Expression::whole() const {
  if (!negative) return written;
  return same("-") + (level == Level::sum ? bracketed(written) : written);
}

Product& Product::times(const Expression& factor, long exponent) {
  if (exponent == 0) return *this;
  const long size = std::labs(exponent);
  (exponent > 0 ? above : below).push_back(size == 1 ? factor : raised(factor, number(size)));
  return *this;
}

Product& Product::times_ratio(const Polynomial& top, const Polynomial& bottom, char variable) {
  if (top.is_zero()) coefficient = 0;
  if (top.is_zero()) return *this;
  const Polynomial common = common_factor(top, bottom);
  for (const long side : {1, -1}) {
    const Polynomial whole = (side > 0 ? top : bottom) / common;
    Rational constant = whole.leading();
    for (const auto& [found, exponent] : whole.factors()) {
      const Polynomial factor = variable == 'x' && found[0] < 0 ? found * -1 : found;
      constant /= power(factor.leading(), exponent);
      times(expanded(factor, variable), side * exponent);
    }
    coefficient *= power(constant, side);
  }
  return *this;
}

Product& Product::times_exponential(const Rational& base) {
  if (base < 0) above.insert(above.begin(), raised(number(-1), variable_power('n', 1)));
  for (const long side : {1, -1}) {
    const Integer factor = abs(side > 0 ? base.get_num() : base.get_den());
    if (factor == 1 || coefficient == 0) continue;
    Integer top = coefficient.get_num();
    Integer bottom = coefficient.get_den();
    long shift =
        static_cast<long>(mpz_remove(top.get_mpz_t(), top.get_mpz_t(), factor.get_mpz_t())) -
        static_cast<long>(mpz_remove(bottom.get_mpz_t(), bottom.get_mpz_t(), factor.get_mpz_t()));
    if (bottom == 1 && abs(top) != 1 && shift > 0 && shift < 3) {
      shift = 0;  // 6*2^n reads better than 3*2^(n + 1).
    } else {
      coefficient = ratio(top, bottom);
    }
    (side > 0 ? above : below)
        .push_back(raised(number(factor), expanded(Polynomial::line(1, side * shift))));
  }
  return *this;
}

Expression Product::expression() const {
  if (coefficient == 0) return {same("0")};
  std::vector<Expression> tops = above;
  std::vector<Expression> bottoms = below;
  const Integer size = abs(coefficient.get_num());
  if (size != 1) tops.insert(tops.begin(), {same(to_string(size))});
  if (!is_integer(coefficient)) {
    bottoms.insert(bottoms.begin(), {same(to_string(coefficient.get_den()))});
  }
  Expression result = chained(tops);
  if (!bottoms.empty()) {
    const Expression bottom = chained(bottoms);
    Written fraction =
        at_level(result, Level::product) + same("/") + at_level(bottom, Level::power);
    fraction.latex = "\\frac{" + result.written.latex + "}{" + bottom.written.latex + "}";
    result = {fraction, Level::product};
  }
  result.negative = coefficient < 0;
  return result;
}

Expression number(const Rational& x) { return Product{x}.expression(); }

Expression sum(const std::vector<Expression>& summands) {
  Expression result = number(0);
  bool empty = true;
  for (const Expression& x : summands) {
    if (x.written.text == "0") continue;
    if (empty) {
      result = x;
    } else {
      if (result.negative) result.written = result.whole();
      const bool opens_negative = !x.negative && x.written.text[0] == '-';
      const bool needs_brackets = x.level == Level::sum && (x.negative || opens_negative);
      result.written += same(x.negative ? " - " : " + ");
      result.written += needs_brackets ? bracketed(x.written) : x.written;
      result.level = Level::sum;
      result.negative = false;
    }
    empty = false;
  }
  return result;
}

Expression raised(const Expression& base, const Expression& exponent) {
  Written above = at_level(exponent, Level::atom);
  above.latex = "{" + exponent.whole().latex + "}";
  return {at_level(base, Level::atom) + same("^") + above, Level::power};
}

Expression expanded(const Polynomial& polynomial, char variable) {
  std::vector<Expression> summands;
  for (long i = 0; i <= polynomial.degree(); ++i) {
    const long k = variable == 'x' ? i : polynomial.degree() - i;
    Product summand{polynomial[k]};
    if (k > 0) summand.times(variable_power(variable, k));
    summands.push_back(summand.expression());
  }
  return sum(summands);
}

Expression factored(const Polynomial& polynomial) {
  if (polynomial.degree() < 2 && polynomial.content().get_den() == 1) return expanded(polynomial);
  return Product{}.times_ratio(polynomial, Polynomial::monomial(1)).expression();
}

Expression factorial(const Expression& x) {
  return {at_level(x, Level::atom) + same("!"), Level::power};
}

Expression binomial(const Expression& top, const Expression& bottom) {
  return {Written{"binomial(", "binomial(", "\\binom{"} + top.whole() + Written{", ", ", ", "}{"} +
          bottom.whole() + Written{")", ")", "}"}};
}

Expression square_root(const Integer& x) {
  return {Written{"sqrt(", "sqrt(", "\\sqrt{"} + same(to_string(x)) + Written{")", ")", "}"}};
}

Expression pi_constant() { return {{"pi", "Pi", "\\pi"}}; }
Expression sine(const Expression& x) { return function_of("sin", "\\sin", x); }
Expression cosine(const Expression& x) { return function_of("cos", "\\cos", x); }
Expression arctangent(const Expression& x) { return function_of("atan", "\\arctan", x); }

Expression half_of_n() { return {{"n//2", "n\\2", "\\lfloor n/2 \\rfloor"}, Level::product}; }

Expression by_residue(const std::vector<Expression>& cases) {
  const std::size_t period = cases.size();
  Written result = period == 2 ? Written{"if(n % 2 == 0, ", "if(n % 2 == 0, "} : Written{"[", "["};
  const bool in_rows = period <= most_latex_rows;
  result.latex = in_rows ? "\\begin{cases} " : "[";
  for (std::size_t r = 0; r < period; ++r) {
    if (r > 0) result += {", ", ", ", in_rows ? " \\\\ " : ",\\allowbreak "};
    result += cases[r].whole();
    if (in_rows) result.latex += fmt::format(" & n \\equiv {} \\pmod{{{}}}", r, period);
  }
  const std::string closing = period == 2 ? ")" : fmt::format("][n % {} + 1]", period);
  return {result +
          Written{closing, closing,
                  in_rows ? " \\end{cases}" : fmt::format("]_{{(n \\bmod {}) + 1}}", period)}};
}

Expression product_up_to_n(long from, const Expression& factor) {
  const Written opening{fmt::format("Product_{{k={}..n}} ", from),
                        fmt::format("prod(k = {}, n, ", from),
                        fmt::format("\\prod_{{k={}}}^{{n}} ", from)};
  return {opening + at_level(factor, Level::product) + Written{"", ")", ""}, Level::product};
}

Expression applied(char name, const Expression& argument) {
  return {same(std::string(1, name) + "(") + argument.whole() + same(")")};
}

Expression recalled(char name, long back, long first) {
  Expression result = applied(name, expanded(Polynomial::line(1, -back)));
  result.written.pari = "v[" + expanded(Polynomial::line(1, 1 - first - back)).whole().pari + "]";
  return result;
}

Written written(const std::vector<Definition>& definitions) {
  Written result;
  const auto add_clause = [&](char name, const Expression& argument, const Expression& value) {
    Written clause = applied(name, argument).written + same(" = ") + value.whole();
    if (!result.text.empty()) result += {"; ", "", ", \\quad "};
    clause.pari.clear();
    result += clause;
  };
  for (const Definition& definition : definitions) {
    for (const auto& [n, value] : definition.base_cases) {
      add_clause(definition.name, number(n), number(value));
    }
    add_clause(definition.name, variable_power('n', 1), definition.body);
    result.pari += (result.pari.empty() ? "" : "\n") + pari_definition(definition);
  }
  return result;
}

}  // namespace exacta::guess
