// Checks a formula against the rows of a user's table.
// A point is the values of the variables, and then the number of the row.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "exacta/audit/against/row_check.hpp"
#include "exacta/audit/against/series_start.hpp"
#include "exacta/audit/check/cases.hpp"
#include "exacta/audit/check/statement.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {
namespace {

using Point = std::span<const lang::Value>;
using UnknownNames = std::vector<lang::Session::UnknownName>;

constexpr std::uint64_t most_chosen_points = 10'000'000;
/// How far before the file's first index a recurrence is tried.
constexpr long longest_lead_in = 1000;

bool is_blank(const lang::Value& value) { return value.is_text() && value.text().empty(); }

/// The indices `step * k + start` of the terms that a formula gives, as `a(2k+1) = ...` does.
struct Progression {
  Integer step;
  Integer start;
  /// The least k.
  Integer least = 0;

  lang::Value place_of(const lang::Value& index) const {
    return step == 0 || !index.is_rational() ? index
                                             : lang::divide(lang::subtract(index, start), step);
  }
  bool has(const lang::Value& index) const {
    if (step == 0) return index == lang::Value(start);
    const lang::Value k = place_of(index);
    return k.is_integer() && k.integer() >= least;
  }
};

/// The variables of each case. Formulas for the terms may each call their one index differently.
std::vector<UnknownNames> names_by_case(const lang::Setup& setup, const Cases& cases,
                                        const std::vector<io::Sheet>& sheets,
                                        UnknownNames& shared) {
  const lang::Session session(setup);
  std::vector<UnknownNames> own;
  const auto is_variable = [](const auto& name) { return !name.always_called; };
  bool each_has_one = true;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    UnknownNames names = cases.unknown_names(session, i);
    drop_builtins(names, setup, sheets);
    for (const auto& name : names) {
      if (std::ranges::count(shared, name.name, &lang::Session::UnknownName::name) == 0)
        shared.push_back(name);
    }
    each_has_one = each_has_one &&
                   std::ranges::count(names, term_function, &lang::Session::UnknownName::name) > 0;
    std::erase_if(names, std::not_fn(is_variable));
    each_has_one = each_has_one && names.size() <= 1;
    own.push_back(std::move(names));
  }
  if (!each_has_one) return std::vector<UnknownNames>(cases.size());
  bool is_later = false;
  std::erase_if(
      shared, [&](const auto& name) { return is_variable(name) && std::exchange(is_later, true); });
  return own;
}

class TableCheck {
 public:
  TableCheck(const lang::Setup& setup, const Conjecture& conjecture, Against against)
      : conjecture_(conjecture), cases_(conjecture) {
    UnknownNames shared;
    const std::vector<UnknownNames> own = names_by_case(setup, cases_, against.sheets, shared);
    binding_ = bind_table(setup, conjecture.formula, shared, std::move(against));
    notes_ = binding_.sheet.notes;
    for (const UnknownNames& names : own) {
      names_.push_back(names.empty() ? binding_.names : std::vector{names[0].name});
    }
    progressions_.resize(cases_.size());
    for (std::size_t row = 0; row < binding_.sheet.rows.size(); ++row) {
      points_.push_back(binding_.point(row));
      points_.back().emplace_back(row);
      if (!conjecture.initial_terms.empty() || binding_.uses_terms)
        indices_.push_back(points_.back().front());
    }
    if (binding_.uses_terms) prepare_terms(setup);
  }

  void complete(CheckResult& check) const {
    check.notes = notes_;
    cases_.complete(check);
  }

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

  /// The terms that a row reads decide whether an initial term stands in for it. A function may
  /// read terms, and does not read them again once its value is remembered.
  bool needs_one_session() const {
    const lang::Source& formula = conjecture_.formula;
    return terms_ && !conjecture_.initial_terms.empty() &&
           (has_definitions(formula) || !conjecture_.definitions.empty() ||
            io::contains(formula.text, "->"));
  }

  sweep::Points points() const {
    return {binding_.names,
            [this, next = points_.begin()]() mutable {
              return next == points_.end() ? nullptr : &*next++;
            },
            [this] { return points_.size(); }};
  }

  PointCheck point_check(lang::Session& session) const {
    const RowContext context = context_in(session);
    std::vector<PointCheck> checks;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      PointCheck formula = row_check(context, cases_.formula(i), names_[i]);
      checks.push_back(
          for_its_rows(i, context, cases_.conditional(session, i, names_[i], std::move(formula))));
    }
    return [this, formulas = all_checks(std::move(checks))](Point point, Point moved) {
      PointResult tried =
          with_odd_cell_named(point, [&] { return try_row(formulas, point, moved); });
      if (tried.outcome != PointResult::Outcome::holds && tried.place.empty()) {
        tried.place = io::cell_place(binding_.sheet, binding_.value_cell(row_of(point)));
      }
      return tried;
    };
  }

 private:
  /// A point before the file's first has no row of its own, and is shown at the first.
  static bool is_lead_in(Point point) { return point.back().small() < 0; }
  static std::size_t row_of(Point point) { return is_lead_in(point) ? 0 : point.back().small(); }

  /// An error at a row is likely the fault of a variable's cell that is no number.
  template <class Try>
  PointResult with_odd_cell_named(Point point, const Try& attempt) const {
    for (std::size_t i = 0; i < binding_.columns.size(); ++i) {
      if (const std::optional<std::size_t> column = binding_.columns[i];
          column && !point[i].is_number()) {
        return in_cell_of(binding_.sheet, binding_.sheet.rows[row_of(point)][*column], attempt);
      }
    }
    return attempt();
  }

  RowContext context_in(lang::Session& session) const {
    RowContext context{session, binding_, conjecture_, terms_ ? &*terms_ : nullptr,
                       terms_ ? terms_->define(session) : nullptr};
    cases_.define_shared(session);
    return context;
  }

  void prepare_terms(lang::Setup setup) {
    Terms& terms = terms_.emplace(binding_, points_);
    for (const auto& [index, value] : conjecture_.initial_terms) {
      if (terms.has(index)) continue;
      terms.supply(index, value);
      notes_.push_back(
          fmt::format("the file has no a({}), so the stated value is not checked, though the "
                      "formula may use it",
                      to_string(index)));
    }
    if (binding_.names.size() > 1 || !terms.first_index()) return;
    const Integer first = *terms.first_index();
    setup.cross_check = false;
    setup.on_note = {};
    lang::Session session(setup);
    const RowContext context = context_in(session);
    std::vector<Equation> equations;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      equations.push_back({session.compile_statement(cases_.formula(i), names_[i]),
                           cases_.condition(session, i, names_[i])});
      progressions_[i] = progression_of(i, equations.back().statement, context, first);
    }
    place_rows_in_progressions();
    if (conjecture_.initial_terms.empty() || conjecture_.initial_terms.begin()->first >= first)
      return;
    const Integer stated = conjecture_.initial_terms.begin()->first;
    const bool has_steps =
        std::ranges::any_of(progressions_, [](const auto& p) { return p.has_value(); });
    const std::size_t found = bridge_gap(terms, session, *context.read, equations, stated,
                                         has_steps ? std::min<Integer>(stated, 0) : stated);
    if (found > 0)
      notes_.push_back(
          fmt::format("the formula gives {} between the stated ones and the file's first",
                      counted(found, "term")));
    if (!has_steps)
      add_lead_in(context, equations, std::max<Integer>(stated, first - longest_lead_in), first);
  }

  /// Nothing unless the left side is a term whose index rises in steps of two or more, or is fixed.
  std::optional<Progression> progression_of(std::size_t i, const lang::Statement& statement,
                                            const RowContext& context, const Integer& first) const {
    if (!gives_file_value(cases_.formula(i), statement, binding_)) return std::nullopt;
    const auto index_at = [&](const lang::Value& k) {
      *context.read = {.only_locates = true};
      try {
        context.session.evaluate(statement.left, {&k, 1});
      } catch (const MissingTerm&) {
        // It has been asked for, which is all that matters here.
      } catch (const Error&) {
        context.read->count = 0;
      }
      return context.read->count == 1 ? context.read->latest.value_or(false) : lang::Value(false);
    };
    const lang::Value start = index_at(0);
    const lang::Value next = index_at(1);
    if (!start.is_integer() || !next.is_integer()) return std::nullopt;
    Progression progression{next.integer() - start.integer(), start.integer()};
    for (const long k : {2, 3, 101}) {
      if (index_at(k) != lang::Value(Integer(progression.step * k + progression.start)))
        return std::nullopt;
    }
    // OEIS's n starts at the offset. Another letter, or one with a condition, may start at 0.
    progression.least =
        names_[i][0] == "n" && !cases_.has_condition(i) ? first : std::min<Integer>(first, 0);
    return progression.step == 0 || progression.step > 1 ? std::optional(progression)
                                                         : std::nullopt;
  }

  /// A row's point is the variable's value in the first formula that gives its term.
  void place_rows_in_progressions() {
    for (lang::List& point : points_) {
      const auto gives = std::ranges::find_if(
          progressions_, [&](const auto& p) { return !p || p->has(point[0]); });
      if (gives == progressions_.end()) continue;
      if (const std::optional<Progression>& progression = *gives)
        point[0] = progression->place_of(point[0]);
    }
  }

  /// With a(0) stated and a file from 1, a(n+1) = 2*a(n) says something at n = 0.
  void add_lead_in(const RowContext& context, const std::vector<Equation>& equations,
                   const Integer& from, const Integer& first) {
    std::vector<lang::List> lead_in;
    for (Integer n = from; n < first; ++n) {
      const lang::Value index = n;
      const auto reaches_file = [&](const Equation& equation) {
        *context.read = {};
        try {
          if (equation.applies({&index, 1})) context.session.judge(equation.statement, {&index, 1});
        } catch (const MissingTerm&) {
          return false;
        } catch (const Error&) {
          // If it has come as far as the file, the check will meet this too.
        }
        return context.read->from_file > 0;
      };
      if (std::ranges::any_of(equations, reaches_file)) lead_in.push_back({index, -1});
    }
    points_.insert(points_.begin(), lead_in.begin(), lead_in.end());
  }

  /// The same check, given its own variable's value at each row that it speaks of.
  PointCheck for_its_rows(std::size_t i, const RowContext& context, PointCheck point_check) const {
    if (!terms_) return point_check;
    return [this, &progression = progressions_[i], read = context.read,
            point_check = std::move(point_check)](Point point, Point moved) -> PointResult {
      *read = {};
      const lang::Value& index = is_lead_in(point) ? point[0] : indices_[row_of(point)];
      if (progression && !progression->has(index)) {
        return {.outcome = PointResult::Outcome::unchecked,
                .reason = fmt::format("the formula does not give a({})", lang::abbreviate(index))};
      }
      try {
        if (!progression && index == point[0]) return point_check(point, moved);
        const lang::List own{progression ? progression->place_of(index) : index, point.back()};
        if (moved.empty()) return point_check(own, moved);
        return point_check(
            own, lang::List{lang::add(own[0], lang::subtract(moved[0], point[0])), point.back()});
      } catch (const MissingTerm& missing) {
        return lacking(missing);
      }
    };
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

  /// The row's term, if the conjecture states it outright.
  const Rational* initial_term(Point point) const {
    if (conjecture_.initial_terms.empty() || is_lead_in(point) ||
        !indices_[row_of(point)].is_integer())
      return nullptr;
    const auto stated = conjecture_.initial_terms.find(indices_[row_of(point)].integer());
    return stated == conjecture_.initial_terms.end() ? nullptr : &stated->second;
  }

  PointResult try_row(const PointCheck& formulas, Point point, Point moved) const {
    if (!is_lead_in(point) &&
        (binding_.value_cell(row_of(point)).text.empty() || std::ranges::any_of(point, is_blank))) {
      return {.outcome = PointResult::Outcome::unchecked, .reason = "a cell is blank"};
    }
    const Rational* stated = initial_term(point);
    if (stated == nullptr) return formulas(point, moved);
    PointResult own = compare_with_row(binding_, row_of(point), *stated);
    if (own.outcome == PointResult::Outcome::fails) return own;
    PointResult tried = formulas(point, moved);
    return tried.outcome == PointResult::Outcome::unchecked ? own : tried;
  }

  const Conjecture& conjecture_;
  Cases cases_;
  Binding binding_;
  /// For each case, its variables and the terms that it gives.
  std::vector<std::vector<std::string>> names_;
  std::vector<std::optional<Progression>> progressions_;
  std::vector<std::string> notes_;
  std::vector<lang::List> points_;
  /// For each row, where terms matter.
  lang::List indices_;
  std::optional<Terms> terms_;
};

/// OEIS often writes F(n) without saying what it is.
void assume_fibonacci(lang::Setup& setup, Conjecture& conjecture) {
  UnknownNames names;
  names_by_case(setup, Cases(conjecture), {}, names);
  const auto is_called = [&](std::string_view name) {
    return std::ranges::any_of(
        names, [&](const auto& unknown) { return unknown.always_called && unknown.name == name; });
  };
  if (!is_called("F") || !is_called(term_function)) return;
  setup.definitions.push_back({"F(n) = fibonacci(n)"});
  conjecture.notes.emplace_back("F is not defined, so F(n) is read as the Fibonacci number");
}

}  // namespace

CheckResult check_against(const lang::Setup& setup, const Conjecture& conjecture, Against against,
                          const CheckOptions& options) {
  lang::Setup full_setup = setup;
  Conjecture full = conjecture;
  assume_fibonacci(full_setup, full);
  const SeriesStart start(full_setup, full);
  if (against.may_choose_offset)
    against.offset = start.offset_of(against.sheets).value_or(against.offset);
  TableCheck check(full_setup, full, std::move(against));
  if (!full.ranges.empty()) check.choose_rows(lang::Session(full_setup));
  CheckResult result =
      check_points({full_setup, full.formula, [&](lang::Session&) { return check.points(); },
                    [&](lang::Session& session, const auto&) { return check.point_check(session); },
                    check.needs_one_session()},
                   options);
  require_evidence(result);
  check.complete(result);
  if (result.verdict() == Verdict::confirmed && full.ranges.empty() && !result.first.empty()) {
    for (std::string& remark : start.remarks_for(result.first[0]))
      result.remarks.push_back(std::move(remark));
  }
  return result;
}

}  // namespace exacta::audit
