// Formulas guessed from terms, so that a claim can find one and then check it further on.
#include "exacta/guess/guess.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/guess/report.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::catalog {
namespace {

/// The last guess, as a sweep over n asks for the same one at every point.
struct LastGuess {
  lang::Value terms;
  long offset = 0;
  std::string formula;
  std::optional<lang::Session> session;
  lang::Formula term;
};

LastGuess& guessed(const lang::Call& call) {
  auto& last = call.state<LastGuess>();
  const long offset = call.within("offset", -guess::max_offset, guess::max_offset);
  if (last.session && last.terms == call["terms"] && last.offset == offset) return last;

  const guess::Terms terms{call.rationals("terms"), offset};
  const guess::Outcome outcome = guess::find_formula(terms);
  if (!outcome.guess) {
    std::string message = "no formula found.";
    for (const std::string& sentence : guess::ruled_out_sentences(outcome.ruled_out, terms)) {
      message += " " + sentence;
    }
    throw NoAnswerError(message);
  }
  const std::vector<std::string> sentences = guess::evidence_sentences(*outcome.guess, terms);
  for (std::size_t i = 1; i < sentences.size(); ++i) call.note(sentences[i]);
  last = {call["terms"], offset, outcome.guess->formula.text};
  lang::Session session({&registry()});
  last.term = session.compile({last.formula + "; a(index)"}, {"index"});
  last.session = std::move(session);
  return last;
}

lang::Value guessed_term(const lang::Call& call) {
  const lang::Value n = call.integer("n");
  if (n.integer() < call.integer("offset")) throw InputError("n must be at least the offset");
  LastGuess& last = guessed(call);
  return last.session.value().evaluate(last.term, std::span(&n, 1));
}

}  // namespace

void add_guess(lang::Registry& registry) {
  const std::string limit = "up to " + counted(guess::max_terms, "term");
  const lang::Parameter offset = lang::with_default("offset", 1);
  registry.add({
      .name = "guess.formula",
      .parameters = {{"terms"}, offset},
      .summary = "The simplest formula that the terms give evidence for, as a definition of a(n).",
      .limit = limit,
      .example = "guess.formula([1, 3, 6, 10, 15, 21])",
      .refused = {"guess.formula([])", "guess.formula(1..100001)"},
      .methods = lang::only([](const lang::Call& call) { return guessed(call).formula; }),
  });
  registry.add({
      .name = "guess.term",
      .parameters = {{"terms"}, {"n"}, offset},
      .summary = "The value at n of the formula that guess.formula finds.",
      .limit = limit + "; for a recurrence, n as far as recursion goes",
      .example = "guess.term([1, 2, 5, 14, 42, 132, 429, 1430], 20)",
      .refused = {"guess.term([1, 2, 3, 4, 5], 0)"},
      .methods = lang::only(guessed_term),
  });
}

}  // namespace exacta::catalog
