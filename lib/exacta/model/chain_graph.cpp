#include "exacta/model/chain_graph.hpp"

#include <algorithm>
#include <map>

#include "exacta/base/context.hpp"

namespace exacta::model {
namespace {

void add_row(solve::Chain& chain, const Expansion& expansion) {
  expansion.long_moves.empty() ? chain.add_state(expansion.moves)
                               : chain.add_state(expansion.long_moves);
}

}  // namespace

/// Breadth first from the region's start, for at most so many more levels.
class ChainGraph::RegionSearch final : public Search {
 public:
  RegionSearch(ChainGraph& graph, const Rules& rules, Region& region, const Stops& stops,
               bool was_fresh, std::size_t further_levels)
      : graph_(graph),
        rules_(rules),
        region_(region),
        stops_(stops),
        was_fresh_(was_fresh),
        further_levels_(further_levels) {}

  std::size_t size() const override { return further_levels_ > 0 ? region_.size() : level_end_; }
  std::size_t levels_done() const { return levels_done_; }
  bool has_stopped() const { return has_stopped_; }

  Request request(std::size_t place) override {
    const State state = region_.state(static_cast<State>(place));
    const bool is_solved = stops_.solved && stops_.solved(state);
    if (stops_.solved) {
      solved_.resize(std::max(solved_.size(), place + 1));
      solved_[place] = is_solved;
    }
    if (is_solved) return {state, {}};
    return {state, {.goal = stops_.goals, .moves = graph_.row_of(state) == unexplored}};
  }

  void receive(std::size_t place, const Expansion& expansion) override {
    const State state = expansion.request.state;
    if (!expansion.chances.empty()) {
      graph_.set_chances(expansion);
      region_.has_symbols_ = true;
    }
    if (expansion.is_goal || (stops_.solved && solved_[place])) {
      if (expansion.is_goal) region_.goals_.push_back(static_cast<State>(place));
      region_.chain_->add_final_state();
      has_stopped_ = true;
    } else if (!expansion.request.wanted.moves) {
      copy_row(state);
    } else if (const bool is_final = expansion.moves.empty() && expansion.long_moves.empty();
               keeps_game_numbers(expansion)) {
      add_row(*region_.chain_, expansion);
      graph_.set_row(state, in_first, is_final);
    } else {
      add_row(graph_.later_, expansion);
      graph_.set_row(state, static_cast<State>(graph_.later_.size() - 1), is_final);
      copy_row(state);
    }
    require_room();
    if (place + 1 < level_end_) return;
    ++levels_done_;
    if (further_levels_ == 0) return;
    level_end_ = region_.size();
    --further_levels_;
  }

 private:
  /// Whether the game has numbered the new states just as the region would. A rule that asks about
  /// its own game can spoil that.
  bool keeps_game_numbers(const Expansion& expansion) {
    if (region_.numbers_) return false;
    std::size_t size = region_.size_;
    const auto fits = [&size](const auto& move) {
      if (move.to == size) ++size;
      return move.to < size;
    };
    if (!std::ranges::all_of(expansion.moves, fits) ||
        !std::ranges::all_of(expansion.long_moves, fits)) {
      return false;
    }
    region_.size_ = size;
    return true;
  }

  void give_own_numbers() {
    region_.chain_ = std::make_shared<solve::Chain>(*region_.chain_);
    solve::StateIndex<State>& numbers = region_.numbers_.emplace();
    for (State state = 0; state < region_.size_; ++state) numbers.number(state);
  }

  void copy_row(State state) {
    if (!region_.numbers_) give_own_numbers();
    if (graph_.symbolic_rows_.contains(state)) region_.has_symbols_ = true;
    solve::StateIndex<State>& numbers = *region_.numbers_;
    const bool is_in_first = graph_.row_of(state) == in_first;
    const solve::Chain& rows = is_in_first ? *graph_.first_ : graph_.later_;
    const State row = is_in_first ? state : graph_.row_of(state);
    if (rows.total(row) < solve::long_weight) {
      moves_.clear();
      for (const solve::Edge edge : rows.edges(row)) {
        moves_.push_back({numbers.number(edge.to), edge.weight});
      }
      return region_.chain_->add_state(moves_);
    }
    std::vector<solve::RationalMove> long_moves;
    for (const solve::Edge edge : rows.edges(row)) {
      long_moves.push_back({numbers.number(edge.to), rows.integer(edge.weight)});
    }
    region_.chain_->add_state(long_moves);
  }

  void require_room() const {
    if (graph_.extent().within_limits()) return;
    if (!was_fresh_) throw CacheFull();
    Extent needed = graph_.extent();
    needed.states = size();
    if (needed.within_limits()) return;
    refuse(needed, [this](std::size_t place) {
      return rules_.describe(graph_.packed(region_.state(static_cast<State>(place))));
    });
  }

  ChainGraph& graph_;
  const Rules& rules_;
  Region& region_;
  const Stops& stops_;
  bool was_fresh_;
  /// The levels to list after the one that ends at `level_end_`.
  std::size_t further_levels_;
  std::size_t level_end_ = region_.size();
  std::size_t levels_done_ = 0;
  bool has_stopped_ = false;
  std::vector<bool> solved_;
  std::vector<solve::Move> moves_;
};

std::size_t ChainGraph::bytes() const {
  const auto bytes_of = [](const solve::Chain& chain) {
    return 20 * chain.size() + sizeof(solve::Edge) * chain.edge_count();
  };
  return 1024 + space_.bytes() + sizeof(State) * (rows_.size() + finals_.size()) +
         bytes_of(later_) + (first_ ? bytes_of(*first_) : 0) + 40 * symbolic_rows_.size() +
         chances_.bytes() - chances_.chance_bytes();
}

void ChainGraph::drop_moves() {
  ChainGraph bare;
  bare.space_ = std::move(space_);
  *this = std::move(bare);
}

void ChainGraph::set_row(State state, State row, bool is_final) {
  if (state >= rows_.size()) rows_.resize(std::size_t{state} + 1 + rows_.size() / 64, unexplored);
  if (is_final && rows_[state] == unexplored) finals_.push_back(state);
  rows_[state] = row;
}

void ChainGraph::set_chances(const Expansion& expansion) {
  const std::size_t bytes_before = chances_.chance_bytes();
  std::vector<solve::Edge> edges;
  for (std::size_t i = 0; i < expansion.moves.size(); ++i) {
    edges.push_back({expansion.moves[i].to, chances_.place_of(expansion.chances[i])});
  }
  symbolic_rows_[expansion.request.state] = static_cast<State>(chances_.size());
  chances_.add_state(edges);
  space_.hold(chances_.chance_bytes() - bytes_before);
}

solve::SymbolicChain ChainGraph::with_symbols(const Region& region) const {
  const solve::Chain& shape = region.shape();
  solve::SymbolicChain chain;
  // The new places of the chances: by the place in `chances_`, or by a weight and its total.
  std::map<std::pair<solve::Weight, solve::Weight>, solve::Weight> places;
  std::vector<solve::Edge> edges;
  for (State local = 0; local < shape.size(); ++local) {
    throw_if_cancelled();
    const auto row = symbolic_rows_.find(region.state(local));
    const bool is_symbolic = row != symbolic_rows_.end();
    edges.assign(shape.edges(local).begin(), shape.edges(local).end());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const solve::Edge own = is_symbolic ? chances_.edges(row->second)[i] : edges[i];
      const solve::Weight total = is_symbolic ? 0 : shape.total(local);
      const auto [known, is_new] = places.try_emplace({own.weight, total});
      if (is_new) {
        known->second = chain.place_of(
            is_symbolic ? chances_.chance(own)
                        : RationalFunction(ratio(shape.integer(own.weight), shape.integer(total))));
      }
      edges[i].weight = known->second;
    }
    chain.add_state(edges);
  }
  return chain;
}

Region ChainGraph::explore(Rules& rules, State start, const Stops& stops) {
  if (start == 0 && first_is_whole_ && !stops.solved && !stops.goals) {
    Region whole(std::const_pointer_cast<solve::Chain>(first_), first_->size());
    whole.has_symbols_ = first_has_symbols_;
    return whole;
  }
  const bool was_fresh = is_fresh();
  Region region = was_fresh ? Region(std::make_shared<solve::Chain>(), 1) : Region(start);
  if (was_fresh) first_ = region.chain_;
  RegionSearch search(*this, rules, region, stops, was_fresh, SIZE_MAX);
  model::explore(rules, space_, search);
  if (was_fresh) {
    first_is_whole_ = !region.numbers_ && !search.has_stopped();
    first_has_symbols_ = region.has_symbols_;
  }
  return region;
}

void ChainGraph::deepen(Rules& rules, Neighbourhood& near, std::size_t depth, const Stops& stops) {
  if (near.levels > depth) return;
  RegionSearch search(*this, rules, near.region, stops, is_fresh(), depth - near.levels);
  model::explore(rules, space_, search, near.region.shape().size());
  near.levels += search.levels_done();
}

}  // namespace exacta::model
