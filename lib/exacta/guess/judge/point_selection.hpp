// Runs candidate formulas over every point of a table, weighs their evidence, and keeps the best.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "exacta/guess/function.hpp"
#include "exacta/guess/judge/information.hpp"
#include "exacta/guess/points/linear.hpp"

namespace exacta::guess {

struct PointCandidate {
  Kind kind;
  /// The names of the variables will follow it.
  std::string summary;
  /// Ways to write it, the best first. They may differ in where they have a value.
  std::vector<symbolic::Expression> ways;
  /// How many numbers were chosen to make it fit, and how many values it took to choose them.
  long parameters;
  long fixed;
  /// Whether a part of the sample would have given the same formula.
  std::function<bool(const Table&)> is_fixed_by;
  /// For each variable: whether the numerator and the denominator are both linear in it.
  std::vector<bool> is_linear_in{};
  /// The fewest layers that it must predict along each direction, if its family asks for more.
  long least_spare_layers = 0;
};

class PointSelection {
 public:
  /// Throws InputError if a point has two values.
  explicit PointSelection(const Table& table);

  /// The points that are nearest to the table's first corner, the nearest first. `inner` leaves out
  /// the edges that have one value.
  Table sample(bool inner) const;
  bool has_edges() const { return !edges_.empty(); }
  nmod_t mod() const { return mod_; }

  /// Whether a candidate of this size leaves enough values to be believed, or to be worth a note.
  bool has_room_for(long parameters) const;
  /// Judges a candidate that was fitted to this sample. Returns whether it is believed.
  bool offer(const PointCandidate& candidate, const Table& sample);

  /// Whether the best formula gives no wrong value, so that the search can stop.
  bool is_settled() const;
  const std::optional<FunctionGuess>& best() const { return best_; }
  /// A sentence on the first formula that gave every value but was not believed.
  const std::optional<std::string>& unsupported() const { return unsupported_; }

 private:
  /// The points at which a form is at most `bound`. All have one value.
  struct Edge {
    Linear form;
    Rational bound;
    Rational value;
    /// Whether the form has that one value there.
    bool is_line;
  };
  /// The points at which a form has its greatest values.
  struct Layers {
    Linear form;
    /// The greatest first, up to one more than `most_spare_layers`.
    std::vector<Rational> greatest;
    long count;
  };
  /// How one way to write a candidate fares.
  struct Run {
    FunctionFormula formula;
    std::vector<PointException> exceptions{};
    std::vector<long> typos{};
    long edges = 0;
    /// For each position: whether an edge or an exception gives its value.
    std::vector<bool> is_excused{};
  };

  void survey(const Linear& form);
  bool is_on(const Edge& edge, long position) const;
  bool is_on_an_edge(long position) const;
  std::optional<Run> run(const symbolic::Expression& body) const;
  void excuse_edges(Run& run) const;
  /// Why the values do not vouch for the formula along some direction, if they do not.
  std::optional<std::string> missing_layers(const PointCandidate& candidate, const Run& run,
                                            const Table& sample,
                                            std::vector<std::string>& cautions) const;
  bool is_enough_evidence(const PointCandidate& candidate, const Run& run,
                          Evidence& evidence) const;

  const Table& table_;
  /// The positions of the distinct points, from the first corner outwards.
  std::vector<long> order_;
  /// By position.
  std::vector<Information> information_;
  nmod_t mod_{};
  std::vector<Edge> edges_;
  std::vector<Layers> layers_;
  std::optional<FunctionGuess> best_;
  double cost_ = 0;
  std::optional<std::string> unsupported_;
};

}  // namespace exacta::guess
