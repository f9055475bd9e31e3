#include "exacta/lang/eval/memo.hpp"

#include <functional>
#include <utility>

namespace exacta::lang {
namespace {

constexpr std::size_t entry_bytes = 128;

}  // namespace

std::size_t Memo::hash_of(const void* owner, std::span<const Value> arguments) {
  std::size_t hash = std::hash<const void*>{}(owner);
  for (const Value& argument : arguments) hash = mix_hash(hash, argument.hash());
  return hash;
}

std::optional<Value> Memo::find(const void* owner, std::span<const Value> arguments) {
  return find_hashed(hash_of(owner, arguments), owner, arguments);
}

void Memo::store(const void* owner, std::span<const Value> arguments, const Value& result) {
  store_hashed(hash_of(owner, arguments), owner, arguments, result);
}

std::optional<Value> Memo::find_hashed(std::size_t hash, const void* owner,
                                       std::span<const Value> arguments) {
  const Probe key{owner, hash, arguments};
  if (const auto entry = newer_.find(key); entry != newer_.end()) return entry->second.result;
  const auto entry = older_.find(key);
  if (entry == older_.end()) return std::nullopt;
  auto moved = older_.extract(entry);
  make_room(moved.mapped().bytes);
  return newer_.insert(std::move(moved)).position->second.result;
}

void Memo::store_hashed(std::size_t hash, const void* owner, std::span<const Value> arguments,
                        const Value& result) {
  // What others hold too costs nothing to keep, such as one long list passed down a recursion.
  std::size_t bytes = entry_bytes + result.own_bytes();
  if (!result.is_joined() && result.own_bytes() > 0) bytes = entry_bytes + result.bytes();
  for (const Value& argument : arguments) bytes += sizeof(Value) + argument.own_bytes();
  make_room(bytes);
  newer_.emplace(Key<List>{owner, hash, List(arguments.begin(), arguments.end())},
                 Entry{result, bytes});
}

void Memo::make_room(std::size_t bytes) {
  if (bytes_ + bytes > half_budget_) {
    older_ = std::exchange(newer_, {});
    bytes_ = 0;
  }
  bytes_ += bytes;
}

void Memo::clear() {
  newer_.clear();
  older_.clear();
  bytes_ = 0;
}

}  // namespace exacta::lang
