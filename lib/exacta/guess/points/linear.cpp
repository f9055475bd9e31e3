#include "exacta/guess/points/linear.hpp"

#include <algorithm>
#include <numeric>

#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/guess/closed/combination.hpp"

namespace exacta::guess {
namespace {

/// Above any polynomial that a fit of a few hundred unknowns gives in several variables.
constexpr FactorLimit largest_factored{64, 32, 400, 1000};

std::size_t variable_of(const std::string& symbol) { return symbol.back() - '0'; }

/// At how many of a few points across the table it is negative, and at how many positive.
std::pair<long, long> sign_counts(const RationalFunction& polynomial, const Table& table) {
  constexpr long points_asked = 7;
  const std::vector<RationalFunction::Term> terms = polynomial.numerator_terms();
  std::pair<long, long> counts;
  for (long row = table.size() - 1; row >= 0; row -= 1 + table.size() / points_asked) {
    Rational value = 0;
    for (const auto& [coefficient, exponents] : terms) {
      Rational term = coefficient;
      for (std::size_t i = 0; i < exponents.size(); ++i) {
        term *= power(table.points[row][variable_of(polynomial.symbols()[i])], exponents[i]);
      }
      value += term;
    }
    if (value != 0) ++(value < 0 ? counts.first : counts.second);
  }
  return counts;
}

}  // namespace

Linear Linear::variable(std::size_t i, std::size_t count) {
  Linear form{std::vector<long>(count)};
  form.weights[i] = 1;
  return form;
}

Linear Linear::operator+(const Linear& other) const {
  Linear result = *this + other.constant;
  for (std::size_t i = 0; i < weights.size(); ++i) result.weights[i] += other.weights[i];
  return result;
}

Linear Linear::operator*(long k) const {
  Linear result{weights, constant * k};
  for (long& weight : result.weights) weight *= k;
  return result;
}

Rational Linear::at(const Point& point) const {
  Rational value = constant;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) value += weights[i] * point[i];
  }
  return value;
}

Rational Linear::least_in(const Table& table) const {
  Rational least = at(table.points.at(0));
  for (const Point& point : table.points) least = std::min(least, at(point));
  return least;
}

long Linear::size() const {
  long count = constant != 0 ? 1 : 0;
  for (const long weight : weights) count += std::min(std::labs(weight), 2L);
  return count;
}

long Linear::step() const {
  return std::accumulate(weights.begin(), weights.end(), 0L, std::gcd<long, long>);
}

RationalFunction Linear::function() const {
  RationalFunction result{Rational(constant)};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0)
      result = result + monomial_function(weights[i], variable(i, i + 1).weights);
  }
  return result;
}

std::vector<Linear> plain_forms(std::size_t variables) {
  std::vector<Linear> forms;
  for (std::size_t i = 0; i < variables; ++i) forms.push_back(Linear::variable(i, variables));
  for (std::size_t i = 0; i < variables; ++i) {
    for (std::size_t j = i + 1; j < variables; ++j) {
      forms.insert(forms.end(), {forms[i] - forms[j], forms[j] - forms[i], forms[i] + forms[j]});
    }
  }
  return forms;
}

std::string symbol_of(std::size_t i) { return "x" + std::to_string(i); }

RationalFunction monomial_function(const Rational& coefficient,
                                   const std::vector<long>& exponents) {
  std::vector<std::string> symbols;
  for (std::size_t i = 0; i < exponents.size(); ++i) symbols.push_back(symbol_of(i));
  return RationalFunction::from_terms(symbols, {{1, exponents}}) * RationalFunction(coefficient);
}

std::optional<Linear> as_linear(const RationalFunction& polynomial, std::size_t variables) {
  if (polynomial.total_degree() != 1 || polynomial.denominator() != RationalFunction(Rational(1))) {
    return std::nullopt;
  }
  Linear form{std::vector<long>(variables)};
  for (const auto& [coefficient, exponents] : polynomial.numerator_terms()) {
    if (!coefficient.fits_sshort_p()) return std::nullopt;
    const std::size_t place = std::ranges::find(exponents, 1) - exponents.begin();
    (place == exponents.size() ? form.constant
                               : form.weights[variable_of(polynomial.symbols()[place])]) =
        coefficient.get_si();
  }
  return form;
}

Factored factored_on(const RationalFunction& function, const Table& table) {
  Factors factors = split_factors(square_free_factors(function), largest_factored);
  const auto negate = [&](std::pair<RationalFunction, long>& entry) {
    entry.first = -entry.first;
    if (entry.second % 2 != 0) factors.constant = -factors.constant;
  };
  std::pair<RationalFunction, long>* either_sign = nullptr;
  for (auto& entry : factors.powers) {
    if (entry.first.term_count() <= 2) continue;
    const auto [negative, positive] = sign_counts(entry.first, table);
    const bool leads_negative = entry.first.numerator_terms()[0].coefficient < 0;
    if (negative > positive || (negative == positive && leads_negative)) negate(entry);
    if (negative > 0 && positive > 0 && entry.second % 2 != 0 && either_sign == nullptr)
      either_sign = &entry;
  }
  if (factors.constant < 0 && either_sign != nullptr) negate(*either_sign);
  return {factors.constant, std::move(factors.powers)};
}

symbolic::Expression expanded(const RationalFunction& polynomial, const Table& table) {
  std::vector<RationalFunction::Term> terms = polynomial.numerator_terms();
  std::ranges::stable_sort(terms, std::greater{}, [](const RationalFunction::Term& term) {
    return std::accumulate(term.exponents.begin(), term.exponents.end(), 0L);
  });
  const Rational divisor = polynomial.denominator().constant();
  std::vector<symbolic::Expression> summands;
  for (const auto& [coefficient, exponents] : terms) {
    symbolic::Product summand{coefficient / divisor};
    for (std::size_t i = 0; i < exponents.size(); ++i) {
      summand.times(symbolic::variable(table.variables[variable_of(polynomial.symbols()[i])]),
                    exponents[i]);
    }
    summands.push_back(summand.expression());
  }
  return positive_first(std::move(summands));
}

symbolic::Expression expanded(const Linear& form, const Table& table) {
  return expanded(form.function(), table);
}

symbolic::Product factored(const RationalFunction& function, const Table& table) {
  if (function.is_constant()) return {function.constant()};
  const Factored factors = factored_on(function, table);
  symbolic::Product product{factors.constant};
  for (const auto& [factor, exponent] : factors.powers)
    product.times(expanded(factor, table), exponent);
  return product;
}

PointEvaluator::PointEvaluator(const symbolic::Expression& body,
                               const std::vector<std::string>& variables)
    : evaluator_(body) {
  for (const std::string& name : variables) bindings_.emplace_back(name, 0);
}

std::optional<Rational> PointEvaluator::at(const Point& point) {
  for (std::size_t i = 0; i < point.size(); ++i) bindings_[i].second = point[i];
  return evaluator_.value_at(bindings_);
}

Table part_of(const Table& table, const std::function<bool(long)>& test) {
  Table part{table.variables};
  for (long row = 0; row < table.size(); ++row) {
    if (!test(row)) continue;
    part.points.push_back(table.points[row]);
    part.values.push_back(table.values[row]);
  }
  return part;
}

bool has_small_whole_points(const Table& table) {
  return std::ranges::all_of(table.points, [](const Point& point) {
    return std::ranges::all_of(point, [](const Rational& x) {
      return is_integer(x) && abs(x) <= symbolic::farthest_start;
    });
  });
}

}  // namespace exacta::guess
