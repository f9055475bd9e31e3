#include "exacta/guess/judge/information.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

#include "exacta/base/context.hpp"
#include "exacta/guess/judge/weights.hpp"

namespace exacta::guess {
namespace {

/// The place of the ratio among the views of a term.
constexpr std::size_t ratio_view = view_count - 1;

/// log2(x) to within 0.09, by arithmetic that is the same on every machine.
double rough_log2(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  return exponent + 2 * mantissa - 2;
}

/// The bits in the error of the best of three naive forecasts: zero, a repeat, a straight line.
double forecast_bits(const Terms& terms, long n) {
  const auto size = [](const Rational& x) {
    const auto bits = static_cast<double>(bit_length(x.get_num()) + bit_length(x.get_den()));
    if (bits > 64) return bits;
    return 1 + rough_log2(1 + std::fabs(x.get_num().get_d() * x.get_den().get_d()));
  };
  double bits = size(terms.at(n));
  if (n > terms.first) bits = std::min(bits, size(terms.at(n) - terms.at(n - 1)));
  if (n > terms.first + 1) {
    bits = std::min(bits, size(terms.at(n) - 2 * terms.at(n - 1) + terms.at(n - 2)));
  }
  return bits;
}

/// What the terms so far looked like.
class History {
 public:
  explicit History(nmod_t mod) : mod_(mod) {}

  /// Adds a term, which a naive forecast missed by so many bits.
  Information add(Word value, double bits) {
    const std::array<Word, view_count> views = views_of(value);
    run_ = length_ > 0 && views[1] == 0 ? run_ + 1 : 0;
    const bool telling = value != 0 && run_ == 0;
    Information information{bits, telling, telling};
    // After a zero the ratio has no value, so it cannot make a new term a familiar one.
    const bool leaves_zero = before_[0] == 0 && !counts_[0].contains(value);
    double cap = most_bits_a_term;
    for (std::size_t k = 0; k < view_count; ++k) {
      const std::size_t undefined = k == ratio_view ? 1 : k;
      if (length_ < undefined) continue;
      const double earlier = counts_[k][views[k]]++;
      if (earlier == 0) {
        if (k == 0) last_new_value_ = length_;
      } else if (counts_[k].size() == 1) {
        information.bits = std::max(information.bits, bits_if_constant[k]);
        if (k != ratio_view) cap = std::min(cap, bits_if_constant[k]);
      } else if (k != ratio_view || !leaves_zero) {
        const double surprise = rough_log2(static_cast<double>(length_ - undefined) / earlier);
        cap = std::min(cap, share_if_familiar[k] * surprise);
        information.novel = false;
      }
    }
    // Once a cycle of values has closed, each term is one choice among them, whatever its step.
    const std::size_t values = counts_[0].size();
    const bool cycling = values > 2 && length_ >= last_new_value_ + values;
    information.bits = cycling ? share_if_familiar[0] * rough_log2(static_cast<double>(values))
                               : std::min(information.bits, cap);
    // A run of one value is worth less with each term, so k repeats hold only about 2 sqrt(k) bits.
    information.bits /= std::sqrt(std::max(run_, 1.0));
    before_ = views;
    ++length_;
    return information;
  }

 private:
  std::array<Word, view_count> views_of(Word value) const {
    std::array<Word, view_count> views{value};
    for (std::size_t k = 1; k < ratio_view; ++k) {
      views[k] = nmod_sub(views[k - 1], before_[k - 1], mod_);
    }
    if (before_[0] != 0) views[ratio_view] = nmod_div(value, before_[0], mod_);
    return views;
  }

  nmod_t mod_;
  std::array<std::unordered_map<Word, double>, view_count> counts_;
  std::array<Word, view_count> before_{};
  std::size_t length_ = 0;
  std::size_t last_new_value_ = 0;
  double run_ = 0;
};

}  // namespace

std::vector<Information> information_in(const Terms& terms, const Residues& residues) {
  History history(residues.mod);
  std::vector<Information> result;
  for (long n = terms.first; n <= terms.last(); ++n) {
    throw_if_cancelled();
    result.push_back(history.add(residues.at(n), forecast_bits(terms, n)));
  }
  return result;
}

}  // namespace exacta::guess
