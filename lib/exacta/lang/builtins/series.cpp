// Built-ins on power series.
#include "exacta/lang/series/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/series/elementary.hpp"
#include "exacta/lang/series/equations.hpp"
#include "exacta/lang/series/expansion.hpp"
#include "exacta/lang/series/term_bounds.hpp"
#include "exacta/lang/symbolic/substitution.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::lang {
namespace {

constexpr long max_endless_terms = 1'000'000;

/// The function that the arguments f and x stand for.
std::function<Value(const Value&)> function_to_expand(const Call& call) {
  const Value& f = call[0];
  const Value& symbol = call[2];
  if (f.is_function()) {
    if (is_given(symbol)) throw InputError("x goes with a formula in symbols, and f is a function");
    return [&](const Value& x) { return call.apply(f, x); };
  }
  if (!f.is_symbolic() && !f.is_rational()) {
    throw InputError("f must be a function such as x -> 1/(1 - x), or a formula in symbols, not " +
                     describe(f));
  }
  std::vector<std::string> names = symbols_in(f);
  if (is_given(symbol)) names = {symbol_name(symbol, "x")};
  if (names.size() > 1) {
    throw InputError("f has several symbols, so name the variable after n, as in series(f, n, " +
                     names.front() + ")");
  }
  return [&f, names](const Value& x) { return names.empty() ? f : substitute(f, {{names[0], x}}); };
}

Value first_coefficients(const Call& call) {
  const int count = call.size("n", 0, max_series_terms);
  const Expansion expansion(function_to_expand(call), count);
  expansion.refuse_pole();
  List coefficients;
  for (int k = 0; k < count; ++k) {
    throw_if_cancelled();
    coefficients.push_back(expansion[k]);
  }
  return coefficients;
}

/// The last few expansions, so that a run of coefficients of one function costs about as much as
/// the last of them.
struct RecentExpansions {
  struct Entry {
    Value f;
    Value symbol;
    Expansion expansion;
    /// Whether to expand further than was asked.
    bool looks_ahead = true;
  };
  static constexpr std::size_t most = 8;
  std::list<Entry> entries;
};

Value one_coefficient(const Call& call) {
  const long n = call.size("n", -max_series_terms, max_series_terms - 1);
  const auto function = function_to_expand(call);
  auto& entries = call.state<RecentExpansions>().entries;
  const auto known = std::ranges::find_if(
      entries, [&](const auto& entry) { return entry.f == call[0] && entry.symbol == call[2]; });
  bool looks_ahead = true;
  std::optional<Expansion> expansion;
  if (known != entries.end()) {
    entries.splice(entries.begin(), entries, known);
    if (n < known->expansion.end()) return known->expansion[n];
    looks_ahead = known->looks_ahead;
    const long further = std::min(known->expansion.end() * 3 / 2, max_series_terms);
    entries.pop_front();
    try {
      if (looks_ahead && further > n + 1) expansion.emplace(function, further);
    } catch (const Error&) {
      // The fault may lie past the term that was asked for.
      looks_ahead = false;
    }
  }
  if (!expansion) expansion.emplace(function, n + 1);
  entries.push_front({call[0], call[2], *expansion, looks_ahead});
  if (entries.size() > RecentExpansions::most) entries.pop_back();
  return (*expansion)[n];
}

/// The variable of the series that a function has captured.
Series::Variable captured_variable(const Function& term) {
  if (term.captured.is_list()) {
    for (const Value& value : term.captured.list()) {
      if (value.is_series()) return value.series().variable();
    }
  }
  throw InputError("the function must be written with ->, and have the variable of a series in it");
}

/// The terms that are left out change nothing below the length of a series.
Value endless_fold(const Call& call, bool is_product) {
  const Function& term = call.function("term").function();
  const long first = call.within("first", -max_endless_terms, max_endless_terms);
  const Series::Variable t = captured_variable(term);
  const auto is_negligible_from = [&](long count) {
    const std::optional<TermBounds> bounds = bound_terms(term, first + count);
    return bounds &&
           (is_product ? bounds->low_beside_one : bounds->low) >= static_cast<double>(t->length);
  };
  long count = 1;
  for (; !is_negligible_from(count); count *= 2) {
    if (count <= max_endless_terms) continue;
    throw UndecidedError(
        fmt::format("the formula does not show that the {} at ever higher powers of the variable",
                    is_product ? "factors differ from 1 only" : "terms start"));
  }
  for (long step = count / 4; step > 0; step /= 2) {
    if (is_negligible_from(count - step)) count -= step;
  }
  Fold fold = is_product ? Fold::product() : Fold::sum();
  for (long k = first; k < first + count; ++k) fold.take(call.apply(call[0], k));
  const Value rest = Series::remainder(t, t->length);
  fold.take(is_product ? add(1, rest) : rest);
  return fold.result();
}

Value solution_of_equation(const Call& call) {
  const Value& step = call.function("step");
  const Series::Variable t = captured_variable(step.function());
  const Value& start = call[1];
  if (is_given(start) && !start.is_rational() && !start.is_real() && !start.is_symbolic()) {
    throw InputError("start must be a finite number or a formula in symbols, not " +
                     describe(start));
  }
  return fixed_point(
      is_given(start) ? Series(t, Coefficients(List{start}), 0, 1) : Series::remainder(t, 0),
      [&](const Value& known) { return call.apply(step, known); });
}

/// `subs(A, x, x^2)`, where x is the variable of the series A. Formulas take a series as they are.
Value substitution_in_series(const Call& call) {
  if (!call[0].is_series()) return substitute(call[0], {{symbol_name(call[1], "p"), call[2]}});
  const Series& x = call[1].series();
  if (x.valuation() != 1 || x.coefficients().size() != 1 || x[1] != 1) {
    throw InputError("p must be the variable of the series, and no root of it may be taken");
  }
  return compose(call[0].series(), add(Series::constant(x.variable(), 0), call[2]).series());
}

template <Value (*Function)(const Value&)>
Value of_first_argument(const Call& call) {
  return Function(call[0]);
}

Value logarithm_of_series(const Call& call) {
  const bool has_base = call.arguments().size() > 1 && is_given(call[1]);
  return has_base ? divide(log_of(call[0]), log_of(call[1])) : log_of(call[0]);
}

Value bessel_of_series(const Call& call) { return bessel_i_of(call[0], call[1].series()); }

}  // namespace

void add_series_builtins(Registry& registry) {
  constexpr std::string_view limit =
      "100,000 terms and 256 MB; about 2,000 terms where symbols or reals are in them";
  constexpr std::string_view endless_limit = "10^6 terms that matter";
  add_general(
      registry,
      {{"series(f, n, x=only)",
        "The first n Taylor coefficients at 0 of a function, or of a formula in the symbol x.",
        "series(x -> (1 - sqrt(1 - 4x))/(2x), 6)", "series(x -> 1/x, 3)", first_coefficients,
        limit},
       {"coefficient(f, n, x=only)", "The coefficient of x^n in f, which may have a pole at 0.",
        "coefficient(x -> (x + 1/x)^6, 0)", "coefficient(x -> x, 100000)", one_coefficient, limit},
       {"fixed_point(step, start=any)",
        "Inside a series, the power series A with A = step(A), whose constant term is `start`.",
        "series(x -> fixed_point(A -> 1 + x*A^2), 6)", "series(x -> fixed_point(A -> x + A), 3)",
        solution_of_equation, limit},
       {"endless_sum(term, first)",
        "Inside a series, the sum of term(k) for all k from `first` on.",
        "series(x -> endless_sum(k -> x^k/(1 - x^k), 1), 7)", "endless_sum(k -> 1/2^k, 0)",
        [](const Call& call) { return endless_fold(call, false); }, endless_limit},
       {"endless_product(term, first)",
        "Inside a series, the product of term(k) for all k from `first` on.",
        "series(x -> endless_product(k -> 1/(1 - x^k), 1), 7)",
        "series(x -> endless_product(k -> 1 + x, 1), 3)",
        [](const Call& call) { return endless_fold(call, true); }, endless_limit}});
  for (const auto& [name, run] :
       std::initializer_list<std::pair<const char*, Value (*)(const Call&)>>{
           {"exp", of_first_argument<exp_of>},
           {"log", logarithm_of_series},
           {"sin", of_first_argument<sin_of>},
           {"cos", of_first_argument<cos_of>},
           {"tan", of_first_argument<tan_of>},
           {"asin", of_first_argument<asin_of>},
           {"acos", of_first_argument<acos_of>},
           {"atan", of_first_argument<atan_of>},
           {"besseli", bessel_of_series},
           {"subs", substitution_in_series}}) {
    registry.add_series_form(name, run);
  }
}

}  // namespace exacta::lang
