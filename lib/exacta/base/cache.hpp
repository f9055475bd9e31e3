// The one policy for dropping remembered work: within a budget of memory, what was used longest ago
// goes first. So a recursion that walks forward always finds its last terms, and a table over the
// starts of one game always finds that game.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <unordered_map>
#include <utility>

namespace exacta {

template <class Key, class Item, class Hash = std::hash<Key>, class Equal = std::equal_to<Key>>
class Cache {
 public:
  /// The newest `always_kept` items stay, however large they are.
  explicit Cache(std::size_t budget_bytes, std::size_t always_kept = 1)
      : budget_(budget_bytes), always_kept_(always_kept) {}
  Cache(Cache&& other) noexcept
      : budget_(other.budget_),
        always_kept_(other.always_kept_),
        bytes_(std::exchange(other.bytes_, 0)),
        slots_(std::move(other.slots_)),
        newest_(std::exchange(other.newest_, nullptr)),
        oldest_(std::exchange(other.oldest_, nullptr)) {}
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  std::size_t size() const { return slots_.size(); }
  std::size_t bytes() const { return bytes_; }

  /// The item, which is now the newest, or null. It keeps its address until it is dropped.
  template <class Probe>
  Item* find(const Probe& key) {
    const auto found = slots_.find(key);
    if (found == slots_.end()) return nullptr;
    unlink(*found);
    link_as_newest(*found);
    return &found->second.item;
  }

  /// Like `find`, but it changes nothing, so several threads may call it at once.
  template <class Probe>
  const Item* peek(const Probe& key) const {
    const auto found = slots_.find(key);
    return found == slots_.end() ? nullptr : &found->second.item;
  }

  /// Adds the item as the newest, in place of any with the same key.
  Item& put(Key key, Item item, std::size_t bytes) {
    // If the key is known, try_emplace leaves its arguments as they are.
    auto place = slots_.try_emplace(std::move(key), std::move(item), bytes);
    while (!place.second) {
      drop(*place.first);
      place = slots_.try_emplace(std::move(key), std::move(item), bytes);  // NOLINT(*-after-move)
    }
    bytes_ += bytes;
    link_as_newest(*place.first);
    shrink(always_kept_);
    return place.first->second.item;
  }

  /// Hands an item over to a caller that will change it, or make it, and then `put` it. That item
  /// counts as the newest, so a large one that was kept only as the newest goes now.
  std::optional<Item> take(const Key& key) {
    std::optional<Item> taken;
    if (const auto found = slots_.find(key); found != slots_.end()) {
      taken.emplace(std::move(found->second.item));
      drop(*found);
    }
    shrink(always_kept_ - 1);
    return taken;
  }

  /// Counts the newest item as `measure(item)` bytes, as it may have grown since it was found.
  template <class Measure>
  void remeasure_newest(const Measure& measure) {
    if (newest_ == nullptr) return;
    Slot& slot = newest_->second;
    bytes_ -= slot.bytes;
    slot.bytes = measure(slot.item);
    bytes_ += slot.bytes;
  }

  void clear() {
    slots_.clear();
    newest_ = oldest_ = nullptr;
    bytes_ = 0;
  }

 private:
  struct Slot;
  using Entry = std::pair<const Key, Slot>;
  struct Slot {
    Slot(Item&& kept, std::size_t size) : item(std::move(kept)), bytes(size) {}

    Item item;
    std::size_t bytes;
    Entry* newer = nullptr;
    Entry* older = nullptr;
  };

  void unlink(Entry& entry) {
    Slot& slot = entry.second;
    (slot.newer == nullptr ? newest_ : slot.newer->second.older) = slot.older;
    (slot.older == nullptr ? oldest_ : slot.older->second.newer) = slot.newer;
  }

  void link_as_newest(Entry& entry) {
    entry.second.newer = nullptr;
    entry.second.older = newest_;
    (newest_ == nullptr ? oldest_ : newest_->second.newer) = &entry;
    newest_ = &entry;
  }

  void drop(Entry& entry) {
    bytes_ -= entry.second.bytes;
    unlink(entry);
    slots_.erase(slots_.find(entry.first));
  }

  void shrink(std::size_t kept) {
    while (bytes_ > budget_ && slots_.size() > kept) drop(*oldest_);
  }

  std::size_t budget_;
  std::size_t always_kept_;
  std::size_t bytes_ = 0;
  std::unordered_map<Key, Slot, Hash, Equal> slots_;
  Entry* newest_ = nullptr;
  Entry* oldest_ = nullptr;
};

}  // namespace exacta
