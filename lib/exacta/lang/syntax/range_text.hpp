// The parts of a range `name=list` as they were written, for making other ranges from it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exacta/lang/source.hpp"

namespace exacta::lang {

struct RangeText {
  std::string name;
  std::string list;
  /// Where the list is written `first..last`.
  struct Ends {
    std::string first;
    std::string last;
  };
  std::optional<Ends> ends{};

  std::string whole() const { return name + "=" + list; }
};

/// Throws InputError for a malformed range.
RangeText range_text(const Source& range);

/// Whether any of the names stands in the text, bound there or not.
bool mentions(const std::string& text, const std::vector<std::string>& names);

}  // namespace exacta::lang
