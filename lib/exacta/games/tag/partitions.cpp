#include "exacta/games/tag/partitions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"

namespace exacta::tag {

PartitionCursor::PartitionCursor(const Partition& start) : n_(players_of(start)) {
  require_players(n_);
  if (n_ > max_chain_players) {
    throw LimitError(fmt::format("the chain of {} players is past the limit of {} players", n_,
                                 max_chain_players));
  }
  ways_.resize(n_ + 1);
  ways_[0][0] = 1;
  for (int size = 1; size <= n_; ++size) {
    ways_[size] = ways_[size - 1];
    for (int sum = size; sum <= n_; ++sum) ways_[size][sum] += ways_[size][sum - size];
  }
  for (const Groups groups : start) counts_[groups.size] += groups.count;
  read_counts();
}

// The smallest size that the parts below it can make gains a part, and the rest become ones.
bool PartitionCursor::advance() {
  int loose = 0;
  for (int size = 2; size <= n_; ++size) {
    loose += (size - 1) * counts_[size - 1];
    if (loose < size) continue;
    std::fill(counts_.begin(), counts_.begin() + size, 0);
    ++counts_[size];
    counts_[1] = loose - size;
    read_counts();
    return true;
  }
  return false;
}

void PartitionCursor::read_counts() {
  partition_.clear();
  sizes_ = 0;
  for (int size = 1, left = n_; left > 0; ++size) {
    if (counts_[size] == 0) continue;
    partition_.push_back({size, counts_[size]});
    sizes_ |= bit(size);
    left -= size * counts_[size];
  }
}

std::size_t partition_count(int n) { return PartitionCursor({{n, 1}}).number() + 1; }

}  // namespace exacta::tag
