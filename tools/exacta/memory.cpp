#include "memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "exacta/base/cgroup.hpp"
#include "exacta/exact/flint.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace exacta::cli {
namespace {

std::uint64_t request_limit = UINT64_MAX;
void (*on_exhausted)(bool) = nullptr;

/// The number at this position of a short file, or 0. It allocates nothing, as memory may be gone.
std::uint64_t number_in_file(const char* path, int position) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  std::array<char, 128> text{};
  const bool has_text = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  char* at = text.data();
  std::uint64_t number = 0;
  for (int i = 0; has_text && i <= position; ++i) number = std::strtoull(at, &at, 10);
  return number;
}

/// Touching fresh memory costs a fault for each page, which huge pages make 512 times rarer.
void* checked(void* block, std::size_t size) {
  if (block == nullptr && on_exhausted != nullptr) on_exhausted(false);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  void* start = block;
  if (size >= 2 * huge_page && std::align(huge_page, huge_page, start, size) != nullptr) {
    madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
  return block;
}

void* checked_zeros(std::size_t count, std::size_t size) {
  return checked(std::calloc(std::max<std::size_t>(count, 1), std::max<std::size_t>(size, 1)),
                 count * size);
}

}  // namespace

void* allocate(std::size_t size) {
  if (size > request_limit) on_exhausted(true);
  return checked(std::malloc(std::max<std::size_t>(size, 1)), size);
}

// Inlined, it makes GCC 12 take a small block that is deleted for one that was reallocated.
[[gnu::noinline]] void* reallocate(void* block, std::size_t size) {
  if (size > request_limit) on_exhausted(true);
  return checked(std::realloc(block, std::max<std::size_t>(size, 1)), 0);
}

std::uint64_t installed_bytes() {
  const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(bytes, cgroup_memory_bytes().value_or(bytes));
}

std::uint64_t resident_bytes() {
#ifdef __APPLE__
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
#else
  return number_in_file("/proc/self/statm", 1) * sysconf(_SC_PAGESIZE);
#endif
}

void guard_allocations(std::uint64_t limit, void (*exhausted)(bool)) {
  request_limit = limit;
  on_exhausted = exhausted;
  mp_set_memory_functions(
      allocate, [](void* block, std::size_t, std::size_t size) { return reallocate(block, size); },
      nullptr);
  keep_small_numbers();
  __flint_set_memory_functions(allocate, checked_zeros, reallocate, std::free);
#ifdef __GLIBC__
  // Big arithmetic frees and retakes large blocks all the time; each trip to the kernel would cost
  // a page fault for every 4 KB.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

}  // namespace exacta::cli
