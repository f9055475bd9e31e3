// The program's operator new. Lists and numbers are made and dropped by the million, so each thread
// keeps some freed blocks of each small size. A sanitizer needs to see every block, and gets them.
#include <gmp.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

#include "memory.hpp"

#ifndef EXACTA_SANITIZED

namespace {

/// Class c holds blocks of 16c + 8 bytes, the sizes that malloc itself rounds to.
constexpr std::size_t size_classes = 40;
constexpr unsigned kept_per_class = 512;

bool is_small_block(std::size_t size) { return size <= 16 * size_classes - 8; }
std::size_t size_class(std::size_t size) { return (size + 7) / 16; }

struct FreeBlock {
  FreeBlock* next;
};

struct FreeList {
  FreeBlock* first;
  /// How many more it may take: none before the thread has arranged to empty it, or after it has.
  unsigned room;
};

thread_local std::array<FreeList, size_classes> free_lists{};

struct FreeListOwner {
  FreeListOwner() {
    for (FreeList& list : free_lists) list.room = kept_per_class;
  }
  ~FreeListOwner() {
    for (FreeList& list : free_lists) {
      while (FreeBlock* block = list.first) {
        list.first = block->next;
        std::free(block);
      }
      list.room = 0;
    }
  }
};

[[gnu::noinline]] void* fresh_block(std::size_t size) {
  thread_local const FreeListOwner owner;
  void* block = exacta::cli::allocate(is_small_block(size) ? 16 * size_class(size) + 8 : size);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

}  // namespace

void* operator new(std::size_t size) {
  if (!is_small_block(size) || free_lists[size_class(size)].first == nullptr)
    return fresh_block(size);
  FreeList& list = free_lists[size_class(size)];
  FreeBlock* block = list.first;
  list.first = block->next;
  ++list.room;
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }

void operator delete(void* block, std::size_t size) noexcept {
  if (block == nullptr || !is_small_block(size) || free_lists[size_class(size)].room == 0) {
    return std::free(block);
  }
  FreeList& list = free_lists[size_class(size)];
  list.first = new (block) FreeBlock{list.first};
  --list.room;
}

#endif

// GMP may hold blocks from before this, and only glibc's malloc is known to round as the classes
// do.
void exacta::cli::keep_small_numbers() {
#if defined(__GLIBC__) && !defined(EXACTA_SANITIZED)
  const auto resize = [](void* block, std::size_t old_size, std::size_t size) {
    if (!is_small_block(size)) return reallocate(block, size);
    if (size_class(size) == size_class(old_size)) return block;
    void* moved = std::memcpy(operator new(size), block, std::min(size, old_size));
    operator delete(block, old_size);
    return moved;
  };
  mp_set_memory_functions([](std::size_t size) { return operator new(size); }, resize,
                          [](void* block, std::size_t size) { operator delete(block, size); });
#endif
}
