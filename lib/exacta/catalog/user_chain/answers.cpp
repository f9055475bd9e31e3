#include "exacta/catalog/user_chain/answers.hpp"

#include <algorithm>

namespace exacta::catalog::user_chain {
namespace {

constexpr std::size_t spare_bytes = 150'000'000;
constexpr std::size_t max_answer_bytes = 3'000'000'000;

std::size_t bytes_of(const KnownGame& known) {
  return known.game.bytes() + known.answer_bytes + known.courses.bytes();
}

class KnownGames {
 public:
  std::shared_ptr<KnownGame> open(const lang::Value& moves) {
    if (last_) bytes_ += std::max(bytes_of(*last_), last_bytes_) - last_bytes_;
    std::shared_ptr<KnownGame> known = games_[moves];
    // A game that has grown with start after start begins again.
    if (!known || !known->game.extent().within_limits() || known->answer_bytes > max_answer_bytes) {
      known = games_[moves] = std::make_shared<KnownGame>();
      bytes_ += bytes_of(*known);
    }
    if (bytes_ > bytes_of(*known) + spare_bytes) {
      games_ = {{moves, known}};
      bytes_ = bytes_of(*known);
    }
    last_ = known;
    last_bytes_ = bytes_of(*known);
    return known;
  }

  void forget(const lang::Value& moves) { games_.erase(moves); }

 private:
  std::unordered_map<lang::Value, std::shared_ptr<KnownGame>, lang::ValueHash> games_;
  std::size_t bytes_ = 0;
  /// The game that may have grown since `bytes_` was counted, and its size then.
  std::shared_ptr<KnownGame> last_;
  std::size_t last_bytes_ = 0;
};

}  // namespace

solve::StateValues Answers::copy(const Region& region, bool only_ends) const {
  solve::StateValues values(region.states.size());
  for (State local = 0; local < values.size(); ++local) {
    if (!has(region.states[local]) || (only_ends && !region.chain.is_final(local))) continue;
    const Place place = places_[region.states[local]];
    values.set(local, solves_[place.solve], place.state);
  }
  return values;
}

std::size_t Answers::add(const Region& region, solve::StateValues values) {
  const std::size_t before = places_.size();
  for (State local = 0; local < values.size(); ++local) {
    const State state = region.states[local];
    if (has(state)) continue;
    if (state >= places_.size()) places_.resize(std::size_t{state} + 1);
    places_[state] = {static_cast<std::uint32_t>(solves_.size()), local};
  }
  solves_.push_back(std::move(values));
  return 256 + solves_.back().bytes() + sizeof(Place) * (places_.size() - before);
}

std::size_t Course::bytes() const {
  const Region& region = near.region;
  return 512 + 48 * region.states.size() + sizeof(solve::Edge) * region.chain.edge_count() +
         laws.bytes();
}

Course Courses::take(State start) {
  auto node = by_start_.extract(start);
  if (node.empty()) return Course(start);
  bytes_ -= node.mapped().bytes();
  return std::move(node.mapped());
}

void Courses::put(State start, Course course) {
  take(start);
  // Dropping only as many as need to go keeps the rest for the next round of starts.
  while (bytes_ > 2 * spare_bytes) take(by_start_.begin()->first);
  bytes_ += course.bytes();
  by_start_.emplace(start, std::move(course));
}

std::shared_ptr<Answers> KnownGame::answers(Question question, const lang::Value& subject) {
  const lang::Value key = lang::List{static_cast<int>(question), subject};
  if (const auto found = questions.find(key); found != questions.end()) return found->second;
  if (answer_bytes > 2 * spare_bytes) {
    questions.clear();
    answer_bytes = 0;
  }
  return questions[key] = std::make_shared<Answers>();
}

std::shared_ptr<KnownGame> game_of(const lang::Call& call) {
  return call.state<KnownGames>().open(call.function("moves"));
}

std::vector<lang::Method> method_with_room(lang::Value (*question)(const lang::Call&),
                                           std::string how) {
  const auto run = [question](const lang::Call& call) {
    try {
      return question(call);
    } catch (const Crowded&) {
      call.state<KnownGames>().forget(call.function("moves"));
    }
    return question(call);
  };
  return lang::only(run, std::move(how));
}

}  // namespace exacta::catalog::user_chain
