#include "exacta/exact/symbolic/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"

namespace exacta {

const fmpz_mpoly_ctx_struct* polynomial_ring(std::size_t symbols) {
  if (symbols > max_symbols) {
    throw LimitError(fmt::format("a formula is limited to {} symbols", max_symbols));
  }
  // They are never destroyed, as a thread may still work while the process ends.
  static const auto* const rings = [] {
    auto* all = new std::vector<fmpz_mpoly_ctx_struct>(max_symbols + 1);
    for (long n = 0; n < std::ssize(*all); ++n) {
      fmpz_mpoly_ctx_init(&(*all)[n], std::max(n, 1L), ORD_LEX);
    }
    return all;
  }();
  return &(*rings)[symbols];
}

void require_degree(double degree) {
  if (degree > max_symbol_degree) {
    throw LimitError("the degree in a symbol would be past the limit of 100,000");
  }
}

RationalFunction::Parts::Parts(std::vector<std::string> names)
    : symbols(std::move(names)), ring(polynomial_ring(symbols.size())) {
  fmpz_mpoly_q_init(&quotient, ring);
}

RationalFunction::Parts::Parts(const Parts& other, std::vector<std::string> names)
    : Parts(std::move(names)) {
  std::vector<long> places;
  for (const std::string& symbol : other.symbols) places.push_back(index_of(symbol));
  std::vector<ulong> from(std::max<std::size_t>(places.size(), 1));
  std::vector<ulong> to(std::max<std::size_t>(symbols.size(), 1));
  // Both lists of symbols are sorted, so the terms keep their order.
  const auto copy = [&](fmpz_mpoly_struct& target, const fmpz_mpoly_struct& source) {
    fmpz_mpoly_zero(&target, ring);
    for (long i = 0; i < source.length; ++i) {
      fmpz_mpoly_get_term_exp_ui(from.data(), &source, i, other.ring);
      for (std::size_t j = 0; j < places.size(); ++j) {
        if (places[j] >= 0) to[places[j]] = from[j];
      }
      fmpz_mpoly_push_term_fmpz_ui(&target, source.coeffs + i, to.data(), ring);
    }
  };
  copy(quotient.num, other.quotient.num);
  copy(quotient.den, other.quotient.den);
}

RationalFunction::Parts::Parts(Parts&& other) noexcept
    : symbols(std::move(other.symbols)),
      ring(std::exchange(other.ring, nullptr)),
      quotient(other.quotient) {}

RationalFunction::Parts::~Parts() {
  if (ring != nullptr) fmpz_mpoly_q_clear(&quotient, ring);
}

long RationalFunction::Parts::index_of(std::string_view symbol) const {
  const auto found = std::lower_bound(symbols.begin(), symbols.end(), symbol);
  return found != symbols.end() && *found == symbol ? found - symbols.begin() : -1;
}

std::vector<long> RationalFunction::Parts::degrees(const fmpz_mpoly_struct& polynomial) const {
  std::vector<long> result(symbols.size());
  if (!result.empty() && polynomial.length > 0) {
    fmpz_mpoly_degrees_si(result.data(), &polynomial, ring);
  }
  return result;
}

RationalFunction RationalFunction::Parts::value_of(const fmpz_mpoly_struct& polynomial) const {
  Parts result(symbols);
  fmpz_mpoly_set(&result.quotient.num, &polynomial, ring);
  return RationalFunction(std::move(result));
}

}  // namespace exacta
