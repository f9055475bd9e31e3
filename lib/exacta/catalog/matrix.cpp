#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/optimal_mixes.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;
using solve::PayoffRows;

constexpr std::size_t max_entries = 250'000;
constexpr double max_answer_bits = 1e7;

PayoffRows rows_of(const Call& call) {
  PayoffRows rows;
  std::size_t entries = 0;
  for (const Value& row : call.list("rows")) {
    rows.emplace_back();
    if (!row.is_list()) {
      throw InputError(fmt::format("row {} must be a list of payoffs, not {}", rows.size(),
                                   lang::describe(row)));
    }
    entries += row.list().size();
    if (entries > max_entries) {
      throw LimitError(fmt::format("the matrix is past the limit of {} entries", max_entries));
    }
    for (const Value& entry : row.list()) {
      if (!entry.is_rational()) {
        throw InputError(fmt::format("entry {} of row {} must be a rational number, not {}",
                                     rows.back().size() + 1, rows.size(), lang::describe(entry)));
      }
      rows.back().push_back(entry.rational());
    }
  }
  return rows;
}

/// The same game as the column player sees it.
PayoffRows columns_of(const Call& call) {
  const PayoffRows rows = rows_of(call);
  const solve::Payoffs game(rows);
  PayoffRows columns(game.columns());
  for (std::size_t j = 0; j < game.columns(); ++j) {
    for (std::size_t i = 0; i < game.rows(); ++i) columns[j].emplace_back(-game(i, j));
  }
  return columns;
}

/// How long the answer may be (Hadamard's bound), and the bits that each method may go through.
struct Work {
  double answer;
  double fast;
  double rules;
};

Work work_of(const PayoffRows& rows) {
  const solve::Payoffs game(rows);
  const auto side = static_cast<double>(std::min(game.rows(), game.columns()));
  std::size_t bits = 0;
  for (const auto& row : rows) {
    const std::size_t scale = bit_length(common_denominator(row));
    for (const Rational& entry : row) bits = std::max(bits, scale + bit_length(entry.get_num()));
  }
  const double answer = side * (static_cast<double>(bits) + std::log2(side) / 2);
  const double one_pass = answer * static_cast<double>(game.entries().size());
  return {answer, one_pass, one_pass * side};
}

struct Solver {
  const char* name;
  const char* how;
  solve::Equilibrium (*solve)(const solve::Payoffs&);
  double Work::*work;
  double limit;
  double quick;
};

constexpr Solver by_support{"fast",
                            "the support found in floating point, then proved exactly",
                            solve::solve_by_support,
                            &Work::fast,
                            5e9,
                            1e8};
constexpr Solver by_simplex{"rules",
                            "the simplex method in rationals, then proved",
                            solve::solve_by_simplex,
                            &Work::rules,
                            5e8,
                            1e7};

using Reader = PayoffRows (*)(const Call&);
using Answer = Value (*)(const solve::Equilibrium&);

lang::Method method(const Solver& solver, Reader read, Answer answer) {
  return {solver.name, solver.how,
          [=](const Call& call) {
            const PayoffRows rows = read(call);
            const Work work = work_of(rows);
            if (work.answer > max_answer_bits || work.*solver.work > solver.limit) {
              throw LimitError(fmt::format(
                  "a game of {} by {} with entries this long is past the limit of the method {}",
                  call.list("rows").size(), call.list("rows")[0].list().size(), solver.name));
            }
            return answer(solver.solve(solve::Payoffs(rows)));
          },
          [=](const Call& call) {
            const Work work = work_of(read(call));
            return work.answer <= max_answer_bits / 200 && work.*solver.work <= solver.quick;
          }};
}

lang::Builtin matrix_name(const std::string& name, const char* summary, Reader read,
                          Answer answer) {
  return {.name = name,
          .parameters = {{"rows"}},
          .summary = summary,
          .limit =
              "fast: 250,000 entries, or 500 by 500 with 9-digit integers; rules: 75 by 75 with "
              "3-digit integers; less where entries are longer",
          .example = name + "([[3, -1], [-2, 1]])",
          .refused = {name + "([])", name + "([[1, 2], [3]])", name + "([[1, oo]])",
                      name + "(repeat(repeat(1, 501), 501))"},
          .methods = {method(by_support, read, answer), method(by_simplex, read, answer)}};
}

lang::Builtin strategy_name(const std::string& name, const char* summary, Reader read) {
  lang::Builtin builtin = matrix_name(name, summary, read, [](const solve::Equilibrium& found) {
    return Value::list_of(solve::to_chances(found.rows));
  });
  builtin.agree = [read](const Call& call, const Value& a, const Value& b) {
    return both_optimal(read(call), a, b);
  };
  return builtin;
}

}  // namespace

void add_matrix(lang::Registry& registry) {
  registry.add(matrix_name(
      "matrix.value", "The value of a zero-sum game whose entries are paid to the row player.",
      rows_of, [](const solve::Equilibrium& found) { return Value(found.value); }));
  registry.add(strategy_name("matrix.strategy", "An optimal chance for each row.", rows_of));
  registry.add(
      strategy_name("matrix.column_strategy", "An optimal chance for each column.", columns_of));
}

}  // namespace exacta::catalog
