// Products of factorials, linear factors and powers. The exponent of a prime in such a product is
// linear in the exponents of its factors. So each point and each small prime gives one equation,
// and a few rows of a triangle tell hundreds of possible factors apart.
#include <algorithm>
#include <array>
#include <numeric>

#include "exacta/guess/closed/combination.hpp"
#include "exacta/guess/points/point_families.hpp"
#include "exacta/guess/points/product_form.hpp"
#include "exacta/guess/relation.hpp"

namespace exacta::guess {
namespace {

constexpr std::array small_primes{2L, 3L, 5L, 7L, 11L, 13L, 17L, 19L};
constexpr long most_factored_points = 72;
constexpr long most_possible_factors = 300;
constexpr long largest_exponent = 24;

/// A possible factor.
struct Atom {
  enum class Form : std::uint8_t { constant, factorial, line, exponential, power, quadratic } form;
  /// For a constant, an exponential and a quadratic, its constant is the prime.
  Linear base;
  /// The variables in the exponent. A quadratic has x_i x_j there, or binomial(x_i, 2) if i = j.
  std::size_t i = 0;
  std::size_t j = 0;
};

/// Which possible factors a fit has.
struct Stage {
  /// The greatest weight in a form, and the greatest constant.
  long reach;
  bool powers;
};

long valuation(long x, long prime) {
  long count = 0;
  for (; x != 0 && x % prime == 0; x /= prime) ++count;
  return count;
}

/// The points as machine words, and the values' exponents of the small primes.
class PrimeExponents {
 public:
  PrimeExponents(const Table& table, nmod_t mod) : residues_{mod, 0, {}} {
    for (long row = 0; row < table.size(); ++row) {
      std::vector<long>& point = points_.emplace_back();
      for (const Rational& x : table.points[row]) point.push_back(x.get_num().get_si());
      for (const long prime : small_primes) {
        Integer rest;
        const auto count = [&](const Integer& part) {
          return static_cast<long>(
              mpz_remove(rest.get_mpz_t(), part.get_mpz_t(), Integer(prime).get_mpz_t()));
        };
        target_.push_back(
            residues_.of(count(table.values[row].get_num()) - count(table.values[row].get_den())));
      }
    }
  }

  static long value_of(const Linear& form, const std::vector<long>& point) {
    return std::inner_product(point.begin(), point.end(), form.weights.begin(), form.constant);
  }

  long least(const Linear& form) const {
    long result = value_of(form, points_[0]);
    for (const std::vector<long>& point : points_) result = std::min(result, value_of(form, point));
    return result;
  }

  /// Whether the base of a line or a power is other than 0 wherever it counts.
  bool has_values(const Atom& atom) const {
    return std::ranges::none_of(points_, [&](const std::vector<long>& point) {
      return value_of(atom.base, point) == 0 &&
             (atom.form == Atom::Form::line || point[atom.i] != 0);
    });
  }

  /// The exponent of each atom, if the values are such a product. Earlier atoms are preferred.
  std::optional<std::vector<long>> solve(const std::vector<Atom>& atoms) const {
    Elimination elimination(residues_.mod);
    std::vector<std::size_t> kept;
    for (std::size_t k = 0; k < atoms.size(); ++k) {
      if (!elimination.add(column_of(atoms[k]))) kept.push_back(k);
    }
    const std::optional<Words> weights = elimination.add(target_);
    if (!weights) return std::nullopt;
    std::vector<long> exponents(atoms.size());
    for (std::size_t k = 0; k < kept.size(); ++k) {
      const Word weight = (*weights)[k];
      const Word size = std::min(weight, residues_.mod.n - weight);
      if (size > largest_exponent && atoms[kept[k]].form != Atom::Form::constant)
        return std::nullopt;
      exponents[kept[k]] = weight == size ? static_cast<long>(size) : -static_cast<long>(size);
    }
    return exponents;
  }

 private:
  static long valuation_of(const Atom& atom, const std::vector<long>& x, long prime) {
    const long base = value_of(atom.base, x);
    long count = 0;
    switch (atom.form) {
      case Atom::Form::factorial:
        for (long rest = base / prime; rest > 0; rest /= prime) count += rest;
        return count;
      case Atom::Form::constant:
      case Atom::Form::line:
        return valuation(base, prime);
      case Atom::Form::exponential:
      case Atom::Form::power:
        return x[atom.i] * valuation(base, prime);
      case Atom::Form::quadratic:
        count = atom.i == atom.j ? x[atom.i] * (x[atom.i] - 1) / 2 : x[atom.i] * x[atom.j];
    }
    return count * valuation(base, prime);
  }

  Words column_of(const Atom& atom) const {
    Words column;
    column.reserve(target_.size());
    for (const std::vector<long>& point : points_) {
      for (const long prime : small_primes)
        column.push_back(residues_.of(valuation_of(atom, point, prime)));
    }
    return column;
  }

  Residues residues_;
  std::vector<std::vector<long>> points_;
  Words target_;
};

/// The forms without a constant whose weights are up to `reach`, the smallest first.
std::vector<Linear> directions(std::size_t variables, long reach) {
  std::vector<Linear> all{{}};
  for (std::size_t i = 0; i < variables; ++i) {
    std::vector<Linear> longer;
    for (const Linear& form : all) {
      for (long weight = reach; weight >= -reach; --weight) {
        longer.push_back(form);
        longer.back().weights.push_back(weight);
        if (longer.back().size() > (variables < 3 ? 4 : 3)) longer.pop_back();
      }
    }
    all = std::move(longer);
  }
  std::erase_if(all, [](const Linear& form) { return std::ranges::max(form.weights) <= 0; });
  std::ranges::stable_sort(all, {}, &Linear::size);
  return all;
}

std::vector<Atom> atoms_of(Stage stage, const PrimeExponents& data, std::size_t variables) {
  const auto number = [&](long prime) { return Linear{std::vector<long>(variables), prime}; };
  std::vector<Atom> atoms;
  atoms.reserve(most_possible_factors);
  for (const long prime : small_primes) atoms.push_back({Atom::Form::constant, number(prime)});
  std::vector<Linear> forms = directions(variables, stage.reach);
  for (std::size_t i = 0; i < variables && stage.reach == 1; ++i)
    forms.push_back(Linear::variable(i, variables) * 2);
  // A form that is far below 0 somewhere has no factorial, and its negative serves as a factor.
  std::erase_if(forms, [&](const Linear& form) {
    return data.least(form) < -2 && (data.least(form * -1) >= -2 || form < form * -1);
  });
  for (const Linear& form : forms) {
    if (data.least(form) >= -2)
      atoms.push_back({Atom::Form::factorial, form + std::max(0L, -data.least(form))});
  }
  for (std::size_t i = 0; i < variables; ++i)
    atoms.push_back({Atom::Form::exponential, number(2), i});
  std::vector<Atom> powers;
  for (const long constant : {0, 1, -1, 2, -2, 3, -3}) {
    for (const Linear& form : forms) {
      const Atom line{Atom::Form::line, form + constant};
      if (std::labs(constant) > stage.reach + (form.size() < 3 ? 1 : 0) ||
          std::gcd(form.step(), constant) != 1)
        continue;
      if (data.has_values(line)) atoms.push_back(line);
      if (!stage.powers || std::labs(constant) > 1 || form.size() > 2 || data.least(line.base) < 0)
        continue;
      for (std::size_t i = 0; i < variables; ++i) {
        if (const Atom power{Atom::Form::power, line.base, i}; data.has_values(power))
          powers.push_back(power);
      }
    }
  }
  atoms.insert(atoms.end(), powers.begin(), powers.end());
  for (std::size_t i = 0; i < variables; ++i) {
    for (const long prime : small_primes) {
      if (prime > 2) atoms.push_back({Atom::Form::exponential, number(prime), i});
      for (std::size_t j = i; j < variables && stage.powers && prime <= 3; ++j) {
        atoms.push_back({Atom::Form::quadratic, number(prime), i, j});
      }
    }
  }
  atoms.resize(std::min(std::ssize(atoms), most_possible_factors), atoms[0]);
  return atoms;
}

/// Up to a constant and a sign.
ProductForm product_of_atoms(const std::vector<Atom>& atoms, const std::vector<long>& exponents) {
  ProductForm product;
  for (std::size_t k = 0; k < atoms.size(); ++k) {
    const auto& [form, base, i, j] = atoms[k];
    if (exponents[k] == 0 || form == Atom::Form::constant) continue;
    const std::size_t count = base.weights.size();
    RationalFunction exponent = (Linear::variable(i, count) * exponents[k]).function();
    if (form == Atom::Form::factorial) {
      product.factorials[base] = exponents[k];
    } else if (form == Atom::Form::line) {
      product.rational = product.rational * power(base.function(), exponents[k]);
    } else {
      if (form == Atom::Form::quadratic) {
        exponent = exponent * (Linear::variable(j, count) + (i == j ? -1 : 0)).function() /
                   RationalFunction(Rational(i == j ? 2 : 1));
      }
      RationalFunction& total =
          form == Atom::Form::power ? product.powers[base] : product.exponentials[base.constant];
      total = total + exponent;
    }
  }
  return product;
}

/// Sets the constant and the sign, which may go by the parity of a sum of variables. Returns
/// whether the product then gives the values.
bool complete_product(ProductForm& product, const Table& table) {
  PointEvaluator evaluator(plainly_written(product, table).expression(), table.variables);
  std::vector<Rational> quotients;
  for (long row = 0; row < table.size(); ++row) {
    const Rational value = evaluator.at(table.points[row]).value_or(0);
    if (value == 0) return false;
    quotients.emplace_back(table.values[row] / value);
    if (abs(quotients.back()) != abs(quotients[0])) return false;
  }
  const std::size_t count = table.variables.size();
  for (std::size_t subset = 0; subset < std::size_t{1} << count; ++subset) {
    Linear parity{std::vector<long>(count)};
    for (std::size_t i = 0; i < count; ++i)
      parity.weights[i] = static_cast<long>((subset >> i) & 1U);
    const auto constant = [&](long row) {
      return Rational(quotients[row] * power(-1, parity.at(table.points[row]).get_num()));
    };
    long row = 1;
    while (row < table.size() && constant(row) == constant(0)) ++row;
    if (row < table.size()) continue;
    product.rational = product.rational * RationalFunction(constant(0));
    if (subset != 0) product.exponentials[-1] = parity.function();
    return true;
  }
  return false;
}

/// Whether the last few values, over the first, have only primes that a form could reach.
bool is_smooth(const Table& table) {
  constexpr long values_asked = 4;
  long bound = small_primes.back();
  for (const Point& point : {table.points.front(), table.points.back()}) {
    for (const Rational& x : point) bound += 3 * std::labs(x.get_num().get_si());
  }
  Integer primes;
  mpz_primorial_ui(primes.get_mpz_t(), 4 * bound);
  long rough = 0;
  for (long row = std::max(1L, table.size() - values_asked); row < table.size(); ++row) {
    const Rational step = table.values[row] / table.values[row - 1];
    Integer rest = abs(step.get_num() * step.get_den());
    for (Integer common = gcd(rest, primes); common > 1; common = gcd(rest, common * common))
      rest /= common;
    if (rest > 1) ++rough;
  }
  // One typo spoils two steps.
  return rough <= 2;
}

/// The points of a part of the sample that a fit can read: where the value is not the summand, and
/// for powers, where no base such as k or n - k is 0.
Table readable_points(const Table& sample, const Linear& summand,
                      const std::vector<Linear>& bases) {
  long count = 0;
  Table part = part_of(sample, [&](long row) {
    return sample.values[row] != summand.at(sample.points[row]) &&
           std::ranges::none_of(
               bases, [&](const Linear& base) { return base.at(sample.points[row]) == 0; }) &&
           ++count <= most_factored_points;
  });
  for (long row = 0; row < part.size(); ++row) part.values[row] -= summand.at(part.points[row]);
  return part;
}

/// Fits summand + a product to the sample. Returns whether that is believed.
bool offer_product(PointSelection& selection, const Table& sample, const Linear& summand,
                   Stage stage) {
  std::vector<Linear> bases =
      stage.powers ? plain_forms(sample.variables.size()) : std::vector<Linear>{};
  std::erase_if(bases, [&](const Linear& base) { return base.least_in(sample) != 0; });
  const Table table = readable_points(sample, summand, bases);
  if (table.size() < fewest_terms) return false;
  const nmod_t mod = selection.mod();
  const PrimeExponents data(table, mod);
  const std::vector<Atom> atoms = atoms_of(stage, data, table.variables.size());
  const std::optional<std::vector<long>> exponents = data.solve(atoms);
  if (!exponents) return false;
  ProductForm product = product_of_atoms(atoms, *exponents);
  if (!complete_product(product, table)) return false;

  // Fewer points must single out the factors among all others of their directions and kinds.
  std::vector<Atom> rivals;
  std::vector<long> own;
  long parameters = 1 + summand.size();
  for (std::size_t k = 0; k < atoms.size(); ++k) {
    const auto is_alike = [&](const Atom& other) {
      return (*exponents)[&other - atoms.data()] != 0 &&
             other.base.weights == atoms[k].base.weights &&
             (other.form == atoms[k].form ? other.base.step() != 0 || other.base == atoms[k].base
                                          : atoms[k].form == Atom::Form::factorial);
    };
    if (atoms[k].form != Atom::Form::constant && std::ranges::none_of(atoms, is_alike)) continue;
    rivals.push_back(atoms[k]);
    own.push_back((*exponents)[k]);
    if (own.back() != 0 && atoms[k].form != Atom::Form::constant) ++parameters;
  }
  // A few small values are always such a product, and a long one is slow to write.
  if (!selection.has_room_for(parameters)) return false;
  const auto is_fixed_by = [=](const Table& part) {
    const Table points = readable_points(part, summand, bases);
    return points.size() > 0 && PrimeExponents(points, mod).solve(rivals) == own;
  };
  long fixed = sample.size();
  for (long too_few = 0; fixed > too_few + 1;) {
    const long middle = (fixed + too_few) / 2;
    (is_fixed_by(part_of(sample, [middle](long row) { return row < middle; })) ? fixed : too_few) =
        middle;
  }
  PointCandidate candidate{product.powers.empty() ? Kind::hypergeometric : Kind::power,
                           "a product of factorials and powers of",
                           {},
                           parameters,
                           fixed,
                           is_fixed_by};
  for (const symbolic::Product& way : ways_to_write(product, table)) {
    candidate.ways.push_back(positive_first({way.expression(), expanded(summand, sample)}));
  }
  if (summand.size() > 0) candidate.summary = "a linear term plus " + candidate.summary;
  return selection.offer(candidate, sample);
}

}  // namespace

void search_products(PointSelection& selection, const Table& sample) {
  if (sample.size() < fewest_terms || !has_small_whole_points(sample)) return;
  const auto search = [&](const Table& part, const Linear& summand,
                          std::initializer_list<Stage> stages) {
    const Table table = readable_points(part, summand, {});
    return table.size() >= fewest_terms && is_smooth(table) &&
           std::ranges::any_of(
               stages, [&](Stage stage) { return offer_product(selection, part, summand, stage); });
  };
  const Linear none{std::vector<long>(sample.variables.size())};
  const long reach = sample.variables.size() < 3 ? 3 : 2;
  if (search(sample, none, {{1, false}, {1, true}, {2, false}, {reach, true}})) return;
  // A chance is often 1 less a product, and a count is often a variable less one.
  std::vector<Linear> summands{none + 1, none + -1};
  for (std::size_t i = 0; i < sample.variables.size(); ++i) {
    summands.push_back(Linear::variable(i, sample.variables.size()));
  }
  for (const Linear& summand : summands) {
    if (search(sample, summand, {{1, false}, {1, true}})) return;
  }
  // One of these parts leaves out a first value that breaks the rule, or a typo.
  constexpr long parts = 3;
  if (search(part_of(sample, [](long row) { return row > 1; }), none, {{1, false}, {1, true}}))
    return;
  const long length = std::min(sample.size(), most_factored_points);
  for (long left_out = 0; left_out < parts; ++left_out) {
    if (search(part_of(sample, [&](long row) { return row * parts / length != left_out; }), none,
               {{1, false}})) {
      return;
    }
  }
}

}  // namespace exacta::guess
