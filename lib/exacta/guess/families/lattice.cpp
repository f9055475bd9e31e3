// Guessing with little data, after Kauers and Koutschan. With fewer equations than unknowns the
// recurrences that fit form a lattice, and a true one tends to be far shorter than the rest.
#include "exacta/exact/integer_matrix.hpp"

// clang-format off
#include <flint/fmpz_lll.h>
// clang-format on

#include <algorithm>

#include "exacta/base/progress.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/recurrences.hpp"

namespace exacta::guess {
namespace {

using Lattice = IntegerMatrix;

/// A reduced basis of the integer solutions, in powers of n - centre. The equations are imposed one
/// at a time, each as a heavily weighted last column, which keeps the numbers short.
std::vector<std::vector<Integer>> reduced_solutions(const Terms& terms, Bounds size, long centre) {
  const long width = (size.order + 1) * (size.degree + 1);
  std::vector<std::vector<Integer>> basis(width, std::vector<Integer>(width));
  for (long i = 0; i < width; ++i) basis[i][i] = 1;
  fmpz_lll_t context;
  fmpz_lll_context_init_default(context);
  Progress progress("lattice reduction", terms.size() - size.order);
  for (long n = terms.first + size.order; n <= terms.last() && !basis.empty();
       ++n, progress.advance()) {
    std::vector<Rational> equation;
    for (long k = 0; k < width; ++k) {
      equation.emplace_back(terms.at(n - k % (size.order + 1)) *
                            power(n - centre, k / (size.order + 1)));
    }
    const Integer denominator = common_denominator(equation);
    Lattice lattice(std::ssize(basis), width + 1);
    std::vector<Integer> residuals;
    std::size_t bits = 0;
    for (long i = 0; i < std::ssize(basis); ++i) {
      Rational residual = 0;
      for (long k = 0; k < width; ++k) {
        fmpz_set_mpz(fmpz_mat_entry(lattice, i, k), basis[i][k].get_mpz_t());
        residual += equation[k] * basis[i][k];
      }
      residuals.emplace_back(residual * denominator);
      bits = std::max(bits, bit_length(residuals.back()));
    }
    const auto weight = static_cast<std::size_t>(std::labs(fmpz_mat_max_bits(lattice))) +
                        bits / std::max<std::size_t>(basis.size() - 1, 1) + basis.size() + 16;
    for (long i = 0; i < std::ssize(basis); ++i) {
      fmpz_set(fmpz_mat_entry(lattice, i, width), to_fmpz(residuals[i] << weight));
    }
    fmpz_lll(lattice, nullptr, context);
    basis.clear();
    for (long i = 0; i < std::ssize(residuals); ++i) {
      if (fmpz_is_zero(fmpz_mat_entry(lattice, i, width)) == 0) continue;
      std::vector<Integer>& row = basis.emplace_back();
      for (long k = 0; k < width; ++k) row.push_back(from_fmpz(fmpz_mat_entry(lattice, i, k)));
    }
  }
  return basis;
}

long length_in_bits(const std::vector<Integer>& vector) {
  Integer square = 0;
  for (const Integer& x : vector) square += x * x;
  return static_cast<long>(bit_length(square)) / 2;
}

/// For whole terms: how many bits the next terms divided out and stayed whole; -1 if one did not.
long bits_divided_out(const Formula& formula, const Terms& terms) {
  if (!std::ranges::all_of(terms.values, is_integer)) return 0;
  const Terms more{values_of(formula, terms.last() + terms_kept_whole), terms.first};
  if (!std::ranges::all_of(more.values, is_integer)) return -1;
  const auto& recurrence = std::get<Recurrence>(formula.rule);
  long bits = 0;
  for (long n = terms.last() + 1; n <= more.last(); ++n) {
    // What divides every term that the step reads was bound to divide out.
    Integer common = 0;
    for (long i = 1; i <= recurrence.order(); ++i) common = gcd(common, more.at(n - i).get_num());
    const Integer divisor = recurrence.p[0].at(n).get_num();
    bits += static_cast<long>(bit_length(divisor / gcd(divisor, common))) - 1;
  }
  return bits;
}

}  // namespace

double lattice_work(const Terms& terms, Bounds size) {
  constexpr double most_steps = 5e11;
  double bits = 0;
  for (const Rational& x : terms.values) {
    bits += static_cast<double>(bit_length(x.get_num()) + bit_length(x.get_den()) + size.degree);
  }
  const auto unknowns = static_cast<double>((size.order + 1) * (size.degree + 1));
  return unknowns * unknowns * unknowns * unknowns * bits * (1 + bits / 1e4) / most_steps;
}

std::optional<JudgedCandidate> by_lattice(const Terms& terms, const Residues& residues,
                                          Bounds size) {
  // Coefficients tend to be smallest about the middle of the terms that the recurrence links.
  const long middle = size.order / 2;
  for (const long centre : {middle, middle + 1, middle - 1}) {
    const auto basis = reduced_solutions(terms, size, centre);
    if (basis.size() < 2) return std::nullopt;
    Recurrence found = unpacked({basis[0].begin(), basis[0].end()}, {size.order, false});
    for (Polynomial& p : found.p) p = p.shifted(-centre);
    const std::optional<Recurrence> recurrence = found.normalised();
    if (!recurrence) continue;
    std::optional<Candidate> candidate = with_base_cases(*recurrence, terms, residues);
    if (!candidate || candidate->formula.start > terms.first || !candidate->singular.empty() ||
        values_of(candidate->formula, terms.last()) != terms.values) {
      continue;
    }
    const long gap = length_in_bits(basis[1]) - length_in_bits(basis[0]);
    const long whole = bits_divided_out(candidate->formula, terms);
    const bool stands_out = gap >= least_gap_bits && gap * std::ssize(basis) >= convincing_bits;
    if (whole < 0 || (!stands_out && whole < convincing_bits)) continue;
    const std::string caution =
        std::string(
            "The evidence is weaker: there are fewer terms than unknowns, so none was spare. ") +
        "Lattice reduction chose this recurrence for its small coefficients" +
        (whole > 0 ? ", and its next terms are whole numbers." : ".");
    return JudgedCandidate{std::move(*candidate),
                           {.believed = true, .evidence = {terms.size(), 0, {caution}}}};
  }
  return std::nullopt;
}

}  // namespace exacta::guess
