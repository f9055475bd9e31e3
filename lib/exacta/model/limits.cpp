#include "exacta/model/limits.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"

namespace exacta::model {
namespace {

std::string excess_of(const Extent& extent) {
  if (extent.states > max_states) return counted(max_states, "state");
  if (extent.moves > max_moves) return counted(max_moves, "move");
  if (extent.symbolic_moves > max_symbolic_moves) {
    return counted(max_symbolic_moves, "move") + " with symbols";
  }
  if (extent.packed_bytes > max_packed_bytes) return "2 GB of packed states";
  if (extent.held_bytes > max_held_bytes) return "600 MB of states";
  return fmt::format("{} steps of its rule, after {}", grouped(max_steps),
                     counted(extent.states, "state"));
}

}  // namespace

void refuse(const Extent& extent, const std::function<std::string(std::size_t)>& describe_state) {
  const std::size_t last = extent.states - 1;
  std::string samples;
  std::size_t next = 0;
  for (const std::size_t i : {std::size_t{0}, last / 1000, last / 30, last / 2, last}) {
    if (i < next) continue;
    next = i + 1;
    samples += fmt::format("\n  state {}: {}", i + 1, describe_state(i));
  }
  throw LimitError(fmt::format(
      "the game reaches more than {}, which is the limit. If it is endless, these show what "
      "grows:{}",
      excess_of(extent), samples));
}

}  // namespace exacta::model
