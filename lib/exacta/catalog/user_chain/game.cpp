#include "exacta/catalog/user_chain/game.hpp"

#include "exacta/base/progress.hpp"
#include "exacta/catalog/user_chain/move_list.hpp"

namespace exacta::catalog::user_chain {

State Game::number(const lang::Value& position) {
  const State state = positions_.number(position);
  if (state == row_numbers_.size()) {
    row_numbers_.push_back(unexplored);
    state_bytes_ += position.bytes();
  }
  return state;
}

std::size_t Game::bytes() const {
  return 1024 + state_bytes_ + 64 * positions_.size() + sizeof(solve::Edge) * rows_.edge_count();
}

Region Game::explore(const lang::Call& call, State start, const std::function<bool(State)>& stops,
                     std::size_t depth) {
  const bool was_fresh = is_fresh();
  Region region;
  region.states.number(start);
  Progress progress("listing states", 0);
  std::size_t level_end = 1;
  for (State local = 0; local < region.states.size(); ++local) {
    if (local == level_end) {
      level_end = region.states.size();
      --depth;
    }
    const State state = region.states[local];
    if (stops && stops(state)) {
      region.chain.add_final_state();
      continue;
    }
    const State row = row_of(call, state);
    if (depth > 0 || rows_.is_final(row)) {
      copy_row(row, region);
    } else {
      scratch_.assign(1, {local, 1});
      region.chain.add_state(scratch_);
    }
    require_room(region, region.states.size(), was_fresh);
    progress.advance();
  }
  return region;
}

void Game::deepen(const lang::Call& call, Neighbourhood& near, std::size_t depth) {
  const bool was_fresh = is_fresh();
  Region& region = near.region;
  Progress progress("listing states", 0);
  for (; near.levels <= depth && region.chain.size() < region.states.size(); ++near.levels) {
    const std::size_t level_end = region.states.size();
    for (auto local = static_cast<State>(region.chain.size()); local < level_end; ++local) {
      copy_row(row_of(call, region.states[local]), region);
      require_room(region, near.levels < depth ? region.states.size() : level_end, was_fresh);
      progress.advance();
    }
  }
}

void Game::require_room(const Region& region, std::size_t states, bool was_fresh) const {
  if (!was_fresh && !extent().within_limits()) throw Crowded();
  const user_states::Extent needed{states, state_bytes_, listed_moves_};
  if (needed.within_limits()) return;
  user_states::refuse(
      needed, [&](std::size_t i) { return position(region.states[static_cast<State>(i)]); });
}

State Game::row_of(const lang::Call& call, State state) {
  if (row_numbers_[state] != unexplored) return row_numbers_[state];
  user_states::require_comparable(positions_[state]);
  user_states::ask(call, "moves", position(state),
                   [this](const lang::Value& moves) { add_row(moves); });
  const auto row = static_cast<State>(rows_.size() - 1);
  if (rows_.is_final(row) && row_numbers_[state] == unexplored) finals_.push_back(state);
  return row_numbers_[state] = row;
}

void Game::add_row(const lang::Value& moves) {
  const std::optional<std::int64_t> common = check_moves(moves);
  listed_moves_ += moves.list().size();
  scratch_.clear();
  std::vector<solve::RationalMove> long_moves;
  for (const lang::Value& move : moves.list()) {
    const lang::Value& chance = move.list().front();
    if (chance == lang::Value(0)) continue;
    const State to = number(move.list().back());
    if (common) {
      const std::int64_t weight = chance.small_numerator() * (*common / chance.small_denominator());
      scratch_.push_back({to, static_cast<std::uint64_t>(weight)});
    } else {
      long_moves.push_back({to, chance.rational()});
      state_bytes_ += chance.bytes();
    }
  }
  common ? rows_.add_state(scratch_) : rows_.add_state(long_moves);
}

void Game::copy_row(State row, Region& region) {
  const bool is_short = rows_.total(row) < solve::long_weight;
  scratch_.clear();
  std::vector<solve::RationalMove> long_moves;
  for (const solve::Edge edge : rows_.edges(row)) {
    const State to = region.states.number(edge.to);
    if (is_short) {
      scratch_.push_back({to, edge.weight});
    } else {
      long_moves.push_back({to, rows_.integer(edge.weight)});
    }
  }
  is_short ? region.chain.add_state(scratch_) : region.chain.add_state(long_moves);
}

}  // namespace exacta::catalog::user_chain
