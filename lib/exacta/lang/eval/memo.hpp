// Remembered results within a budget of memory. When the newer half is full the older half is
// dropped, so a recursion that walks forward always finds its last terms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

class Memo {
 public:
  explicit Memo(std::size_t budget_bytes) : half_budget_(budget_bytes / 2) {}

  /// `owner` tells one function's results from another's.
  std::optional<Value> find(const void* owner, std::span<const Value> arguments);
  void store(const void* owner, std::span<const Value> arguments, const Value& result);
  void clear();

  /// The same for a caller that has the hash of the call already.
  static std::size_t hash_of(const void* owner, std::span<const Value> arguments);
  std::optional<Value> find_hashed(std::size_t hash, const void* owner,
                                   std::span<const Value> arguments);
  void store_hashed(std::size_t hash, const void* owner, std::span<const Value> arguments,
                    const Value& result);

 private:
  template <class Arguments>
  struct Key {
    const void* owner;
    std::size_t hash;
    Arguments arguments;
  };
  using Probe = Key<std::span<const Value>>;
  struct Hash {
    using is_transparent = void;
    std::size_t operator()(const auto& key) const noexcept { return key.hash; }
  };
  struct Same {
    using is_transparent = void;
    bool operator()(const auto& a, const auto& b) const {
      return a.hash == b.hash && a.owner == b.owner && std::ranges::equal(a.arguments, b.arguments);
    }
  };
  struct Entry {
    Value result;
    std::size_t bytes;
  };
  using Table = std::unordered_map<Key<List>, Entry, Hash, Same>;

  void make_room(std::size_t bytes);

  std::size_t half_budget_;
  std::size_t bytes_ = 0;
  Table newer_;
  Table older_;
};

}  // namespace exacta::lang
