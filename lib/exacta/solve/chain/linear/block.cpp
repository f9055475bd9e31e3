#include "exacta/solve/chain/linear/block.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <string>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"

namespace exacta::solve::linear {

bool is_solution(const Block& block, const Solution& x, const std::vector<Integer>& right) {
  if (sgn(x.denominator) <= 0) return false;
  std::atomic<bool> holds = true;
  const std::size_t work_a_row =
      (block.rows.edges.size() / block.size() + 2) * (words_of(x.denominator) + 8);
  for_row_ranges(block.size(), work_a_row, [&](std::size_t first, std::size_t end) {
    Integer sum;
    Integer left;
    for (std::size_t i = first; i < end && holds; ++i) {
      sum = right[i] * x.denominator;
      for (const Edge edge : block.rows[i]) {
        block.chain.add_product(sum, edge.weight, x.numerators[edge.to]);
      }
      left = block.diagonal[i] * x.numerators[i];
      if (left != sum) holds = false;
    }
  });
  return holds;
}

bool is_spread_out(const Block& block) {
  const double far = 2.5 * std::log2(static_cast<double>(block.size()));
  std::vector<bool> seen(block.size());
  std::vector<State> queue{0};
  seen[0] = true;
  std::size_t next = 0;
  for (int depth = 0; depth < far; ++depth) {
    for (const std::size_t end = queue.size(); next < end; ++next) {
      poll_cancellation(next);
      for (const Edge edge : block.rows[queue[next]]) {
        if (seen[edge.to]) continue;
        seen[edge.to] = true;
        queue.push_back(edge.to);
      }
    }
  }
  // A thin tail, such as the last moves of a long game, does not count.
  return queue.size() < block.size() - block.size() / 8;
}

void for_row_ranges(std::size_t rows, std::size_t work_a_row,
                    const std::function<void(std::size_t, std::size_t)>& body) {
  constexpr std::size_t work_worth_a_thread = 200'000;
  const std::size_t length = work_worth_a_thread / work_a_row + 1;
  const std::size_t ranges = (rows + length - 1) / length;
  parallel_for_if(ranges > 2, ranges, [&](std::size_t range) {
    throw_if_cancelled();
    body(range * length, std::min(rows, (range + 1) * length));
  });
}

void assign_wide(Integer& x, Wide value) {
  const auto size = static_cast<UnsignedWide>(value < 0 ? -value : value);
  const mp_size_t words = size >> 64U == 0 ? 1 : 2;
  mp_limb_t* limbs = mpz_limbs_write(x.get_mpz_t(), words);
  limbs[words - 1] = static_cast<mp_limb_t>(size >> 64U);
  limbs[0] = static_cast<mp_limb_t>(size);
  mpz_limbs_finish(x.get_mpz_t(), value < 0 ? -words : words);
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
      block.chain.subtract_long_product(product, edge.weight, digits[edge.to]);
    }
  }
  const auto size = static_cast<UnsignedWide>(sum < 0 ? -sum : sum);
  const mp_limb_t limbs[] = {static_cast<mp_limb_t>(size), static_cast<mp_limb_t>(size >> 64U)};
  mpz_t view;
  mpz_add(product.get_mpz_t(), product.get_mpz_t(), mpz_roinit_n(view, limbs, sum < 0 ? -2 : 2));
}

void require_room(std::size_t words) {
  if (words > max_value_words) {
    throw LimitError("the exact values of all the chain's states would take more than 2 GB");
  }
}

void refuse_work(const Block& block) {
  throw LimitError("the equations of " + std::to_string(block.size()) +
                   " states that all lead to each other would take more than 3*10^11 steps");
}

}  // namespace exacta::solve::linear
