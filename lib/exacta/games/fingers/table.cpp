#include "exacta/games/fingers/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::fingers {
namespace {

/// Lists of small numbers, end to end.
template <class T>
class PackedLists {
 public:
  void add(T item) { items_.push_back(item); }
  void end_list() { first_.push_back(static_cast<std::uint32_t>(items_.size())); }
  std::span<const T> operator[](std::size_t list) const {
    return {items_.data() + first_[list], items_.data() + first_[list + 1]};
  }

 private:
  std::vector<T> items_;
  std::vector<std::uint32_t> first_{0};
};

/// The moves, backwards. Position (mine, theirs) has the number orbit(mine) * size + u * theirs,
/// where u is the first unit that takes mine to its leader.
class Touches {
 public:
  Touches(const HandIndex& index, int n) : index_(index), n_(n) {
    for (std::uint32_t hands = 0; hands < index.size(); ++hands) {
      throw_if_cancelled();
      int last = 0;
      for (const int f : index.fingers(hands)) {
        if (f != last) live_.add(last = f);
      }
      live_.end_list();
    }
    for (const std::uint32_t leader : index.leaders()) {
      for (int by = 0; by < n; ++by) list_untouched(leader, by);
    }
  }

  std::vector<std::uint16_t> counts() const {
    std::vector<std::uint16_t> kinds(index_.size());
    for (std::uint32_t hands = 0; hands < index_.size(); ++hands) {
      kinds[hands] = static_cast<std::uint16_t>(live_[hands].size());
    }
    std::vector<std::uint16_t> all(index_.leaders().size() * kinds.size());
    auto row = all.begin();
    for (const std::uint32_t leader : index_.leaders()) {
      throw_if_cancelled();
      row = std::transform(kinds.begin(), kinds.end(), row, [mine = kinds[leader]](int theirs) {
        return static_cast<std::uint16_t>(mine * theirs);
      });
    }
    return all;
  }

  std::size_t blocks() const { return index_.leaders().size(); }
  /// A touch leaves the toucher's hands as they were.
  std::size_t block_of_sources(std::uint32_t position) const {
    return index_.orbit(position % index_.size());
  }

  template <class Visit>
  void for_each_source(std::uint32_t position, const Visit& visit) const {
    const std::uint32_t orbit = position / index_.size();
    const std::uint32_t toucher = position % index_.size();
    const std::uint32_t row = index_.orbit(toucher) * index_.size();
    for (const std::uint32_t unit : index_.units_to_leader(toucher)) {
      const std::uint32_t* times = index_.times(unit);
      // A symmetric leader gives a position several numbers, and moves count towards one of them.
      const std::uint32_t touched = times[index_.leaders()[orbit]];
      if (index_.units_to_leader(touched).front() != index_.inverse(unit)) continue;
      for (const int by : live_[toucher]) {
        for (const std::uint32_t before : untouched_[orbit * n_ + by]) visit(row + times[before]);
      }
    }
  }

 private:
  void list_untouched(std::uint32_t hands, int by) {
    throw_if_cancelled();
    const auto after = index_.fingers(hands);
    std::vector<int> before;
    for (std::size_t i = 0; i < after.size(); ++i) {
      if (after[i] == by || (i > 0 && after[i] == after[i - 1])) continue;
      before.assign(after.begin(), after.end());
      before[i] = (after[i] + n_ - by) % n_;
      untouched_.add(index_.number(before));
    }
    untouched_.end_list();
  }

  const HandIndex& index_;
  int n_;
  /// For any hands: the distinct numbers of fingers that live ones show.
  PackedLists<int> live_;
  /// For each leader and number of fingers: the hands that such a touch turns into the leader.
  PackedLists<std::uint32_t> untouched_;
};

/// Roughly. Hands that generate the subgroup of order d mostly have orbits of size phi(d).
double count_orbits(int m, int n) {
  std::vector<double> generating(n + 1);
  double orbits = 0;
  for (int d = 1; d <= n; ++d) {
    if (n % d != 0) continue;
    generating[d] += count_hands(m, d);
    for (int multiple = 2 * d; multiple <= n; multiple += d) generating[multiple] -= generating[d];
    orbits += generating[d] / std::max(1, HandIndex::count_units(d));
  }
  return orbits;
}

HandIndex index_within_limit(int m, int n) {
  if (m < 1 || n < 2) throw InputError("m must be at least 1, and n at least 2");
  const double bytes = table_bytes(m, n);
  if (bytes > max_table_bytes) {
    throw LimitError(
        fmt::format("m = {} with n = {} is past the limit: its table of positions needs more than "
                    "{:.0f} MB",
                    m, n, max_table_bytes / 1e6));
  }
  return {m, n};
}

solve::Retrograde<std::uint16_t> analyse_all(const HandIndex& index, int n) {
  const Touches moves(index, n);
  return {moves.counts(), moves};
}

}  // namespace

double table_bytes(int m, int n) {
  const double hands = count_hands(m, n);
  // There are fewer than n units, which is enough to refuse a table that is far too large.
  const double least = std::max(2 * hands * hands / n, hands * n / 2);
  if (least > max_table_bytes) return least;
  return 2 * hands * count_orbits(m, n) + 4 * hands * (HandIndex::count_units(n) + m);
}

Table::Table(int m, int n)
    : m_(m), n_(n), index_(index_within_limit(m, n)), outcomes_(analyse_all(index_, n)) {}

solve::Outcome Table::outcome(const Position& position) const {
  std::vector<int> fingers = position.mine.shown(m_);
  const std::uint32_t mine = index_.number(fingers);
  fingers = position.theirs.shown(m_);
  const std::uint32_t* times = index_.times(index_.units_to_leader(mine).front());
  return outcomes_[index_.orbit(mine) * index_.size() + times[index_.number(fingers)]];
}

}  // namespace exacta::fingers
