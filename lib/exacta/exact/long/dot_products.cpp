#include "exacta/exact/long/dot_products.hpp"

#include <algorithm>

#include "exacta/base/parallel.hpp"
#include "exacta/exact/long/multiplier.hpp"

namespace exacta::detail {
namespace {

/// The bits of the longest of these numbers, or 0 if one is negative.
std::size_t most_bits(const std::vector<IntegerPair>& pairs) {
  std::size_t bits = 0;
  for (const IntegerPair& pair : pairs) {
    if (pair.x < 0 || pair.y < 0) return 0;
    bits = std::max({bits, bit_length(pair.x), bit_length(pair.y)});
  }
  return bits;
}

}  // namespace

std::optional<std::vector<Integer>> dot_products(const std::vector<IntegerPair>& rows,
                                                 const std::vector<IntegerPair>& columns) {
  const std::size_t row_bits = most_bits(rows);
  const std::size_t column_bits = most_bits(columns);
  if (!Multiplier::suits(row_bits, column_bits)) return std::nullopt;
  const Multiplier multiplier(row_bits, column_bits);
  const bool threads = multiplier.is_worth_threads();
  std::vector<Transformed> factors(2 * (rows.size() + columns.size()));
  parallel_for_if(threads, factors.size(), [&](std::size_t i) {
    const IntegerPair& pair = i / 2 < rows.size() ? rows[i / 2] : columns[i / 2 - rows.size()];
    factors[i] = multiplier.transform(i % 2 == 0 ? pair.x : pair.y);
  });
  std::vector<Integer> results(rows.size() * columns.size());
  parallel_for_if(threads, results.size(), [&](std::size_t i) {
    const Transformed* row = &factors[2 * (i % rows.size())];
    const Transformed* column = &factors[2 * (rows.size() + i / rows.size())];
    results[i] = multiplier.dot(row[0], column[0], row[1], column[1]);
  });
  return results;
}

}  // namespace exacta::detail
