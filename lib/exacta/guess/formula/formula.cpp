#include "exacta/guess/formula/formula.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/guess/formula/evaluator.hpp"

namespace exacta::guess {
namespace {

constexpr double max_total_bits = 4e9;

/// The values of one formula so far, and all those of its parts.
struct Run {
  const Formula& formula;
  std::vector<Rational> values{};
  std::vector<std::vector<Rational>> parts{};
  /// For an explicit rule.
  std::optional<symbolic::Evaluator> evaluator{};

  const Rational* part(std::size_t which, long n) const {
    const long position = n - formula.parts[which].first;
    return position < std::ssize(parts[which]) ? &parts[which][position] : nullptr;
  }

  std::optional<Rational> value(long n) {
    const auto a = [this](long k) -> const Rational& { return values[k - formula.first]; };
    if (const auto base = formula.base_cases.find(n); base != formula.base_cases.end()) {
      return base->second;
    }
    if (const auto* recurrence = std::get_if<Recurrence>(&formula.rule)) {
      const Rational leading = recurrence->p[0].at(n);
      if (leading == 0) return std::nullopt;
      return Rational(recurrence->rest(n, 0, a) / leading);
    }
    if (const auto* halving = std::get_if<Halving>(&formula.rule)) return value_of(*halving, n, a);
    if (evaluator) return evaluator->value_at(n);
    const Rational* top = part(0, n);
    if (top == nullptr) return std::nullopt;
    if (std::holds_alternative<Continuant>(formula.rule)) {
      return Rational(*top * a(n - 1) + a(n - 2));
    }
    const Rational* bottom = part(1, n);
    if (bottom == nullptr || *bottom == 0) return std::nullopt;
    return Rational(*top / *bottom);
  }
};

}  // namespace

std::optional<long> Feature::index(long n) const {
  if (form == Form::power) return std::nullopt;
  return (form == Form::half ? half_of(n) : n) + k;
}

Rational value_of(const Halving& halving, long n, const std::function<const Rational&(long)>& a) {
  Rational sum = 0;
  for (const auto& [feature, weight] : halving.by_parity[parity_of(n)]) {
    const std::optional<long> index = feature.index(n);
    sum += weight * (index ? a(*index) : power(half_of(n), feature.k));
  }
  return sum;
}

std::vector<Rational> values_of(const Formula& formula, long last,
                                const std::function<bool(long, const Rational&)>& keep) {
  Run run{formula};
  for (const Formula& part : formula.parts) run.parts.push_back(values_of(part, last));
  if (const auto* rule = std::get_if<Explicit>(&formula.rule)) {
    run.evaluator.emplace(rule->body, rule->support);
  }
  double bits = 0;
  for (long n = formula.first; n <= last; ++n) {
    throw_if_cancelled();
    std::optional<Rational> value = run.value(n);
    if (!value || (keep && !keep(n, *value))) break;
    bits += static_cast<double>(bit_length(value->get_num()) + bit_length(value->get_den()));
    if (bits > max_total_bits) {
      throw LimitError("the terms up to n = " + std::to_string(n) +
                       " would pass the limit of 1.2 billion digits in all");
    }
    run.values.push_back(std::move(*value));
  }
  return std::move(run.values);
}

std::map<long, Rational> values_before_start(const Formula& formula) {
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  const long order = recurrence.order();
  std::vector<std::pair<long, Rational>> summands;
  for (long i = 0; i < order; ++i) {
    if (recurrence.p[i].is_zero()) continue;
    summands.emplace_back(order - i, -recurrence.p[i][0] / recurrence.p[order][0]);
  }
  std::map<long, Rational> values;
  for (long n = formula.start - 1; n >= formula.first; --n) {
    throw_if_cancelled();
    Rational& value = values[n];
    for (const auto& [ahead, weight] : summands) {
      value += weight * (n + ahead < formula.start ? values : formula.base_cases).at(n + ahead);
    }
  }
  return values;
}

}  // namespace exacta::guess
