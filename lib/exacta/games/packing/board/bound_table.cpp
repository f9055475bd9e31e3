#include "exacta/games/packing/board/bound_table.hpp"

#include <utility>

namespace exacta::packing::detail {
namespace {

/// 670 MB.
constexpr std::size_t max_entries = std::size_t{1} << 24U;
constexpr std::size_t max_probes = 16;

template <class Entry>
bool same_position(const Entry& a, const Entry& b) {
  return a.squares == b.squares && a.blocks == b.blocks;
}

}  // namespace

std::size_t BoundTable::slot(const Entry& key) const {
  std::uint64_t hash = key.squares;
  for (const std::uint64_t word : key.blocks.words) {
    hash = hash * 0xff51afd7ed558ccdULL + word;
    hash = (hash ^ hash >> 32U) * 0x9e3779b97f4a7c15ULL;
  }
  const std::size_t mask = entries_.size() - 1;
  const std::size_t home = hash >> 32U;
  for (std::size_t i = home; i < home + max_probes; ++i) {
    const Entry& entry = entries_[i & mask];
    if (!entry.used || same_position(entry, key)) return i & mask;
  }
  return home & mask;
}

Bounds BoundTable::find(const Blocks& blocks, std::uint32_t squares) const {
  const Entry key{blocks, squares};
  const Entry& entry = entries_[slot(key)];
  return entry.used && same_position(entry, key) ? Bounds{entry.lower, entry.upper} : Bounds{};
}

void BoundTable::insert(const Entry& entry) {
  if (!std::exchange(entries_[slot(entry)], entry).used) ++used_;
}

void BoundTable::store(const Blocks& blocks, std::uint32_t squares, Bounds bounds) {
  if (2 * used_ > entries_.size() && entries_.size() < max_entries) {
    const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
    used_ = 0;
    for (const Entry& entry : old) {
      if (entry.used) insert(entry);
    }
  }
  insert({blocks, squares, static_cast<std::uint8_t>(bounds.lower),
          static_cast<std::uint8_t>(bounds.upper), true});
}

}  // namespace exacta::packing::detail
