// Internal. Memory for transforms. The system takes back a long array as soon as it is freed, and
// clearing a fresh one costs a third as much as the transform in it. So long arrays are cut from
// slabs, which are kept for as long as the work lasts.
#pragma once

#include <cstddef>
#include <memory>

#include "exacta/exact/long/residues.hpp"

namespace exacta::detail {

class Slabs;

/// The slabs of this thread's context. They are freed when nobody holds this pointer.
std::shared_ptr<Slabs> keep_slabs();

/// Room for points, which start out with no value.
class Points {
 public:
  Points() = default;
  explicit Points(std::size_t count);

  Point* get() const { return first_.get(); }
  Point& operator[](std::size_t i) const { return first_.get()[i]; }

 private:
  struct Release {
    /// Null for a short array, which is an allocation of its own.
    std::shared_ptr<Slabs> slabs;
    void operator()(Point* first) const;
  };

  std::unique_ptr<Point, Release> first_;
};

}  // namespace exacta::detail
