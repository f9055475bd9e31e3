// Products of long integers by number-theoretic transforms in vector registers. A product of 2x2
// matrices takes 12 transforms here, where eight separate products would take 24.
#pragma once

#include <optional>
#include <vector>

#include "exacta/exact/numbers.hpp"

namespace exacta::detail {

struct IntegerPair {
  const Integer& x;
  const Integer& y;
};

/// row.x * column.x + row.y * column.y for each column and, within it, each row. Nothing where GMP
/// must do it: for negative, short, lopsided or enormous numbers, or without AVX2.
std::optional<std::vector<Integer>> dot_products(const std::vector<IntegerPair>& rows,
                                                 const std::vector<IntegerPair>& columns);

}  // namespace exacta::detail
