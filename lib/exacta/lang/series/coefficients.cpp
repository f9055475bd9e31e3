#include "exacta/lang/series/coefficients.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/series/rational_series.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/lists/fold.hpp"

namespace exacta::lang {
namespace {

using Terms = std::vector<std::pair<long, Value>>;

constexpr double max_plain_steps = 4e6;
/// A power of a polynomial with no more terms than this is quickest by its recurrence.
constexpr long few_terms = 24;

/// Makes coefficients in turn, each from those before it, within the limits of a series.
class Recurrence {
 public:
  Recurrence(const Terms& terms, long length) : terms_(terms) {
    if (static_cast<double>(terms.size()) * static_cast<double>(length) > max_plain_steps) {
      throw LimitError("a series with symbols or reals in it is limited to about 2,000 terms");
    }
  }

  /// The sum of weight(j) * f_j * g_(k-j) over the terms f_j, as far as g has been made.
  template <class Weight>
  Value convolution(const List& g, long k, Weight weight) const {
    throw_if_cancelled();
    Fold sum = Fold::sum();
    for (const auto& [j, f] : terms_) {
      if (j > k) break;
      if (k - j >= std::ssize(g) || g[k - j] == 0) continue;
      if (const Value w = weight(j); w != 0) sum.take(multiply(multiply(w, f), g[k - j]));
    }
    return sum.result();
  }
  Value convolution(const List& g, long k) const {
    return convolution(g, k, [](long) { return Value(1); });
  }

  void append(List& made, Value next) {
    bytes_ += next.bytes();
    require_series_bits(8 * static_cast<double>(bytes_));
    made.push_back(std::move(next));
  }

 private:
  const Terms& terms_;
  std::size_t bytes_ = 0;
};

Value place_of_term(long j) { return j; }

/// Zero stays the rational 0, whatever the factor.
Value scaled_term(const Value& term, const Value& factor) {
  return term == 0 || factor == 0 ? Value(0) : multiply(term, factor);
}

}  // namespace

Coefficients::Coefficients(RationalSeries series)
    : rational_(std::make_shared<const RationalSeries>(std::move(series))) {}

Coefficients::Coefficients(List values) {
  while (!values.empty() && values.back() == 0) values.pop_back();
  if (!std::ranges::all_of(values, &Value::is_rational)) {
    values_ = std::move(values);
    return;
  }
  std::vector<Rational> all;
  all.reserve(values.size());
  for (const Value& value : values) all.push_back(value.rational());
  rational_ = std::make_shared<const RationalSeries>(all);
}

long Coefficients::size() const {
  return rational_ ? rational_->size() : std::ssize(values_.list());
}

Value Coefficients::operator[](long k) const {
  if (k < 0 || k >= size()) return 0;
  if (!rational_) return values_.list()[k];
  return rational_->is_zero_at(k) ? Value(0) : Value((*rational_)[k]);
}

std::optional<long> Coefficients::first_term() const {
  for (long k = 0; k < size(); ++k) {
    if (rational_ ? !rational_->is_zero_at(k) : values_.list()[k] != 0) return k;
  }
  return std::nullopt;
}

std::size_t Coefficients::bytes() const { return rational_ ? rational_->bytes() : values_.bytes(); }

long Coefficients::term_count() const {
  long count = 0;
  for (long k = 0; k < size(); ++k) {
    count += (rational_ ? !rational_->is_zero_at(k) : values_.list()[k] != 0) ? 1 : 0;
  }
  return count;
}

Coefficients::Terms Coefficients::terms(long length) const {
  Terms found;
  for (long k = 0; k < std::min(length, size()); ++k) {
    if (Value c = (*this)[k]; c != 0) found.emplace_back(k, std::move(c));
  }
  return found;
}

Coefficients Coefficients::shifted(long k, long length) const {
  if (k == 0 && length >= size()) return *this;
  if (rational_) return Coefficients(rational_->shifted(k, length));
  List result;
  for (long i = 0; i < std::min(length, size() + k); ++i) result.push_back((*this)[i - k]);
  return Coefficients(std::move(result));
}

Coefficients Coefficients::plus(const Coefficients& other, long length) const {
  if (rational_ && other.rational_) return Coefficients(rational_->plus(*other.rational_, length));
  List result;
  for (long k = 0; k < std::min(length, std::max(size(), other.size())); ++k) {
    const Value c = other[k];
    result.push_back(c == 0 ? (*this)[k] : add((*this)[k], c));
  }
  return Coefficients(std::move(result));
}

Coefficients Coefficients::times(const Value& factor) const {
  if (factor == 1) return *this;
  if (rational_ && factor.is_rational()) return Coefficients(rational_->times(factor.rational()));
  List result;
  for (long k = 0; k < size(); ++k) result.push_back(scaled_term((*this)[k], factor));
  return Coefficients(std::move(result));
}

Coefficients Coefficients::times(const Coefficients& other, long length) const {
  if (size() == 1) return other.shifted(0, length).times((*this)[0]);
  if (other.size() == 1) return shifted(0, length).times(other[0]);
  if (rational_ && other.rational_) return Coefficients(rational_->times(*other.rational_, length));
  if (term_count() > other.term_count()) return other.times(*this, length);
  length = std::min(length, size() + other.size());
  const Terms f = terms(length);
  Recurrence steps(f, length);
  List g;
  for (long k = 0; k < std::min(length, other.size()); ++k) g.push_back(other[k]);
  List result;
  for (long k = 0; k < length; ++k) steps.append(result, steps.convolution(g, k));
  return Coefficients(std::move(result));
}

Coefficients Coefficients::derivative() const {
  if (rational_) return Coefficients(rational_->derivative());
  List result;
  for (long k = 1; k < size(); ++k) result.push_back(multiply((*this)[k], k));
  return Coefficients(std::move(result));
}

Coefficients Coefficients::integral() const {
  if (rational_) return Coefficients(rational_->integral());
  List result{0};
  for (long k = 0; k < size(); ++k) result.push_back(divide((*this)[k], k + 1));
  return Coefficients(std::move(result));
}

Coefficients Coefficients::over(const Coefficients& divisor, long length) const {
  const Value scale = divide(1, divisor[0]);
  if (divisor.size() == 1) return shifted(0, length).times(scale);
  if (rational_ && divisor.rational_ && divisor.term_count() > few_terms) {
    return times(Coefficients(divisor.rational_->inverse(length)), length);
  }
  const Terms f = divisor.terms(length);
  Recurrence steps(f, length);
  List g;
  for (long k = 0; k < length; ++k) {
    steps.append(g, scaled_term(subtract((*this)[k], steps.convolution(g, k)), scale));
  }
  return Coefficients(std::move(g));
}

/// With g = f^a, f g' = a f' g gives k g_k = the sum of ((a + 1) j - k) f_j g_(k-j) over j from 1.
Coefficients Coefficients::power_by_recurrence(const Value& exponent, long length) const {
  const Terms f = terms(length);
  Recurrence steps(f, length);
  const Value next = add(exponent, 1);
  List g{1};
  for (long k = 1; k < length; ++k) {
    const auto weight = [&](long j) { return subtract(multiply(next, j), k); };
    steps.append(g, divide(steps.convolution(g, k, weight), k));
  }
  return Coefficients(std::move(g));
}

Coefficients Coefficients::to_the(const Value& exponent, long length) const {
  if (size() == 1 || exponent == 1) return shifted(0, length);
  if (!rational_ || !exponent.is_rational() || term_count() <= few_terms) {
    return power_by_recurrence(exponent, length);
  }
  Coefficients one(List{1});
  if (order(exponent, 0) < 0) return one.over(to_the(negate(exponent), length), length);
  const Rational a = exponent.rational();
  if (a.get_den() == 2) {
    return Coefficients(rational_->square_root(length)).to_the(a.get_num(), length);
  }
  if (!exponent.is_small()) {
    return derivative().over(*this, length - 1).integral().times(exponent).exp(length);
  }
  if (exponent == 0) return one;
  const Coefficients half = to_the(exponent.small() / 2, length);
  const Coefficients even = half.times(half, length);
  return exponent.small() % 2 == 0 ? even : even.times(*this, length);
}

/// With g = exp(f), g' = f' g gives k g_k = the sum of j f_j g_(k-j).
Coefficients Coefficients::exp(long length) const {
  if (rational_) return Coefficients(rational_->exp(length));
  const Terms f = terms(length);
  Recurrence steps(f, length);
  List g{1};
  for (long k = 1; k < length; ++k) {
    steps.append(g, divide(steps.convolution(g, k, place_of_term), k));
  }
  return Coefficients(std::move(g));
}

/// Likewise from s' = f' c and c' = -f' s.
std::pair<Coefficients, Coefficients> Coefficients::sin_cos(long length) const {
  if (rational_) {
    auto [s, c] = rational_->sin_cos(length);
    return {Coefficients(std::move(s)), Coefficients(std::move(c))};
  }
  const Terms f = terms(length);
  Recurrence steps(f, length);
  List s{0};
  List c{1};
  for (long k = 1; k < length; ++k) {
    steps.append(s, divide(steps.convolution(c, k, place_of_term), k));
    steps.append(c, divide(steps.convolution(s, k, place_of_term), -k));
  }
  return {Coefficients(std::move(s)), Coefficients(std::move(c))};
}

}  // namespace exacta::lang
