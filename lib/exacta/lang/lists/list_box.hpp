// How a Value holds a list: as one array, or joined from two halves as rope.hpp makes them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

/// What a shared value takes beside its contents.
inline constexpr std::size_t box_bytes = 80;

struct Value::ListBox : Box<List> {
  using Box::Box;

  /// Whether it is one array of items that are held in place and have no traces.
  bool is_flat() const {
    return bytes == box_bytes + content.size() * sizeof(Value) && height == 0 && !has_trace;
  }
  /// Sets what is known of the items to what holds for a flat list.
  void reset_facts() {
    bytes = box_bytes + content.size() * sizeof(Value);
    digest.store(0, std::memory_order_relaxed);
    depth = 1;
    has_function = has_real = has_symbol = has_trace = false;
  }
  /// Then corrects that for the items that it has. Throws LimitError past the limits of a list.
  void learn_items();
  /// Takes on what is known of the items of a part, which lies `deeper` levels down.
  void include(const ListBox& part, std::uint32_t deeper);
  void require_within_limits() const;

  /// As if the list were one array.
  std::size_t bytes = 0;
  /// A polynomial in the hashes of the items, or 0 until it is first needed.
  mutable std::atomic<std::size_t> digest = 0;
  std::uint32_t depth = 1;
  /// 0 for one array, and otherwise this is a JoinedBox, whose `content` is empty.
  std::uint8_t height = 0;
  bool has_function = false;
  /// A series counts as a real: two copies may be equal and not the same.
  bool has_real = false;
  bool has_symbol = false;
  bool has_trace = false;
};

struct Value::JoinedBox : ListBox {
  explicit JoinedBox(std::pair<Value, Value> parts) : ListBox(List()), halves(std::move(parts)) {}

  std::pair<Value, Value> halves;
  std::size_t length = 0;
  /// The items as one array, once `list()` has asked for them.
  mutable List array;
  mutable std::once_flag array_made;
};

inline const Value::ListBox& Value::list_box() const {
  return *static_cast<const ListBox*>(bits_.shared);
}

inline const Value::JoinedBox& Value::joined_box() const {
  return *static_cast<const JoinedBox*>(bits_.shared);
}

}  // namespace exacta::lang
