// A chance in one symbol whose factors are all linear changes sign only at rationals. Such chances
// are folded into intervals, and the others are listed.
#include "exacta/solve/chain/symbolic/validity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_set>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/exact/symbolic/factors.hpp"
#include "exacta/exact/symbolic/formula_text.hpp"

namespace exacta::solve {
namespace {

constexpr std::size_t most_chances_studied = 5000;
constexpr std::size_t most_conditions_shown = 6;
constexpr std::size_t longest_condition = 60;
constexpr FactorLimit small_chance{
    .degree_in_one_symbol = 40, .degree_in_several = 0, .terms = 50, .coefficient_bits = 256};

/// An open interval. A missing end is infinite.
struct OpenInterval {
  std::optional<Rational> low;
  std::optional<Rational> high;

  bool contains(const Rational& x) const { return (!low || *low < x) && (!high || x < *high); }
  Rational inner_point() const {
    if (low && high) return (*low + *high) / 2;
    if (low) return *low + 1;
    return high ? Rational(*high - 1) : Rational(0);
  }
  std::string text(const std::string& symbol) const {
    if (low && high) return fmt::format("{} < {} < {}", to_string(*low), symbol, to_string(*high));
    if (low) return symbol + " > " + to_string(*low);
    return high ? symbol + " < " + to_string(*high) : "any " + symbol;
  }
};

/// The zeros and poles of a function of one symbol, if they are all rational and easy to find.
std::optional<std::set<Rational>> rational_zeros_and_poles(const RationalFunction& f) {
  if (f.symbols().size() != 1 || f.bytes() > 20'000 || f.total_degree() > 1000) return std::nullopt;
  std::set<Rational> points;
  for (const auto& [factor, exponent] :
       split_factors(square_free_factors(f), small_chance).powers) {
    if (factor.total_degree() != 1) return std::nullopt;
    const std::string& symbol = f.symbols()[0];
    points.insert(-factor.at({{symbol, 0}}) / factor.derivative(symbol).constant());
  }
  return points;
}

void keep_positive(std::vector<OpenInterval>& intervals, const RationalFunction& f,
                   const std::set<Rational>& points) {
  std::vector<OpenInterval> kept;
  const auto keep = [&](const OpenInterval& part) {
    if (f.at({{f.symbols()[0], part.inner_point()}}) > 0) kept.push_back(part);
  };
  for (OpenInterval rest : intervals) {
    for (const Rational& point : points) {
      if (!rest.contains(point)) continue;
      keep({rest.low, point});
      rest.low = point;
    }
    keep(rest);
  }
  intervals = std::move(kept);
}

/// f over its positive constant factor.
RationalFunction without_content(const RationalFunction& f) {
  const auto content = [](const std::vector<RationalFunction::Term>& terms) {
    Integer result = 0;
    for (const RationalFunction::Term& term : terms) result = gcd(result, term.coefficient);
    return result;
  };
  return f * RationalFunction(ratio(content(f.denominator_terms()), content(f.numerator_terms())));
}

}  // namespace

std::optional<std::string> validity_note(std::span<const RationalFunction> chances) {
  const std::string start = "the answer holds where every chance is positive";
  const std::string nowhere =
      "the answer is only formal, as no values of the symbols make every chance positive";
  std::map<std::string, std::vector<OpenInterval>> ranges;
  std::vector<RationalFunction> others;
  std::unordered_set<RationalFunction> seen;
  for (const RationalFunction& chance : chances) {
    throw_if_cancelled();
    if (chance.is_constant() && chance.constant() < 0) return nowhere;
    if (chance.is_constant()) continue;
    const auto [f, is_new] = seen.insert(without_content(chance));
    if (!is_new) continue;
    if (seen.size() > most_chances_studied) return start;
    if (const auto points = rational_zeros_and_poles(*f)) {
      keep_positive(ranges.try_emplace(f->symbols()[0], 1).first->second, *f, *points);
    } else {
      others.push_back(*f);
    }
  }
  if (seen.empty()) return std::nullopt;
  std::vector<std::string> conditions;
  for (const auto& [symbol, intervals] : ranges) {
    if (intervals.empty()) return nowhere;
    std::vector<std::string> parts;
    for (const OpenInterval& interval : intervals) parts.push_back(interval.text(symbol));
    const bool needs_brackets = parts.size() > 1 && ranges.size() + others.size() > 1;
    conditions.push_back(needs_brackets ? "(" + join(parts, " or ") + ")" : join(parts, " or "));
  }
  const std::size_t count = conditions.size() + others.size();
  for (const RationalFunction& f : others) {
    if (conditions.size() >= most_conditions_shown) break;
    conditions.push_back(abbreviate(f, longest_condition) + " > 0");
  }
  if (count > most_conditions_shown) {
    conditions.resize(most_conditions_shown);
    conditions.push_back(counted(count - most_conditions_shown, "more condition"));
  }
  return start + ": " + join(conditions, " and ");
}

std::optional<std::string> validity_note(const RationalFunction& chance) {
  return validity_note(std::array{chance, RationalFunction(1) - chance});
}

}  // namespace exacta::solve
