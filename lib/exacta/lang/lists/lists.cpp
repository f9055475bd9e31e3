#include "exacta/lang/lists/lists.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {

void fail_position(const List& items, const Value& position) {
  if (!position.is_integer()) {
    throw InputError("a position must be a whole number, not " + describe(position));
  }
  const bool fits_from_end =
      position.is_small() && position.small() < 0 && position.small() >= -std::ssize(items);
  const char* hint =
      position == 0 ? "; positions count from 1"
      : fits_from_end
          ? "; only an index that is written with a minus sign, as in v[-1], counts from the end"
          : "";
  throw InputError(fmt::format("there is no position {} in a list of {}{}", abbreviate(position),
                               items.size(), hint));
}

}  // namespace exacta::lang
