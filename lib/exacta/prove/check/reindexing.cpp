#include "exacta/prove/check/reindexing.hpp"

#include <algorithm>

#include "exacta/base/stack.hpp"
#include "exacta/prove/check/normal_form.hpp"

namespace exacta::prove {
namespace {

Term with_new_calls(const Term& term, const Reindexing& reindexing) {
  require_stack();
  std::vector<Term> parts = term.parts();
  for (Term& part : parts) part = with_new_calls(part, reindexing);
  if (!term.is(Kind::call) || term.name() != reindexing.function) return term.with(parts);
  const auto index = reindexing.indices.find(term[0]);
  if (index == reindexing.indices.end() ||
      !std::ranges::includes(term[0].variables(), index->second.variables())) {
    throw Stuck(Stuck::Cause::other, term, "has no new index");
  }
  const Term argument = substitute(reindexing.argument, {{reindexing.parameter, index->second}});
  const Term call(Kind::call, {index->second}, reindexing.name);
  return {Kind::provided, {equal(parts[0], argument), call}};
}

}  // namespace

Problem reindexed(Problem problem, const Reindexing& reindexing) {
  Theory& theory = problem.theory;
  const std::string& name = reindexing.name;
  const auto old = theory.recursions.find(reindexing.function);
  if (old == theory.recursions.end() || theory.recursions.contains(name) ||
      old->second.parameters.size() != 1 ||
      reindexing.argument.variables() != std::set{reindexing.parameter} ||
      reindexing.argument.contains(Kind::call) || reindexing.argument.contains(Kind::symbol)) {
    throw Stuck(Stuck::Cause::other, reindexing.argument, "is no new argument");
  }
  const Term body =
      substitute(old->second.body, {{old->second.parameters[0], reindexing.argument}});
  // What is known of f's form, such as that it is whole, is known for whole arguments.
  const Term whole(Kind::whole, {reindexing.argument});
  theory.recursions[name] = {{reindexing.parameter},
                             Term(Kind::provided, {whole, with_new_calls(body, reindexing)})};
  if (theory.whole_functions.contains(reindexing.function)) theory.whole_functions.insert(name);
  theory.names.insert(name);
  problem.goal.claim = with_new_calls(problem.goal.claim, reindexing);
  return problem;
}

}  // namespace exacta::prove
