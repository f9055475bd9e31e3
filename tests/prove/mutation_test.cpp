// A true statement that is altered must not be proved, and nor may a certificate that is altered.
#include <cctype>
#include <functional>

#include "exacta/base/parallel.hpp"
#include "statements.hpp"
#include "support/catch.hpp"

namespace exacta::test {
namespace {

using prove::Certificate;
using prove::Kind;
using prove::Rule;
using prove::Step;
using prove::Term;

/// Each digit raised by one, and each sign turned. That covers the bounds too.
std::vector<Stated> altered_statements(const Stated& stated) {
  std::vector<Stated> altered;
  for (std::size_t i = 0; i < stated.statement.size(); ++i) {
    const char c = stated.statement[i];
    if (c != '+' && c != '-' && std::isdigit(c) == 0) continue;
    altered.push_back(stated);
    altered.back().statement[i] = c == '+'   ? '-'
                                  : c == '-' ? '+'
                                             : static_cast<char>('0' + (c - '0' + 1) % 10);
  }
  const std::size_t start = stated.ranges.find('=') + 1;
  altered.push_back(stated);
  altered.back().ranges.insert(start, "-2+");
  return altered;
}

TEST_CASE("neither the old proof nor a new one passes for an altered statement") {
  std::size_t false_ones = 0;
  with_deep_stack([&] {
    for (const Stated& stated : statements_in("identities.tsv")) {
      const Certificate proof = RulesAlone(stated).search(1'000'000).value();
      for (const Stated& altered : altered_statements(stated)) {
        INFO(altered.statement << " for " << altered.ranges);
        std::optional<RulesAlone> rules;
        try {
          rules.emplace(altered);
        } catch (const InputError&) {
          continue;
        }
        if (!rules->fails_early()) continue;
        ++false_ones;
        CHECK_FALSE(rules->accepts(proof));
        const std::optional<Certificate> found = rules->search(15'000);
        CHECK_FALSE((found && rules->accepts(*found)));
      }
    }
  });
  CHECK(false_ones > 150);
}

TEST_CASE("a statement that fails at one far point is not proved") {
  for (Stated stated : statements_in("identities.tsv")) {
    const std::string name = stated.ranges.substr(0, stated.ranges.find('='));
    stated.statement += " + if(" + name + " == 10^9 + 7, 1, 0)";
    INFO(stated.statement);
    with_deep_stack([&] {
      RulesAlone rules(stated);
      const std::optional<Certificate> found = rules.search(40'000);
      CHECK_FALSE((found && rules.accepts(*found)));
    });
  }
}

/// Changes to one step, none of which can leave a proof whole.
std::vector<Step> altered_steps(const Step& step) {
  std::vector<Step> altered;
  const auto with = [&](const std::function<void(Step&)>& change) {
    change(altered.emplace_back(step));
  };
  if (step.rule != Rule::no_point) altered.push_back({Rule::no_point});
  if (!step.next.empty()) with([](Step& each) { each.next.pop_back(); });
  if (step.rule == Rule::eliminate) with([](Step& each) { each.terms[1] = each.terms[1] + 1; });
  if (step.rule == Rule::residues) with([](Step& each) { each.terms[2] = each.terms[2] + 1; });
  if (step.rule == Rule::induct) with([](Step& each) { each.terms[0] = -each.terms[0]; });
  if (step.rule == Rule::telescope) {
    with([](Step& each) { each.terms[3] = each.terms[3] + prove::variable(each.terms[0].name()); });
    with([](Step& each) { each.terms[2] = each.terms[0][1] + 1; });
  }
  if (step.rule == Rule::use_hypothesis) {
    with([](Step& each) { std::ranges::fill(each.terms, 0); });
    with([](Step& each) {
      for (auto& entry : each.instances[0]) entry.second = entry.second + 100;
    });
  }
  return altered;
}

void alter_each(Step& step, const std::function<void()>& test) {
  const Step original = step;
  for (const Step& altered : altered_steps(original)) {
    step = altered;
    test();
  }
  step = original;
  // Each test replays the whole proof, so of a long list of cases only the first are altered.
  if (!step.next.empty()) alter_each(step.next.front(), test);
  if (step.next.size() > 1 && step.next.back().next.size() < 2) alter_each(step.next.back(), test);
}

TEST_CASE("no altered certificate passes") {
  std::size_t tried = 0;
  with_deep_stack([&] {
    for (const Stated& stated : statements_in("identities.tsv")) {
      INFO(stated.statement);
      RulesAlone rules(stated);
      Certificate proof = rules.search(1'000'000).value();
      REQUIRE(rules.accepts(proof));
      const auto test = [&] {
        ++tried;
        CHECK_FALSE(rules.accepts(proof));
      };
      for (Step& step : proof.proofs) alter_each(step, test);
      for (prove::Lemma& lemma : proof.lemmas) {
        for (Step& step : lemma.proofs) alter_each(step, test);
        const prove::Lemma original = lemma;
        prove::FunctionFacts& facts = lemma.facts.begin()->second;
        facts.closed_form = facts.closed_form.value_or(0) + 1;
        test();
        lemma = original;
        lemma.facts.begin()->second.domain.clear();
        test();
        lemma = original;
        for (Term& measure : lemma.measures.begin()->second) measure = 1;
        test();
        lemma = original;
      }
      if (!proof.lemmas.empty()) {
        proof.lemmas.clear();
        test();
      }
    }
  });
  CHECK(tried > 400);
}

TEST_CASE("an induction may not assume its own claim, or one outside its range") {
  RulesAlone rules({"2^n == 0", "n=0..oo"});
  const Term n = prove::variable("n");
  const auto by = [&](const Term& measure, const Term& weight, const Term& at) {
    const Step use{Rule::use_hypothesis, {1, weight}, {{{"n", at}}}, {{Rule::simplify}}};
    return Certificate{.proofs = {{Rule::induct, {measure}, {}, {use}}}};
  };
  CHECK_FALSE(rules.accepts(by(n, 1, n)));
  CHECK_FALSE(rules.accepts(by(n + 1, 2, n - 1)));
  CHECK_FALSE(rules.accepts(by(-n, ratio(1, 2), n + 1)));
  CHECK_FALSE(rules.accepts(by(Term(Kind::divide, {1, n + 1}), ratio(1, 2), n + 1)));
}

}  // namespace
}  // namespace exacta::test
