#include "exacta/lang/lists/lists.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {

void fail_position(const List& items, const Value& position) {
  if (!position.is_integer()) {
    throw InputError("a position must be a whole number, not " + describe(position));
  }
  throw InputError(fmt::format("there is no position {} in a list of {}{}", abbreviate(position),
                               items.size(), position == 0 ? "; positions count from 1" : ""));
}

}  // namespace exacta::lang
