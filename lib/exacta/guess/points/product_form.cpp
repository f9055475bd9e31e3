// The factorials are grouped into binomials in every way that takes some away. In each grouping,
// one argument after another is moved by a few steps, so that it takes in the linear factors
// beside it: n! (n + 1) is (n + 1)!.
#include "exacta/guess/points/product_form.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

using symbolic::Product;
using FormPowers = std::map<Linear, long>;

constexpr std::size_t most_groupings = 300;
/// Only the shortest groupings are moved.
constexpr std::size_t most_settled_groupings = 10;
constexpr std::size_t most_ways = 6;
constexpr long farthest_move = 2;
constexpr long largest_raised_base = 100;

/// first! alone, or the binomial (first + second)!/(first! second!), to the power 1 or -1.
struct Group {
  Linear first;
  std::optional<Linear> second;
  long exponent;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
  auto operator<=>(const Group&) const = default;
};

void add_exponent(FormPowers& powers, const Linear& form, long exponent) {
  if ((powers[form] += exponent) == 0) powers.erase(form);
}

Linear without_constant(const Linear& form) { return {form.weights}; }

class ProductWriter {
 public:
  ProductWriter(const ProductForm& form, const Table& table) : form_(form), table_(table) {
    const Factored factors = factored_on(form.rational, table);
    for (const auto& [factor, exponent] : factors.powers) {
      if (const std::optional<Linear> line = as_linear(factor, table.variables.size())) {
        multiply(lines_, *line, exponent);
      }
    }
    // Each factorial is brought to the constant 0, so that groupings can ignore constants.
    for (const auto& [argument, exponent] : form.factorials) {
      add_exponent(directions_, without_constant(argument), exponent);
      multiply_run(lines_, argument, exponent);
    }
  }

  std::vector<Product> ways() {
    std::vector<Group> binomials;
    collect(directions_, binomials);
    std::vector<std::pair<long, std::vector<Group>>> ranked;
    const auto keep_shortest = [&](std::size_t count) {
      std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
      ranked.resize(std::min(ranked.size(), count));
    };
    for (const std::vector<Group>& groups : groupings_)
      ranked.emplace_back(cost_of(groups), groups);
    keep_shortest(most_settled_groupings);
    for (auto& [cost, groups] : ranked) {
      throw_if_cancelled();
      cost = settle(groups);
    }
    keep_shortest(most_ways);
    std::vector<Product> all;
    all.reserve(ranked.size());
    for (const auto& entry : ranked) all.push_back(written(entry.second));
    return all;
  }

 private:
  /// Multiplies by line^exponent, up to a number.
  static void multiply(FormPowers& lines, Linear line, long exponent) {
    long divisor = std::gcd(line.step(), line.constant);
    if (*std::ranges::find_if(line.weights, [](long weight) { return weight != 0; }) < 0)
      divisor = -divisor;
    line.constant /= divisor;
    for (long& weight : line.weights) weight /= divisor;
    add_exponent(lines, line, exponent);
  }

  /// Multiplies by the factorial of the argument over that of the argument without its constant.
  static void multiply_run(FormPowers& lines, const Linear& argument, long exponent) {
    for (long c = std::min(argument.constant, 0L) + 1; c <= std::max(argument.constant, 0L); ++c) {
      multiply(lines, {argument.weights, c}, argument.constant > 0 ? exponent : -exponent);
    }
  }

  /// The least constant with which the form has a factorial at every point.
  long least_constant(const Linear& form) {
    const auto [place, is_new] = least_constants_.try_emplace(without_constant(form));
    if (is_new) place->second = -place->first.least_in(table_).get_num().get_si();
    return place->second;
  }

  void collect(const FormPowers& left, std::vector<Group>& binomials) {
    std::vector<Group> groups = binomials;
    for (const auto& [form, exponent] : left) {
      groups.insert(groups.end(), std::labs(exponent), {form, std::nullopt, exponent > 0 ? 1 : -1});
    }
    std::sort(groups.begin(), groups.end());
    if (groupings_.size() >= most_groupings || !groupings_.insert(groups).second) return;
    // Those that take away three factorials come before those that bring in a new one.
    std::vector<std::pair<long, Group>> moves;
    const auto consider = [&](const Linear& a, const Linear& b, long sign) {
      const FormPowers after = without(left, {a, b, sign});
      if (a.step() == 0 || b.step() == 0 || (a + b).step() == 0 ||
          count_of(after) >= count_of(left) ||
          std::max(least_constant(a), least_constant(b)) > farthest_move) {
        return;
      }
      moves.emplace_back(count_of(after), Group{std::max(a, b), std::min(a, b), sign});
    };
    for (const auto& [a, first] : left) {
      for (const auto& [b, second] : left) {
        if (second < 0 && first < 0) consider(a, b, 1);
        if (second > 0 && first > 0) consider(a, b, -1);
        if (first * second < 0) consider(a - b, b, first > 0 ? 1 : -1);
      }
    }
    std::sort(moves.begin(), moves.end());
    for (const auto& move : moves) {
      binomials.push_back(move.second);
      collect(without(left, move.second), binomials);
      binomials.pop_back();
    }
  }

  static FormPowers without(FormPowers factorials, const Group& binomial) {
    add_exponent(factorials, binomial.first + binomial.second.value(), -binomial.exponent);
    add_exponent(factorials, binomial.first, binomial.exponent);
    add_exponent(factorials, binomial.second.value(), binomial.exponent);
    return factorials;
  }

  static long count_of(const FormPowers& powers) {
    long count = 0;
    for (const auto& entry : powers) count += std::labs(entry.second);
    return count;
  }

  /// The factorials of the groups, each with its exponent.
  static FormPowers factorials_in(const std::vector<Group>& groups) {
    FormPowers factorials;
    for (const Group& group : groups) {
      if (group.second) {
        factorials = without(std::move(factorials), {group.first, group.second, -group.exponent});
      } else {
        add_exponent(factorials, group.first, group.exponent);
      }
    }
    return factorials;
  }

  /// About its length on paper.
  long cost_of(const std::vector<Group>& groups) const {
    FormPowers lines = lines_;
    for (const auto& [argument, exponent] : factorials_in(groups))
      multiply_run(lines, argument, -exponent);
    long cost = 0;
    for (const auto& [line, exponent] : lines) {
      // A power takes in the factors that are its base.
      cost += form_.powers.contains(line) ? 1 : 2 + line.size() + (std::labs(exponent) > 1 ? 1 : 0);
    }
    for (auto group = groups.begin(); group != groups.end(); ++group) {
      if (std::find(groups.begin(), group, *group) != group) {
        // A power of a factorial needs brackets.
        cost += group->second ? 0 : 1;
        continue;
      }
      cost += group->second ? 4 + (group->first + *group->second).size() +
                                  std::min(group->first.size(), group->second->size())
                            : 3 + group->first.size();
    }
    return cost;
  }

  /// The group with each pair of constants that leaves it a value at every point.
  std::vector<Group> moved(const Group& group) {
    const auto forms = [&](const Linear& form) {
      std::vector<Linear> all;
      const long least = std::max(least_constant(form), -farthest_move);
      for (long c = least; c <= std::max(least, 0L) + farthest_move; ++c)
        all.push_back({form.weights, c});
      std::ranges::stable_sort(all, {},
                               [](const Linear& each) { return std::labs(each.constant); });
      return all;
    };
    std::vector<Group> all;
    for (const Linear& first : forms(group.first)) {
      if (!group.second) {
        all.push_back({first, std::nullopt, group.exponent});
        continue;
      }
      for (const Linear& second : forms(*group.second))
        all.push_back({first, second, group.exponent});
    }
    return all;
  }

  /// Moves the groups while that makes the product shorter, and returns its cost.
  long settle(std::vector<Group>& groups) {
    for (Group& group : groups) group = moved(group)[0];
    long cost = cost_of(groups);
    for (bool better = true; better;) {
      better = false;
      for (std::size_t i = 0; i < groups.size(); ++i) {
        for (const Group& other : moved(groups[i])) {
          // It moves alone, or together with its equals.
          std::vector<Group> alone = groups;
          std::vector<Group> together = groups;
          alone[i] = other;
          std::ranges::replace(together, groups[i], other);
          for (std::vector<Group>* trial : {&alone, &together}) {
            if (trial == &together && together == alone) break;
            const long trial_cost = cost_of(*trial);
            if (trial_cost >= cost) continue;
            cost = trial_cost;
            groups = *trial;
            better = true;
          }
        }
      }
    }
    return cost;
  }

  Product written(const std::vector<Group>& groups) const {
    ProductForm rest = form_;
    rest.factorials.clear();
    FormPowers runs = form_.factorials;
    for (const auto& [argument, exponent] : factorials_in(groups))
      add_exponent(runs, argument, -exponent);
    for (const auto& [argument, exponent] : runs) {
      for (long c = std::min(argument.constant, 0L) + 1; c <= std::max(argument.constant, 0L);
           ++c) {
        rest.rational = rest.rational * power(Linear{argument.weights, c}.function(),
                                              argument.constant > 0 ? exponent : -exponent);
      }
    }
    std::map<Group, long, std::greater<>> counts;
    for (const Group& group : groups) ++counts[group];
    Product factors;
    for (const auto& [group, count] : counts) {
      if (!group.second) continue;
      const Linear& bottom =
          group.first.size() < group.second->size() ? group.first : *group.second;
      factors.times(symbolic::Expression::of(symbolic::Binomial{
                        expanded(group.first + *group.second, table_), expanded(bottom, table_)}),
                    count * group.exponent);
    }
    for (const auto& [group, count] : counts) {
      if (group.second) continue;
      factors.times(symbolic::applied(symbolic::Function::factorial, expanded(group.first, table_)),
                    count * group.exponent);
    }
    return with_powers(std::move(rest), factors);
  }

  /// Moves whole powers of each base from the rational function into its exponent.
  Product with_powers(ProductForm rest, const Product& factors) const {
    Factored rational = factored_on(rest.rational, table_);
    for (auto& [base, exponent] : rest.powers) {
      for (const auto& [factor, count] : rational.powers) {
        if (factor != base.function()) continue;
        exponent = exponent + RationalFunction(Rational(count));
        rest.rational = rest.rational / power(factor, count);
      }
    }
    for (auto& [base, exponent] : rest.exponentials) {
      if (base == -1 && rational.constant < 0) {
        exponent = exponent + RationalFunction(Rational(1));
        rest.rational = -rest.rational;
      }
      for (const long side : {1, -1}) {
        while (base > 1 && is_integer(base) &&
               (side > 0 ? rational.constant.get_num() : rational.constant.get_den()) %
                       base.get_num() ==
                   0) {
          rational.constant /= power(base, side);
          rest.rational = rest.rational / RationalFunction(power(base, side));
          exponent = exponent + RationalFunction(Rational(side));
        }
      }
    }
    Product product = factored(std::exchange(rest.rational, RationalFunction(Rational(1))), table_);
    if (const auto sign = rest.exponentials.extract(-1)) {
      product = Product{}
                    .times(symbolic::raised(symbolic::number(-1), expanded(sign.mapped(), table_)))
                    .times_all(product);
    }
    return product.times_all(factors).times_all(plainly_written(rest, table_)).gather_powers();
  }

  const ProductForm& form_;
  const Table& table_;
  FormPowers directions_;
  /// The linear factors, if every factorial has the constant 0.
  FormPowers lines_;
  std::map<Linear, long> least_constants_;
  std::set<std::vector<Group>> groupings_;
};

/// Multiplies by base^exponent, below the line if the exponent is mostly negative.
void times_power(Product& product, const symbolic::Expression& base,
                 const RationalFunction& exponent, const Table& table) {
  if (exponent.is_zero()) return;
  const Product factors = factored(exponent, table);
  const long sign = sgn(factors.coefficient);
  const symbolic::Expression size =
      exponent.total_degree() > 1 ? Product{abs(factors.coefficient), factors.above}.expression()
                                  : expanded(sign > 0 ? exponent : -exponent, table);
  product.times(symbolic::raised(base, size), sign);
}

}  // namespace

Product plainly_written(const ProductForm& form, const Table& table) {
  Product product = factored(form.rational, table);
  for (const auto& [argument, exponent] : form.factorials) {
    product.times(symbolic::applied(symbolic::Function::factorial, expanded(argument, table)),
                  exponent);
  }
  // Numbers with the same exponent, or with opposite ones, share a power.
  std::vector<std::pair<Rational, RationalFunction>> exponentials;
  for (const auto& [base, exponent] : form.exponentials) {
    const auto same = std::ranges::find_if(exponentials, [&, &own = exponent](const auto& other) {
      return other.first != -1 && (other.second == own || other.second == -own);
    });
    if (same == exponentials.end()) {
      exponentials.emplace_back(base, exponent);
    } else {
      same->first *= same->second == exponent ? base : 1 / base;
    }
  }
  for (auto& [base, exponent] : exponentials) {
    if (exponent.is_zero()) continue;
    // 2^(2*n) is 4^n.
    const Rational multiple = abs(factored(exponent, table).coefficient);
    if (base > 0 && is_integer(multiple) && power(base, multiple.get_num()) < largest_raised_base) {
      base = power(base, multiple.get_num());
      exponent = exponent / RationalFunction(multiple);
    }

    const bool inverted = !is_integer(base) && factored(exponent, table).coefficient < 0;
    times_power(product, symbolic::number(inverted ? 1 / base : base),
                inverted ? -exponent : exponent, table);
  }
  std::for_each(form.powers.rbegin(), form.powers.rend(), [&](const auto& each) {
    times_power(product, expanded(each.first, table), each.second, table);
  });
  return product;
}

std::vector<Product> ways_to_write(const ProductForm& form, const Table& table) {
  return ProductWriter(form, table).ways();
}

}  // namespace exacta::guess
