// exacta guess: a formula for the terms of an expression, a file or a pasted list.
#include "exacta/guess/guess.hpp"

#include <fmt/format.h>

#include <limits>

#include "command.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/guess/function.hpp"
#include "exacta/guess/write/formats.hpp"
#include "exacta/io/read/given_terms.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

io::Sequence values_to_guess(const Invocation& invocation) {
  io::Sequence sequence = io::read_given_terms(
      {.text = join(invocation.arguments, " "),
       .ranges = invocation.ranges(),
       .column = invocation.text("column"),
       .offset = invocation.number("offset", -guess::max_offset, guess::max_offset),
       .setup = [&] { return invocation.setup(); }},
      {guess::max_terms, guess::max_offset});
  for (const std::string& note : sequence.notes) invocation.note(note);
  return sequence;
}

Status write_function(const Invocation& invocation, const guess::FunctionGuess& found,
                      const guess::Table& table, long offset, long extend) {
  const std::string format = invocation.text("format").value_or("text");
  write_output(format == "json"    ? guess::function_json(found, table, offset)
               : format == "latex" ? guess::function_latex(found, table)
               : format == "pari"  ? guess::function_pari(found, table)
                                   : guess::function_text(found, table));
  if (found.next.size() < extend) {
    invocation.note(
        "--extend goes on only along the rows of a triangle or a grid, while the formula has "
        "values");
  }
  return Status::done;
}

Status run_guess(const Invocation& invocation) {
  // The library refuses what is past its limits.
  const auto size = [&](const char* flag) {
    return invocation.number(flag, 0, std::numeric_limits<long>::max());
  };
  const guess::Options options{size("order"), size("degree"), size("extend").value_or(0)};
  on_stop([] { return "the search was cut short, so no formula is ruled out"; });
  io::Sequence given = values_to_guess(invocation);
  const guess::Terms terms{std::move(given.terms), given.first_index.value().get_si()};
  guess::Table table{std::move(given.variables), std::move(given.points)};
  if (!table.points.empty()) table.values = terms.values;
  const auto [function, outcome] = guess::find_formula_or_function(terms, table, options);
  on_stop({});
  if (function) return write_function(invocation, *function, table, terms.first, options.extend);
  if (!table.points.empty()) {
    invocation.note("the range is not one run of integers, so n counts its points");
  }

  const std::string format = invocation.text("format").value_or("text");
  write_output(format == "json"    ? guess::outcome_json(outcome, terms)
               : format == "latex" ? guess::outcome_latex(outcome, terms)
               : format == "pari"  ? guess::outcome_pari(outcome, terms)
                                   : guess::outcome_text(outcome, terms));
  if (!outcome.guess) return Status::refuted;
  if (const long made = std::ssize(outcome.guess->next); made < options.extend) {
    invocation.note(
        fmt::format("--extend stopped at the singular index n = {}", terms.last() + made + 1));
  }
  return Status::done;
}

}  // namespace

Command guess_command() {
  return {
      .name = "guess",
      .usage = "TERMS | FILE | - | EXPRESSION --for NAME=LIST",
      .summary = "Find a formula for a sequence, and say how strong the evidence is.",
      .description =
          "Looks for polynomials, quasi-polynomials, rational functions, recurrences with constant "
          "or polynomial coefficients, halving recurrences and continued-fraction patterns, "
          "simplest first. It also finds harmonic numbers and other sums, powers such as n^n, "
          "quotients of Fibonacci numbers and algebraic generating functions. From several ranges, "
          "a triangle or a grid, it finds a formula in their variables. A formula is given only if "
          "it predicts terms that it was not fitted "
          "to. Terms that break it are listed with the values expected.\n\n"
          "The formula is a conjecture, written so that eval and check can read it. If there is "
          "none, the status is 1 and the output says what was ruled out. With --order or --degree, "
          "it also shows a fit of that size that lacks evidence. The limit is 100,000 "
          "terms.",
      .flags = {{"for", "NAME=LIST", "The values of an expression's variable.", true},
                {"column", "HEADING",
                 "The file's column of terms. The default is the last that holds numbers."},
                {"offset", "N", "The first index, where the input has none. The default is 1."},
                {"order", "N",
                 "Search recurrences up to this order, by lattice reduction if terms are few."},
                {"degree", "N", "Search coefficients up to this degree, likewise."},
                {"extend", "K", "Conjecture K further terms."},
                {"format", "text|json|latex|pari", "How to write the result."}},
      .examples = {"exacta guess 1,2,5,14,42,132,429,1430 --extend 3",
                   "exacta guess 'tag.variance(n)' --for n=2..25",
                   "exacta guess 'Sum_{j=0..k} binomial(n + j, j)' --for n=0..8 --for k=0..8",
                   "exacta guess 'josephus.winner(n)' --for n=1..40 --format pari"},
      .run = run_guess,
  };
}

}  // namespace exacta::cli
