// Long lists as balanced trees of short ones, so that the versions which a recursion makes share
// nearly all their memory. Each operation takes any list, and O(log n) steps once it is a tree.
#pragma once

#include <cstddef>

#include "exacta/lang/value.hpp"

namespace exacta::lang::rope {

/// Indices count from 0, and must lie within the list.
Value put(const Value& list, std::size_t index, const Value& item);
Value slice(const Value& list, std::size_t begin, std::size_t end);
Value concat(const Value& front, const Value& back);

}  // namespace exacta::lang::rope
