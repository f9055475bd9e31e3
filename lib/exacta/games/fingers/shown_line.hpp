// An optimal game as an onlooker sees it, where each player stays on one side.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "exacta/games/fingers/analysis.hpp"

namespace exacta::fingers {

/// As Analysis::line, but `mine` is always the first player's hands, whoever is to move.
inline std::vector<Position> shown_line(const Analysis& analysis, std::size_t max_length) {
  std::vector<Position> line = analysis.line(max_length);
  for (std::size_t i = 1; i < line.size(); i += 2) std::swap(line[i].mine, line[i].theirs);
  return line;
}

}  // namespace exacta::fingers
