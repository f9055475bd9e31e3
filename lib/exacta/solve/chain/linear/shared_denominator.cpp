#include "exacta/solve/chain/linear/shared_denominator.hpp"

#include <algorithm>
#include <utility>

namespace exacta::solve::linear {
namespace {

constexpr std::size_t sampled_entries = 12;

/// Entries over a denominator that grows as they are found.
class GrowingSolution {
 public:
  explicit GrowingSolution(std::size_t size) : x_{std::vector<Integer>(size), 1}, stages_(size) {}

  const Integer& denominator() const { return x_.denominator; }
  bool has(std::size_t i) const { return stages_[i] != 0; }
  /// A numerator over the denominator as it is now.
  void set(std::size_t i, const Integer& numerator) {
    x_.numerators[i] = numerator;
    stages_[i] = static_cast<std::uint32_t>(factors_.size());
  }
  void extend(const Integer& factor) {
    x_.denominator *= factor;
    factors_.push_back(factor);
  }

  Solution finish() && {
    // Now factors_[s] becomes the product of all that came after stage s.
    for (std::size_t s = factors_.size() - 1; s-- > 1;) {
      throw_if_cancelled();
      factors_[s] *= factors_[s + 1];
    }
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      if (stages_[i] == factors_.size()) continue;
      throw_if_cancelled();
      x_.numerators[i] *= factors_[stages_[i]];
    }
    return std::move(x_);
  }

 private:
  Solution x_;
  /// How many factors the denominator had when each entry was found, and 0 before that.
  std::vector<std::uint32_t> stages_;
  std::vector<Integer> factors_{1};
};

}  // namespace

std::optional<Solution> Reconstruction::attempt(double bits, const EntryGuess& guess_entry,
                                                const NumeratorGuesser& guesser) {
  if (due_ > block_.precision.bits) throw TooLong();
  due_ = bits * 1.08;
  const std::size_t size = block_.size();
  const std::size_t start = hardest_;
  // Most attempts end here, before anything of the block's size is made.
  Rational guess;
  if (!guess_entry(start, 1, guess)) return std::nullopt;
  GrowingSolution x(size);
  std::size_t longest = 0;
  const auto accept = [&] {
    if (!is_integer(guess)) x.extend(guess.get_den());
    x.set(hardest_, guess.get_num());
    longest = std::max(longest, bit_length(guess.get_num()));
  };
  const auto find_every = [&](std::size_t stride) {
    for (std::size_t k = 0; k < size; k += stride) {
      const std::size_t i = start + k - (start + k < size ? 0 : size);
      if (x.has(i)) continue;
      throw_if_cancelled();
      hardest_ = i;
      if (!guess_entry(i, x.denominator(), guess)) return false;
      accept();
    }
    return true;
  };
  accept();
  if (size > 2 * sampled_entries) {
    if (!find_every(size / sampled_entries)) return std::nullopt;
    const NumeratorGuess guess_numerator = guesser(x.denominator(), longest);
    const std::size_t words = longest / 64 + 8;
    for_row_ranges(size, words * words, [&](std::size_t first, std::size_t end) {
      Integer numerator;
      for (std::size_t i = first; i < end; ++i) {
        if (!x.has(i) && guess_numerator(i, numerator)) x.set(i, numerator);
      }
    });
  }
  if (!find_every(1)) return std::nullopt;
  Solution solution = std::move(x).finish();
  if (!is_solution(block_, solution, right_)) return std::nullopt;
  return solution;
}

}  // namespace exacta::solve::linear
