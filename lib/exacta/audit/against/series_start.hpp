// Where a pasted generating function starts, beside where a file's terms do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

class SeriesStart {
 public:
  /// Throws InputError for a generating function with a pole, as its terms start at n = 0.
  SeriesStart(const lang::Setup& setup, const Conjecture& conjecture);

  /// For a list of bare terms: the index that puts its first term that is not 0 at the series' own.
  std::optional<long> offset_of(const std::vector<io::Sheet>& sheets) const;

  /// Says so if the series has a term before this index, which no row can test.
  std::vector<std::string> remarks_for(const lang::Value& first_index) const;

 private:
  /// The first power that has a term. Nothing without a generating function, or if it is far out.
  std::optional<long> first_power_;
};

}  // namespace exacta::audit
