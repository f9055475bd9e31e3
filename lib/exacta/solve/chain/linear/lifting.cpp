#include "exacta/solve/chain/linear/lifting.hpp"

#include <algorithm>
#include <bit>

#include "exacta/base/progress.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/solve/chain/linear/shared_denominator.hpp"

namespace exacta::solve::linear {
namespace {

/// A random residue passes for a fraction with a chance of about 2^-this.
constexpr long lifting_margin = 12;

/// Keeps  A (the digits so far) + modulus * residual = right.
class Lifting {
 public:
  Lifting(const Block& block, const Factors& factors, const std::vector<Integer>& right)
      : block_(block),
        factors_(factors),
        residual_(right),
        powers_{Integer(static_cast<unsigned long>(factors.prime))} {
    for (std::size_t i = 0; i < block.size(); ++i) {
      excess_ = std::max(excess_, static_cast<long>(bit_length(right[i])) -
                                      static_cast<long>(bit_length(block.diagonal[i])));
    }
  }

  void add_digit() {
    std::vector<std::uint64_t> residues(block_.size());
    for (std::size_t i = 0; i < block_.size(); ++i) {
      residues[i] = mpz_fdiv_ui(residual_[i].get_mpz_t(), factors_.prime);
    }
    factors_.solve(residues);
    digits_.emplace_back(residues.begin(), residues.end());
    for (std::size_t i = 0; i < block_.size(); ++i) {
      row_product(block_, i, digits_.back(), value_);
      residual_[i] -= value_;
      divide_exactly(residual_[i], powers_.front());
    }
    modulus_ *= powers_.front();
    if (digits_.size() > std::size_t{1} << powers_.size()) {
      powers_.emplace_back(Integer(powers_.back() * powers_.back()));
    }
  }

  /// The bits that a numerator and a denominator may share, beyond the size of the right side.
  long spare_bits() const {
    return static_cast<long>(bit_length(modulus_)) - excess_ - lifting_margin;
  }

  bool guess(std::size_t i, const Integer& scale, Rational& fraction) {
    const auto denominator_bits = static_cast<std::size_t>(spare_bits() / 2);
    const std::size_t numerator_bits = denominator_bits + excess_;
    if (bit_length(scale) > denominator_bits) return false;
    assemble(i);
    value_ *= scale;
    value_ %= modulus_;
    Integer& numerator = fraction.get_num();
    numerator = value_ - modulus_;
    if (bit_length(value_) <= numerator_bits) numerator = value_;
    fraction.get_den() = 1;
    if (bit_length(numerator) <= numerator_bits) return true;
    Fmpq found;
    const Integer one = 1;
    if (fmpq_reconstruct_fmpz_2(found, to_fmpz(value_), to_fmpz(modulus_),
                                to_fmpz(one << numerator_bits),
                                to_fmpz((one << denominator_bits) / scale)) == 0) {
      return false;
    }
    fraction = from_fmpq(found);
    return true;
  }

 private:
  /// Sets value_ to entry i, joining its digits in pairs.
  void assemble(std::size_t i) {
    parts_.resize(digits_.size());
    for (std::size_t k = 0; k < digits_.size(); ++k) parts_[k] = static_cast<long>(digits_[k][i]);
    for (std::size_t level = 0, gap = 1; gap < parts_.size(); ++level, gap *= 2) {
      for (std::size_t k = 0; k + gap < parts_.size(); k += 2 * gap) {
        mpz_addmul(parts_[k].get_mpz_t(), parts_[k + gap].get_mpz_t(), powers_[level].get_mpz_t());
      }
    }
    value_ = parts_.front();
  }

  const Block& block_;
  const Factors& factors_;
  std::vector<Integer> residual_;
  std::vector<std::vector<std::int64_t>> digits_;
  /// p, p^2, p^4, ...
  std::vector<Integer> powers_;
  Integer modulus_ = 1;
  /// By about how many bits a numerator is longer than its denominator, at the least.
  long excess_ = 0;
  std::vector<Integer> parts_;
  Integer value_;
};

}  // namespace

Solution solve_by_lifting(const Block& block, const Factors& factors,
                          const std::vector<Integer>& right) {
  Lifting lifting(block, factors, right);
  Reconstruction reconstruction(block, right);
  Progress progress("finding bits of the values", 0);
  const auto work_a_digit =
      static_cast<double>(factors.lower.size() + factors.upper.size() + 100 * block.size());
  for (std::size_t digits = 1;; ++digits) {
    require_room(digits * block.size());
    if (work_a_digit * static_cast<double>(digits) > max_block_work) refuse_work(block);
    lifting.add_digit();
    progress.advance(std::bit_width(factors.prime));
    const auto bits = static_cast<double>(lifting.spare_bits());
    if (bits < 2 || !reconstruction.is_due(bits)) continue;
    std::optional<Solution> x =
        reconstruction.attempt(bits, [&](std::size_t i, const Integer& scale, Rational& guess) {
          return lifting.guess(i, scale, guess);
        });
    if (x) return std::move(*x);
  }
}

}  // namespace exacta::solve::linear
