// Checks a formula against the rows of a user's table.
// A point is the values of the variables, and then the number of the row.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "exacta/audit/check/binding.hpp"
#include "exacta/audit/check/statement.hpp"
#include "exacta/exact/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {
namespace {

using Point = std::span<const lang::Value>;

constexpr std::uint64_t most_chosen_points = 10'000'000;

/// Leaves an evaluation that needs a term which the file lacks.
struct MissingTerm {
  lang::Value index;
};

/// The rows of the terms that one evaluation has read.
struct TermsRead {
  std::size_t latest = 0;
  /// The term that the formula gives: the one alone on its left, or else the furthest.
  std::optional<std::size_t> subject{};
  bool subject_is_known = false;
};

bool is_blank(const lang::Value& value) { return value.is_text() && value.text().empty(); }

/// Whether the text ends in `a(...) = ...` or `heading = ...`, with the file's value alone on the
/// left.
bool opens_with_file_value(std::string_view text, const Binding& binding) {
  text = io::trim(text.substr(text.rfind(';') + 1));
  if (binding.uses_terms && io::take_prefix(text, std::string(term_function) + "(")) {
    for (int depth = 1; depth > 0 && !text.empty(); text.remove_prefix(1)) {
      depth += static_cast<int>(text[0] == '(') - static_cast<int>(text[0] == ')');
    }
    return io::trim(text).starts_with('=');
  }
  const auto bound =
      std::find(binding.columns.begin(), binding.columns.end(), binding.value_column);
  return bound != binding.columns.end() &&
         io::take_prefix(text, binding.names[bound - binding.columns.begin()]) &&
         io::trim(text).starts_with('=');
}

class TableCheck {
 public:
  TableCheck(const Conjecture& conjecture, Binding binding)
      : conjecture_(conjecture), binding_(std::move(binding)), notes_(binding_.sheet.notes) {
    for (std::size_t row = 0; row < binding_.sheet.rows.size(); ++row) {
      points_.push_back(binding_.point(row));
      points_.back().emplace_back(row);
    }
    if (binding_.uses_terms) index_terms();
  }

  const std::vector<std::string>& notes() const { return notes_; }

  /// Keeps the rows whose variables are at a point of the conjecture's ranges.
  void choose_rows(lang::Session session) {
    lang::Sweep sweep(session, conjecture_.ranges);
    std::unordered_set<lang::Value, lang::ValueHash> in_rows;
    std::unordered_set<lang::Value, lang::ValueHash> chosen;
    for (const lang::List& point : points_) in_rows.insert(values_of(sweep.names(), point));
    std::uint64_t count = 0;
    for (; sweep.next(); ++count) {
      if (count == most_chosen_points) {
        throw LimitError("to choose among a file's rows, --for may have up to " +
                         counted(most_chosen_points, "point"));
      }
      if (in_rows.contains(sweep.point())) chosen.insert(sweep.point());
    }
    const std::size_t left_out = std::erase_if(points_, [&](const lang::List& point) {
      return !chosen.contains(values_of(sweep.names(), point));
    });
    if (left_out > 0) notes_.push_back("the range leaves out " + counted(left_out, "row"));
    if (count > chosen.size()) {
      notes_.push_back("the file has no row for " + counted(count - chosen.size(), "point") +
                       " of the range");
    }
  }

  Points points() const {
    return {binding_.names,
            [this, next = points_.begin()]() mutable {
              return next == points_.end() ? nullptr : &*next++;
            },
            points_.size()};
  }

  Probe probe(lang::Session& session) const {
    const auto read = std::make_shared<TermsRead>();
    if (binding_.uses_terms) {
      session.define(term_function, [this, read](const lang::Value& index) {
        const auto found = terms_.find(index);
        if (found == terms_.end()) throw MissingTerm{index};
        read->latest = found->second.row;
        if (!read->subject_is_known && is_further(read->latest, read->subject)) {
          read->subject = read->latest;
        }
        return found->second.value;
      });
    }
    const Probe formula = within_bound(formula_probe(session, read), conjecture_, binding_.names);
    return [this, formula, read](Point point, Point moved) {
      const auto row = static_cast<std::size_t>(point.back().small());
      *read = {};
      Trial trial = try_row(formula, *read, row, point, moved);
      if (trial.outcome != Trial::Outcome::holds && trial.place.empty()) {
        trial.place = io::cell_place(binding_.sheet, binding_.value_cell(row));
      }
      return trial;
    };
  }

 private:
  struct Term {
    lang::Value value;
    std::size_t row;
  };

  void index_terms() {
    for (std::size_t row = 0; row < points_.size(); ++row) {
      const io::Cell& cell = binding_.value_cell(row);
      const lang::Value& index = points_[row].front();
      if (cell.text.empty() || is_blank(index)) continue;
      if (!terms_.emplace(index, Term{cell_value(binding_.sheet, cell), row}).second) {
        throw InputError(fmt::format("{}: a({}) is given twice",
                                     io::cell_place(binding_.sheet, cell),
                                     lang::abbreviate(index)));
      }
    }
    for (const auto& term : conjecture_.initial_terms) {
      if (terms_.contains(term.first)) continue;
      notes_.push_back(fmt::format("the file has no a({}) to compare with the formula's",
                                   to_string(term.first)));
    }
  }

  lang::Value values_of(const std::vector<std::string>& names, const lang::List& point) const {
    lang::List values;
    for (const std::string& name : names) {
      const auto found = std::find(binding_.names.begin(), binding_.names.end(), name);
      if (found == binding_.names.end()) {
        throw InputError(fmt::format(
            "with --against, --for chooses rows by the formula's variables, and {} is not one",
            name));
      }
      values.push_back(point[found - binding_.names.begin()]);
    }
    return values;
  }

  bool is_further(std::size_t row, std::optional<std::size_t> other) const {
    if (conjecture_.initial_terms.empty() || !other) return true;
    const lang::Value index = binding_.point(row).front();
    const lang::Value rival = binding_.point(*other).front();
    return index.is_number() && rival.is_number() && lang::order(index, rival) > 0;
  }

  /// The row's term, if the conjecture states it outright.
  const Rational* initial_term(std::size_t row) const {
    const lang::Value index = binding_.point(row).front();
    if (!index.is_integer()) return nullptr;
    const auto stated = conjecture_.initial_terms.find(index.integer());
    return stated == conjecture_.initial_terms.end() ? nullptr : &stated->second;
  }

  Trial try_row(const Probe& formula, const TermsRead& read, std::size_t row, Point point,
                Point moved) const {
    if (binding_.value_cell(row).text.empty() ||
        std::any_of(point.begin(), point.end(), is_blank)) {
      return {.outcome = Trial::Outcome::unchecked, .reason = "a cell is blank"};
    }
    if (conjecture_.initial_terms.empty()) return try_formula(formula, point, moved);
    // An initial term stands in for the formula only where that would give the same term:
    // at n = 0, a(n+1) = 2*a(n) still has to hold beside a(0) = 1.
    const auto is_overridden = [&] { return initial_term(read.subject.value_or(row)) != nullptr; };
    const Rational* stated = initial_term(row);
    Trial own = stated != nullptr ? compare(row, *stated)
                                  : Trial{.outcome = Trial::Outcome::unchecked,
                                          .reason = "an initial term stands in for the formula"};
    if (own.outcome == Trial::Outcome::fails) return own;
    try {
      Trial trial = try_formula(formula, point, moved);
      const bool adds_nothing = stated != nullptr && trial.outcome == Trial::Outcome::unchecked;
      if (!is_overridden() && !adds_nothing) return trial;
    } catch (const InputError&) {
      if (!is_overridden()) throw;
    }
    return own;
  }

  static Trial try_formula(const Probe& formula, Point point, Point moved) {
    try {
      return formula(point, moved);
    } catch (const MissingTerm& missing) {
      return {.outcome = Trial::Outcome::unchecked,
              .reason = fmt::format("the file has no a({})", lang::abbreviate(missing.index))};
    }
  }

  Probe formula_probe(lang::Session& session, const std::shared_ptr<TermsRead>& read) const {
    const std::size_t width = binding_.names.size();
    const lang::Statement statement =
        session.compile_statement(conjecture_.formula, binding_.names);
    const bool solved = statement.left && opens_with_file_value(conjecture_.formula.text, binding_);
    if (binding_.is_statement() && !solved) {
      return [width, judge = statement_probe(session, statement)](Point point, Point moved) {
        return judge(point.first(width), moved.empty() ? moved : moved.first(width));
      };
    }
    const lang::Formula computed = solved ? statement.right : statement.whole;
    const lang::Formula term = solved && binding_.uses_terms ? statement.left : nullptr;
    return [this, &session, width, computed, term, read](Point point, Point moved) {
      if (term) session.evaluate(term, point.first(width));
      const std::size_t row = term ? read->latest : point.back().small();
      *read = {.subject = row, .subject_is_known = true};
      return compare(row, session.evaluate(computed, (moved.empty() ? point : moved).first(width)));
    };
  }

  Trial compare(std::size_t row, const lang::Value& computed) const {
    const io::Cell& cell = binding_.value_cell(row);
    return in_cell_of(binding_.sheet, cell, [&]() -> Trial {
      const io::Figure given = io::read_figure_like(cell, computed);
      if (computed.is_truth() && given.kind != io::Figure::Kind::truth) {
        throw InputError(
            fmt::format("the formula is true or false, but the cell holds {}; give an expression "
                        "for the value, "
                        "or write a(n) for it in a statement",
                        io::excerpt(cell.text)));
      }
      Match match = match_printed(given, computed);
      if (match.agrees) {
        return {.outcome = match.digits ? Trial::Outcome::holds_as_rounded : Trial::Outcome::holds};
      }
      const bool as_written = holds_decimal(given) || computed.is_text();
      return {.outcome = Trial::Outcome::fails,
              .sides = {{computed, "==", as_written ? cell.text : io::value_of(given)}},
              .differences = std::move(match.differences),
              .place = io::cell_place(binding_.sheet, cell),
              .computed = computed_beside(given, computed)};
    });
  }

  const Conjecture& conjecture_;
  Binding binding_;
  std::vector<std::string> notes_;
  std::vector<lang::List> points_;
  std::unordered_map<lang::Value, Term, lang::ValueHash> terms_;
};

}  // namespace

Survey check_against(const lang::Setup& setup, const Conjecture& conjecture, Against against,
                     const SurveyOptions& options) {
  TableCheck check(conjecture, bind_table(setup, conjecture.formula, std::move(against)));
  if (!conjecture.ranges.empty()) check.choose_rows(lang::Session(setup));
  Survey result =
      survey({setup, conjecture.formula, [&](lang::Session&) { return check.points(); },
              [&](lang::Session& session, const auto&) { return check.probe(session); }},
             options);
  require_evidence(result);
  result.notes = check.notes();
  return result;
}

}  // namespace exacta::audit
