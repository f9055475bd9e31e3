// The trees are AVL trees: the heights of two siblings differ by at most 1.
#include "exacta/lang/lists/rope.hpp"

#include <span>

namespace exacta::lang::rope {
namespace {

constexpr std::size_t longest_leaf = 32;

Value tree_of(std::span<const Value> items) {
  if (items.size() <= longest_leaf) return List(items.begin(), items.end());
  const std::size_t half = items.size() / 2;
  return Value::joined(tree_of(items.first(half)), tree_of(items.subspan(half)));
}

Value as_tree(const Value& list) {
  return list.is_joined() || list.length() <= longest_leaf ? list : tree_of(list.list());
}

/// Joins two trees whose heights differ by at most 2.
Value rotated(const Value& a, const Value& b) {
  if (a.height() > b.height() + 1) {
    const auto& [outer, inner] = a.halves();
    if (outer.height() >= inner.height()) return Value::joined(outer, Value::joined(inner, b));
    return Value::joined(Value::joined(outer, inner.halves().first),
                         Value::joined(inner.halves().second, b));
  }
  if (b.height() > a.height() + 1) {
    const auto& [inner, outer] = b.halves();
    if (outer.height() >= inner.height()) return Value::joined(Value::joined(a, inner), outer);
    return Value::joined(Value::joined(a, inner.halves().first),
                         Value::joined(inner.halves().second, outer));
  }
  return Value::joined(a, b);
}

Value join_trees(const Value& a, const Value& b) {
  if (a.length() == 0 || b.length() == 0) return a.length() == 0 ? b : a;
  if (!a.is_joined() && !b.is_joined() && a.length() + b.length() <= longest_leaf) {
    List items = a.list();
    items.insert(items.end(), b.list().begin(), b.list().end());
    return items;
  }
  // A leaf goes down to the leaf beside it, which may have room for it.
  if (a.height() > b.height() + (b.is_joined() ? 1 : 0)) {
    return rotated(a.halves().first, join_trees(a.halves().second, b));
  }
  if (b.height() > a.height() + (a.is_joined() ? 1 : 0)) {
    return rotated(join_trees(a, b.halves().first), b.halves().second);
  }
  return Value::joined(a, b);
}

}  // namespace

Value put(const Value& list, std::size_t index, const Value& item) {
  const Value tree = as_tree(list);
  if (!tree.is_joined()) {
    List items = tree.list();
    items[index] = item;
    return items;
  }
  const auto& [front, back] = tree.halves();
  if (index < front.length()) return Value::joined(put(front, index, item), back);
  return Value::joined(front, put(back, index - front.length(), item));
}

Value slice(const Value& list, std::size_t begin, std::size_t end) {
  if (!list.is_joined()) return tree_of(std::span(list.list()).subspan(begin, end - begin));
  const auto& [front, back] = list.halves();
  const std::size_t middle = front.length();
  const auto part = [](const Value& half, std::size_t from, std::size_t to) {
    return from == 0 && to == half.length() ? half : slice(half, from, to);
  };
  if (end <= middle) return part(front, begin, end);
  if (begin >= middle) return part(back, begin - middle, end - middle);
  return join_trees(part(front, begin, middle), part(back, 0, end - middle));
}

Value concat(const Value& front, const Value& back) {
  return join_trees(as_tree(front), as_tree(back));
}

}  // namespace exacta::lang::rope
