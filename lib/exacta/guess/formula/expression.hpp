// Expressions in n, and definitions of sequences by them, as trees. The functions that build them
// choose a form that reads well. `write/notation.hpp` spells them, and `evaluator.hpp` runs them.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "exacta/exact/polynomial.hpp"

namespace exacta::guess::symbolic {

/// n, the index of a sum or a product, x in a generating function, or a variable of a table.
struct Variable {
  std::string name;
};

struct Pi {};

/// n // 2.
struct HalfOfN {};

/// name(n + shift), or name(n // 2 + shift) if it is halved.
struct Term {
  char name;
  long shift = 0;
  bool halved = false;
};

struct Sum;
struct Product;
struct Power;
struct Applied;
struct Binomial;
struct ByResidue;
struct ProductUpToN;
struct Harmonic;
struct IndexedSum;
struct Cases;

using Node = std::variant<Rational, Variable, Pi, HalfOfN, Term, Sum, Product, Power, Applied,
                          Binomial, ByResidue, ProductUpToN, Harmonic, IndexedSum, Cases>;

/// A tree never changes, so copies share it.
class Expression {
 public:
  static Expression of(Node node);
  const Node& node() const;

 private:
  Expression() = default;

  std::shared_ptr<const Node> node_;
};

/// `sum` makes one, of at least two summands.
struct Sum {
  std::vector<Expression> summands;
};

/// coefficient * above[0] * above[1] ... / (below[0] * below[1] ...)
struct Product {
  Rational coefficient = 1;
  std::vector<Expression> above{};
  std::vector<Expression> below{};

  /// Multiplies by factor^exponent.
  Product& times(const Expression& factor, long exponent = 1);
  /// Multiplies by top / bottom, in irreducible factors.
  Product& times_ratio(const Polynomial& top, const Polynomial& bottom, char variable = 'n');
  /// Multiplies by base^n, moving whole powers of the base out of the coefficient.
  Product& times_exponential(const Rational& base);
  /// Multiplies by another product.
  Product& times_all(const Product& other);
  /// Moves factors into the powers that have them as a base, and joins the powers of one exponent:
  /// n^n/n is n^(n - 1), and n^n/(n - 1)^n is (n/(n - 1))^n.
  Product& gather_powers();
  /// A number if there is no factor, or if the coefficient is 0.
  Expression expression() const;
};

struct Power {
  Expression base;
  Expression exponent;
};

enum class Function : std::uint8_t {
  factorial,
  square_root,
  sine,
  cosine,
  arctangent,
  fibonacci,
  lucas
};

struct Applied {
  Function function;
  Expression argument;
};

struct Binomial {
  Expression top;
  Expression bottom;
};

/// The case with the number n % cases.size(), counting from 0.
struct ByResidue {
  std::vector<Expression> cases;
};

/// The product of `factor`, an expression in k, over k = from..n.
struct ProductUpToN {
  long from;
  Expression factor;
};

/// The sum of 1/k^order over k = 1..argument.
struct Harmonic {
  Expression argument;
  long order = 1;
};

/// The sum of `summand` over index = from..to.
struct IndexedSum {
  std::string index;
  long from;
  Expression to;
  Expression summand;
};

enum class Comparison : std::uint8_t { equal, less, at_most, greater, at_least };

/// The value of the first case whose comparison holds.
struct Cases {
  struct Case {
    Expression left;
    Comparison comparison;
    Expression right;
    Expression value;
  };
  std::vector<Case> cases;
  Expression otherwise;
};

inline const Node& Expression::node() const { return *node_; }

/// name(n), for n from `first` on.
struct Definition {
  char name;
  long first;
  std::map<long, Rational> base_cases;
  Expression body;
};

/// Each may use itself and those before it. The last defines the sequence that is meant.
using Definitions = std::vector<Definition>;

Expression number(const Rational& x);
Expression variable(char name);
Expression variable(std::string name);
/// Summands that are 0 are left out.
Expression sum(std::vector<Expression> summands);
Expression raised(const Expression& base, const Expression& exponent);
Expression applied(Function function, const Expression& argument);
/// In falling powers of the variable, or in rising powers if it is x.
Expression expanded(const Polynomial& polynomial, char variable = 'n');
Expression factored(const Polynomial& polynomial);
/// slope n + constant.
Expression line_in_n(long slope, long constant);
/// The expression as a product, which may have one factor or none.
Product as_product(const Expression& expression);

/// The expressions that stand directly inside it.
std::vector<Expression> operands(const Expression& expression);
/// The same node, with `change` applied to each of its operands.
Expression with_operands(const Expression& expression,
                         const std::function<Expression(const Expression&)>& change);
/// Gives one variable another name, also where it is the index of a sum.
Expression renamed(const Expression& expression, const std::string& from, const std::string& to);
/// Whether the trees are the same.
bool operator==(const Expression& a, const Expression& b);

/// How many nodes of the tree are of this kind and pass the test.
template <class Kind, class Test>
long count_nodes(const Expression& expression, const Test& test) {
  const Kind* node = std::get_if<Kind>(&expression.node());
  long count = node != nullptr && test(*node) ? 1 : 0;
  for (const Expression& operand : operands(expression)) count += count_nodes<Kind>(operand, test);
  return count;
}

template <class Kind>
long count_nodes(const Expression& expression) {
  return count_nodes<Kind>(expression, [](const Kind&) { return true; });
}

}  // namespace exacta::guess::symbolic
