#include "exacta/solve/matrix/payoffs.hpp"

#include <fmt/format.h>

#include <utility>

#include "exacta/base/errors.hpp"

namespace exacta::solve {
namespace {

std::vector<const Rational*> entries_of(const PayoffRows& rows) {
  std::vector<const Rational*> entries;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != rows[0].size()) {
      throw InputError(fmt::format("row {} has length {}, but row 1 has length {}", i + 1,
                                   rows[i].size(), rows[0].size()));
    }
    for (const Rational& entry : rows[i]) entries.push_back(&entry);
  }
  return entries;
}

}  // namespace

Payoffs::Payoffs(std::vector<const Rational*> entries, std::size_t columns)
    : entries_(std::move(entries)), columns_(columns) {
  if (entries_.empty() || columns == 0 || entries_.size() % columns != 0) {
    throw InputError("a matrix game needs at least one row and one column, and whole rows");
  }
}

Payoffs::Payoffs(const PayoffRows& rows)
    : Payoffs(entries_of(rows), rows.empty() ? 0 : rows[0].size()) {}

Payoffs Payoffs::transposed() const {
  std::vector<const Rational*> entries;
  entries.reserve(entries_.size());
  for (std::size_t j = 0; j < columns(); ++j) {
    for (std::size_t i = 0; i < rows(); ++i) entries.push_back(&(*this)(i, j));
  }
  return {std::move(entries), rows()};
}

}  // namespace exacta::solve
