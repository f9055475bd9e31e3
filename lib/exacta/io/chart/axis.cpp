#include "exacta/io/chart/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace exacta::io {
namespace {

constexpr mp_bitcnt_t magnitude_bits = 256;

template <class T>
Magnitude wide(const T& x) {
  return Magnitude(x, magnitude_bits);
}

Magnitude ten_to(long exponent) {
  Magnitude result = wide(10);
  mpf_pow_ui(result.get_mpf_t(), result.get_mpf_t(), std::labs(exponent));
  return exponent < 0 ? wide(1 / result) : result;
}

double log10_of(const Magnitude& x) {
  long exponent = 0;
  const double mantissa = mpf_get_d_2exp(&exponent, x.get_mpf_t());
  return std::log10(mantissa) + static_cast<double>(exponent) * std::log10(2.0);
}

/// Both forgive the rounding in a number that should be whole.
Integer whole_below(const Magnitude& x) { return Integer(wide(floor(x + 1e-7))); }
Integer whole_above(const Magnitude& x) { return Integer(wide(ceil(x - 1e-7))); }

std::string signed_text(long x) { return fmt::format("{}{}", x < 0 ? "−" : "", std::labs(x)); }

/// count × 10^exponent, as a decimal or else with a power of ten.
std::string tick_label(const Integer& count, long exponent, bool plain) {
  if (count == 0) return "0";
  std::string digits = Integer(abs(count)).get_str();
  const std::string sign = count < 0 ? "−" : "";
  const auto length = static_cast<long>(digits.size());
  if (plain && exponent >= 0) return sign + digits.append(exponent, '0');
  if (plain) {
    digits.insert(0, std::max(0L, 1 - exponent - length), '0');
    return sign + digits.insert(digits.size() + exponent, ".");
  }
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}{}10^{{{}}}", sign, digits == "1" ? "" : digits + "×",
                     signed_text(exponent + length - 1));
}

bool reads_plainly(const Integer& count, long exponent) {
  const long size = static_cast<long>(Integer(abs(count)).get_str().size()) + exponent;
  return size > -4 && size <= 7;
}

/// 1, 2 or 5 times a power of ten.
struct Step {
  long factor;
  long exponent;
};

Step step_for(const Magnitude& span, bool whole) {
  const double least = log10_of(span) - std::log10(whole ? 10.0 : 7.5);
  if (whole && least <= 0) return {1, 0};
  const double exponent = std::floor(least);
  for (const long factor : {1, 2, 5}) {
    if (std::log10(static_cast<double>(factor)) >= least - exponent - 1e-6) {
      return {factor, static_cast<long>(exponent)};
    }
  }
  return {1, static_cast<long>(exponent) + 1};
}

}  // namespace

std::optional<Magnitude> magnitude_of(const lang::Value& value) {
  if (value.is_small()) return wide(static_cast<long>(value.small()));
  if (value.is_real()) return Magnitude(decimal(value.real(), 70), magnitude_bits, 10);
  if (!value.is_rational()) return std::nullopt;
  Rational scratch;
  const Rational& x = value.rational(scratch);
  return wide(wide(x.get_num()) / wide(x.get_den()));
}

Axis::Axis(const Magnitude& least, const Magnitude& most, const AxisStyle& style)
    : log_(style.log), start_(wide(least)), end_(wide(most)) {
  if (log_) {
    start_ = log10_of(least);
    end_ = log10_of(most);
    if (style.from_base) start_ -= 0.1 + (end_ - start_) / 50;
    if (end_ - start_ < 3) {
      divide_by_ratios();
      return;
    }
  } else {
    if (style.from_base && start_ > 0) start_ = 0;
    if (style.from_base && end_ < 0) end_ = 0;
    if (end_ - start_ <= abs(end_) * 1e-60) {
      const Magnitude room = end_ == 0 || style.whole_ticks ? wide(1) : wide(abs(end_) / 2);
      start_ -= room + abs(end_) * 1e-50;
      end_ += room;
    }
  }
  divide_evenly(style);
}

void Axis::divide_evenly(const AxisStyle& style) {
  const Step step = step_for(wide(end_ - start_), style.whole_ticks || log_);
  const Magnitude length = wide(step.factor * ten_to(step.exponent));
  if (style.round_ends) {
    start_ = wide(whole_below(wide(start_ / length))) * length;
    end_ = wide(whole_above(wide(end_ / length))) * length;
  }
  const Integer first = whole_above(wide(start_ / length));
  const Integer last = whole_below(wide(end_ / length));
  const Integer base = !log_ && abs(first) > 10'000'000 ? first : Integer(0);
  if (base != 0) {
    offset_ =
        tick_label(base * step.factor, step.exponent, step.exponent > -70 && step.exponent < 9);
  }
  const Integer largest = std::max<Integer>(abs(first - base), abs(last - base)) * step.factor;
  const bool plain = log_ ? start_ > -4.5 && end_ < 5.5 : reads_plainly(largest, step.exponent);
  for (Integer i = first; i <= last; ++i) {
    const Magnitude at = wide(wide(i) * length);
    const std::string label = log_ ? tick_label(1, whole_below(at).get_si(), plain || i == 0)
                                   : tick_label((i - base) * step.factor, step.exponent, plain);
    ticks_.push_back({scaled_share(at), label});
  }
}

/// A log scale of few decades has ticks at 1, 2 and 5 in each.
void Axis::divide_by_ratios() {
  constexpr std::array<long, 3> factors{1, 2, 5};
  const long decade = whole_below(start_).get_si() - 1;
  const auto step = [&](long i) { return Step{factors[i % 3], decade + i / 3}; };
  const auto height = [&](long i) {
    return static_cast<double>(step(i).exponent) + std::log10(static_cast<double>(step(i).factor));
  };
  long first = 0;
  while (height(first + 1) <= start_ + 1e-7) ++first;
  long last = first + 1;
  while (height(last) < end_ - 1e-7) ++last;
  start_ = height(first);
  end_ = height(last);
  const bool plain =
      reads_plainly(1, step(first).exponent) && reads_plainly(1, step(last).exponent);
  for (long i = first; i <= last; ++i) {
    ticks_.push_back(
        {scaled_share(wide(height(i))), tick_label(step(i).factor, step(i).exponent, plain)});
  }
}

double Axis::scaled_share(const Magnitude& scaled) const {
  return wide((scaled - start_) / (end_ - start_)).get_d();
}

double Axis::share(const Magnitude& value) const {
  return scaled_share(log_ ? wide(log10_of(value)) : value);
}

}  // namespace exacta::io
