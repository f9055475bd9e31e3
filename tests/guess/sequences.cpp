#include "sequences.hpp"

#include "exacta/catalog/catalog.hpp"
#include "exacta/guess/formula/evaluator.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/lang/session.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

/// The indices at which a definition misses the terms. A real must come within 10^-100.
std::vector<long> misfits(const std::string& formula, const guess::Terms& terms) {
  lang::Session session({&catalog::registry()});
  const lang::Formula value = session.compile({formula + "; a(i)"}, {"i"});
  const lang::Formula is_near = session.compile({"abs(x - y) < 10^-100"}, {"x", "y"});
  std::vector<long> indices;
  for (long n = terms.first; n <= terms.last(); ++n) {
    const lang::List pair{session.evaluate(value, lang::List{n}), terms.at(n)};
    const bool fits = pair[0].is_exact() ? pair[0] == pair[1]
                                         : session.evaluate(is_near, pair) == lang::Value(true);
    if (!fits) indices.push_back(n);
  }
  return indices;
}

}  // namespace

guess::Terms terms_of(const std::string& formula, long first, long count) {
  lang::Session session({&catalog::registry()});
  const lang::Value list = session.evaluate(formula + "; [a(i) for i in " + std::to_string(first) +
                                            ".." + std::to_string(first + count - 1) + "]");
  guess::Terms terms{{}, first};
  for (const lang::Value& value : list.list()) terms.values.push_back(value.rational());
  return terms;
}

guess::Terms prefix(const guess::Terms& terms, long count) {
  return {{terms.values.begin(), terms.values.begin() + count}, terms.first};
}

std::optional<guess::Guess> checked_guess(const guess::Terms& given, const guess::Terms& truth,
                                          guess::Options options) {
  options.extend = truth.size() - given.size();
  std::optional<guess::Guess> found = guess::find_formula(given, options).guess;
  if (!found) return found;
  INFO("from " << given.size() << " terms: " << found->formula.text);
  CHECK(found->next == std::vector(truth.values.begin() + given.size(), truth.values.end()));
  guess::Terms expected = truth;
  for (long n = given.first; n < found->from; ++n) expected.values[n - given.first] = given.at(n);
  CHECK(terms_of(found->formula.text, truth.first, truth.size()).values == expected.values);
  guess::symbolic::Evaluator evaluator(found->structure->simplest);
  std::vector<Rational> evaluated;
  for (long n = truth.first; n <= truth.last(); ++n) evaluated.push_back(evaluator.at(n));
  CHECK(evaluated == expected.values);
  for (const auto& other : {found->recurrence, found->closed_form}) {
    if (other && other->text != found->formula.text) CHECK(misfits(other->text, expected).empty());
  }
  CHECK(found->evidence.fixed + found->evidence.predicted + std::ssize(found->exceptions) ==
        given.size());
  return found;
}

}  // namespace exacta::test
