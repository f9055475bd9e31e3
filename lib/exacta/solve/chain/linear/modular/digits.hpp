// From the digits of a solution in the bases of several primes to its entries as integers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "exacta/solve/chain/linear/modular/residues.hpp"

namespace exacta::solve::linear {

/// The primes take turns: with m of them, digit t is that of place t / m in the base of prime t %
/// m.
struct Digits {
  std::vector<std::uint64_t> primes;
  /// For each t, that digit of every entry.
  std::vector<std::vector<std::int64_t>> rows;
};

/// Gives each entry times a scale, modulo the product of the bases of the first `count` digits.
class DigitReader {
 public:
  /// `uses` is about how many entries will be read. The digits must outlive the reader.
  DigitReader(const Digits& digits, std::size_t count, const Integer& scale, std::size_t uses);

  const Integer& modulus() const { return modulus_; }
  /// Sets x to the remainder that is not negative. Several threads may read at once.
  void read(std::size_t entry, Integer& x) const;

 private:
  struct Base {
    /// p, p^2, p^4, ...
    std::vector<Integer> squares;
    /// The scale modulo this prime's part of the modulus, and 0 modulo the other parts.
    Integer unit;
  };
  void fill_table();
  void add_up_table(std::size_t entry, Integer& x) const;
  void join_in_pairs(std::size_t entry, Integer& x) const;

  const Digits& digits_;
  std::size_t count_;
  Integer modulus_ = 1;
  std::vector<Base> bases_;
  /// If it is not empty: word w of what digit t is worth, at w * count + t.
  std::vector<std::uint64_t> table_;
};

}  // namespace exacta::solve::linear
