// How large a game may be. The limits go by size and by counted steps, and never by time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <string>

namespace exacta::model {

inline constexpr std::size_t max_states = 20'000'000;
inline constexpr std::size_t max_moves = 300'000'000;
inline constexpr std::size_t max_symbolic_moves = 4'000'000;
inline constexpr std::size_t max_packed_bytes = 2'000'000'000;
inline constexpr std::size_t max_held_bytes = 600'000'000;

/// A game is refused for its steps only once it has passed one of these sizes too. Below them, a
/// slow rule may take as long as it needs.
inline constexpr std::size_t small_game_states = 1'500'000;
inline constexpr std::size_t small_game_listed_moves = 30'000'000;
/// About 35 seconds, so that an endless game with a costly rule is refused within a minute.
inline constexpr std::uint64_t max_steps = 5'000'000'000;

inline constexpr const char* limit_text =
    "20,000,000 reachable states and 300,000,000 moves between them; 2 GB of packed states, and "
    "600 MB of long states and chances; 5 billion steps of the rule, once it has given 1,500,000 "
    "states or 30,000,000 moves; with symbols, 4,000,000 moves and 10^11 steps on formulas";

/// How much of a game has been listed.
struct Extent {
  std::size_t states = 0;
  /// Moves from one state to the same next state count once in `moves`.
  std::size_t moves = 0;
  std::size_t listed_moves = 0;
  /// Those from states whose chances hold symbols.
  std::size_t symbolic_moves = 0;
  std::size_t packed_bytes = 0;
  /// Of long chances, and of the states that are too long to pack.
  std::size_t held_bytes = 0;
  std::uint64_t steps = 0;

  bool within_limits() const {
    return states <= max_states && moves <= max_moves && packed_bytes <= max_packed_bytes &&
           held_bytes <= max_held_bytes && symbolic_moves <= max_symbolic_moves &&
           (steps <= max_steps ||
            (states <= small_game_states && listed_moves <= small_game_listed_moves));
  }
};

/// The states of earlier questions leave no room, so the question must be put to a fresh game.
struct CacheFull : std::exception {};

/// Throws LimitError for an extent past the limits, showing a few states from first to last.
[[noreturn]] void refuse(const Extent& extent,
                         const std::function<std::string(std::size_t)>& describe_state);

}  // namespace exacta::model
