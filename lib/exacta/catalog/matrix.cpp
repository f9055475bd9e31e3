#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/catalog/optimal_mixes.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/solve/matrix/swapped.hpp"
#include "exacta/solve/matrix/work.hpp"

namespace exacta::catalog {
namespace {

using lang::Call;
using lang::Value;
using solve::PayoffRows;
using Work = solve::MatrixWork;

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

PayoffRows columns_of(const Call& call) { return solve::with_players_swapped(rows_of(call)); }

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
                            &Work::by_support,
                            5e9,
                            1e8};
constexpr Solver by_simplex{"rules",
                            "the simplex method in rationals, then proved",
                            solve::solve_by_simplex,
                            &Work::by_simplex,
                            5e8,
                            1e7};

using Reader = PayoffRows (*)(const Call&);
using Answer = Value (*)(const solve::Equilibrium&);

lang::Method method(const Solver& solver, Reader read, Answer answer) {
  return {solver.name, solver.how,
          [=](const Call& call) {
            const PayoffRows rows = read(call);
            const Work work = solve::matrix_work(rows);
            if (work.answer_bits > max_answer_bits || work.*solver.work > solver.limit) {
              throw LimitError(fmt::format(
                  "a game of {} by {} with entries this long is past the limit of the method {}",
                  call.list("rows").size(), call.list("rows")[0].list().size(), solver.name));
            }
            return answer(solver.solve(solve::Payoffs(rows)));
          },
          [=](const Call& call) {
            const Work work = solve::matrix_work(read(call));
            return work.answer_bits <= max_answer_bits / 200 && work.*solver.work <= solver.quick;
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
