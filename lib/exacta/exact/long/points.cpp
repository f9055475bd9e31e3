#include "exacta/exact/long/points.hpp"

#include <list>
#include <map>
#include <mutex>

#include "exacta/base/context.hpp"

namespace exacta::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t points_in_a_huge_page = huge_page / sizeof(Point);

struct SlabsOfContext {
  std::mutex mutex;
  std::weak_ptr<Slabs> slabs;
};

}  // namespace

class Slabs {
 public:
  Point* take(std::size_t count) {
    const std::lock_guard lock(mutex_);
    for (Slab& slab : slabs_) {
      if (Point* first = slab.take(count)) return first;
    }
    // The idle slabs are all too small, and the new one can be cut up to stand in for them.
    slabs_.remove_if([](const Slab& slab) { return slab.taken.empty(); });
    return slabs_.emplace_back(count).take(count);
  }

  void give_back(Point* first) {
    const std::lock_guard lock(mutex_);
    for (Slab& slab : slabs_) slab.taken.erase(first);
  }

 private:
  struct Slab {
    /// It starts where a huge page does. The bytes before that are never touched.
    explicit Slab(std::size_t count) {
      std::size_t room = count * sizeof(Point) + huge_page;
      memory.reset(new char[room]);
      void* first = memory.get();
      begin = static_cast<Point*>(std::align(huge_page, count * sizeof(Point), first, room));
      end = begin + count;
    }

    /// The first gap that is wide enough, or null.
    Point* take(std::size_t count) {
      Point* gap = begin;
      for (const auto& [first, length] : taken) {
        if (static_cast<std::size_t>(first - gap) >= count) break;
        gap = first + length;
      }
      if (static_cast<std::size_t>(end - gap) < count) return nullptr;
      taken.emplace(gap, count);
      return gap;
    }

    std::unique_ptr<char[]> memory;
    Point* begin;
    Point* end;
    std::map<Point*, std::size_t> taken;
  };

  std::mutex mutex_;
  std::list<Slab> slabs_;
};

std::shared_ptr<Slabs> keep_slabs() {
  auto& shared = Context::current().shared<SlabsOfContext>();
  const std::lock_guard lock(shared.mutex);
  std::shared_ptr<Slabs> slabs = shared.slabs.lock();
  if (!slabs) shared.slabs = slabs = std::make_shared<Slabs>();
  return slabs;
}

Points::Points(std::size_t count) {
  if (count < points_in_a_huge_page) {
    first_.reset(new Point[count]);
    return;
  }
  first_.get_deleter().slabs = keep_slabs();
  first_.reset(first_.get_deleter().slabs->take(count));
}

void Points::Release::operator()(Point* first) const {
  if (slabs) return slabs->give_back(first);
  delete[] first;
}

}  // namespace exacta::detail
