// The one policy for dropping remembered work: within a budget of memory, what was used longest ago
// goes first. So a recursion that walks forward always finds its last terms, and a table over the
// starts of one game always finds that game.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace exacta {

/// A key can be looked up by any probe that `Hash` and `Equal` take in its place.
template <class Key, class Item, class Hash = std::hash<Key>, class Equal = std::equal_to<>>
class Cache {
 public:
  /// The newest `always_kept` items stay, however large they are.
  explicit Cache(std::size_t budget_bytes, std::size_t always_kept = 1)
      : budget_(budget_bytes), always_kept_(always_kept) {}
  Cache(const Cache& other) : Cache(other.budget_, other.always_kept_) {
    for (const Entry* entry = other.oldest_; entry != nullptr; entry = entry->newer) {
      put(entry->key, entry->item, entry->bytes);
    }
  }
  Cache(Cache&& other) noexcept : Cache(other.budget_, other.always_kept_) { swap(other); }
  Cache& operator=(Cache other) noexcept {
    swap(other);
    return *this;
  }
  ~Cache() { clear(); }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return bytes_; }

  /// The item, which is now the newest, or null. It keeps its address until it is dropped.
  template <class Probe>
  Item* find(const Probe& key) {
    Entry* entry = entry_of(key);
    if (entry == nullptr) return nullptr;
    unlink(*entry);
    link_as_newest(*entry);
    return &entry->item;
  }

  /// Like `find`, but it changes nothing, so several threads may call it at once.
  template <class Probe>
  const Item* peek(const Probe& key) const {
    const Entry* entry = entry_of(key);
    return entry == nullptr ? nullptr : &entry->item;
  }

  /// Adds the item as the newest, in place of any with the same key.
  Item& put(Key key, Item item, std::size_t bytes) {
    if (Entry* known = entry_of(key)) remove(*known);
    if (2 * (size_ + 1) > slots_.size()) grow();
    const std::size_t hash = mixed_hash(key);
    auto* entry = new Entry{std::move(key), std::move(item), bytes};
    place({hash, entry});
    link_as_newest(*entry);
    ++size_;
    bytes_ += bytes;
    shrink();
    return entry->item;
  }

  /// Hands an item over, and forgets it.
  template <class Probe>
  std::optional<Item> take(const Probe& key) {
    Entry* entry = entry_of(key);
    if (entry == nullptr) return std::nullopt;
    return std::move(remove(*entry)->item);
  }

  /// Counts an item as `bytes` from now on, if it is still there, and drops what no longer fits.
  template <class Probe>
  void resize(const Probe& key, std::size_t bytes) {
    Entry* entry = entry_of(key);
    if (entry == nullptr) return;
    bytes_ += bytes - std::exchange(entry->bytes, bytes);
    shrink();
  }

  /// The same for the newest item, which may have grown since it was found.
  template <class Measure>
  void remeasure_newest(const Measure& measure) {
    if (newest_ != nullptr) resize(newest_->key, measure(newest_->item));
  }

  void clear() {
    while (oldest_ != nullptr) delete std::exchange(oldest_, oldest_->newer);
    slots_ = std::vector<Slot>();
    newest_ = nullptr;
    size_ = bytes_ = 0;
  }

 private:
  /// The entries are a list from the oldest to the newest, which owns them.
  struct Entry {
    Key key;
    Item item;
    std::size_t bytes;
    Entry* newer = nullptr;
    Entry* older = nullptr;
  };
  /// An entry stands in the first free slot from the one that its hash names.
  struct Slot {
    std::size_t hash = 0;
    Entry* entry = nullptr;
  };

  template <class Probe>
  static std::size_t mixed_hash(const Probe& key) {
    const std::uint64_t hash = Hash{}(key)*0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32U);
  }
  std::size_t wrapped(std::size_t index) const { return index & (slots_.size() - 1); }

  template <class Probe>
  Entry* entry_of(const Probe& key) const {
    if (size_ == 0) return nullptr;
    const std::size_t hash = mixed_hash(key);
    for (std::size_t i = wrapped(hash);; i = wrapped(i + 1)) {
      const Slot& slot = slots_[i];
      if (slot.entry == nullptr || (slot.hash == hash && Equal{}(slot.entry->key, key))) {
        return slot.entry;
      }
    }
  }

  void place(Slot slot) {
    std::size_t i = wrapped(slot.hash);
    while (slots_[i].entry != nullptr) i = wrapped(i + 1);
    slots_[i] = slot;
  }

  void grow() {
    const std::vector<Slot> old =
        std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(8, 2 * slots_.size())));
    for (const Slot& slot : old) {
      if (slot.entry != nullptr) place(slot);
    }
  }

  std::unique_ptr<Entry> remove(Entry& entry) {
    std::size_t gap = wrapped(mixed_hash(entry.key));
    while (slots_[gap].entry != &entry) gap = wrapped(gap + 1);
    // A later entry moves into the gap if its search would pass there.
    for (std::size_t i = wrapped(gap + 1); slots_[i].entry != nullptr; i = wrapped(i + 1)) {
      if (wrapped(i - slots_[i].hash) >= wrapped(i - gap))
        slots_[std::exchange(gap, i)] = slots_[i];
    }
    slots_[gap] = {};
    unlink(entry);
    --size_;
    bytes_ -= entry.bytes;
    return std::unique_ptr<Entry>(&entry);
  }

  void unlink(Entry& entry) {
    (entry.newer == nullptr ? newest_ : entry.newer->older) = entry.older;
    (entry.older == nullptr ? oldest_ : entry.older->newer) = entry.newer;
  }

  void link_as_newest(Entry& entry) {
    entry.newer = nullptr;
    entry.older = newest_;
    (newest_ == nullptr ? oldest_ : newest_->newer) = &entry;
    newest_ = &entry;
  }

  void shrink() {
    while (bytes_ > budget_ && size_ > always_kept_) remove(*oldest_);
  }

  void swap(Cache& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(always_kept_, other.always_kept_);
    std::swap(size_, other.size_);
    std::swap(bytes_, other.bytes_);
    slots_.swap(other.slots_);
    std::swap(newest_, other.newest_);
    std::swap(oldest_, other.oldest_);
  }

  std::size_t budget_;
  std::size_t always_kept_;
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  /// Empty, or a power of two of them, at most half in use.
  std::vector<Slot> slots_;
  Entry* newest_ = nullptr;
  Entry* oldest_ = nullptr;
};

}  // namespace exacta
