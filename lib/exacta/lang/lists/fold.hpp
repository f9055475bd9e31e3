// Long sums and products, combined as a balanced tree so that operands stay of like size.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "exacta/lang/arithmetic.hpp"

namespace exacta::lang {

class Fold {
 public:
  static Fold sum() { return {add, 0}; }
  static Fold product() { return {multiply, 1}; }

  void take(const Value& term) {
    // Terms of one word are gathered first: they gain nothing from the tree.
    run_ = combine_(run_, term);
    if (run_.bytes() == 0) return;
    std::size_t level = 0;
    for (; !parts_.empty() && parts_.back().second == level; ++level) {
      run_ = combine_(parts_.back().first, run_);
      parts_.pop_back();
    }
    parts_.emplace_back(std::exchange(run_, identity_), level);
  }

  Value result() const {
    Value total = run_;
    for (std::size_t i = parts_.size(); i > 0; --i) total = combine_(parts_[i - 1].first, total);
    return total;
  }

 private:
  using Combine = Value (*)(const Value&, const Value&);
  Fold(Combine combine, int identity) : combine_(combine), identity_(identity), run_(identity) {}

  Combine combine_;
  int identity_;
  Value run_;
  /// Partial results, each with the height of its tree.
  std::vector<std::pair<Value, std::size_t>> parts_;
};

}  // namespace exacta::lang
