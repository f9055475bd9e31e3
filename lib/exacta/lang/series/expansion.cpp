#include "exacta/lang/series/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

/// Enough for the usual cancellation, as in (1 - sqrt(1 - 4x))/(2x), to need no second attempt.
constexpr long first_spare_terms = 4;
/// How far to look for the first term of a divisor.
constexpr long most_spare_terms = 1024;
constexpr long most_spare_plain_terms = 64;
constexpr long max_root = 12;

Series::Variable new_variable(long length) {
  auto variable = std::make_shared<SeriesVariable>();
  variable->length = length;
  return variable;
}

Series series_of(const Value& result, const Series::Variable& t) {
  if (result.is_series()) return Series::constant(t, 0) + result.series();
  if (result.is_rational() || result.is_real() || result.is_symbolic()) {
    return Series::constant(t, result);
  }
  throw InputError("f must give a finite number, not " + describe(result));
}

}  // namespace

Expansion::Expansion(const std::function<Value(const Value&)>& function, long end)
    : end_(end), series_(Series::unknown(new_variable(1))) {
  for (long spare = first_spare_terms;;) {
    const long length = std::max(end, 1L) * root_ + spare;
    const Series::Variable t = new_variable(length);
    series_ = series_of(function(Series(t, Coefficients(List{1}), root_, root_ + length)), t);
    if (series_.is_known() && series_.precision() >= end * root_) break;
    if (t->root > 1) {
      root_ *= t->root;
      if (root_ > max_root) {
        throw LimitError(fmt::format("a root of x is limited to the degree {}", max_root));
      }
    } else if (series_.is_known()) {
      spare += std::max(end * root_ - series_.precision(), spare / 2);
      if (spare > max_series_terms) {
        throw LimitError("the terms that cancel, or that a pole adds, are limited to 100,000");
      }
    } else if (spare < (t->is_plain ? most_spare_plain_terms : most_spare_terms)) {
      spare *= 4;
    } else {
      throw UndecidedError(fmt::format(
          "a divisor, or what stands under a root, is 0 in its first {} terms, and may be 0",
          length / root_));
    }
  }
  refuse_fractional_powers();
}

void Expansion::refuse_fractional_powers() const {
  if (root_ == 1) return;
  for (long k = series_.valuation(); k < end_ * root_; ++k) {
    if (k % root_ == 0 || series_[k] == 0) continue;
    if (series_[k].is_real()) Series::constant(series_.variable(), series_[k]).leading();
    throw InputError(fmt::format("there is no power series, as a term has the power {}",
                                 to_string(ratio(k, root_))));
  }
}

void Expansion::refuse_pole() const {
  if (!series_.has_term() || series_.valuation() >= 0) return;
  series_.leading();
  throw InputError(fmt::format("there is a pole of order {} at 0, so there is no power series",
                               -series_.valuation() / root_));
}

}  // namespace exacta::lang
