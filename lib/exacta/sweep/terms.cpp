#include "exacta/sweep/terms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/lang/print.hpp"
#include "exacta/sweep/replay.hpp"
#include "exacta/sweep/walk.hpp"

namespace exacta::sweep {
namespace {

struct TermWorker {
  using Result = lang::Value;

  TermWorker(const lang::Setup& setup, const lang::Source& expression,
             const std::vector<lang::Source>& sources)
      : session(setup),
        ranges(session, sources),
        formula(session.compile(expression, ranges.names())),
        replay(points()) {}

  Points points() const { return points_of(ranges); }

  /// All terms are kept in the end, so those that wait need no bound.
  std::size_t evaluate(const Point& point, Result& term) {
    term = replay.evaluate(point.values, point.position,
                           [&](auto values) { return session.evaluate(formula, values); });
    if (term.is_rational()) return 0;
    if (term.is_list() && std::ranges::all_of(term.list(), &lang::Value::is_rational)) return 0;
    throw InputError(fmt::format("the value is {}, but guess needs integers or fractions",
                                 lang::describe(term)));
  }

  lang::Session session;
  lang::Sweep ranges;
  lang::Formula formula;
  Replay replay;
};

}  // namespace

Terms terms_over(const lang::Setup& setup, const lang::Source& expression,
                 const std::vector<lang::Source>& ranges, std::uint64_t most) {
  Walk<TermWorker> walk(
      setup,
      [&](const lang::Setup& own) { return std::make_unique<TermWorker>(own, expression, ranges); },
      {.label = "terms", .sharing = Sharing::when_it_pays});
  const std::optional<std::uint64_t> count = walk.first_worker().ranges.count();
  if (!count || *count > most) {
    throw LimitError(fmt::format("the range is past the limit of {} terms", most));
  }
  Terms terms;
  lang::List coordinates;
  bool has_rows = false;
  const auto add = [&](const Point& point, const lang::Value& term) {
    const bool is_index = point.values.size() == 1 && point.values[0].is_integer();
    if (is_index && point.position == 0) terms.first_index = point.values[0].integer();
    if (terms.first_index &&
        !(is_index && point.values[0].integer() == *terms.first_index + point.position)) {
      terms.first_index.reset();
    }
    coordinates.insert(coordinates.end(), point.values.begin(), point.values.end());
    if (point.position == 0) has_rows = term.is_list();
    if (has_rows != term.is_list()) {
      throw InputError("some values are lists and some are numbers, but guess needs one kind");
    }
    if (!has_rows) {
      terms.values.push_back(term.rational());
      return;
    }
    if (terms.values.size() + term.length() > most) {
      throw LimitError(fmt::format("the rows are past the limit of {} terms", most));
    }
    terms.row_lengths.push_back(term.length());
    for (const lang::Value& item : term.list()) terms.values.push_back(item.rational());
  };
  walk.run(*count, [&] { walk.take(add); });
  if (terms.values.empty()) throw InputError("the range is empty");
  if (has_rows) terms.first_index.reset();
  if (terms.first_index || !std::ranges::all_of(coordinates, &lang::Value::is_rational))
    return terms;
  terms.names = walk.points().names;
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (i % terms.names.size() == 0) terms.points.emplace_back();
    terms.points.back().push_back(coordinates[i].rational());
  }
  return terms;
}

}  // namespace exacta::sweep
