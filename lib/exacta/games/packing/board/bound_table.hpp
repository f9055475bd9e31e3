// Internal. What a search has proved about positions. Once full, it forgets some to make room.
#pragma once

#include <cstdint>
#include <vector>

#include "exacta/games/packing/board/blocks.hpp"

namespace exacta::packing::detail {

/// lower <= the area that will be lost <= upper.
struct Bounds {
  int lower = 0;
  int upper = max_side * max_side;
};

static_assert(Bounds{}.upper <= UINT8_MAX);

class BoundTable {
 public:
  /// `squares` is any number that stands for what is still to come.
  Bounds find(const Blocks& blocks, std::uint32_t squares) const;
  void store(const Blocks& blocks, std::uint32_t squares, Bounds bounds);

 private:
  struct Entry {
    Blocks blocks;
    std::uint32_t squares = 0;
    std::uint8_t lower = 0;
    std::uint8_t upper = 0;
    bool used = false;
  };

  /// The entry of this position, else a free one, else one to give up.
  std::size_t slot(const Entry& key) const;
  void insert(const Entry& entry);

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t used_ = 0;
};

}  // namespace exacta::packing::detail
