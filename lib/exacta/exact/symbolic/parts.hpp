// What a RationalFunction holds, for code that calls FLINT on it.
#pragma once

#include <string>
#include <vector>

#include "exacta/exact/calcium.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"

namespace exacta {

/// FLINT's description of the polynomials in this many symbols, in lexicographic order. It never
/// changes. Throws LimitError for too many symbols.
const fmpz_mpoly_ctx_struct* polynomial_ring(std::size_t symbols);

struct RationalFunction::Parts {
  /// Zero, over these sorted symbols.
  explicit Parts(std::vector<std::string> names);
  /// `other` over these sorted symbols, which include all that it uses.
  Parts(const Parts& other, std::vector<std::string> names);
  Parts(Parts&& other) noexcept;
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  Parts& operator=(Parts&&) = delete;
  ~Parts();

  /// The place of a symbol, or -1.
  long index_of(std::string_view symbol) const;
  /// The highest power of each symbol in one of the two polynomials. They are 0 for zero.
  std::vector<long> degrees(const fmpz_mpoly_struct& polynomial) const;
  /// One of its polynomials, or another of its ring, as a value.
  RationalFunction value_of(const fmpz_mpoly_struct& polynomial) const;

  std::vector<std::string> symbols;
  const fmpz_mpoly_ctx_struct* ring;
  fmpz_mpoly_q_struct quotient{};
};

/// Throws LimitError for a power of a symbol that is too high.
void require_degree(double degree);

}  // namespace exacta
