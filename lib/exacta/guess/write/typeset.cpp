#include "exacta/guess/write/typeset.hpp"

#include <fmt/format.h>

#include "exacta/base/context.hpp"

namespace exacta::guess::typeset {
namespace {

using Level = Spelling::Level;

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
Written at_level(const Spelling& x, Level level) {
  return x.negative || x.level < level ? bracketed(x.whole()) : x.written;
}

Spelling chained(const std::vector<Spelling>& factors) {
  if (factors.empty()) return {same("1")};
  if (factors.size() == 1 && !factors[0].negative) return factors[0];
  Written result;
  for (const Spelling& factor : factors) {
    const Written next = at_level(factor, Level::power);
    const bool digit = next.latex[0] >= '0' && next.latex[0] <= '9';
    if (!result.text.empty()) result += {"*", "*", digit ? " \\cdot " : "\\,"};
    result += next;
  }
  return {result, Level::product};
}

Spelling function_of(const std::string& name, const std::string& latex, const Spelling& x) {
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
    return shifted(letter(index), 1 - definition.first).whole().pari;
  };
  return fmt::format("{}(N) = my(v = vector({})); for(n = {}, N, v[{}] = {}); v[#v];",
                     definition.name, place('N'), definition.first, place('n'), value);
}

/// Calls `take` with each `a(3) = 5` and each `a(n) = ...` in turn.
template <class Take>
void for_each_clause(const std::vector<Definition>& definitions, const Take& take) {
  for (const Definition& definition : definitions) {
    const auto clause = [&](const Spelling& argument, const Spelling& value) {
      throw_if_cancelled();
      take(applied(definition.name, argument).written + same(" = ") + value.whole());
    };
    for (const auto& [n, value] : definition.base_cases) clause(number(n), number(value));
    clause(letter('n'), definition.body);
  }
}

}  // namespace

Written Spelling::whole() const {
  if (!negative) return written;
  return same("-") + (level == Level::sum ? bracketed(written) : written);
}

Spelling fraction(const Rational& coefficient, std::vector<Spelling> above,
                  std::vector<Spelling> below) {
  if (coefficient == 0) return {same("0")};
  const Integer size = abs(coefficient.get_num());
  if (size != 1) above.insert(above.begin(), {same(to_string(size))});
  if (!is_integer(coefficient)) {
    below.insert(below.begin(), {same(to_string(coefficient.get_den()))});
  }
  Spelling result = chained(above);
  if (!below.empty()) {
    const Spelling bottom = chained(below);
    Written quotient =
        at_level(result, Level::product) + same("/") + at_level(bottom, Level::power);
    quotient.latex = "\\frac{" + result.written.latex + "}{" + bottom.written.latex + "}";
    result = {quotient, Level::product};
  }
  result.negative = coefficient < 0;
  return result;
}

Spelling number(const Rational& x) { return fraction(x, {}, {}); }

Spelling letter(char name) { return {same(std::string(1, name))}; }

Spelling sum(const std::vector<Spelling>& summands) {
  Spelling result = number(0);
  bool empty = true;
  for (const Spelling& x : summands) {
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

Spelling raised(const Spelling& base, const Spelling& exponent) {
  Written top = at_level(exponent, Level::atom);
  top.latex = "{" + exponent.whole().latex + "}";
  return {at_level(base, Level::atom) + same("^") + top, Level::power};
}

Spelling factorial(const Spelling& x) {
  return {at_level(x, Level::atom) + same("!"), Level::power};
}

Spelling binomial(const Spelling& top, const Spelling& bottom) {
  return {Written{"binomial(", "binomial(", "\\binom{"} + top.whole() + Written{", ", ", ", "}{"} +
          bottom.whole() + Written{")", ")", "}"}};
}

Spelling square_root(const Spelling& x) {
  return {Written{"sqrt(", "sqrt(", "\\sqrt{"} + x.whole() + Written{")", ")", "}"}};
}

Spelling pi_constant() { return {{"pi", "Pi", "\\pi"}}; }
Spelling sine(const Spelling& x) { return function_of("sin", "\\sin", x); }
Spelling cosine(const Spelling& x) { return function_of("cos", "\\cos", x); }
Spelling arctangent(const Spelling& x) { return function_of("atan", "\\arctan", x); }

Spelling half_of_n() { return {{"n//2", "n\\2", "\\lfloor n/2 \\rfloor"}, Level::product}; }

Spelling by_residue(const std::vector<Spelling>& cases) {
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

Spelling product_up_to_n(long from, const Spelling& factor) {
  const Written opening{fmt::format("Product_{{k={}..n}} ", from),
                        fmt::format("prod(k = {}, n, ", from),
                        fmt::format("\\prod_{{k={}}}^{{n}} ", from)};
  return {opening + at_level(factor, Level::product) + Written{"", ")", ""}, Level::product};
}

Spelling applied(char name, const Spelling& argument) {
  return {same(std::string(1, name) + "(") + argument.whole() + same(")")};
}

Spelling shifted(const Spelling& x, long k) { return sum({x, number(k)}); }

Spelling earlier_term(char name, const Spelling& index, long shift, long first) {
  Spelling result = applied(name, shifted(index, shift));
  result.written.pari = "v[" + shifted(index, shift + 1 - first).whole().pari + "]";
  return result;
}

Written written(const std::vector<Definition>& definitions) {
  Written result;
  for_each_clause(definitions, [&](const Written& clause) {
    if (!result.text.empty()) result += {"; ", "", ", \\quad "};
    result.text += clause.text;
    result.latex += clause.latex;
  });
  for (const Definition& definition : definitions) {
    result.pari += (result.pari.empty() ? "" : "\n") + pari_definition(definition);
  }
  return result;
}

std::vector<std::string> latex_clauses(const std::vector<Definition>& definitions) {
  std::vector<std::string> clauses;
  for_each_clause(definitions, [&](const Written& clause) { clauses.push_back(clause.latex); });
  return clauses;
}

}  // namespace exacta::guess::typeset
