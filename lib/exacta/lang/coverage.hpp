// What the statements that held in a Session were tested on, as recorded while they ran.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace exacta::lang {

/// A comprehension or a sum that ran, or a call such as `all(v)` on a list that neither made.
struct RangeUse {
  /// `n in 1..30`, or the call.
  std::string text;
  bool is_call = false;
  /// The definition that holds it, if one does, and whether that has arguments.
  std::string definition{};
  bool in_function = false;
  std::size_t offset = 0;
  /// The fewest and the most points that it had in one run.
  std::uint64_t least = 0;
  std::uint64_t most = 0;
  /// Whether a statement was checked at its points, or at only some of them.
  bool checked = false;
  bool partly = false;
  /// Whether it was empty in such a check, and whether the statement or a conjunct of it then
  /// rested on nothing else.
  bool was_empty = false;
  bool relied_on = false;
  /// Whether it was empty as the base case of a recursion, as the moves of a finished game are.
  bool base_case = false;
  /// Whether it was empty as the value of a function at one point, as in `moves(0) == []`, and was
  /// no search that failed to look anywhere.
  bool empty_as_value = false;
  /// Whether it was a search whose ends were the wrong way round, as in `30..1`.
  bool ran_backward = false;
};

struct Coverage {
  /// Whether some statement held, and whether one did for any reason but an empty range.
  bool held = false;
  bool tested = false;
  /// Those outside definitions first, each group in the order of the text.
  std::vector<RangeUse> ranges{};

  /// Adds the record of another Session that ran the same statements.
  void add(const Coverage& other);
};

}  // namespace exacta::lang
