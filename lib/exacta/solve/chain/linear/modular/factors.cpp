#include "exacta/solve/chain/linear/modular/factors.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::solve::linear {
namespace {

std::uint64_t prime_below(std::uint64_t x) {
  do --x;
  while (n_is_prime(x) == 0);
  return x;
}

/// The sum of each value of a row times the entry of x in its column, over R. A sweep from the last
/// row to the first reads each row from its end too, as only then does the processor fetch ahead.
template <bool backwards>
Residue row_times(const IndexRows& rows, const Residue* values, std::size_t row, const Residue* x,
                  const Modulus& modulus) {
  constexpr std::ptrdiff_t step = backwards ? -1 : 1;
  const State* columns = rows.indices.data();
  auto k = static_cast<std::ptrdiff_t>(backwards ? rows.first[row + 1] - 1 : rows.first[row]);
  UnsignedWide sum = 0;
  for (std::size_t left = rows[row].size();; sum = modulus.fold(sum)) {
    const std::size_t run = std::min(left, Modulus::products_a_fold);
    for (const std::ptrdiff_t end = k + step * static_cast<std::ptrdiff_t>(run); k != end;
         k += step) {
      sum += UnsignedWide{values[k]} * x[columns[k]];
    }
    left -= run;
    if (left == 0) return modulus.reduce(sum);
  }
}

}  // namespace

std::uint64_t lifting_prime(std::size_t index) {
  static const auto first = [] {
    std::array<std::uint64_t, 4> primes{};
    std::uint64_t last = std::uint64_t{1} << prime_bits;
    for (std::uint64_t& prime : primes) prime = last = prime_below(last);
    return primes;
  }();
  std::uint64_t prime = first[std::min(index, first.size() - 1)];
  for (std::size_t i = first.size(); i <= index; ++i) prime = prime_below(prime);
  return prime;
}

Factors::Factors(const FillPattern& pattern, std::uint64_t prime)
    : pattern_(&pattern),
      modulus_(prime),
      lower_(pattern.lower.indices.size()),
      upper_(pattern.upper.indices.size()),
      pivot_inverses_(pattern.order.size()) {}

// Row k is spread out in `sums`, and takes a multiple of the earlier row for each entry left of its
// diagonal. A sum is reduced only when its turn comes.
template <class WeightOf, class DiagonalOf>
std::optional<Factors> Factors::factorise(const EdgeRows& rows, const WeightOf& weight_of,
                                          const DiagonalOf& diagonal_of, const FillPattern& pattern,
                                          std::uint64_t prime) {
  Factors factors(pattern, prime);
  const Modulus modulus = factors.modulus_;
  const std::vector<State> places = places_in(pattern.order);
  const auto& [order, lower, upper] = pattern;
  std::vector<UnsignedWide> sums(order.size());
  const auto take = [&](State column) { return modulus.reduce(std::exchange(sums[column], 0)); };
  for (State k = 0; k < order.size(); ++k) {
    throw_if_cancelled();
    for (const Edge edge : rows[order[k]]) {
      sums[places[edge.to]] = modulus.as_sum(weight_of(edge.weight));
    }
    std::size_t room = Modulus::products_a_fold;
    for (std::size_t entry = lower.first[k]; entry < lower.first[k + 1]; ++entry) {
      if (--room == 0) {
        for (const std::span<const State> side : {lower[k], upper[k], {&k, 1}}) {
          for (const State column : side) sums[column] = modulus.fold(sums[column]);
        }
        room = Modulus::products_a_fold;
      }
      const State pivot = lower.indices[entry];
      const Residue factor = factors.lower_[entry] = take(pivot);
      const Residue* value = factors.upper_.data() + upper.first[pivot];
      for (const State column : upper[pivot]) sums[column] += UnsignedWide{factor} * *value++;
    }
    const Residue diagonal = modulus.subtract(diagonal_of(order[k]), modulus.reduce(take(k)));
    if (diagonal == 0) return std::nullopt;
    const Residue inverse = modulus.reduce(modulus.as_sum(n_invmod(diagonal, prime)));
    factors.pivot_inverses_[k] = inverse;
    for (std::size_t entry = upper.first[k]; entry < upper.first[k + 1]; ++entry) {
      factors.upper_[entry] = modulus.times(take(upper.indices[entry]), inverse);
    }
  }
  return factors;
}

std::optional<Factors> Factors::of(const Block& block, const FillPattern& pattern,
                                   std::uint64_t prime) {
  const auto residue = [prime](const Integer& x) { return mpz_fdiv_ui(x.get_mpz_t(), prime); };
  const auto weight_of = [&](Weight weight) -> Residue {
    return weight < long_weight ? weight : residue(block.chain.integer(weight));
  };
  const auto diagonal_of = [&](State row) { return residue(block.diagonal[row]); };
  return factorise(block.rows, weight_of, diagonal_of, pattern, prime);
}

std::optional<Factors> Factors::of(const EdgeRows& rows, std::span<const Residue> weights,
                                   std::span<const Residue> diagonal, const FillPattern& pattern,
                                   std::uint64_t prime) {
  return factorise(
      rows, [weights](Weight place) { return weights[place]; },
      [diagonal](State row) { return diagonal[row]; }, pattern, prime);
}

void Factors::solve(std::vector<Residue>& b) const {
  const auto& [order, lower, upper] = *pattern_;
  const Modulus modulus = modulus_;
  std::vector<Residue> x(b.size());
  for (std::size_t k = 0; k < x.size(); ++k) {
    const Residue sum = b[order[k]] + row_times<false>(lower, lower_.data(), k, x.data(), modulus);
    x[k] = modulus.times(sum, pivot_inverses_[k]);
  }
  for (std::size_t k = x.size(); k-- > 0;) {
    b[order[k]] = x[k] =
        modulus.add(x[k], row_times<true>(upper, upper_.data(), k, x.data(), modulus));
  }
}

}  // namespace exacta::solve::linear
