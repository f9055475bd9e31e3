// The members of Value that deal with lists.
#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/lists/list_box.hpp"
#include "exacta/lang/program/function.hpp"

namespace exacta::lang {
namespace {

/// Lists share their parts, so one can stand for more than any walk over it could finish.
constexpr std::size_t max_list_bytes = std::size_t{1} << 37U;
constexpr std::size_t digest_base = 0xD6E8FEB86659FD93U;

[[noreturn, gnu::noinline]] void fail_too_deeply_nested() {
  throw LimitError(fmt::format("lists may be nested {} deep", max_list_depth));
}

[[noreturn, gnu::noinline]] void fail_too_large() {
  throw LimitError("the list would take over 128 GB written out");
}

std::size_t digest_base_to(std::size_t exponent) {
  std::size_t result = 1;
  for (std::size_t square = digest_base; exponent > 0; exponent /= 2, square *= square) {
    if (exponent % 2 == 1) result *= square;
  }
  return result;
}

void append_items(const Value& list, List& items) {
  if (!list.is_joined()) {
    items.insert(items.end(), list.list().begin(), list.list().end());
    return;
  }
  append_items(list.halves().first, items);
  append_items(list.halves().second, items);
}

List items_of(const Value& list) {
  List items;
  items.reserve(list.length());
  append_items(list, items);
  return items;
}

}  // namespace

inline void Value::ListBox::include(const ListBox& part, std::uint32_t deeper) {
  depth = std::max(depth, part.depth + deeper);
  has_function |= part.has_function;
  has_real |= part.has_real;
  has_symbol |= part.has_symbol;
  has_trace |= part.has_trace;
}

inline void Value::ListBox::require_within_limits() const {
  if (depth > max_list_depth) fail_too_deeply_nested();
  if (bytes > max_list_bytes) fail_too_large();
}

void Value::ListBox::learn_items() {
  for (const Value& item : content) {
    if (item.head_ < static_cast<std::uint32_t>(Kind::big)) continue;
    has_trace |= item.trace() != 0;
    if (item.is_list()) {
      bytes += item.list_box().bytes;
      include(item.list_box(), 1);
      continue;
    }
    bytes += item.bytes();
    has_real |= item.is_real() || item.is_series();
    has_symbol |= item.is_symbolic();
    if (!item.is_function()) continue;
    has_function = true;
    // A closure nests through what it captured, as a list does.
    if (const Value& inner = item.function().captured; inner.is_list())
      include(inner.list_box(), 1);
  }
  require_within_limits();
}

Value::Value(List x) {
  auto box = std::make_unique<ListBox>(std::move(x));
  box->reset_facts();
  box->learn_items();
  *this = Value(Kind::list, box.release());
}

Value Value::joined(const Value& front, const Value& back) {
  auto box = std::make_unique<JoinedBox>(std::pair(front, back));
  box->halves.first.set_trace(0);
  box->halves.second.set_trace(0);
  box->length = front.length() + back.length();
  box->bytes = front.bytes() + back.bytes() - box_bytes;
  box->height = static_cast<std::uint8_t>(std::max(front.height(), back.height()) + 1);
  box->include(front.list_box(), 0);
  box->include(back.list_box(), 0);
  box->require_within_limits();
  return {Kind::list, box.release()};
}

int Value::height() const { return list_box().height; }

const std::pair<Value, Value>& Value::halves() const { return joined_box().halves; }

std::size_t Value::length_without_array() const { return height() == 0 ? 0 : joined_box().length; }

const List& Value::list_without_array() const {
  if (height() == 0) return content<List>();
  const JoinedBox& box = joined_box();
  std::call_once(box.array_made, [&] { box.array = items_of(*this); });
  return box.array;
}

const Value& Value::item(std::size_t index) const {
  const Value* part = this;
  while (part->height() > 0) {
    const auto& [front, back] = part->halves();
    const std::size_t middle = front.length();
    part = index < middle ? &front : &back;
    if (index >= middle) index -= middle;
  }
  return part->content<List>()[index];
}

Value Value::as_one_array() const {
  if (!is_joined()) return *this;
  auto box = std::make_unique<ListBox>(items_of(*this));
  box->bytes = bytes();
  box->include(list_box(), 0);
  Value result(Kind::list, box.release());
  result.set_trace(trace());
  return result;
}

Value Value::without_traces() const {
  Value result = *this;
  result.set_trace(0);
  if (is_function() && function().captured.is_list() && function().captured.list_box().has_trace) {
    return Value(std::make_unique<const Function>(
        Function{function().routine, function().captured.without_traces(), function().program}));
  }
  if (!is_list() || !list_box().has_trace) return result;
  List items = items_of(*this);
  for (Value& each : items) each = each.without_traces();
  return items;
}

std::size_t Value::list_digest() const {
  std::size_t digest = list_box().digest.load(std::memory_order_relaxed);
  if (digest != 0) return digest;
  if (height() > 0) {
    const auto& [front, back] = halves();
    digest = front.list_digest() * digest_base_to(back.length()) + back.list_digest();
  }
  for (const Value& each : content<List>()) {
    digest = digest * digest_base + (each.is_small() ? mix_hash(0, each.small()) : each.hash());
  }
  list_box().digest.store(digest, std::memory_order_relaxed);
  return digest;
}

bool Value::same_items(const Value& other) const {
  if (list_box().bytes != other.list_box().bytes) return false;
  if (height() == 0 && other.height() == 0) return content<List>() == other.content<List>();
  if (length() != other.length() || list_digest() != other.list_digest()) return false;
  if (height() > 0 && other.height() > 0 &&
      halves().first.length() == other.halves().first.length()) {
    return halves() == other.halves();
  }
  return as_one_array() == other.as_one_array();
}

std::size_t Value::own_joined_bytes() const {
  if (!is_sole_owner()) return 0;
  if (height() > 0) {
    return sizeof(JoinedBox) + halves().first.own_joined_bytes() +
           halves().second.own_joined_bytes();
  }
  std::size_t total = own_bytes();
  for (const Value& each : content<List>()) total += each.is_sole_owner() ? each.bytes() : 0;
  return total;
}

void require_length(double length) {
  if (length <= static_cast<double>(max_list_length)) return;
  throw LimitError("the list would pass the limit of 20 million items");
}

}  // namespace exacta::lang
