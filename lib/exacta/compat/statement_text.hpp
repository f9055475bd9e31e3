// The ranges of a statement as its text spells them. lang/coverage.hpp has those that really ran.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "exacta/audit/evidence/equation_text.hpp"

namespace exacta::audit {

/// A comprehension that stands for "at every point": in `all([...])`, `not any([...])`,
/// `[...] == [...]`, or a search for exceptions, `[... if bad] == []` or `len([... if bad]) == 0`.
struct Quantifier {
  /// Where it stands in the statement's text, brackets included.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// What follows the first `for`, without the filters of a search: `n in 1..30`.
  std::string range{};
  std::vector<std::string> names{};
  /// A condition that marks the points at which the statement fails. Empty for two lists.
  std::string fails{};
};

/// Those on which the statement's truth rests, in order. They never overlap.
std::vector<Quantifier> quantifiers(const lang::Source& statement);

struct DefinedRange {
  std::string range;
  /// The name whose definition holds it.
  std::string definition;
};

/// The ranges of such comprehensions in the definitions on which the statement's truth rests: its
/// own, or those of these files.
std::vector<DefinedRange> defined_ranges(const lang::Source& statement,
                                         const std::vector<lang::Source>& files);

}  // namespace exacta::audit
