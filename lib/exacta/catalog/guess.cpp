// Formulas guessed from terms, so that a claim can find one and then check it further on.
#include "exacta/guess/guess.hpp"

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/write/report.hpp"
#include "exacta/lang/call.hpp"

namespace exacta::catalog {
namespace {

/// The last guess, as a sweep over n asks for the same one at every point.
struct LastGuess {
  lang::Value terms;
  long offset = 0;
  std::string formula;
  std::optional<guess::symbolic::Evaluator> sequence;
};

LastGuess& guessed(const lang::Call& call) {
  auto& last = call.state<LastGuess>();
  const long offset = call.within("offset", -guess::max_offset, guess::max_offset);
  if (last.sequence && last.terms == call["terms"] && last.offset == offset) return last;

  const guess::Terms terms{call.rationals("terms"), offset};
  const guess::Guess found = guess::require_formula(terms);
  for (const std::string& caveat : guess::caveat_sentences(found, terms)) call.note(caveat);
  // A sum of fractions takes longer than the recurrence that it solves.
  const guess::Structure& forms = *found.structure;
  const bool has_sum =
      guess::symbolic::count_nodes<guess::symbolic::IndexedSum>(forms.simplest.back().body) > 0;
  last.sequence.emplace(has_sum && forms.recursive ? *forms.recursive : forms.simplest);
  last.terms = call["terms"];
  last.offset = offset;
  last.formula = found.formula.text;
  return last;
}

lang::Value guessed_term(const lang::Call& call) {
  const Integer n = call.integer("n");
  if (n < call.integer("offset")) throw InputError("n must be at least the offset");
  return guessed(call).sequence.value().at(n);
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
