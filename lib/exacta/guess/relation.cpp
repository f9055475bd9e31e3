#include "exacta/guess/relation.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

/// Enough for coefficients of about 100 digits.
constexpr long most_primes_for_a_relation = 12;
/// Each costs a lift and a run over the terms.
constexpr long most_rejected_relations = 6;

/// The samples modulo one prime.
class ReducedSamples {
 public:
  ReducedSamples(const Samples& samples, nmod_t mod) : residues_{mod, 0, {}} {
    for (const Column& column : samples.coordinates) coordinates_.push_back(reduced(column));
    for (const Column& column : samples.tops) tops_.push_back(reduced(column));
    const Words values = reduced(samples.values);
    for (const Column& column : samples.bottoms)
      multiply(bottoms_.emplace_back(reduced(column)), values);
  }

  Words column(const Monomial& monomial) const {
    Words result = (monomial.on_top ? tops_ : bottoms_)[monomial.multiplier];
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      for (long e = 0; e < monomial.exponents[i]; ++e) multiply(result, coordinates_[i]);
    }
    return result;
  }

 private:
  Words reduced(const Column& column) const {
    Words result;
    result.reserve(column.size());
    for (const Rational& x : column) result.push_back(residues_.of(x));
    return result;
  }

  void multiply(Words& words, const Words& by) const {
    for (std::size_t j = 0; j < words.size(); ++j) {
      words[j] = nmod_mul(words[j], by[j], residues_.mod);
    }
  }

  Residues residues_;
  std::vector<Words> coordinates_;
  std::vector<Words> tops_;
  std::vector<Words> bottoms_;
};

/// Whether the relation holds in many rows only because both its sides vanish there, as when they
/// share a factor such as (k - 1)(k - 2). It then says nothing of those values.
bool is_degenerate(const Samples& samples, const ReducedSamples& reduced, nmod_t mod,
                   const std::vector<Monomial>& others, const Words& weights, bool last_on_top) {
  const long rows = std::ssize(samples.values);
  Words side(rows);
  for (std::size_t j = 0; j < others.size(); ++j) {
    if (others[j].on_top == last_on_top) continue;
    _nmod_vec_scalar_addmul_nmod(side.data(), reduced.column(others[j]).data(), rows, weights[j],
                                 mod);
  }
  const long zeros = std::ranges::count(samples.values, 0);
  return 3 * (std::ranges::count(side, Word{0}) - zeros) > rows - zeros;
}

/// The relation in rationals, where the last monomial is a sum of the others with these weights.
std::optional<Relation> lifted_relation(const Samples& samples, nmod_t mod,
                                        const std::vector<Monomial>& used, const Words& weights) {
  const Image image = [&](const Residues& residues) {
    if (residues.mod.n == mod.n) return weights;
    const ReducedSamples reduced(samples, residues.mod);
    Elimination elimination(residues.mod);
    std::optional<Words> found;
    for (const Monomial& monomial : used) found = elimination.add(reduced.column(monomial));
    return found.value_or(Words{});
  };
  // The image reads no terms, but the next primes are drawn for some.
  const auto exact =
      lift_within({{1}, 0}, {mod, 0, {1}}, {0, 0}, most_primes_for_a_relation, image);
  if (!exact) return std::nullopt;
  Relation relation{};
  for (std::size_t i = 0; i + 1 < used.size(); ++i) {
    const bool same_side = used[i].on_top == used.back().on_top;
    relation.summands.emplace_back(used[i], same_side ? Rational(-(*exact)[i]) : (*exact)[i]);
  }
  relation.summands.emplace_back(used.back(), 1);
  return relation;
}

}  // namespace

std::optional<Words> Elimination::add(Words column) {
  throw_if_cancelled();
  const long rows = std::ssize(column);
  Words taken(kept_.size());
  for (std::size_t j = 0; j < kept_.size(); ++j) {
    const long pivot = kept_[j].pivot;
    taken[j] = column[pivot];
    if (taken[j] == 0) continue;
    _nmod_vec_scalar_addmul_nmod(column.data() + pivot, kept_[j].reduced.data() + pivot,
                                 rows - pivot, nmod_neg(taken[j], mod_), mod_);
  }
  const long pivot = std::ranges::find_if(column, [](Word x) { return x != 0; }) - column.begin();
  if (pivot < rows) {
    const Word scale = nmod_inv(column[pivot], mod_);
    _nmod_vec_scalar_mul_nmod(column.data(), column.data(), rows, scale, mod_);
    kept_.push_back({std::move(column), pivot, scale, std::move(taken)});
    rows_used_ = std::max(rows_used_, pivot + 1);
    return std::nullopt;
  }
  // From weights of the reduced columns to weights of the given ones.
  for (long j = rank() - 1; j >= 0; --j) {
    taken[j] = nmod_mul(taken[j], kept_[j].scale, mod_);
    _nmod_vec_scalar_addmul_nmod(taken.data(), kept_[j].taken.data(), j, nmod_neg(taken[j], mod_),
                                 mod_);
  }
  return taken;
}

bool find_relations(const Samples& samples, const std::vector<Monomial>& monomials, nmod_t mod,
                    long spare, const std::function<bool(const Relation&)>& accept,
                    long most_summands) {
  const ReducedSamples reduced(samples, mod);
  Elimination elimination(mod);
  std::vector<const Monomial*> kept;
  long rejected = 0;
  for (const Monomial& monomial : monomials) {
    if (elimination.rank() + spare > std::ssize(samples.values)) return false;
    const std::optional<Words> all_weights = elimination.add(reduced.column(monomial));
    if (!all_weights) {
      kept.push_back(&monomial);
      continue;
    }
    std::vector<Monomial> used;
    Words weights;
    for (std::size_t j = 0; j < kept.size(); ++j) {
      if ((*all_weights)[j] == 0) continue;
      used.push_back(*kept[j]);
      weights.push_back((*all_weights)[j]);
    }
    const auto opposite = [&](const Monomial& other) { return other.on_top != monomial.on_top; };
    if (std::ranges::none_of(used, opposite) ||
        is_degenerate(samples, reduced, mod, used, weights, monomial.on_top)) {
      continue;
    }
    used.push_back(monomial);
    std::optional<Relation> relation;
    if (std::ssize(used) <= most_summands) relation = lifted_relation(samples, mod, used, weights);
    if (relation) {
      relation->rank = elimination.rank();
      relation->rows_used = elimination.rows_used();
      if (accept(*relation)) break;
    }
    if (++rejected == most_rejected_relations) break;
  }
  return true;
}

long rank_of(const Samples& samples, const std::vector<Monomial>& monomials, nmod_t mod) {
  const ReducedSamples reduced(samples, mod);
  Elimination elimination(mod);
  for (const Monomial& monomial : monomials) elimination.add(reduced.column(monomial));
  return elimination.rank();
}

}  // namespace exacta::guess
