#include "exacta/solve/chain/symbolic/lifting/one_point.hpp"

#include <algorithm>
#include <array>

#include "exacta/base/context.hpp"
#include "exacta/solve/chain/linear/equations.hpp"
#include "exacta/solve/chain/linear/solve_block.hpp"

namespace exacta::solve::lifting {
namespace {

constexpr std::size_t first_base_bits = 96;
constexpr std::size_t most_base_bits = 2000;
/// A digit is believed if it is this many bits shorter than the base.
constexpr std::size_t spare_digit_bits = 10;
/// What refinement spends on each edge for one bit of precision.
constexpr double steps_an_edge_bit = 10;

/// The fraction u/v near which the block is evaluated.
struct Centre {
  long u;
  long v;
};
constexpr std::array<Centre, 10> centres{
    {{1, 2}, {1, 4}, {3, 4}, {1, 8}, {7, 8}, {1, 32}, {2, 1}, {8, 1}, {-1, 4}, {0, 1}}};

Rational value_at(const IntegerPolynomial& f, const Rational& x) {
  Rational sum = 0;
  std::array<ulong, 1> exponent{};
  for (std::size_t term = 0; term < f.terms(); ++term) {
    throw_if_cancelled();
    f.read_exponents(term, exponent);
    sum += from_fmpz(f.coefficient(term)) * power(x, exponent[0]);
  }
  return sum;
}

/// x = rewards + Px, where a move to a state past the last ends play.
linear::Solution solve_chain(const Chain& chain, std::vector<Rational> rewards,
                             linear::Precision precision) {
  linear::Block numbers{chain, {}, {}, precision};
  for (State row = 0; row < chain.size(); ++row) {
    for (const Edge edge : chain.edges(row)) {
      if (edge.to < chain.size()) numbers.rows.edges.push_back(edge);
    }
    numbers.rows.end_row();
    rewards[row] *= numbers.diagonal.emplace_back(chain.integer(chain.total(row)));
  }
  const Integer scale = common_denominator(rewards);
  std::vector<Integer> right;
  right.reserve(rewards.size());
  for (const Rational& reward : rewards)
    right.emplace_back(scale / reward.get_den() * reward.get_num());
  linear::Solution solution = linear::solve_block(numbers, right);
  solution.denominator *= scale;
  Integer scratch;
  linear::cancel_common_factor(solution, scratch);
  return solution;
}

/// The block at a point, if every state has positive weights there, and play can leave.
std::optional<linear::Solution> solution_at(const PolynomialBlock& block, const Rational& x,
                                            double budget) {
  std::vector<Rational> entries;
  entries.reserve(block.entries.size());
  for (const IntegerPolynomial& entry : block.entries) entries.push_back(value_at(entry, x));
  const Integer scale = common_denominator(entries);
  for (Rational& entry : entries) entry *= scale;
  const auto outside = static_cast<State>(block.size());
  Chain chain;
  std::vector<Rational> rewards;
  bool can_leave = false;
  for (State row = 0; row < outside; ++row) {
    // A row may have been multiplied by something that is negative here.
    const Rational& diagonal = entries[block.diagonal[row]];
    std::vector<RationalMove> moves;
    Rational leaving = abs(diagonal);
    for (const Edge edge : block.rows[row]) {
      if (sgn(entries[edge.weight]) * sgn(diagonal) <= 0) return std::nullopt;
      leaving.get_num() -=
          moves.emplace_back(RationalMove{edge.to, abs(entries[edge.weight])}).weight.get_num();
    }
    if (sgn(leaving) < 0 || sgn(diagonal) == 0) return std::nullopt;
    can_leave = can_leave || sgn(leaving) > 0;
    moves.push_back({outside, leaving});
    chain.add_state(moves);
    rewards.emplace_back(value_at(block.right[row], x) * scale / diagonal);
  }
  if (!can_leave) return std::nullopt;
  const double bits = budget / steps_an_edge_bit / static_cast<double>(chain.edge_count());
  return solve_chain(chain, std::move(rewards), {bits});
}

/// The digits of x from the lowest, of either sign, up to and including the first long one.
std::vector<Integer> short_digits(Integer x, const Integer& base, bool& are_short) {
  throw_if_cancelled();
  std::vector<Integer> digits;
  for (are_short = true; are_short && sgn(x) != 0;) {
    Integer& digit = digits.emplace_back();
    mpz_fdiv_qr(x.get_mpz_t(), digit.get_mpz_t(), x.get_mpz_t(), base.get_mpz_t());
    if (2 * digit > base) {
      digit -= base;
      ++x;
    }
    are_short = bit_length(digit) + spare_digit_bits < bit_length(base);
  }
  return digits;
}

/// The numbers may have lost a common factor that the polynomials lack. A digit is then a fraction
/// modulo the base, and its denominator puts the factor back.
std::optional<std::vector<std::vector<Integer>>> digits_of(const std::vector<Integer>& numbers,
                                                           const Integer& base) {
  std::vector<std::vector<Integer>> rows;
  for (Integer lost = 1; rows.size() < numbers.size();) {
    bool are_short = true;
    rows.push_back(short_digits(numbers[rows.size()] * lost, base, are_short));
    if (are_short) continue;
    Fmpq fraction;
    const Integer digit = (rows.back().back() + base) % base;
    if (fmpq_reconstruct_fmpz(fraction, to_fmpz(digit), to_fmpz(base)) == 0) return std::nullopt;
    const Integer factor = from_fmpq(fraction).get_den();
    lost *= factor;
    if (factor == 1 || 2 * bit_length(lost) > bit_length(base)) return std::nullopt;
    rows.clear();
  }
  return rows;
}

/// Digit j is the coefficient of t^(length - 1 - j), where t = v x - u.
IntegerPolynomial from_digits(const std::vector<Integer>& digits, std::size_t length,
                              Centre centre) {
  IntegerPolynomial in_t(Ring(1));
  for (std::size_t j = 0; j < digits.size(); ++j) {
    if (sgn(digits[j]) != 0) in_t.append(to_fmpz(digits[j]), std::array{ulong{length - 1 - j}});
  }
  const IntegerPolynomial in_vx = in_t.shifted(std::array{-centre.u});
  IntegerPolynomial in_x(Ring(1));
  std::array<ulong, 1> exponent{};
  for (std::size_t term = 0; term < in_vx.terms(); ++term) {
    in_vx.read_exponents(term, exponent);
    const Integer factor = power(centre.v, exponent[0]).get_num();
    in_x.append(to_fmpz(from_fmpz(in_vx.coefficient(term)) * factor), exponent);
  }
  return in_x;
}

std::optional<std::vector<IntegerPolynomial>> solve_near(const PolynomialBlock& block,
                                                         Centre centre, double budget) {
  for (std::size_t bits = first_base_bits; bits <= most_base_bits; bits += bits / 2) {
    Integer base = Integer(1) << bits;
    mpz_nextprime(base.get_mpz_t(), base.get_mpz_t());
    std::optional<linear::Solution> solution =
        solution_at(block, ratio(centre.u * base + 1, centre.v * base), budget);
    if (!solution) return std::nullopt;
    solution->numerators.push_back(solution->denominator);
    const auto rows = digits_of(solution->numerators, base);
    if (!rows) continue;
    std::size_t length = 0;
    for (const std::vector<Integer>& digits : *rows) length = std::max(length, digits.size());
    std::vector<IntegerPolynomial> values;
    for (const std::vector<Integer>& digits : *rows) {
      values.push_back(from_digits(digits, length, centre));
    }
    if (is_solution(block, values)) return values;
  }
  throw linear::TooLong();
}

}  // namespace

std::optional<std::vector<IntegerPolynomial>> solve_at_one_point(const PolynomialBlock& block,
                                                                 double budget) {
  try {
    for (const Centre centre : centres) {
      if (auto values = solve_near(block, centre, budget)) return values;
    }
  } catch (const linear::TooLong&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace exacta::solve::lifting
