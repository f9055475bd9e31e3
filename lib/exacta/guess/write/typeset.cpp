#include "exacta/guess/write/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  if (!above.empty() && above.back().open && !above.back().negative) {
    // Everything else goes in front: n!/2*Sum_{k=0..n} 1/k!.
    Spelling last = std::move(above.back());
    above.pop_back();
    const Spelling front = fraction(coefficient, std::move(above), std::move(below));
    if (front.written.text != "1") {
      last.written = at_level({front.written, front.level}, Level::product) +
                     Written{"*", "*", " "} + last.written;
    }
    last.negative = front.negative;
    return last;
  }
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

Spelling word(const std::string& name) {
  // PARI/GP keeps I, O and many words for itself, and none of its names ends in an underscore.
  if (name == "_") return {{name, "x_", "\\_"}};
  if (name.size() == 1) return {{name, name == "I" || name == "O" ? name + "_" : name, name}};
  std::string latex;
  for (const char c : name) latex += c == '_' ? "\\_" : std::string(1, c);
  return {{name, (name[0] == '_' ? "x" : "") + name + "_", "\\mathit{" + latex + "}"}};
}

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
      result.open = false;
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

Spelling fibonacci(const Spelling& x) {
  return {Written{"fibonacci(", "fibonacci(", "F_{"} + x.whole() + Written{")", ")", "}"}};
}

Spelling lucas(const Spelling& x) {
  Written result = Written{"lucas(", "", "L_{"} + x.whole() + Written{")", "", "}"};
  result.pari = fmt::format("(2*fibonacci({0} + 1) - fibonacci({0}))", x.whole().pari);
  return {result};
}

Spelling logarithm(const Spelling& x, const Integer& base) {
  const std::string closing = ", " + to_string(base) + ")";
  return {Written{"log(", "logint(", "\\log_{" + to_string(base) + "} "} + x.whole() +
          Written{closing, closing, ""}};
}

Spelling harmonic(const Spelling& x, long order) {
  const std::string closing = order == 1 ? ")" : fmt::format(", {})", order);
  // PARI/GP 2.15 gives harmonic(1) as a fraction that is not equal to 1, so there it is a sum.
  const std::string summand = order == 1 ? ", 1/i)" : fmt::format(", 1/i^{})", order);
  Written result =
      Written{"harmonic(", "sum(i = 1, ", "H_{"} + x.whole() + Written{closing, summand, "}"};
  // The braces let a further exponent follow.
  if (order != 1) result.latex = fmt::format("{{{}^{{({})}}}}", result.latex, order);
  return {result};
}

Spelling indexed_sum(const std::string& index, long from, const Spelling& to,
                     const Spelling& summand) {
  const Written end = to.whole();
  const Written opening{fmt::format("Sum_{{{}={}..{}}} ", index, from, end.text),
                        fmt::format("sum({} = {}, {}, ", index, from, end.pari),
                        fmt::format("\\sum_{{{}={}}}^{{{}}} ", index, from, end.latex)};
  return {opening + at_level(summand, Level::product) + Written{"", ")", ""}, Level::product, false,
          true};
}

Written compared(const Spelling& left, const Written& sign, const Spelling& right) {
  return left.whole() + same(" ") + sign + same(" ") + right.whole();
}

Spelling by_cases(const std::vector<std::pair<Written, Spelling>>& cases,
                  const Spelling& otherwise) {
  Written result{"if(", "if(", "\\begin{cases} "};
  for (const auto& [condition, value] : cases) {
    const Written whole = value.whole();
    result += {condition.text + ", " + whole.text + ", ", condition.pari + ", " + whole.pari + ", ",
               whole.latex + " & " + condition.latex + " \\\\ "};
  }
  return {result + otherwise.whole() + Written{")", ")", " & \\text{otherwise} \\end{cases}"}};
}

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

Spelling applied(char name, const std::vector<Spelling>& arguments) {
  Written list;
  for (const Spelling& argument : arguments) {
    list += same(list.text.empty() ? "" : ", ") + argument.whole();
  }
  return applied(name, Spelling{list});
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

Written written_function(const std::vector<std::string>& variables,
                         const std::map<std::vector<Rational>, Rational>& base_cases,
                         const Spelling& body) {
  std::vector<Spelling> names(variables.size());
  std::ranges::transform(variables, names.begin(), word);
  Written result;
  std::string pari_cases;
  for (const auto& [point, value] : base_cases) {
    std::vector<Spelling> arguments;
    for (std::size_t i = 0; i < point.size(); ++i) {
      arguments.push_back(number(point[i]));
      pari_cases += fmt::format("{}{} == {}", i > 0 ? " && " : "", names[i].written.pari,
                                to_string(point[i]));
    }
    pari_cases += ", " + to_string(value) + ", ";
    result += applied('a', arguments).written + same(" = ") + number(value).whole() +
              Written{"; ", "", ", \\quad "};
  }
  const Written head = applied('a', names).written + same(" = ");
  result += head + body.whole();
  const std::string value = body.whole().pari;
  result.pari = head.pari + (pari_cases.empty() ? value : "if(" + pari_cases + value + ")") + ";";
  return result;
}

std::vector<std::string> latex_clauses(const std::vector<Definition>& definitions) {
  std::vector<std::string> clauses;
  for_each_clause(definitions, [&](const Written& clause) { clauses.push_back(clause.latex); });
  return clauses;
}

}  // namespace exacta::guess::typeset
