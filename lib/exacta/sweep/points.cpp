#include "exacta/sweep/points.hpp"

namespace exacta::sweep {

Points points_of(const lang::Sweep& ranges) {
  return {ranges.names(),
          [cursor = ranges]() mutable { return cursor.next() ? &cursor.point() : nullptr; },
          [ranges] { return ranges.count().value_or(0); }};
}

}  // namespace exacta::sweep
