// exacta guess: a formula for the terms of an expression, a file or a pasted list.
#include "exacta/guess/guess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "command.hpp"
#include "exacta/io/read/sequence.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/sweep.hpp"
#include "guess_output.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

Rational term_from(const lang::Value& value, const std::string& place) {
  if (value.is_rational()) return value.rational();
  throw InputError(
      fmt::format("{} is {}, but guess needs integers or fractions", place, lang::describe(value)));
}

/// The expression at each point of the ranges. One range of consecutive integers gives the indices.
io::Sequence swept_terms(const Invocation& invocation, const std::string& expression) {
  lang::Session session(invocation.setup());
  lang::Sweep sweep(session, invocation.ranges());
  const lang::Formula formula = session.compile({expression}, sweep.names());
  if (sweep.count().value_or(guess::max_terms + 1) > guess::max_terms) {
    throw LimitError(fmt::format("the range is past the limit of {} terms", guess::max_terms));
  }
  io::Sequence sequence;
  bool indexed = sweep.names().size() == 1;
  while (sweep.next()) {
    const lang::Value& index = sweep.point()[0];
    indexed = indexed && index.is_integer();
    if (indexed && sequence.terms.empty()) sequence.first_index = index.integer();
    indexed =
        indexed && index.integer() == sequence.first_index.value_or(0) + sequence.terms.size();
    const std::string place = lang::point_text(sweep.names(), sweep.point());
    try {
      sequence.terms.push_back(term_from(session.evaluate(formula, sweep.point()), "the value"));
    } catch (Error& error) {
      error.prepend("at " + place + ": ");
      throw;
    }
  }
  if (sequence.terms.empty()) throw InputError("the range is empty");
  if (!indexed) {
    sequence.first_index.reset();
    sequence.notes.emplace_back("the range is not one run of integers, so n counts its points");
  }
  return sequence;
}

io::Sequence listed_terms(const Invocation& invocation, const std::string& expression) {
  lang::Session session(invocation.setup());
  for (const lang::Session::UnknownName& unknown : session.unknown_names({expression})) {
    if (unknown.always_called || unknown.name.size() > 1) continue;
    throw InputError(fmt::format("give {0} a range, such as --for {0}=1..30", unknown.name));
  }
  const lang::Value list = session.evaluate(expression);
  if (!list.is_list()) throw InputError("give the expression a range, such as --for n=1..30");
  io::Sequence sequence;
  for (const lang::Value& item : list.list()) {
    sequence.terms.push_back(term_from(item, fmt::format("term {}", sequence.terms.size() + 1)));
  }
  return sequence;
}

/// Whether it ends as `terms (1).TXT` does, and unlike a list or an expression.
bool has_extension(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  return dot != text.npos && dot > 0 && text[dot - 1] != '.' && dot + 1 < text.size() &&
         std::ranges::all_of(text.substr(dot + 1), io::is_letter);
}

io::Sequence given_terms(const Invocation& invocation) {
  std::string text;
  for (const std::string& argument : invocation.arguments)
    text += (text.empty() ? "" : " ") + argument;
  if (text.empty())
    throw InputError("give the terms: a list, a file, - or an expression with --for");
  const std::optional<std::string> column = invocation.text("column");
  std::error_code ignored;
  const bool is_file = text == "-" || std::filesystem::exists(text, ignored) || has_extension(text);
  const bool computed =
      text.find_first_of("(^*!") != std::string::npos || text.find(" for ") != std::string::npos;
  const bool numeric = text.find_first_of("abcdfghijklmnopqrstuvwxyz") == std::string::npos;
  const bool pasted = numeric || text.find(',') != std::string::npos;
  if (!invocation.has("for") && (is_file || !(computed || pasted))) {
    return io::read_sequence(text, column);
  }
  if (column) throw InputError("--column picks a column of a file, and no file was given");
  if (invocation.has("for")) return swept_terms(invocation, text);
  const bool list_in_brackets = numeric && text.find_first_of("^*!") == std::string::npos;
  return computed && !list_in_brackets ? listed_terms(invocation, text) : io::parse_sequence(text);
}

guess::Terms terms_to_guess(const Invocation& invocation) {
  const std::optional<long> offset =
      invocation.number("offset", -guess::max_offset, guess::max_offset);
  io::Sequence sequence = given_terms(invocation);
  for (const std::string& note : sequence.notes) invocation.note(note);
  const Integer first = sequence.first_index.value_or(offset.value_or(1));
  if (abs(first) > guess::max_offset) {
    throw LimitError(fmt::format("the first index is past the limit of {}", guess::max_offset));
  }
  if (offset && first != *offset) {
    invocation.note("--offset is not used, as the input's own indices start at " +
                    to_string(first));
  }
  return {std::move(sequence.terms), first.get_si()};
}

Status run_guess(const Invocation& invocation) {
  // The library refuses what is past its limits.
  const auto size = [&](const char* flag) {
    return invocation.number(flag, 0, std::numeric_limits<long>::max());
  };
  const guess::Options options{size("order"), size("degree"), size("extend").value_or(0)};
  on_stop([] { return "the search was cut short, so no formula is ruled out"; });
  const guess::Terms terms = terms_to_guess(invocation);
  const guess::Outcome outcome = guess::find_formula(terms, options);
  on_stop({});

  const std::string format = invocation.text("format").value_or("text");
  write_output(format == "json"    ? guess_as_json(outcome, terms)
               : format == "latex" ? guess_as_latex(outcome, terms)
               : format == "pari"  ? guess_as_pari(outcome, terms)
                                   : guess_as_text(outcome, terms));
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
          "simplest first. A formula is given only if it predicts terms that it was not fitted "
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
                   "exacta guess 'josephus.winner(n)' --for n=1..40 --format pari"},
      .run = run_guess,
  };
}

}  // namespace exacta::cli
