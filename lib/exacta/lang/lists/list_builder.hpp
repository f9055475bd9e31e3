// Makes lists without allocating. Users' rules make and drop short lists by the million, so each
// thread keeps the boxes of dropped ones with their arrays, and a list with one owner is changed in
// place.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>

#include "exacta/lang/lists/list_box.hpp"

namespace exacta::lang {

/// A thread's spare boxes, by the capacity of their arrays. Their items hold nothing shared.
class ListStock {
 public:
  static constexpr std::size_t longest = 64;

  /// A box whose array has `size` items.
  [[gnu::always_inline]] static Value::ListBox* take(std::size_t size) {
    if (size > longest || shelves_.first[size] == nullptr) return make(size);
    Value::ListBox* box = shelves_.first[size];
    shelves_.first[size] = std::bit_cast<Value::ListBox*>(box->bytes);
    shelves_.room += cost(size);
    if (box->content.size() != size) box->content.resize(size);
    return box;
  }

  /// Keeps or deletes a box that nothing refers to.
  static void give(Value::ListBox* box) noexcept {
    const std::size_t capacity = box->content.capacity();
    if (capacity > longest || shelves_.room < cost(capacity)) {
      delete box;
      return;
    }
    shelves_.room -= cost(capacity);
    if (!box->is_flat()) {
      for (Value& item : box->content) {
        if (item.is_shared()) item.release();
        item.head_ = 0;
      }
    }
    box->bytes = std::bit_cast<std::size_t>(std::exchange(shelves_.first[capacity], box));
  }

 private:
  struct Shelves {
    /// The `bytes` of a spare box holds the address of the next.
    std::array<Value::ListBox*, longest + 1> first;
    /// In bytes. It is 0 before the thread has arranged to empty its shelves, and after it has.
    std::size_t room;
  };
  struct Owner;

  static std::size_t cost(std::size_t capacity) { return box_bytes + capacity * sizeof(Value); }
  static Value::ListBox* make(std::size_t size);
  static void clear() noexcept;

  static inline thread_local Shelves shelves_{};
};

class ListBuilder {
 public:
  /// Each of the items must then be set.
  explicit ListBuilder(std::size_t size) : box_(ListStock::take(size)) {}
  /// Starts with the items of a list that is one array. If `owned` is not null it is that list,
  /// and the caller has no further use for it.
  ListBuilder(const Value& list, Value* owned) {
    if (owned != nullptr && owned->is_sole_owner()) {
      box_ = const_cast<Value::ListBox*>(&owned->list_box());
      owned->head_ = 0;
      return;
    }
    const List& items = list.content<List>();
    box_ = ListStock::take(items.size());
    if (list.list_box().is_flat()) {
      copy_flat(items, data());
    } else {
      std::ranges::copy(items, data());
    }
  }
  ListBuilder(const ListBuilder&) = delete;
  ListBuilder& operator=(const ListBuilder&) = delete;
  ~ListBuilder() { delete box_; }

  /// Whether the value is a list in one array of items that are held in place and have no traces.
  static bool is_flat(const Value& value) { return value.is_list() && value.list_box().is_flat(); }
  /// Whether it is a list in one array.
  static bool is_array(const Value& value) {
    return value.is_list() && value.list_box().height == 0;
  }
  /// Unchecked: the items of such a list.
  static std::span<const Value> items_of(const Value& list) { return list.content<List>(); }
  /// Copies items that are held in place over others of that kind. Returns the end of the copy.
  static Value* copy_flat(std::span<const Value> items, Value* to) {
    for (const Value& item : items) set_flat(*to++, item);
    return to;
  }
  static void set_flat(Value& target, const Value& item) {
    target.head_ = item.head_;
    target.bits_ = item.bits_;
  }

  Value* data() { return box_->content.data(); }
  std::span<Value> items() { return box_->content; }
  Value& operator[](std::size_t index) { return box_->content[index]; }
  void drop_last() { box_->content.pop_back(); }

  /// Throws LimitError if the list is nested too deep, or is too large.
  Value finish() {
    box_->reset_facts();
    box_->learn_items();
    return {Value::Kind::list, std::exchange(box_, nullptr)};
  }
  /// The same, where the list is known to be flat.
  Value finish_flat() {
    box_->reset_facts();
    return {Value::Kind::list, std::exchange(box_, nullptr)};
  }

 private:
  Value::ListBox* box_;
};

}  // namespace exacta::lang
