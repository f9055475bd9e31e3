#include <algorithm>
#include <optional>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/recent.hpp"
#include "exacta/catalog/symbolic.hpp"
#include "exacta/games/tag/chains.hpp"
#include "exacta/games/tag/endings.hpp"
#include "exacta/games/tag/score.hpp"
#include "exacta/games/tag/solved_chains.hpp"
#include "exacta/games/tag/symbolic.hpp"
#include "exacta/games/tag/team.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/steps.hpp"

namespace exacta::catalog {
namespace tag_names {
namespace {

using lang::Call;
using lang::Value;

const char* const by_chain = "the chain on the partitions of the players";
const char* const by_score = "a score derived from the rules";
const char* const by_waits = "a sum of geometric waits";
const char* const score_limit =
    "fast: 10^7 players; rules: 64 players; less with a long escape; with symbols, fast: 3,000 "
    "players; rules: 36";
const char* const derived_score = "tag.score";

lang::Parameter escape() { return lang::with_default("escape", 0); }
lang::Parameter scoring() { return {"score", derived_score, std::string(derived_score)}; }

bool has_symbols(const Call& call) { return call["escape"].is_symbolic(); }
/// With symbols, a tag::Game gives the number of players alone.
Rational escape_of(const Call& call) { return has_symbols(call) ? 0 : call.rational("escape"); }

tag::SymbolicGame symbolic(const Call& call, const tag::Game& asked) {
  return {asked.n(), noted_chance(call, "escape")};
}
tag::SymbolicChaos& symbolic_chain(const Call& call, const tag::Game& asked) {
  return recent<tag::SymbolicChaos>(call, symbolic(call, asked));
}

tag::Game game(const Call& call) {
  return tag::Game(call.size("n", 1, tag::max_score_players), escape_of(call));
}
/// The game whose winner holds k captives.
tag::Game game_of_score(const Call& call) {
  return tag::Game(call.size("k", 0, tag::max_score_players - 1) + 1, escape_of(call));
}
tag::Partition state(const Call& call) { return tag::partition_of(call.integers("captives")); }
tag::Game game_of_state(const Call& call) {
  return tag::Game(tag::players_of(state(call)), escape_of(call));
}
int team_players(const Call& call) { return call.size("n", 1, tag::max_team_players); }
tag::Game game_of_teams(const Call& call) { return tag::Game(team_players(call)); }
int tags(const Call& call) { return call.size("t", 0); }

/// A cross-check for games of up to this many players, if the escape is short. With symbols it
/// is for fewer.
auto up_to(int players, tag::Game (*game_of)(const Call&) = game) {
  return [=](const Call& call) {
    const tag::Game asked = game_of(call);
    if (has_symbols(call)) return 4 * asked.n() <= 3 * players && call["escape"].bytes() <= 400;
    return asked.n() <= players && bit_length(asked.outcomes()) <= 8;
  };
}
bool few_tags(const Call& call) {
  return up_to(12)(call) && tags(call) <= (has_symbols(call) ? 40 : 200);
}
auto few_teams(int players) {
  return [=](const Call& call) { return team_players(call) <= players; };
}
bool few_team_tags(const Call& call) { return team_players(call) <= 12 && tags(call) <= 200; }

Value length_from(const Call& call, const tag::Game& asked, solve::State start = 0) {
  if (has_symbols(call)) return symbolic_chain(call, asked).length(start);
  return recent<tag::ChaosLengths>(call, asked)[start];
}

Value length_by_score(const Call& call, const tag::Game& asked) {
  if (has_symbols(call)) return tag::score(asked.n() - 1, noted_chance(call, "escape"));
  return tag::length(asked);
}

/// The score for each number of captives, by the user's function or else the derived score.
lang::List scores_of(const Call& call) {
  const bool derived = call["score"] == Value(std::string(derived_score));
  lang::List scores(call.size("n", 1, tag::max_chain_players));
  for (int k = 0; k < std::ssize(scores); ++k) {
    const Value score = derived ? length_by_score(call, tag::Game(k + 1, escape_of(call)))
                                : call.apply(call.function("score"), Value(k));
    if (derived && score.is_infinity()) {
      throw NoAnswerError("no score gains 1 a tag when everyone escapes");
    }
    if (!score.is_rational() && !score.is_symbolic()) {
      throw InputError("score(" + std::to_string(k) + ") must be a rational number or a formula");
    }
    scores[k] = score;
  }
  return scores;
}

/// The scores as functions, if they or the escape hold symbols.
std::optional<std::vector<RationalFunction>> formulas(const Call& call, const lang::List& scores) {
  if (!has_symbols(call) && std::ranges::none_of(scores, &Value::is_symbolic)) return std::nullopt;
  std::vector<RationalFunction> result;
  for (const Value& score : scores) result.push_back(score.rational_function());
  return result;
}

/// The total score of each state.
std::vector<Rational> totals(const lang::List& scores) {
  std::vector<Rational> numbers;
  for (const Value& score : scores) numbers.push_back(score.rational());
  return tag::total_scores(numbers);
}

Value drift(const Call& call) {
  const lang::List scores = scores_of(call);
  if (const auto each = formulas(call, scores)) {
    return Value::list_of(symbolic_chain(call, game(call)).drifts(*each));
  }
  const std::vector<Rational> all = totals(scores);
  return Value::list_of(solve::drifts(tag::chaos_chain(game(call)), all));
}

Value mean_score(const Call& call) {
  const int t = tags(call);
  const lang::List scores = scores_of(call);
  if (const auto each = formulas(call, scores)) {
    return symbolic_chain(call, game(call)).mean_after(t, *each);
  }
  const std::vector<Rational> all = totals(scores);
  return recent<tag::FollowedChaos>(call, game(call)).mean_after(t, all);
}

void add_lengths(lang::Registry& registry) {
  registry.add({
      .name = "tag.length",
      .parameters = {{"n"}, escape()},
      .summary = "The expected number of tags in chaos tag; escape=1/2 is break-free tag.",
      .limit = score_limit,
      .example = "tag.length(6, escape=1/2)",
      .refused = {"tag.length(0)", "tag.length(10^7 + 1)", "tag.length(3, escape=2)",
                  "tag.length(10^6, escape=1/10^1000)", R"(tag.length(3001, escape=symbol("p")))"},
      .methods = {{"fast", by_score, [](const Call& c) { return length_by_score(c, game(c)); },
                   up_to(64)},
                  {"rules", by_chain, [](const Call& c) { return length_from(c, game(c)); },
                   up_to(20)}},
  });
  registry.add({
      .name = "tag.remaining",
      .parameters = {{"captives"}, escape()},
      .summary = "The tags still expected when the active players hold these numbers of captives.",
      .limit = score_limit,
      .example = "tag.remaining([0, 1, 3])",
      .refused = {"tag.remaining([])", "tag.remaining([0, -1])", "tag.remaining([0, 10^7])"},
      .methods = {{"fast", by_score,
                   [](const Call& c) -> Value {
                     if (has_symbols(c)) return tag::remaining(state(c), noted_chance(c, "escape"));
                     return tag::remaining(state(c), c.rational("escape"));
                   },
                   up_to(64, game_of_state)},
                  {"rules", by_chain,
                   [](const Call& c) {
                     const solve::State start = tag::PartitionCursor(state(c)).number();
                     return length_from(c, game_of_state(c), start);
                   },
                   up_to(20, game_of_state)}},
  });
}

void add_spread(lang::Registry& registry) {
  registry.add({
      .name = "tag.variance",
      .parameters = {{"n"}, escape()},
      .summary = "The variance of the number of tags in chaos tag.",
      .limit = "fast: n <= 200,000; rules: n <= 64; less with a long escape; with symbols, fast: n "
               "<= 1,000; rules: n <= 36",
      .example = "tag.variance(5)",
      .refused = {"tag.variance(0)", "tag.variance(200001)", "tag.variance(3, escape=-1)"},
      .methods = {{"fast", "the score, summed over the expected visits to each state",
                   [](const Call& c) -> Value {
                     if (has_symbols(c)) return tag::variance(symbolic(c, game(c)));
                     return tag::variance(game(c));
                   },
                   up_to(64)},
                  {"rules", by_chain,
                   [](const Call& c) -> Value {
                     if (has_symbols(c)) return symbolic_chain(c, game(c)).variance();
                     return solve::variance(tag::chaos_chain(game(c)), 0);
                   },
                   up_to(16)}},
      .remembered = true,
  });
  registry.add({
      .name = "tag.ends_by",
      .parameters = {{"n"}, {"t"}, escape()},
      .summary = "The chance that chaos tag is over after at most t tags.",
      .limit = "fast: about t <= 300,000 for 10 players, 5,000 for 20, 300 for 40, 1,010 "
               "for 1,000; rules: n <= 64, and fewer tags; with symbols, t <= 5,000, about 300 for "
               "10 players and 60 for 20, and rules: n <= 36",
      .example = "tag.ends_by(4, 5)",
      .refused = {"tag.ends_by(4, -1)", "tag.ends_by(20, 10^6)", "tag.ends_by(100, 1000)"},
      .methods = {{"fast", "the play that can end in time, or the chain's recurrence",
                   [](const Call& c) -> Value {
                     if (has_symbols(c)) return tag::ends_soon(symbolic(c, game(c)), tags(c));
                     return recent<tag::Endings>(c, game(c)).ends_by(tags(c));
                   },
                   few_tags},
                  {"rules", by_chain,
                   [](const Call& c) -> Value {
                     if (has_symbols(c)) return symbolic_chain(c, game(c)).ends_by(tags(c));
                     return recent<tag::FollowedChaos>(c, game(c)).ends_by(tags(c));
                   },
                   few_tags}},
  });
}

void add_scores(lang::Registry& registry) {
  registry.add({
      .name = "tag.score",
      .parameters = {{"k"}, escape()},
      .summary = "The score for k captives with which the total score gains 1 a tag on average.",
      .limit = score_limit,
      .example = "tag.score(3, escape=1/3)",
      .refused = {"tag.score(-1)", "tag.score(10^7)"},
      .methods = {{"fast", by_score,
                   [](const Call& c) { return length_by_score(c, game_of_score(c)); },
                   up_to(64, game_of_score)},
                  {"rules", by_chain,
                   [](const Call& c) { return length_from(c, game_of_score(c)); },
                   up_to(20, game_of_score)}},
  });
  registry.add({
      .name = "tag.drift",
      .parameters = {{"n"}, escape(), scoring()},
      .summary = "The distinct expected changes of the total score in one tag, over all states in "
                 "play, where k captives are worth score(k).",
      .limit = "n <= 64; less with a long escape or long scores; with symbols, n <= 36",
      .example = "tag.drift(8, score=k -> 2^k - 1)",
      .refused = {"tag.drift(0)", "tag.drift(65)", "tag.drift(4, score=1)"},
      .methods = {{"rules", "every move from every partition of the players", drift}},
  });
  registry.add({
      .name = "tag.mean_score",
      .parameters = {{"n"}, {"t"}, escape(), scoring()},
      .summary = "The expected total score after t tags, or at the end if that comes sooner.",
      .limit = "n <= 64, or 36 with symbols, and t as for tag.ends_by by rules",
      .example = "tag.mean_score(4, 5)",
      .refused = {"tag.mean_score(4, -1)", "tag.mean_score(65, 1)", "tag.mean_score(8, 10^8)"},
      .methods = {{"rules", by_chain, mean_score}},
  });
}

solve::Chain teams(const Call& call, tag::Draw draw = tag::Draw::anyone) {
  return tag::team_chain(team_players(call), draw);
}

/// A name of team tag that takes only the number of players.
lang::Builtin team_name(const std::string& name, std::string summary, std::string how,
                        Rational (*fast)(int), std::function<Value(const Call&)> rules) {
  return {
      .name = name,
      .parameters = {{"n"}},
      .summary = std::move(summary),
      .limit = "fast: n <= 10^6; rules: n <= 64",
      .example = name + "(5)",
      .refused = {name + "(0)", name + "(10^6 + 1)"},
      .methods = {{"fast", std::move(how), [fast](const Call& c) { return fast(team_players(c)); },
                   few_teams(64)},
                  {"rules", by_chain, std::move(rules), few_teams(16)}},
  };
}

void add_teams(lang::Registry& registry) {
  registry.add(team_name(
      "team_tag.length", "The expected number of tags in team tag, those on team-mates included.",
      by_waits, tag::team_length, [](const Call& c) { return solve::lengths(teams(c))[0]; }));
  registry.add(team_name("team_tag.variance", "The variance of the number of tags in team tag.",
                         by_waits, tag::team_variance,
                         [](const Call& c) { return solve::variance(teams(c), 0); }));
  registry.add(
      team_name("team_tag.opponents_length",
                "The expected number of tags in team tag when only opponents tag each other.",
                "the drift of the sum of the squares of the teams' sizes", tag::opponents_length,
                [](const Call& c) { return solve::lengths(teams(c, tag::Draw::opponents))[0]; }));
  registry.add({
      .name = "team_tag.ends_by",
      .parameters = {{"n"}, {"t"}},
      .summary = "The chance that team tag is over after at most t tags.",
      .limit =
          "fast: t * log2(n) <= 2.5*10^7, and n times that <= 5*10^9; rules: n <= 64, and fewer "
          "tags",
      .example = "team_tag.ends_by(4, 5)",
      .refused = {"team_tag.ends_by(4, -1)", "team_tag.ends_by(1000, 10^6)"},
      .methods = {{"fast", by_waits,
                   [](const Call& c) {
                     return recent<tag::TeamEndings>(c, team_players(c)).ends_by(tags(c));
                   },
                   few_team_tags},
                  {"rules", by_chain,
                   [](const Call& c) {
                     return recent<tag::FollowedTeams>(c, game_of_teams(c)).ends_by(tags(c));
                   },
                   few_team_tags}},
  });
}

}  // namespace
}  // namespace tag_names

void add_tag(lang::Registry& registry) {
  tag_names::add_lengths(registry);
  tag_names::add_spread(registry);
  tag_names::add_scores(registry);
  tag_names::add_teams(registry);
}

}  // namespace exacta::catalog
