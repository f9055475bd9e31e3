#include "exacta/solve/chain/symbolic/lifting/image.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"

// clang-format off
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>
// clang-format on

namespace exacta::solve::lifting {
namespace {

using linear::Modulus;
using linear::UnsignedWide;

/// A recurrence is believed once it has foretold this many terms more than it needs to.
constexpr std::size_t spare_terms = 8;
/// A right side of up to this many terms is multiplied term by term.
constexpr std::size_t few_terms = 48;

void init_recurrence(nmod_berlekamp_massey_struct* x, ulong prime) {
  nmod_berlekamp_massey_init(x, prime);
}
void clear_recurrence(nmod_berlekamp_massey_struct* x) { nmod_berlekamp_massey_clear(x); }
using ShortestRecurrence = Owned<nmod_berlekamp_massey_struct, init_recurrence, clear_recurrence>;

Residue times_r(const Modulus& modulus, Residue x) { return modulus.reduce(modulus.as_sum(x)); }
Residue product_of(const Modulus& modulus, Residue x, Residue y) {
  return modulus.times(times_r(modulus, x), y);
}

/// The sum of product(i) from `first` up to `end`, over R.
template <class Product>
Residue sum_of(const Modulus& modulus, std::size_t first, std::size_t end, const Product& product) {
  UnsignedWide sum = 0;
  for (;; sum = modulus.fold(sum)) {
    const std::size_t stop = std::min(end, first + Modulus::products_a_fold);
    for (; first < stop; ++first) sum += product(first);
    if (first == end) return modulus.reduce(sum);
  }
}

}  // namespace

SeriesSolver::SeriesSolver(const PolynomialBlock& block, std::span<const std::size_t> strides,
                           std::uint64_t prime)
    : block_(&block), modulus_(prime), random_(prime), strides_(strides.begin(), strides.end()) {
  // Random scales keep the curve off the common zeros of the numerators and the denominator.
  scales_.resize(strides.size());
  for (Residue& scale : scales_) scale = std::max<Residue>(1, next_random());
}

// SplitMix64.
Residue SeriesSolver::next_random() {
  std::uint64_t x = random_ += 0x9E3779B97F4A7C15U;
  x = (x ^ x >> 30U) * 0xBF58476D1CE4E5B9U;
  x = (x ^ x >> 27U) * 0x94D049BB133111EBU;
  return modulus_.of(x ^ x >> 31U);
}

std::optional<SeriesSolver> SeriesSolver::of(const PolynomialBlock& block, const Pivots& pivots,
                                             std::span<const std::size_t> strides,
                                             std::uint64_t prime) {
  SeriesSolver solver(block, strides, prime);
  if (!solver.factorise(pivots)) return std::nullopt;
  for (const IntegerPolynomial& right : block.right) {
    throw_if_cancelled();
    solver.right_.push_back(solver.along_curve(right));
  }
  return solver;
}

std::vector<SeriesSolver::Term> SeriesSolver::along_curve(const IntegerPolynomial& f) const {
  const std::uint64_t prime = modulus_.prime();
  const ulong inverse = n_preinvert_limb(prime);
  std::vector<ulong> exponents(strides_.size());
  std::vector<Term> terms;
  for (std::size_t i = 0; i < f.terms(); ++i) {
    f.read_exponents(i, exponents);
    Term term{0, fmpz_fdiv_ui(f.coefficient(i), prime)};
    for (std::size_t v = 0; v < exponents.size(); ++v) {
      term.power += exponents[v] * strides_[v];
      term.value = product_of(modulus_, term.value,
                              n_powmod2_ui_preinv(scales_[v], exponents[v], prime, inverse));
    }
    terms.push_back(term);
  }
  std::ranges::sort(terms, {}, &Term::power);
  std::vector<Term> merged;
  for (const Term& term : terms) {
    if (merged.empty() || merged.back().power != term.power) merged.push_back({term.power, 0});
    merged.back().value = modulus_.add(merged.back().value, term.value);
  }
  return merged;
}

bool SeriesSolver::factorise(const Pivots& pivots) {
  const PolynomialBlock& block = *block_;
  std::vector<std::vector<Term>> entries;
  std::vector<Residue> constants;
  for (const IntegerPolynomial& entry : block.entries) {
    const std::vector<Term>& terms = entries.emplace_back(along_curve(entry));
    constants.push_back(!terms.empty() && terms[0].power == 0 ? terms[0].value : 0);
  }
  std::vector<Residue> diagonal;
  for (const Weight place : block.diagonal) diagonal.push_back(constants[place]);
  factors_ =
      linear::Factors::of(pivots.rows, constants, diagonal, pivots.pattern, modulus_.prime());
  if (!factors_) return false;
  factor_entries_ = pivots.pattern.entries();
  const auto add_terms = [&](Weight place, State column, bool is_diagonal) {
    for (const auto [power, value] : entries[place]) {
      if (power == 0) continue;
      reach_ = std::max(reach_, power);
      later_.push_back({std::ptrdiff_t{column} - static_cast<std::ptrdiff_t>(power * block.size()),
                        times_r(modulus_, is_diagonal ? modulus_.subtract(0, value) : value)});
    }
  };
  for (State row = 0; row < block.size(); ++row) {
    linear::poll_cancellation(row);
    add_terms(block.diagonal[row], row, true);
    for (const Edge edge : block.rows[row]) add_terms(edge.weight, edge.to, false);
    first_later_.push_back(later_.size());
  }
  return true;
}

double SeriesSolver::steps_a_coefficient() const {
  return static_cast<double>(factor_entries_ + later_.size() + 16 * block_->size());
}

void SeriesSolver::restart() {
  newest_ = reach_ * block_->size();
  history_.assign(2 * newest_ + 8 * block_->size(), 0);
}

void SeriesSolver::advance(std::vector<Residue>& x) {
  throw_if_cancelled();
  if (newest_ == history_.size()) {
    newest_ = reach_ * x.size();
    std::copy(history_.end() - static_cast<std::ptrdiff_t>(newest_), history_.end(),
              history_.begin());
  }
  const Modulus modulus = modulus_;
  Residue* const newest = history_.data() + newest_;
  const auto product = [&](std::size_t i) {
    return UnsignedWide{later_[i].value} * newest[later_[i].offset];
  };
  for (std::size_t row = 0; row < x.size(); ++row) {
    x[row] =
        modulus.add(x[row], sum_of(modulus, first_later_[row], first_later_[row + 1], product));
  }
  if (factors_) factors_->solve(x);
  std::ranges::copy(x, newest);
  newest_ += x.size();
}

// If D x has no terms from z^length on until both A and D right are exhausted, it has none at all.
std::optional<std::size_t> SeriesSolver::find_length(std::size_t expected, std::size_t most) {
  const std::size_t size = block_->size();
  std::size_t right_degree = 0;
  for (const std::vector<Term>& terms : right_) {
    if (!terms.empty()) right_degree = std::max(right_degree, terms.back().power);
  }
  if (std::max(reach_, right_degree) > most) return std::nullopt;
  restart();
  std::vector<Residue> mix(size);
  for (Residue& weight : mix) weight = next_random();
  std::vector<std::size_t> used(size);
  std::vector<Residue> x(size);
  ShortestRecurrence recurrence(modulus_.prime());
  const auto needed = [&](std::size_t order) {
    return std::max(2 * order, order + std::max(reach_, right_degree)) + spare_terms;
  };
  std::size_t known = 0;
  for (std::size_t wanted = needed(expected);; wanted += wanted / 4 + spare_terms) {
    for (; known < wanted; ++known) {
      for (std::size_t row = 0; row < size; ++row) {
        const bool has_term =
            used[row] < right_[row].size() && right_[row][used[row]].power == known;
        x[row] = has_term ? right_[row][used[row]++].value : 0;
      }
      advance(x);
      nmod_berlekamp_massey_add_point(recurrence, sum_of(modulus_, 0, size, [&](std::size_t i) {
                                        return UnsignedWide{mix[i]} * x[i];
                                      }));
    }
    nmod_berlekamp_massey_reduce(recurrence);
    const nmod_poly_struct* v = recurrence->V1;
    const auto order = static_cast<std::size_t>(v->length - 1);
    // The recurrence holds for all the terms only if the remainder is the shorter.
    if (recurrence->R1->length < v->length && needed(order) <= known) {
      const Residue inverse = n_invmod(v->coeffs[order], modulus_.prime());
      denominator_.clear();
      for (std::size_t i = order + 1; i-- > 0;) {
        denominator_.push_back(product_of(modulus_, inverse, v->coeffs[i]));
      }
      while (denominator_.back() == 0) denominator_.pop_back();
      length_ = std::max(order, denominator_.size());
      return length_ <= most ? std::optional(length_) : std::nullopt;
    }
    if (known > needed(most)) return std::nullopt;
  }
}

void SeriesSolver::multiply_by_denominator(const std::vector<Term>& terms,
                                           std::span<Residue> product) const {
  if (terms.size() <= few_terms) {
    for (const auto [power, value] : terms) {
      const Residue factor = times_r(modulus_, value);
      for (std::size_t i = 0; i < denominator_.size() && power + i < product.size(); ++i) {
        product[power + i] =
            modulus_.add(product[power + i], modulus_.times(factor, denominator_[i]));
      }
    }
    return;
  }
  std::vector<Residue> dense(product.size());
  for (const auto [power, value] : terms) {
    if (power < dense.size()) dense[power] = value;
  }
  nmod_t modulus;
  nmod_init(&modulus, modulus_.prime());
  _nmod_poly_mullow(product.data(), dense.data(), std::ssize(dense), denominator_.data(),
                    std::ssize(denominator_), std::ssize(product), modulus);
}

/// For each power of z, R over the product of the scales that its monomial has.
std::vector<Residue> SeriesSolver::inverse_scales() const {
  std::vector<Residue> inverses;
  for (const Residue scale : scales_) {
    inverses.push_back(times_r(modulus_, n_invmod(scale, modulus_.prime())));
  }
  std::vector<Residue> result(length_, times_r(modulus_, 1));
  for (std::size_t power = 1; power < length_; ++power) {
    std::size_t v = 0;
    while (strides_[v] > power) ++v;
    result[power] = modulus_.times(result[power - strides_[v]], inverses[v]);
  }
  return result;
}

Image SeriesSolver::image() {
  const std::size_t size = block_->size();
  Image image{modulus_.prime(), length_, std::vector<Residue>((size + 1) * length_)};
  const std::span<Residue> all = image.coefficients;
  for (std::size_t row = 0; row < size; ++row) {
    throw_if_cancelled();
    multiply_by_denominator(right_[row], all.subspan(row * length_, length_));
  }
  const std::vector<Residue> inverses = inverse_scales();
  restart();
  std::vector<Residue> x(size);
  for (std::size_t power = 0; power < length_; ++power) {
    for (std::size_t row = 0; row < size; ++row) x[row] = all[row * length_ + power];
    advance(x);
    for (std::size_t row = 0; row < size; ++row) {
      all[row * length_ + power] = modulus_.times(x[row], inverses[power]);
    }
  }
  for (std::size_t power = 0; power < denominator_.size(); ++power) {
    all[size * length_ + power] = modulus_.times(denominator_[power], inverses[power]);
  }
  return image;
}

}  // namespace exacta::solve::lifting
