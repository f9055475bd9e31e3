#include "exacta/guess/closed/harmonic.hpp"

#include <algorithm>

#include "exacta/guess/closed/closed.hpp"

namespace exacta::guess {
namespace {

/// harmonic(multiple n, order).
struct HarmonicNumber {
  long multiple;
  long order;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
  auto operator<=>(const HarmonicNumber&) const = default;
};

/// Its factors in rising order. Such products are linearly independent over the rational functions.
using HarmonicProduct = std::vector<HarmonicNumber>;

constexpr HarmonicNumber h1{1, 1};
constexpr HarmonicNumber h2{1, 2};
constexpr HarmonicNumber h3{1, 3};
constexpr HarmonicNumber doubled{2, 1};
/// Up to about this n, a weight may cancel the whole denominator of a harmonic number.
constexpr long latest_cancelled = 8;

/// The sequences that a basis is made of.
struct HarmonicAnsatz {
  std::vector<HarmonicProduct> products;
  std::vector<symbolic::Kernel> kernels{{}};
  std::vector<symbolic::Kernel> repeated{{}};

  /// With n + shift in place of n, and `more` added to each multiple of that.
  Basis basis(long shift = 0, long more = 0) const {
    Basis result;
    for (const HarmonicProduct& product : products) {
      symbolic::Product factors;
      for (auto each = product.begin(); each != product.end();) {
        const auto next = std::upper_bound(each, product.end(), *each);
        const long constant = each->multiple * shift + (each->multiple > 1 ? more : 0);
        const symbolic::Harmonic number{symbolic::line_in_n(each->multiple, constant), each->order};
        factors.times(symbolic::Expression::of(number), next - each);
        each = next;
      }
      for (const symbolic::Kernel& kernel : repeated) result.tops.push_back({factors, kernel});
    }
    for (const symbolic::Kernel& kernel : kernels) result.tops.push_back({{}, kernel});
    return result;
  }
};

/// The short shifts, and those at the ends of a run of the denominator's roots. Beside harmonic(n),
/// harmonic(n + s) has the poles -1..-s and harmonic(n - s) has 0..s - 1. A weight may add or
/// cancel the farthest.
std::vector<long> shifts_shown(const Polynomial& denominator) {
  std::vector<long> shifts{0, -1, 1, -2, 2};
  for (const Integer& root : denominator.integer_roots()) {
    if (abs(root) > terms_of_a_rule) continue;
    const long pole = root.get_si();
    const long outwards = pole < 0 ? -1 : 1;
    if (denominator.at(pole + outwards) == 0) continue;
    const long own = pole < 0 ? -pole : -pole - 1;
    for (const long shift : {own, own + outwards, own - outwards}) {
      if (std::ranges::count(shifts, shift) == 0) shifts.push_back(shift);
    }
  }
  return shifts;
}

/// Offers the forms with harmonic(n - 1), harmonic(2 n + 1) and so on. A shift changes a product by
/// the products of some of its factors, so those are all that are needed.
void offer_shifts(ShortestForm& forms, HarmonicAnsatz ansatz, const Combination& found) {
  std::vector<HarmonicProduct> used;
  for (std::size_t i = 0; i < ansatz.products.size() * ansatz.repeated.size(); ++i) {
    if (!found.tops[i].is_zero()) used.push_back(ansatz.products[i / ansatz.repeated.size()]);
  }
  std::erase_if(ansatz.products, [&](const HarmonicProduct& part) {
    return std::ranges::none_of(
        used, [&](const HarmonicProduct& whole) { return std::ranges::includes(whole, part); });
  });
  // One harmonic number times a weight cannot be bettered.
  const auto zeros = std::ranges::count_if(found.tops, &Polynomial::is_zero);
  if (std::ssize(found.tops) - zeros == 1) return;
  const bool has_multiple = std::ranges::any_of(
      used, [](const HarmonicProduct& product) { return product.back().multiple > 1; });
  for (const long shift : shifts_shown(found.bottoms[0])) {
    for (const long more : {0, -1, 1}) {
      if (more == 0 ? shift != 0 : has_multiple) forms.offer(ansatz.basis(shift, more));
    }
  }
}

}  // namespace

bool offer_harmonic_forms(ShortestForm& forms, const std::vector<symbolic::Kernel>& kernels,
                          const std::vector<symbolic::Kernel>& repeated, long order,
                          bool products) {
  HarmonicAnsatz ansatz{{{h1}}, kernels, repeated};
  const auto fits = [&] {
    const std::optional<Combination> found = forms.offer(ansatz.basis());
    if (found) offer_shifts(forms, ansatz, *found);
    return found.has_value();
  };
  if (products) {
    ansatz.products = {{h1, h1}, {h2}, {h1}};
    if (fits()) return true;
    ansatz.products = {{h1, h1, h1}, {h1, h2}, {h3}, {h1, h1}, {h2}, {h1}};
    if (fits()) return true;
    ansatz.products = {{doubled, doubled}, {h1, doubled}, {h1, h1}, {{2, 2}}, {h2},
                       {doubled},          {h1}};
    return fits();
  }
  if (fits()) return true;
  for (long each = 2; each <= order; ++each) {
    ansatz.products.insert(ansatz.products.begin(), {{1, each}});
  }
  if (order > 1 && fits()) return true;
  ansatz.products = {{doubled}, {h1}};
  if (fits()) return true;
  ansatz.products = {{{4, 1}}, {{3, 1}}, {{2, 2}}, {doubled}, {h2}, {h1}};
  return fits();
}

void search_harmonic(Selection& selection) {
  constexpr long most_fitted_terms = 48;
  const Terms opening = opening_terms(selection.terms(), most_fitted_terms);
  // Harmonic numbers bring ever new primes into the denominators, which then grow about as e^n.
  const auto has_long_denominator = [&](long n) {
    return 3 * static_cast<long>(bit_length(opening.at(n).get_den()) - 1) >= n - latest_cancelled;
  };
  if (std::labs(opening.first) > symbolic::farthest_start || opening.size() < fewest_terms ||
      std::ranges::all_of(opening.values, is_integer) ||
      !(has_long_denominator(opening.last()) || has_long_denominator(opening.last() - 1))) {
    return;
  }
  const std::vector<std::vector<HarmonicProduct>> choices{
      {{h1}}, {{h2}}, {{doubled}}, {{h3}}, {{h2}, {h1}}, {{doubled}, {h1}}, {{h1, h1}, {h2}, {h1}}};
  for (const std::vector<HarmonicProduct>& products : choices) {
    const HarmonicAnsatz ansatz{products};
    const Polish polish = [&](ShortestForm& forms, const Combination& found) {
      offer_shifts(forms, ansatz, found);
    };
    // A shift can save unknowns, which matters only if terms are few.
    const bool few = opening.size() < most_fitted_terms / 3 && products.size() == 1;
    for (const long shift : {0, -1, 1}) {
      if (shift != 0 && !few) break;
      if (search_basis(selection, opening, ansatz.basis(shift), Kind::p_recursive, 1,
                       shift == 0 ? polish : Polish{})) {
        return;
      }
    }
  }
}

}  // namespace exacta::guess
