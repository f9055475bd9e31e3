#include "exacta/prove/evaluation_cost.hpp"

#include <algorithm>
#include <cmath>

namespace exacta::prove {
namespace {

/// Each estimate is of the bits in a value's numerator and denominator.
class CostEstimate {
 public:
  using Sizes = std::map<std::string, double>;

  explicit CostEstimate(const Theory& theory) : theory_(theory) {}

  double cost() const { return cost_; }

  double bits(const Term& term, const Sizes& sizes, double repeats) {
    if (term.is(Kind::variable)) return sizes.at(term.name());
    if (term.is(Kind::written) || term.is(Kind::provided))
      return bits(meaning(term), sizes, repeats);
    std::vector<double> parts;
    for (std::size_t i = 0; i < (term.is_loop() ? 2 : term.parts().size()); ++i) {
      parts.push_back(bits(term[i], sizes, repeats));
    }
    const double largest = parts.empty() ? 0 : *std::ranges::max_element(parts);
    const double result = bits_of_kind(term, parts, largest, sizes, repeats);
    // A power of a symbol has as many terms as a number has bits.
    const double words = theory_.uses_symbols ? result * result / 8 : result / 64;
    cost_ += repeats * (1 + words * std::log2(2 + words));
    return result;
  }

 private:
  double bits_of_kind(const Term& term, const std::vector<double>& parts, double largest,
                      const Sizes& sizes, double repeats) {
    const double most = std::exp2(largest);
    switch (term.kind()) {
      case Kind::number:
        return term.number() == 0
                   ? 0
                   : log2_of(term.number().get_num()) + log2_of(term.number().get_den());
      case Kind::add:
      case Kind::subtract:
        return largest + std::log2(1 + std::exp2(std::min(parts[0], parts[1]) - largest));
      case Kind::multiply:
      case Kind::divide:
        return parts[0] + parts[1];
      case Kind::power:
        return parts[0] == 0 ? 0 : parts[0] * std::exp2(parts[1]);
      case Kind::factorial:
        return most * largest;
      case Kind::binomial:
        return std::min(most, std::exp2(parts[1]) * largest);
      case Kind::fibonacci:
      case Kind::lucas:
        return most;
      case Kind::logarithm:
        return std::log2(1 + largest);
      case Kind::sum:
      case Kind::product: {
        Sizes inner = sizes;
        inner[term.name()] = largest;
        // A term that is a fraction makes the total longer at each step.
        cost_ += repeats * most * (term[2].contains(Kind::divide) ? 8 + largest * largest / 4 : 1);
        const double each = bits(term[2], inner, repeats * (1 + most));
        if (term.is(Kind::product)) return each * most;
        return each + (term[2].contains(Kind::divide) ? most : largest);
      }
      case Kind::call:
        return bits_of_call(parts, most, repeats);
      case Kind::symbol:
      case Kind::root:
        return 2;
      default:
        return largest;
    }
  }

  /// A recursion is taken to visit all smaller arguments, and to square its values if it can.
  double bits_of_call(const std::vector<double>& arguments, double most, double repeats) {
    const auto has_call = [](const Term& part) { return part.contains(Kind::call); };
    const auto multiplies = [&](const Term& part) {
      return ((part.is(Kind::multiply) || part.is(Kind::divide)) && has_call(part[1]) &&
              has_call(part[0])) ||
             ((part.is(Kind::power) || part.is(Kind::product) || part.is(Kind::call)) &&
              std::ranges::any_of(part.parts(), has_call));
    };
    double calls = 1;
    for (const double each : arguments) calls *= 1 + std::exp2(each);
    double length = most;
    double each_call = 0;
    for (const auto& [name, recursion] : theory_.recursions) {
      if (recursion.body.contains(multiplies)) length = std::exp2(most);
      each_call +=
          static_cast<double>(recursion.body.size()) *
          (recursion.body.contains([](const Term& part) { return part.is_loop(); }) ? most : 1);
    }
    cost_ += repeats + calls * each_call * (1 + length / 64) / 8;
    return length;
  }

  const Theory& theory_;
  double cost_ = 0;
};

}  // namespace

double evaluation_cost(const Problem& problem, const Point& point) {
  CostEstimate::Sizes sizes;
  for (const auto& [name, value] : point) sizes.emplace(name, value == 0 ? 0 : log2_of(value));
  CostEstimate estimate(problem.theory);
  estimate.bits(problem.goal.claim, sizes, 1);
  return std::isnan(estimate.cost()) ? HUGE_VAL : estimate.cost();
}

}  // namespace exacta::prove
