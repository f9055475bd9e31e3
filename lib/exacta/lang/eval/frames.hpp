// The stack that holds arguments and local names. A frame never moves, and outlives an exception
// until it is released, so that an error can show the calls that led to it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

class Frames {
 public:
  struct Mark {
    std::size_t block;
    Value* top;
  };

  Frames() { enter(0, 1); }

  Mark mark() const { return {block_, top_}; }

  /// `size` slots, each 0.
  Value* push(std::size_t size) {
    if (size > static_cast<std::size_t>(end_ - top_)) enter(block_ + 1, size);
    return std::exchange(top_, top_ + size);
  }

  /// Drops every frame pushed since the mark.
  void release(Mark mark) {
    for (; block_ > mark.block; top_ = end_) {
      std::fill(blocks_[block_].data(), top_, Value());
      --block_;
      end_ = blocks_[block_].data() + blocks_[block_].size();
    }
    while (top_ != mark.top) *--top_ = Value();
  }

 private:
  void enter(std::size_t block, std::size_t size) {
    constexpr std::size_t block_size = 2048;
    if (block == blocks_.size()) blocks_.emplace_back();
    if (blocks_[block].size() < size) blocks_[block].resize(std::max(size, block_size));
    block_ = block;
    top_ = blocks_[block].data();
    end_ = top_ + blocks_[block].size();
  }

  std::vector<List> blocks_;
  std::size_t block_ = 0;
  Value* top_ = nullptr;
  Value* end_ = nullptr;
};

}  // namespace exacta::lang
