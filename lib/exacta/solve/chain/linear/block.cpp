#include "exacta/solve/chain/linear/block.hpp"

#include <string>

#include "exacta/base/errors.hpp"

namespace exacta::solve::linear {

bool is_solution(const Block& block, const Solution& x, const std::vector<Integer>& right) {
  if (sgn(x.denominator) <= 0) return false;
  Integer sum;
  Integer left;
  for (std::size_t i = 0; i < block.size(); ++i) {
    sum = right[i] * x.denominator;
    for (const Edge edge : block.rows[i]) {
      block.chain.add_product(sum, edge.weight, x.numerators[edge.to]);
    }
    left = block.diagonal[i] * x.numerators[i];
    if (left != sum) return false;
  }
  return true;
}

void row_product(const Block& block, std::size_t row, std::span<const std::int64_t> digits,
                 Integer& product) {
  product = block.diagonal[row] * static_cast<long>(digits[row]);
  // Fewer than 2^32 terms, each below 2^93.
  Wide sum = 0;
  for (const Edge edge : block.rows[row]) {
    if (edge.weight < long_weight) {
      sum -= Wide{digits[edge.to]} * std::int64_t{edge.weight};
    } else {
      block.chain.add_product(product, edge.weight, static_cast<long>(-digits[edge.to]));
    }
  }
  const auto size = static_cast<UnsignedWide>(sum < 0 ? -sum : sum);
  const mp_limb_t limbs[] = {static_cast<mp_limb_t>(size), static_cast<mp_limb_t>(size >> 64U)};
  mpz_t view;
  mpz_add(product.get_mpz_t(), product.get_mpz_t(), mpz_roinit_n(view, limbs, sum < 0 ? -2 : 2));
}

void require_room(std::size_t words) {
  if (words > std::size_t{1} << 28U) {
    throw LimitError("the exact values of all the chain's states would take more than 2 GB");
  }
}

void refuse_work(const Block& block) {
  throw LimitError("the equations of " + std::to_string(block.size()) +
                   " states that all lead to each other would take more than 3*10^11 steps");
}

}  // namespace exacta::solve::linear
