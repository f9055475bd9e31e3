#include "exacta/solve/chain/symbolic/steps.hpp"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/solve/chain/symbolic/work.hpp"

namespace exacta::solve {
namespace {

using SparseSymbolicLaw = std::map<State, RationalFunction>;

constexpr std::size_t max_law_bytes = 1'000'000'000;

SparseSymbolicLaw moved_once(const SymbolicChain& chain, const SparseSymbolicLaw& law,
                             bool worth_threads, SymbolicWork& work) {
  // Each next state's sources, as a chance and the mass that it moves.
  using Source = std::pair<const RationalFunction*, const RationalFunction*>;
  std::map<State, std::vector<Source>> sources;
  const RationalFunction one(1);
  for (const auto& [state, mass] : law) {
    if (chain.is_final(state)) sources[state].emplace_back(&one, &mass);
    for (const Edge edge : chain.edges(state)) {
      sources[edge.to].emplace_back(&chain.chance(edge), &mass);
    }
  }
  SparseSymbolicLaw next;
  std::vector<std::pair<RationalFunction*, const std::vector<Source>*>> sums;
  sums.reserve(sources.size());
  for (const auto& [state, own] : sources) {
    sums.emplace_back(&next.emplace_hint(next.end(), state, one)->second, &own);
  }
  parallel_for_if(worth_threads, sums.size(), [&](std::size_t i) {
    std::vector<RationalFunction> terms;
    for (const auto& [chance, mass] : *sums[i].second)
      terms.push_back(work.multiply(*chance, *mass));
    *sums[i].first = work.sum(terms);
  });
  return next;
}

}  // namespace

void SymbolicLaw::restart() {
  time_ = 0;
  law_ = {{start_, RationalFunction(1)}};
  work_ = 0;
}

const SparseSymbolicLaw& SymbolicLaw::after(const SymbolicChain& chain, std::size_t moves) {
  if (moves < time_) restart();
  Progress progress("following the chain", moves - time_);
  for (; time_ < moves; progress.advance()) {
    if (law_.rbegin()->first >= chain.size())
      throw InputError("the chain lacks a state of the law");
    if (std::ranges::all_of(law_, [&](auto& entry) { return chain.is_final(entry.first); })) break;
    SymbolicWork work;
    const std::size_t size = bytes();
    if (size > max_law_bytes) throw LimitError("the law's formulas are past the limit of 1 GB");
    SparseSymbolicLaw next = moved_once(chain, law_, size > 50'000, work);
    const double step = 1000 + work.done();
    // Play that outlasts the number of states goes round a cycle, and so lasts for every move.
    work.require(work_ + step * (time_ > chain.size() ? static_cast<double>(moves - time_) : 0));
    law_ = std::move(next);
    work_ += step;
    ++time_;
  }
  return law_;
}

RationalFunction SymbolicLaw::ends_by(const SymbolicChain& chain, std::size_t moves) {
  std::vector<RationalFunction> ended;
  for (const auto& [state, chance] : after(chain, moves)) {
    if (state >= chain.size()) throw InputError("the chain lacks a state of the law");
    if (chain.is_final(state)) ended.push_back(chance);
  }
  return SymbolicWork().sum(ended);
}

std::size_t SymbolicLaw::bytes() const {
  std::size_t total = 0;
  for (const auto& entry : law_) total += 200 + entry.second.bytes();
  return total;
}

RationalFunction drift(const SymbolicChain& chain, State state,
                       std::span<const RationalFunction> scores) {
  if (scores.size() != chain.size()) throw InputError("each state must have its score");
  RationalFunction sum;
  for (const Edge edge : chain.edges(state)) {
    sum = sum + chain.chance(edge) * (scores[edge.to] - scores[state]);
  }
  return sum;
}

std::vector<RationalFunction> drifts(const SymbolicChain& chain,
                                     std::span<const RationalFunction> scores,
                                     const RationalFunction& denominator) {
  chain.require_state(0);
  std::vector<std::optional<RationalFunction>> all(chain.size());
  parallel_for_if(chain.size() > 100, chain.size(), [&](std::size_t i) {
    const auto state = static_cast<State>(i);
    if (!chain.is_final(state)) all[i] = drift(chain, state, scores);
  });
  std::unordered_set<RationalFunction> distinct;
  for (const std::optional<RationalFunction>& change : all) {
    if (change) distinct.insert(*change);
  }
  std::vector<RationalFunction> sorted(distinct.begin(), distinct.end());
  for (RationalFunction& change : sorted) change = change / denominator;
  std::ranges::sort(sorted, [](const RationalFunction& a, const RationalFunction& b) {
    if (a.is_constant() != b.is_constant()) return a.is_constant();
    return a.is_constant() ? a.constant() < b.constant() : compare_parts(a, b) < 0;
  });
  return sorted;
}

}  // namespace exacta::solve
