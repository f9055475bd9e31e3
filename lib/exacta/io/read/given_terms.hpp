// The terms that a user means by one piece of text: a pasted list, the name of a file, an
// expression whose value is a list, or an expression over ranges.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exacta/io/read/sequence.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::io {

struct GivenTerms {
  std::string text;
  /// Each is `name=list`. With any, the text is an expression in those names.
  std::vector<lang::Source> ranges{};
  /// The heading of a file's column of terms.
  std::optional<std::string> column{};
  /// The first index, where the input has none. The default is 1.
  std::optional<long> offset{};
  /// It is called only if the text is an expression.
  std::function<lang::Setup()> setup{};
};

struct TermLimits {
  /// The most points in the ranges.
  long terms;
  /// The greatest size of the first index.
  long first_index;
};

/// The sequence always has a first index. Throws InputError for a term that is not rational, and
/// LimitError past the limits.
Sequence read_given_terms(const GivenTerms& given, TermLimits limits);

}  // namespace exacta::io
