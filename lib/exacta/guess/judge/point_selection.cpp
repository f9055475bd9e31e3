#include "exacta/guess/judge/point_selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/guess/judge/weights.hpp"
#include "exacta/guess/write/notation.hpp"
#include "exacta/guess/write/report.hpp"

namespace exacta::guess {
namespace {

/// A few more than the unknowns of the largest fit.
constexpr long most_sampled_points = 240;

/// The positions of the distinct points, in the order of a dictionary.
std::vector<long> distinct_positions(const Table& table) {
  std::vector<long> positions(table.size());
  std::iota(positions.begin(), positions.end(), 0);
  const auto point = [&](long position) -> const Point& { return table.points[position]; };
  if (!std::ranges::is_sorted(table.points))
    std::ranges::stable_sort(positions, std::less{}, point);
  const auto repeats = std::unique(positions.begin(), positions.end(), [&](long a, long b) {
    if (point(a) != point(b)) return false;
    if (table.values[a] == table.values[b]) return true;
    throw InputError(
        fmt::format("values {} and {} differ, but belong to the same point", a + 1, b + 1));
  });
  positions.erase(repeats, positions.end());
  return positions;
}

/// For each position, the sum over the variables of how many of their values lie below its own.
std::vector<long> distances_from_corner(const Table& table) {
  std::vector<long> distances(table.size());
  for (std::size_t i = 0; i < table.variables.size(); ++i) {
    std::map<Rational, long> ranks;
    for (const Point& point : table.points) ranks.try_emplace(point[i]);
    long rank = 0;
    for (auto& entry : ranks) entry.second = rank++;
    for (long row = 0; row < table.size(); ++row) distances[row] += ranks.at(table.points[row][i]);
  }
  return distances;
}

long spare_layers_for(Kind kind, long layers) {
  const bool is_searched_widely =
      kind == Kind::combination || (kind == Kind::rational && layers > layers_of_a_small_table);
  return std::clamp((layers + (is_searched_widely ? 2 : 0)) / layers_for_each_spare_one,
                    is_searched_widely ? spare_terms : spare_layers, most_spare_layers);
}

/// Whether a formula that is not believed predicted enough to be mentioned.
bool is_worth_a_note(long predicted, long parameters) { return 2 * predicted > parameters + 2; }

/// `form <= bound` or `form == bound`, with each variable on the side where it is positive.
symbolic::Cases::Case edge_case(const Linear& form, const Rational& bound, bool is_line,
                                const Rational& value, const Table& table) {
  using symbolic::Comparison;
  const auto last = std::ranges::find_if(form.weights.rbegin(), form.weights.rend(),
                                         [](long weight) { return weight != 0; });
  const long sign = *last;
  const Linear left = Linear::variable(form.weights.rend() - last - 1, form.weights.size());
  const RationalFunction others = (left - form * sign).function();
  Rational limit = bound * sign;
  Comparison comparison = is_line    ? Comparison::equal
                          : sign > 0 ? Comparison::at_most
                                     : Comparison::at_least;
  if (!is_line && bound == -1 && has_small_whole_points(table)) {
    limit = 0;
    comparison = sign > 0 ? Comparison::less : Comparison::greater;
  }
  return {expanded(left, table), comparison, expanded(others + RationalFunction(limit), table),
          symbolic::number(value)};
}

}  // namespace

PointSelection::PointSelection(const Table& table)
    : table_(table), order_(distinct_positions(table)), information_(table.size()) {
  // Read row by row, a value is worth what it would be as the term of a sequence.
  Terms in_rows;
  for (const long position : order_) in_rows.values.push_back(table.values[position]);
  const Residues residues = residues_of(in_rows);
  mod_ = residues.mod;
  const std::vector<Information> information = information_in(in_rows, residues);
  for (std::size_t i = 0; i < order_.size(); ++i) information_[order_[i]] = information[i];

  const std::vector<long> distances = distances_from_corner(table);
  std::ranges::stable_sort(order_, {}, [&](long position) { return distances[position]; });
  const std::size_t count = table.variables.size();
  for (std::size_t i = 0; i < count; ++i) {
    survey(Linear::variable(i, count));
    for (std::size_t j = 0; j < i; ++j)
      survey(Linear::variable(j, count) - Linear::variable(i, count));
  }
}

// Finds the layers of a form, and the edges at its two ends.
void PointSelection::survey(const Linear& form) {
  struct Level {
    long points = 0;
    /// Null if its points have different values.
    const Rational* value = nullptr;
  };
  std::map<Rational, Level> levels;
  for (const long position : order_) {
    throw_if_cancelled();
    Level& level = levels[form.at(table_.points[position])];
    const Rational& value = table_.values[position];
    if (level.points++ == 0) level.value = &value;
    if (level.value != nullptr && *level.value != value) level.value = nullptr;
  }
  const auto survey_end = [&](const Linear& inwards, long sign, auto level, auto end) {
    Layers layers{inwards * -1, {}, std::ssize(levels)};
    for (auto each = level; each != end && std::ssize(layers.greatest) <= most_spare_layers;
         ++each) {
      layers.greatest.emplace_back(-sign * each->first);
    }
    // A variable grows in one direction. A band along a diagonal could widen to either side.
    if (sign < 0 || form.size() > 1) layers_.push_back(std::move(layers));
    const Rational* value = level->second.value;
    long points = 0;
    long count = 0;
    Rational bound;
    for (; value != nullptr && level != end && level->second.value != nullptr &&
           *level->second.value == *value;
         ++level, ++count) {
      points += level->second.points;
      bound = sign * level->first;
    }
    // Where a variable's range happens to end is no edge, and a slow function starts with a long
    // run.
    const bool is_natural = form.size() > 1 || (sign > 0 && count < early_terms);
    if (is_natural && points >= fewest_points_of_an_edge && level != end &&
        table_.variables.size() > 1) {
      edges_.push_back({inwards, bound, *value, count == 1});
    }
  };
  // A difference that never varies is a relation between the variables, and no direction.
  if (form.size() > 1 && levels.size() == 1) return;
  survey_end(form, 1, levels.begin(), levels.end());
  survey_end(form * -1, -1, levels.rbegin(), levels.rend());
}

bool PointSelection::is_settled() const {
  return best_ && std::ranges::none_of(best_->exceptions, [](const PointException& exception) {
           return exception.expected.has_value();
         });
}

bool PointSelection::has_room_for(long parameters) const {
  const long predicted = std::ssize(order_) - parameters;
  return predicted >= predictions_a_variable * std::ssize(table_.variables) ||
         is_worth_a_note(predicted, parameters);
}

bool PointSelection::is_on(const Edge& edge, long position) const {
  return edge.form.at(table_.points[position]) <= edge.bound;
}

bool PointSelection::is_on_an_edge(long position) const {
  return std::ranges::any_of(edges_, [&](const Edge& edge) { return is_on(edge, position); });
}

Table PointSelection::sample(bool inner) const {
  Table result{table_.variables};
  for (const long position : order_) {
    if (inner && is_on_an_edge(position)) continue;
    result.points.push_back(table_.points[position]);
    result.values.push_back(table_.values[position]);
    if (result.size() == most_sampled_points) break;
  }
  return result;
}

// Gives a case of its own to each edge on which the rule fails more than once, the fullest first.
void PointSelection::excuse_edges(Run& run) const {
  symbolic::Cases cases{{}, run.formula.body};
  for (;;) {
    const auto misses = [&](const Edge& edge) {
      return std::ranges::count_if(
          run.exceptions, [&](const PointException& miss) { return is_on(edge, miss.position); });
    };
    const auto edge = std::ranges::max_element(edges_, {}, misses);
    if (edge == edges_.end() || misses(*edge) < 2) break;
    std::erase_if(run.exceptions,
                  [&](const PointException& miss) { return is_on(*edge, miss.position); });
    for (const long position : order_) {
      if (is_on(*edge, position)) run.is_excused[position] = true;
    }
    cases.cases.push_back(edge_case(edge->form, edge->bound, edge->is_line, edge->value, table_));
  }
  run.edges = std::ssize(cases.cases);
  if (run.edges > 0) run.formula.body = symbolic::Expression::of(std::move(cases));
}

std::optional<PointSelection::Run> PointSelection::run(const symbolic::Expression& body) const {
  const long most_typos = std::min(1 + std::ssize(order_) / values_for_each_typo, typos_in_a_table);
  Run run{{table_.variables, body}};
  PointEvaluator evaluator(body, table_.variables);
  long inner_misses = 0;
  for (const long position : order_) {
    throw_if_cancelled();
    std::optional<Rational> value = evaluator.at(table_.points[position]);
    if (value == table_.values[position]) continue;
    if (!is_on_an_edge(position) && ++inner_misses > most_typos + early_terms) return std::nullopt;
    run.exceptions.push_back({position, std::move(value)});
  }
  run.is_excused.resize(table_.size());
  excuse_edges(run);
  // As in a sequence, the rule may fail where it starts, and the given value then stands.
  const auto is_early = [&](long position) {
    return position == order_[0] ||
           (order_.size() > 1 && position == order_[1] && !run.formula.base_cases.empty());
  };
  for (const auto& [position, expected] : run.exceptions) {
    run.is_excused[position] = true;
    const Point& point = table_.points[position];
    if (expected && !is_early(position)) {
      run.typos.push_back(position);
    } else if (std::ranges::all_of(point, is_integer)) {
      run.formula.base_cases[point] = table_.values[position];
    } else {
      return std::nullopt;
    }
  }
  if (std::ssize(run.typos) > most_typos || std::ssize(run.formula.base_cases) > early_terms) {
    return std::nullopt;
  }
  std::ranges::sort(run.exceptions, {}, &PointException::position);
  return run;
}

std::optional<std::string> PointSelection::missing_layers(
    const PointCandidate& candidate, const Run& run, const Table& sample,
    std::vector<std::string>& cautions) const {
  // An edge may be the first step of a slow function, so more must follow it.
  const long least = std::max(candidate.least_spare_layers, run.edges > 0 ? spare_terms : 0);
  for (const Layers& layers : layers_) {
    const auto is_fixed_without = [&](long count) {
      if (count >= std::ssize(layers.greatest)) return false;
      const Table rest = part_of(sample, [&](long row) {
        return layers.form.at(sample.points[row]) <= layers.greatest[count];
      });
      return rest.size() == sample.size() || (rest.size() > 0 && candidate.is_fixed_by(rest));
    };
    if (is_fixed_without(std::max(spare_layers_for(candidate.kind, layers.count), least))) continue;
    const std::string name = spelt(expanded(layers.form, table_)).whole().text;
    bool is_linear = least == 0 && !candidate.is_linear_in.empty();
    for (std::size_t i = 0; is_linear && i < layers.form.weights.size(); ++i) {
      is_linear = layers.form.weights[i] == 0 || candidate.is_linear_in[i];
    }
    if (!is_linear || layers.count > layers_of_a_small_table || !is_fixed_without(1))
      return fmt::format("{} takes too few values", name);
    if (layers.form.size() == 1) {
      cautions.push_back(
          fmt::format("Only the last value of {0} tested how the formula depends on {0}.", name));
    }
  }
  return std::nullopt;
}

bool PointSelection::is_enough_evidence(const PointCandidate& candidate, const Run& run,
                                        Evidence& evidence) const {
  long fixed = 0;
  long predicted = 0;
  long telling = 0;
  double bits = 0;
  for (const long position : order_) {
    if (run.is_excused[position]) continue;
    if (fixed < std::max(candidate.fixed, candidate.parameters)) {
      ++fixed;
      continue;
    }
    ++predicted;
    telling += information_[position].telling ? 1 : 0;
    bits += information_[position].bits;
  }
  // A repeated point and the points of an edge are no evidence, so they count as given.
  evidence.predicted = predicted;
  evidence.fixed = table_.size() - predicted - std::ssize(run.exceptions);
  if (predicted < predictions_a_variable * std::ssize(table_.variables) ||
      std::ssize(order_) < fewest_terms) {
    return false;
  }
  if (candidate.kind == Kind::polynomial && run.exceptions.empty() && run.edges == 0) return true;

  const double parameters = static_cast<double>(candidate.parameters) +
                            typo_cost * static_cast<double>(run.edges) +
                            leading_term_cost * static_cast<double>(run.formula.base_cases.size());
  double needed =
      std::max(least_needed_bits,
               parameters * std::min(bits_a_parameter_squared * parameters, bits_a_parameter));
  long last_typos = 0;
  for (long i = 0; i < std::ssize(run.typos); ++i) {
    needed += typo_bits * static_cast<double>(std::min(i + 1, most_typo_multiple));
    const auto is_outer = [&](const Layers& layers) {
      return layers.form.at(table_.points[run.typos[i]]) >=
             layers.greatest[std::min(spare_layers, std::ssize(layers.greatest)) - 1];
    };
    if (std::ranges::any_of(
            layers_, [&](const Layers& each) { return each.form.size() == 1 && is_outer(each); })) {
      ++last_typos;
    }
  }
  if (last_typos > 0) {
    needed += decisive_bits;
    evidence.cautions.emplace_back(
        "An exception lies in the last rows, so the pattern may end there rather than have a "
        "typo.");
  }
  return last_typos <= 1 && telling >= fewest_telling_terms * std::ssize(table_.variables) &&
         bits >= needed;
}

bool PointSelection::offer(const PointCandidate& candidate, const Table& sample) {
  const auto faults = [](const Run& run) {
    return typo_cost * static_cast<double>(std::ssize(run.typos) + run.edges) +
           leading_term_cost * static_cast<double>(run.formula.base_cases.size());
  };
  std::optional<Run> best;
  for (const symbolic::Expression& way : candidate.ways) {
    std::optional<Run> each = run(way);
    if (each && (!best || faults(*each) < faults(*best))) best = std::move(each);
    if (best && faults(*best) == 0) break;
  }
  if (!best) return false;
  FunctionGuess guess{candidate.kind, candidate.summary, best->formula};
  const std::optional<std::string> doubt =
      is_enough_evidence(candidate, *best, guess.evidence)
          ? missing_layers(candidate, *best, sample, guess.evidence.cautions)
          : fmt::format("the {} that it predicted say too little",
                        counted(guess.evidence.predicted, "value"));
  if (doubt) {
    if (!unsupported_ && best->exceptions.empty() &&
        is_worth_a_note(guess.evidence.predicted, candidate.parameters)) {
      unsupported_ =
          fmt::format("One formula fits, {} {}, but {} to believe it. More values would settle it.",
                      candidate.summary, variables_phrase(table_.variables), *doubt);
    }
    return false;
  }
  const double cost = static_cast<double>(candidate.parameters) + faults(*best);
  if (!best_ || cost < cost_) {
    guess.exceptions = std::move(best->exceptions);
    best_ = std::move(guess);
    cost_ = cost;
  }
  return true;
}

}  // namespace exacta::guess
