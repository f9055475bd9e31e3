#include "exacta/solve/chain/linear/factors.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include "exacta/base/progress.hpp"
#include "exacta/exact/flint.hpp"

// clang-format off
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::solve::linear {
namespace {

using Entry = Factors::Entry;

/// Multiplies by one residue many times, by Shoup's method.
class Multiplier {
 public:
  Multiplier(std::uint64_t factor, std::uint64_t prime)
      : factor_(factor), quotient_(n_mulmod_precomp_shoup(factor, prime)), prime_(prime) {}

  std::uint64_t times(std::uint64_t x) const {
    return n_mulmod_shoup(factor_, x, quotient_, prime_);
  }
  void add_to(std::uint64_t& sum, std::uint64_t x) const {
    sum += times(x);
    sum = std::min(sum, sum - prime_);
  }

 private:
  std::uint64_t factor_;
  std::uint64_t quotient_;
  std::uint64_t prime_;
};

std::vector<std::uint32_t> column_counts(const Block& block) {
  std::vector<std::uint32_t> counts(block.size());
  for (const Edge edge : block.rows.edges) ++counts[edge.to];
  return counts;
}

/// A low estimate of the steps of a factorisation, from the block as it stands.
double least_steps(const Block& block) {
  const std::vector<std::uint32_t> counts = column_counts(block);
  double steps = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    steps += static_cast<double>(std::min(block.rows[i].size() * counts[i], block.size()));
  }
  return steps;
}

enum class Ending : std::uint8_t { done, over_budget, zero_pivot };

class Elimination {
 public:
  Elimination(const Block& block, std::uint64_t prime)
      : factors_{prime, {}, {}, {}},
        diagonal_(block.size()),
        rows_(block.size()),
        columns_(block.size()),
        counts_(column_counts(block)),
        queued_(block.size()),
        places_(block.size(), absent),
        entries_(block.rows.edges.size()) {
    for (State i = 0; i < block.size(); ++i) columns_[i].reserve(counts_[i]);
    for (State i = 0; i < block.size(); ++i) {
      diagonal_[i] = mpz_fdiv_ui(block.diagonal[i].get_mpz_t(), prime);
      rows_[i].reserve(block.rows[i].size());
      for (const Edge edge : block.rows[i]) {
        const std::uint64_t residue =
            edge.weight < long_weight
                ? edge.weight
                : mpz_fdiv_ui(block.chain.integer(edge.weight).get_mpz_t(), prime);
        rows_[i].push_back({edge.to, residue});
        columns_[edge.to].push_back(i);
      }
      enqueue(i);
    }
  }

  Ending run(const FactorBudget& budget) {
    Progress progress("factorising", 0);
    for (std::size_t left = rows_.size(); left > 0; --left) {
      const State pivot = next_pivot();
      // Later pivots cost no less, until the rest is dense and costs a third of this.
      const double ahead = static_cast<double>(cost(pivot)) * static_cast<double>(left) / 3;
      if (static_cast<double>(steps_) + ahead > budget.steps ||
          static_cast<double>(entries_) > budget.entries) {
        return Ending::over_budget;
      }
      if (diagonal_[pivot] == 0) return Ending::zero_pivot;
      eliminate(pivot);
      progress.advance();
    }
    return Ending::done;
  }

  Factors take() { return std::move(factors_); }

 private:
  static constexpr State absent = ~State{0};
  static constexpr std::uint64_t eliminated = ~std::uint64_t{0};

  std::uint64_t cost(State i) const { return rows_[i].size() * counts_[i]; }

  void enqueue(State i) {
    queued_[i] = cost(i);
    queue_.emplace(queued_[i], i);
  }

  /// A cost that has fallen is queued at once, and one that has risen when it comes up.
  State next_pivot() {
    while (true) {
      const auto [queued_cost, i] = queue_.top();
      queue_.pop();
      if (queued_cost != queued_[i]) continue;
      if (queued_cost >= cost(i)) return i;
      enqueue(i);
    }
  }

  void eliminate(State pivot) {
    queued_[pivot] = eliminated;
    const std::vector<Entry> row = std::exchange(rows_[pivot], {});
    const std::uint64_t inverse = n_invmod(diagonal_[pivot], factors_.prime);
    const Multiplier divide(inverse, factors_.prime);
    for (State k = 0; k < row.size(); ++k) {
      places_[row[k].index] = k;
      --counts_[row[k].index];
    }
    met_.assign(row.size(), absent);
    for (const State i : std::exchange(columns_[pivot], {})) {
      if (queued_[i] == eliminated) continue;
      const std::uint64_t factor = divide.times(take_entry(i, pivot));
      factors_.lower.push_back({i, factor});
      add_row(i, row, Multiplier(factor, factors_.prime));
      if (cost(i) < queued_[i]) enqueue(i);
    }
    for (const Entry entry : row) {
      places_[entry.index] = absent;
      if (cost(entry.index) < queued_[entry.index]) enqueue(entry.index);
    }
    factors_.upper.insert(factors_.upper.end(), row.begin(), row.end());
    factors_.pivots.push_back({pivot, inverse, factors_.lower.size(), factors_.upper.size()});
  }

  std::uint64_t take_entry(State i, State column) {
    std::vector<Entry>& row = rows_[i];
    const auto found = std::find_if(row.begin(), row.end(),
                                    [column](const Entry& entry) { return entry.index == column; });
    const std::uint64_t value = std::exchange(*found, row.back()).value;
    row.pop_back();
    return value;
  }

  void add_row(State i, const std::vector<Entry>& source, const Multiplier factor) {
    std::vector<Entry>& row = rows_[i];
    steps_ += row.size() + source.size();
    std::size_t unmet = source.size();
    for (Entry& entry : row) {
      const State k = places_[entry.index];
      if (k == absent) continue;
      factor.add_to(entry.value, source[k].value);
      met_[k] = i;
      --unmet;
    }
    if (const State k = places_[i]; k != absent) {
      diagonal_[i] = n_submod(diagonal_[i], factor.times(source[k].value), factors_.prime);
      met_[k] = i;
      --unmet;
    }
    entries_ += unmet;
    for (std::size_t k = 0; unmet > 0; ++k) {
      if (met_[k] == i) continue;
      row.push_back({source[k].index, factor.times(source[k].value)});
      columns_[source[k].index].push_back(i);
      ++counts_[source[k].index];
      --unmet;
    }
  }

  Factors factors_;
  std::vector<std::uint64_t> diagonal_;
  std::vector<std::vector<Entry>> rows_;
  /// The rows with an entry in each column, eliminated ones included, and how many are not.
  std::vector<std::vector<State>> columns_;
  std::vector<std::uint32_t> counts_;
  using Candidate = std::pair<std::uint64_t, State>;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  std::vector<std::uint64_t> queued_;
  /// Each column's place in the pivot's row, and for each place the last row found to have it.
  std::vector<State> places_;
  std::vector<State> met_;
  std::size_t entries_;
  std::size_t steps_ = 0;
};

}  // namespace

void Factors::solve(std::vector<std::uint64_t>& b) const {
  std::size_t next = 0;
  for (const Pivot& pivot : pivots) {
    const Multiplier by(b[pivot.index], prime);
    for (; next < pivot.lower_end; ++next) by.add_to(b[lower[next].index], lower[next].value);
  }
  const std::uint64_t reciprocal = n_preinvert_limb(prime);
  for (std::size_t k = pivots.size(); k-- > 0;) {
    const Pivot& pivot = pivots[k];
    UnsignedWide sum = b[pivot.index];
    std::uint64_t carries = 0;
    for (next = k == 0 ? 0 : pivots[k - 1].upper_end; next < pivot.upper_end; ++next) {
      const UnsignedWide product = UnsignedWide{upper[next].value} * b[upper[next].index];
      sum += product;
      carries += sum < product ? 1 : 0;
    }
    const std::uint64_t residue =
        n_lll_mod_preinv(carries, static_cast<std::uint64_t>(sum >> 64U),
                         static_cast<std::uint64_t>(sum), prime, reciprocal);
    b[pivot.index] = n_mulmod2_preinv(residue, pivot.inverse, prime, reciprocal);
  }
}

std::optional<Factors> factorise(const Block& block, const FactorBudget& budget) {
  if (least_steps(block) > budget.steps) return std::nullopt;
  static const std::uint64_t first_prime = n_nextprime(std::uint64_t{15} << 58U, 1);
  // Every pivot is a ratio of positive minors, so only finitely many primes can fail.
  for (std::uint64_t prime = first_prime;; prime = n_nextprime(prime, 1)) {
    Elimination elimination(block, prime);
    const Ending ending = elimination.run(budget);
    if (ending == Ending::done) return elimination.take();
    if (ending == Ending::over_budget) return std::nullopt;
  }
}

}  // namespace exacta::solve::linear
