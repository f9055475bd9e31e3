#include "exacta/solve/chain/linear/dense.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/exact/integer_matrix.hpp"

namespace exacta::solve::linear {
namespace {

constexpr std::size_t max_tiny_block = 8;
/// FLINT's inverse cannot be cancelled, so it may take only a moment.
constexpr double max_inverse_steps = 1e9;

}  // namespace

bool suits_dense(const Block& block, const std::vector<Integer>& right) {
  if (block.size() <= max_tiny_block) return true;
  // The determinant of an M-matrix is at most the product of its diagonal.
  double words = 1;
  std::size_t right_words = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    words += static_cast<double>(bit_length(block.diagonal[i])) / 64;
    right_words += words_of(right[i]);
  }
  const auto size = static_cast<double>(block.size());
  const double length = static_cast<double>(right_words) / size;
  const double inverse_steps = 10 * size * size * size * words * words;
  return inverse_steps < max_inverse_steps &&
         inverse_steps + size * size * length * words < 4 * size * length * (length + 50);
}

Solution solve_dense(const Block& block, const std::vector<Integer>& right) {
  const auto size = static_cast<slong>(block.size());
  IntegerMatrix a(size, size);
  for (slong i = 0; i < size; ++i) {
    fmpz_set_mpz(fmpz_mat_entry(a, i, i), block.diagonal[i].get_mpz_t());
    for (const Edge edge : block.rows[i]) {
      fmpz_neg(fmpz_mat_entry(a, i, edge.to), to_fmpz(block.chain.integer(edge.weight)));
    }
  }
  IntegerMatrix inverse(size, size);
  Fmpz denominator;
  Fmpz content;
  fmpz_mat_inv(inverse, denominator, a);
  fmpz_mat_content(content, inverse);
  fmpz_gcd(content, content, denominator);
  if (fmpz_sgn(denominator) < 0) fmpz_neg(content, content);
  fmpz_mat_scalar_divexact_fmpz(inverse, inverse, content);
  fmpz_divexact(denominator, denominator, content);
  Solution x{std::vector<Integer>(block.size()), from_fmpz(denominator)};
  Integer entry;
  for (slong i = 0; i < size; ++i) {
    throw_if_cancelled();
    for (slong j = 0; j < size; ++j) {
      fmpz_get_mpz(entry.get_mpz_t(), fmpz_mat_entry(inverse, i, j));
      mpz_addmul(x.numerators[i].get_mpz_t(), entry.get_mpz_t(), right[j].get_mpz_t());
    }
  }
  if (!is_solution(block, x, right)) throw SelfCheckError("a solution fails its equations");
  return x;
}

}  // namespace exacta::solve::linear
