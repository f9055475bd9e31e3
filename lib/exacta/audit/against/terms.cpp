#include "exacta/audit/against/terms.hpp"

#include <fmt/format.h>

#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::audit {
namespace {

constexpr long widest_gap = 100'000;

/// The one value of a missing term that makes the equation hold, if the equation is linear in it.
class TermSolver {
 public:
  TermSolver(Terms& terms, lang::Session& session, TermsRead& read)
      : terms_(terms), session_(session), read_(read) {}

  /// The index of the first term that the equation lacks at the point.
  std::optional<lang::Value> missing_at(const Equation& equation, const lang::Value& point) {
    try {
      if (!equation.statement.left || !equation.applies({&point, 1})) return std::nullopt;
    } catch (const MissingTerm&) {
      return std::nullopt;
    }
    try {
      imbalance(equation, point);
    } catch (const MissingTerm& missing) {
      return missing.index;
    }
    return std::nullopt;
  }

  std::optional<lang::Value> solve(const Equation& equation, const lang::Value& point,
                                   const lang::Value& index) {
    std::optional<lang::Value> solution;
    const auto imbalance_with = [&](const lang::Value& term) {
      terms_.supply(index, term);
      return imbalance(equation, point);
    };
    try {
      const lang::Value at_zero = imbalance_with(0);
      const lang::Value slope = lang::subtract(imbalance_with(1), at_zero);
      // Floors, remainders and sizes bend the line somewhere between these.
      const auto is_on_line = [&](long term) {
        return imbalance_with(term) == lang::add(at_zero, lang::multiply(slope, term));
      };
      if (read_.from_file == 0 && slope.is_rational() && slope != 0 && is_on_line(2) &&
          is_on_line(1'000'003) && is_on_line(-1'000'003)) {
        solution = lang::negate(lang::divide(at_zero, slope));
        if (imbalance_with(*solution) != 0) solution.reset();
      }
    } catch (const MissingTerm&) {
      solution.reset();
    } catch (const InputError&) {
      solution.reset();
    }
    if (!solution) terms_.withdraw(index);
    return solution;
  }

 private:
  lang::Value imbalance(const Equation& equation, const lang::Value& point) {
    read_ = {};
    const lang::Value left = session_.evaluate(equation.statement.left, {&point, 1});
    return lang::subtract(left, session_.evaluate(equation.statement.right, {&point, 1}));
  }

  Terms& terms_;
  lang::Session& session_;
  TermsRead& read_;
};

}  // namespace

Terms::Terms(const Binding& binding, const std::vector<lang::List>& points) {
  for (std::size_t row = 0; row < points.size(); ++row) {
    const io::Cell& cell = binding.value_cell(row);
    const lang::Value& index = points[row].front();
    if (cell.text.empty()) continue;
    Term term{.row = row};
    try {
      term.value = binding.value_in(row, binding.value_column);
    } catch (const InputError& error) {
      term.fault = error.what();
    }
    if (!terms_.emplace(index, std::move(term)).second) {
      throw InputError(fmt::format("{}: a({}) is given twice", io::cell_place(binding.sheet, cell),
                                   lang::abbreviate(index)));
    }
    if (index.is_integer() && (!first_index_ || index.integer() < *first_index_))
      first_index_ = index.integer();
  }
}

void Terms::supply(const lang::Value& index, lang::Value value) {
  terms_[index] = {std::move(value)};
}

std::optional<std::size_t> Terms::row_of(const lang::Value& index) const {
  const auto found = terms_.find(index);
  return found == terms_.end() ? std::nullopt : found->second.row;
}

std::shared_ptr<TermsRead> Terms::define(lang::Session& session) const {
  auto read = std::make_shared<TermsRead>();
  session.define(term_function, [this, read](const lang::Value& index) {
    if (!read->fault.empty()) throw InputError(read->fault);
    ++read->count;
    read->latest = index;
    const auto found = terms_.find(index);
    if (found == terms_.end()) throw MissingTerm{index};
    if (!read->is_subject_known && index.is_number() &&
        (!read->furthest || lang::order(index, *read->furthest) > 0))
      read->furthest = index;
    read->from_file += found->second.row ? 1 : 0;
    read->fault = found->second.fault;
    if (!read->fault.empty() && !read->only_locates) throw InputError(read->fault);
    return found->second.value;
  });
  return read;
}

std::size_t bridge_gap(Terms& terms, lang::Session& session, TermsRead& read,
                       const std::vector<Equation>& equations, const Integer& first_stated,
                       const Integer& first_point) {
  const Integer end = terms.first_index().value_or(first_stated);
  if (end - first_point > widest_gap) return 0;
  TermSolver solver(terms, session, read);
  std::size_t found = 0;
  for (Integer point = first_point; point <= end; ++point) {
    for (const Equation& equation : equations) {
      try {
        const std::optional<lang::Value> index = solver.missing_at(equation, point);
        if (!index || !index->is_integer() || index->integer() < first_stated ||
            index->integer() >= end)
          continue;
        found += solver.solve(equation, point, *index) ? 1 : 0;
      } catch (const InputError&) {
        // Before the file starts, the formula need not have a value.
      }
    }
  }
  return found;
}

}  // namespace exacta::audit
