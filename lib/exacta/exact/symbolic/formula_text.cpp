#include "exacta/exact/symbolic/formula_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "exacta/exact/symbolic/factors.hpp"

namespace exacta {
namespace {

/// Factoring is only for the reader, so it must stay cheap beside the work that made the formula.
constexpr FactorLimit printing_limit{
    .degree_in_one_symbol = 100, .degree_in_several = 30, .terms = 500, .coefficient_bits = 4000};
constexpr std::size_t max_square_free_bytes = std::size_t{4} << 20U;
constexpr double max_square_free_box = 1e6;
constexpr long max_square_free_degree = 20'000;

/// A product as it will be written: a positive number, then powers of polynomials.
struct Product {
  Integer number = 1;
  std::vector<std::pair<RationalFunction, long>> powers;
  bool negative = false;
};

bool is_sum(const RationalFunction& polynomial) { return polynomial.term_count() > 2; }

/// The rising terms, or another order if that starts with a positive one: p - 1, and b - a.
std::vector<RationalFunction::Term> written_terms(const RationalFunction& polynomial) {
  std::vector<RationalFunction::Term> rising = rising_terms(polynomial);
  if (rising.front().coefficient > 0) return rising;
  std::vector<RationalFunction::Term> falling = polynomial.numerator_terms();
  std::ranges::stable_sort(falling, {}, [](const RationalFunction::Term& term) {
    return -std::accumulate(term.exponents.begin(), term.exponents.end(), 0L);
  });
  if (falling.front().coefficient > 0) return falling;
  if (rising.back().coefficient > 0) std::ranges::reverse(rising);
  return rising;
}

std::string latex_symbol(const std::string& name) {
  static constexpr std::array<std::string_view, 22> greek{
      "alpha", "beta",    "gamma",  "delta", "epsilon", "zeta", "eta", "theta",
      "iota",  "kappa",   "lambda", "mu",    "nu",      "xi",   "rho", "sigma",
      "tau",   "upsilon", "phi",    "chi",   "psi",     "omega"};
  // p1 gets a subscript. p_1 is another symbol, and keeps its spelling.
  const std::size_t digits =
      name.find('_') == name.npos ? name.find_last_not_of("0123456789") + 1 : name.size();
  std::string stem = name.substr(0, digits);
  if (std::ranges::count(greek, stem) > 0) {
    stem.insert(0, "\\");
  } else if (stem.size() != 1 || stem == "_") {
    std::string escaped;
    for (const char c : stem) escaped += c == '_' ? "\\_" : std::string(1, c);
    stem = "\\mathit{" + escaped + "}";
  }
  return digits == name.size() ? stem : stem + "_{" + name.substr(digits) + "}";
}

class FormulaWriter {
 public:
  explicit FormulaWriter(bool latex) : latex_(latex) {}

  std::string quotient(const Product& above, const Product& below) const {
    const std::string sign = above.negative ? "-" : "";
    const bool is_whole = below.powers.empty() && below.number == 1;
    if (is_whole) return sign + product(above, !above.negative);
    if (latex_) {
      return fmt::format("{}\\frac{{{}}}{{{}}}", sign, product(above, true), product(below, true));
    }
    const bool is_one_factor = below.powers.size() + (below.number == 1 ? 0 : 1) == 1 &&
                               (below.powers.empty() || is_sum(below.powers[0].first) ||
                                below.powers[0].first.total_degree() == 1);
    const std::string divisor = product(below, false);
    return sign + product(above, false) + "/" + (is_one_factor ? divisor : "(" + divisor + ")");
  }

  /// A product that `stands_alone` needs no brackets if it is one sum.
  std::string product(const Product& p, bool stands_alone) const {
    std::string text = p.number == 1 && !p.powers.empty() ? "" : to_string(p.number);
    for (const auto& [factor, exponent] : p.powers) {
      const bool is_bare = stands_alone && p.number == 1 && p.powers.size() == 1 && exponent == 1;
      const std::string base = sum(factor);
      multiply(text, raised(is_sum(factor) && !is_bare ? "(" + base + ")" : base, exponent));
    }
    return text;
  }

 private:
  void multiply(std::string& text, const std::string& factor) const {
    if (!text.empty()) text += latex_ ? " " : "*";
    text += factor;
  }

  std::string raised(const std::string& base, long exponent) const {
    if (exponent == 1) return base;
    return latex_ ? fmt::format("{}^{{{}}}", base, exponent) : fmt::format("{}^{}", base, exponent);
  }

  std::string sum(const RationalFunction& polynomial) const {
    std::string text;
    for (const auto& [coefficient, exponents] : written_terms(polynomial)) {
      if (!text.empty()) text += coefficient < 0 ? " - " : " + ";
      if (text.empty() && coefficient < 0) text += '-';
      std::string term = abs(coefficient) == 1 ? "" : to_string(Integer(abs(coefficient)));
      for (std::size_t i = 0; i < exponents.size(); ++i) {
        const std::string& name = polynomial.symbols()[i];
        if (exponents[i] > 0)
          multiply(term, raised(latex_ ? latex_symbol(name) : name, exponents[i]));
      }
      text += term.empty() ? "1" : term;
    }
    return text;
  }

  bool latex_;
};

Product product_of(Factors factors) {
  return {abs(factors.constant.get_num()), std::move(factors.powers), factors.constant < 0};
}

/// Whether greatest common divisors are quick. They may work on all the monomials below the
/// degrees.
bool is_quick_to_reduce(const RationalFunction& polynomial) {
  double box = 1;
  for (const std::string& symbol : polynomial.symbols()) {
    const long degree = polynomial.numerator_degree(symbol);
    if (degree > max_square_free_degree) return false;
    if (degree > 1) box *= static_cast<double>(degree + 1);
  }
  const bool is_sparse = polynomial.total_degree() <= printing_limit.degree_in_several &&
                         polynomial.term_count() <= 4 * printing_limit.terms;
  // Each symbol is tried for a common factor of its coefficients.
  const std::size_t passes = 1 + polynomial.symbols().size() / 4;
  return polynomial.bytes() <= max_square_free_bytes / passes &&
         (is_sparse || box <= max_square_free_box);
}

std::size_t term_count(const Product& product) {
  std::size_t count = 0;
  for (const auto& power : product.powers) count += power.first.term_count() - 1;
  return count;
}

/// The shortest way to write a polynomial with integer coefficients.
Product shortest_product(const RationalFunction& polynomial) {
  if (polynomial.is_constant()) return product_of({.constant = polynomial.constant()});
  if (!is_sum(polynomial)) return product_of(square_free_factors(polynomial));
  const bool negative = rising_terms(polynomial).front().coefficient < 0;
  Product best{.powers = {{negative ? -polynomial : polynomial, 1}}, .negative = negative};
  if (!is_quick_to_reduce(polynomial)) return best;
  const auto length = [](const Product& p) {
    return FormulaWriter(false).product(p, false).size();
  };
  const Factors square_free = square_free_factors(polynomial);
  if (Product p = product_of(square_free); length(p) <= length(best)) best = std::move(p);
  // More terms are harder to read, unless the factors are linear, so they must save a tenth.
  Product split = product_of(split_factors(square_free, printing_limit));
  const bool is_linear = std::ranges::all_of(
      split.powers, [](const auto& power) { return power.first.total_degree() == 1; });
  const std::size_t tenths = is_linear || term_count(split) <= term_count(best) ? 10 : 9;
  return 10 * length(split) <= tenths * length(best) ? split : best;
}

/// Moves a minus into a factor that then starts with a plus: -(1 - p) is p - 1. Returns whether it
/// found one.
bool absorb_minus(Product& product) {
  for (auto& [factor, exponent] : product.powers) {
    if (exponent % 2 == 1 && written_terms(-factor).front().coefficient > 0) {
      factor = -factor;
      return true;
    }
  }
  return false;
}

std::string written(const RationalFunction& f, bool latex) {
  Product above = shortest_product(f.numerator());
  Product below = shortest_product(f.denominator());
  above.negative = above.negative != below.negative && !absorb_minus(above) && !absorb_minus(below);
  return FormulaWriter(latex).quotient(above, below);
}

}  // namespace

std::string to_string(const RationalFunction& f) { return written(f, false); }

std::string to_latex(const RationalFunction& f) { return written(f, true); }

std::string abbreviate(const RationalFunction& f, std::size_t width) {
  if (f.bytes() < 4000 && f.total_degree() <= 1000) {
    std::string text = to_string(f);
    if (text.size() > std::max<std::size_t>(width, 30)) text = text.substr(0, width) + "...";
    return text;
  }
  std::string names;
  for (const std::string& symbol : f.symbols()) {
    if (names.size() < width) names += (names.empty() ? "" : ", ") + symbol;
  }
  return fmt::format("(degree {} in {})", f.total_degree(), names);
}

}  // namespace exacta
