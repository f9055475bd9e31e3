#include "exacta/games/josephus/step_law.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"

namespace exacta::josephus {
namespace {

std::vector<Step> merged_by_length(std::vector<Step> steps) {
  std::ranges::sort(steps, [](const Step& a, const Step& b) { return a.length < b.length; });
  std::vector<Step> result;
  for (Step& step : steps) {
    if (!result.empty() && result.back().length == step.length) {
      result.back().weight += step.weight;
    } else {
      result.push_back(std::move(step));
    }
  }
  return result;
}

}  // namespace

StepLaw::StepLaw(const std::vector<Integer>& lengths)
    : StepLaw(lengths, std::vector<Rational>(lengths.size(), 1)) {}

StepLaw::StepLaw(const std::vector<Integer>& lengths, const std::vector<Rational>& weights) {
  if (lengths.empty()) throw InputError("steps must hold at least one step");
  if (weights.size() != lengths.size()) {
    throw InputError(fmt::format("weights must hold one weight for each step: it has {}, for {}",
                                 weights.size(), lengths.size()));
  }
  const Integer scale = common_denominator(weights);
  require_bits(static_cast<double>(bit_length(scale) * weights.size()), "the weights together");
  Integer common = 0;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    require_step(lengths[i]);
    if (weights[i] < 0) throw InputError(fmt::format("weight {} is negative", i + 1));
    if (weights[i] == 0) continue;
    steps_.push_back({lengths[i], scale / weights[i].get_den() * weights[i].get_num()});
  }
  if (steps_.empty()) throw InputError("at least one weight must be positive");
  steps_ = merged_by_length(std::move(steps_));
  for (const Step& step : steps_) common = gcd(common, step.weight);
  for (Step& step : steps_) {
    step.weight /= common;
    total_ += step.weight;
  }
}

double StepLaw::bits_a_move() const {
  const std::size_t bits = bit_length(total_);
  return bits > 1000 ? static_cast<double>(bits) : std::log2(total_.get_d());
}

std::vector<Step> StepLaw::modulo(int n) const {
  std::vector<Step> result;
  result.reserve(steps_.size());
  for (const Step& step : steps_) result.push_back({step.length % n, step.weight});
  return merged_by_length(std::move(result));
}

void require_players(const Integer& n, const Integer& limit) {
  if (n < 1) throw InputError("n must be at least 1");
  if (n > limit) throw LimitError(fmt::format("n is past the limit of {}", to_string(limit)));
}

void require_step(const Integer& step, double uses) {
  if (step < 1) throw InputError("a step must be at least 1");
  if (static_cast<double>(bit_length(step)) * uses > 1e12) {
    throw LimitError("a step this long is past the limit for so many players");
  }
}

}  // namespace exacta::josephus
