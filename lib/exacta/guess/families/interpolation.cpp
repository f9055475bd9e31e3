#include "exacta/guess/families/interpolation.hpp"

#include <flint/nmod_mat.h>

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

/// One solution of the equations so far.
struct BasisRow {
  long degree = 0;
  /// What it leaves in each equation still to come.
  Words residual;
  Words coefficients{};
};

void add_multiple(BasisRow& row, const BasisRow& pivot, Word c, long from, nmod_t mod) {
  _nmod_vec_scalar_addmul_nmod(row.residual.data() + from, pivot.residual.data() + from,
                               std::ssize(row.residual) - from, c, mod);
  _nmod_vec_scalar_addmul_nmod(row.coefficients.data(), pivot.coefficients.data(),
                               std::ssize(pivot.coefficients), c, mod);
}

/// Multiplies the row by x - x_j.
void raise_degree(BasisRow& row, const Equations& equations, long j) {
  const nmod_t mod = equations.mod;
  const Word point = equations.points[j];
  for (long k = j + 1; k < std::ssize(row.residual); ++k) {
    row.residual[k] = nmod_mul(row.residual[k], nmod_sub(equations.points[k], point, mod), mod);
  }
  ++row.degree;
  if (row.coefficients.empty()) return;
  Words raised(equations.columns.size(), 0);
  raised.insert(raised.end(), row.coefficients.begin(), row.coefficients.end());
  _nmod_vec_scalar_addmul_nmod(raised.data(), row.coefficients.data(), std::ssize(row.coefficients),
                               nmod_neg(point, mod), mod);
  row.coefficients = std::move(raised);
}

Words first_echelon_row(const std::vector<BasisRow>& rows, nmod_t mod) {
  const long width = std::ssize(rows[0].coefficients);
  Owned<nmod_mat_struct, nmod_mat_init, nmod_mat_clear> matrix(std::ssize(rows), width, mod.n);
  for (long i = 0; i < std::ssize(rows); ++i) {
    for (long k = 0; k < width; ++k) nmod_mat_set_entry(matrix, i, k, rows[i].coefficients[k]);
  }
  nmod_mat_rref(matrix);
  Words result(width);
  for (long k = 0; k < width; ++k) result[k] = nmod_mat_get_entry(matrix, 0, k);
  return result;
}

Solution reduce_basis(Equations& equations, long most_degree, bool with_coefficients) {
  const nmod_t mod = equations.mod;
  std::vector<BasisRow> rows;
  for (Words& column : equations.columns) {
    rows.push_back({.residual = std::move(column)});
    if (!with_coefficients) continue;
    rows.back().coefficients.resize(equations.columns.size());
    rows.back().coefficients[rows.size() - 1] = 1;
  }
  // An equation cuts down the solutions of degree d exactly when its pivot has degree d or less.
  std::vector<long> last_cut(most_degree + 1, 0);
  for (long j = 0; j < std::ssize(equations.points) && !rows.empty(); ++j) {
    throw_if_cancelled();
    auto pivot = rows.end();
    for (auto row = rows.begin(); row != rows.end(); ++row) {
      if (row->residual[j] != 0 && (pivot == rows.end() || row->degree < pivot->degree))
        pivot = row;
    }
    if (pivot == rows.end()) continue;
    const Word scale = nmod_neg(nmod_inv(pivot->residual[j], mod), mod);
    for (BasisRow& row : rows) {
      if (&row == &*pivot || row.residual[j] == 0) continue;
      add_multiple(row, *pivot, nmod_mul(row.residual[j], scale, mod), j + 1, mod);
    }
    last_cut[pivot->degree] = j + 1;
    if (pivot->degree == most_degree) {
      rows.erase(pivot);
    } else {
      raise_degree(*pivot, equations, j);
    }
  }

  Solution result{.degree = most_degree + 1};
  if (rows.empty()) return result;
  for (const BasisRow& row : rows) result.degree = std::min(result.degree, row.degree);
  std::erase_if(rows, [&](const BasisRow& row) { return row.degree > result.degree; });
  result.count = std::ssize(rows);
  result.settled = *std::max_element(last_cut.begin(), last_cut.begin() + result.degree + 1);
  if (with_coefficients) result.coefficients = first_echelon_row(rows, mod);
  return result;
}

}  // namespace

Solution count_solutions(Equations equations, long most_degree) {
  return reduce_basis(equations, most_degree, false);
}

Solution solve(Equations equations, long most_degree) {
  return reduce_basis(equations, most_degree, true);
}

}  // namespace exacta::guess
