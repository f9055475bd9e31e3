// A sparse LU factorisation of a block modulo a prime, a row at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "exacta/solve/chain/linear/modular/pattern.hpp"
#include "exacta/solve/chain/linear/modular/residues.hpp"

namespace exacta::solve::linear {

/// The primes below 2^prime_bits, from the largest down.
std::uint64_t lifting_prime(std::size_t index);

class Factors {
 public:
  /// Nothing if the prime divides a pivot. The pattern must outlive the factors.
  static std::optional<Factors> of(const Block& block, const FillPattern& pattern,
                                   std::uint64_t prime);
  /// The same for a block of residues. The weight of an edge is a place in `weights`.
  static std::optional<Factors> of(const EdgeRows& rows, std::span<const Residue> weights,
                                   std::span<const Residue> diagonal, const FillPattern& pattern,
                                   std::uint64_t prime);

  const Modulus& modulus() const { return modulus_; }
  /// Replaces b by the x with Ax = b, modulo the prime.
  void solve(std::vector<Residue>& b) const;

 private:
  Factors(const FillPattern& pattern, std::uint64_t prime);
  template <class WeightOf, class DiagonalOf>
  static std::optional<Factors> factorise(const EdgeRows& rows, const WeightOf& weight_of,
                                          const DiagonalOf& diagonal_of, const FillPattern& pattern,
                                          std::uint64_t prime);

  const FillPattern* pattern_;
  Modulus modulus_;
  // All three are times R. Entries have their signs changed, as the block's weights do, and each
  // row of `upper_` is divided by its pivot.
  std::vector<Residue> lower_;
  std::vector<Residue> upper_;
  std::vector<Residue> pivot_inverses_;
};

}  // namespace exacta::solve::linear
