// Work on several cores. No result may depend on how many there are.
#pragma once

#include <cstddef>
#include <functional>

namespace exacta {

/// The stack of every thread started here: room for the language's deepest recursion.
inline constexpr std::size_t thread_stack_bytes = std::size_t{256} << 20U;

/// How many cores this process may use, by its affinity and the CPU quota of its cgroup. The
/// environment variable EXACTA_CORES overrides both; a faulty one throws InputError.
int usable_cores();

/// The most threads that work at once in this thread's context (see context.hpp): all the usable
/// cores, unless set.
int jobs();
void set_jobs(int count);

/// Calls body(member, members) once on each of up to `wanted` threads that run at the same time,
/// the caller being member 0. A team gets only the cores that no other team holds, so nested teams
/// never exceed jobs(). Rethrows the exception of the lowest member that threw.
void parallel_team(int wanted, const std::function<void(int member, int members)>& body);

/// Calls body(i) for each i below count, handing indices out in order. After an exception no new
/// index starts, and that of the lowest index is rethrown. Starting a thread costs about 50 µs.
void parallel_for(std::size_t count, const std::function<void(std::size_t index)>& body);

/// parallel_for where the work is worth a thread, and otherwise a plain loop.
template <class Body>
void parallel_for_if(bool worth_threads, std::size_t count, const Body& body) {
  if (worth_threads) return parallel_for(count, body);
  for (std::size_t index = 0; index < count; ++index) body(index);
}

/// Runs `body` on a thread with a stack of thread_stack_bytes, waits, and rethrows what it threw.
void with_deep_stack(const std::function<void()>& body);

}  // namespace exacta
