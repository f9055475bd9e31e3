#include "exacta/prove/search/search.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "exacta/base/errors.hpp"
#include "exacta/prove/search/recursions.hpp"

namespace exacta::prove {
namespace {

/// What a lemma says beyond that its functions have values.
enum class Strength : std::uint8_t { stated, nothing, least_value, positive, guessed };
constexpr std::array strengths{Strength::stated, Strength::nothing, Strength::least_value,
                               Strength::positive, Strength::guessed};

class Search {
 public:
  Search(const Problem& problem, const std::function<bool(const Point&)>& evaluates_true,
         const ReadFormula& read, std::uint64_t steps)
      : problem_(problem), evaluates_true_(evaluates_true), read_(read), steps_(steps) {}

  SearchResult run() {
    try {
      Checking checking = fresh(problem_.theory);
      outlines_ = outline_lemmas(problem_, checking);
    } catch (const Stuck& stuck) {
      return {.failure = Failure{problem_.goal, stuck}};
    } catch (const LimitError&) {
      return {.met_limit = true};
    }
    outlined_.theory = problem_.theory;
    for (const Lemma& lemma : outlines_) {
      outlined_.theory.facts.insert(lemma.facts.begin(), lemma.facts.end());
    }
    std::set<std::vector<Strength>> tried;
    for (const Strength wanted : strengths) {
      Certificate certificate;
      Theory theory = problem_.theory;
      std::vector<Strength> chosen;
      for (const Lemma& outline : outlines_) {
        const Lemma* lemma = first_lemma(outline, wanted, theory, chosen);
        if (lemma == nullptr) return result_;
        certificate.lemmas.push_back(*lemma);
        theory.facts.insert(lemma->facts.begin(), lemma->facts.end());
      }
      if (!tried.insert(chosen).second) continue;
      if (auto proofs = prove_all(goals_of_problem(problem_, theory), theory)) {
        certificate.proofs = std::move(*proofs);
        return {std::move(certificate)};
      }
    }
    return result_;
  }

 private:
  Checking fresh(Theory theory) const {
    return {std::move(theory), Budget(steps_), evaluates_true_};
  }

  std::optional<std::vector<Step>> prove_all(const std::vector<Obligation>& obligations,
                                             const Theory& theory) {
    if (limits_met_ >= 2) return std::nullopt;
    Checking checking = fresh(theory);
    std::vector<Step> proofs;
    for (const Obligation& obligation : obligations) {
      Prover prover(checking);
      Proof proof;
      try {
        proof = prover.prove(with_origin(obligation));
      } catch (const LimitError&) {
        ++limits_met_;
        result_.met_limit = true;
      } catch (const InputError&) {
        // A case without points may divide by zero.
      }
      if (!proof) {
        if (!result_.failure) result_.failure = prover.failure().value_or(Failure{obligation.goal});
        return std::nullopt;
      }
      proofs.push_back(std::move(*proof));
    }
    return proofs;
  }

  /// Where a lemma fails, the statement is likely to fail at the same arguments.
  Goal with_origin(const Obligation& obligation) const {
    Goal goal = obligation.goal;
    if (obligation.function.empty()) return goal;
    const auto& parameters = problem_.theory.recursions.at(obligation.function).parameters;
    if (parameters.size() != problem_.goal.variables.size()) return goal;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      goal.origin.emplace(problem_.goal.variables[i], variable(parameters[i]));
    }
    return goal;
  }

  /// The lemma of the wanted strength, or else the first that can be proved.
  const Lemma* first_lemma(const Lemma& outline, Strength wanted, const Theory& theory,
                           std::vector<Strength>& chosen) {
    std::vector<Strength> order{wanted};
    order.insert(order.end(), strengths.begin() + 1, strengths.end());
    order.push_back(Strength::stated);
    for (const Strength strength : order) {
      chosen.push_back(strength);
      const auto [entry, is_new] = lemmas_.try_emplace(chosen);
      if (is_new) entry->second = proved(strengthened(outline, strength), theory);
      if (entry->second) return &*entry->second;
      chosen.pop_back();
    }
    return nullptr;
  }

  std::optional<Lemma> strengthened(Lemma lemma, Strength strength) try {
    if (strength == Strength::nothing) return lemma;
    outlined_.budget = Budget(steps_);
    bool says_more = false;
    for (auto& [name, facts] : lemma.facts) {
      const FunctionValues& values = values_.try_emplace(name, name, outlined_).first->second;
      if (strength == Strength::stated) facts.closed_form = values.stated(problem_, lemma);
      if (strength == Strength::guessed) facts.closed_form = values.guessed(read_);
      if (strength == Strength::least_value || strength == Strength::positive) {
        facts.bound = values.bound(strength == Strength::positive);
      }
      says_more |= facts.closed_form || facts.bound;
    }
    if (!says_more) return std::nullopt;
    // The closed form of one function of a group needs those of the others.
    for (auto& [name, facts] : lemma.facts) {
      if (strength != Strength::stated || facts.closed_form) continue;
      facts.closed_form = values_.at(name).guessed(read_);
      if (!facts.closed_form) return std::nullopt;
    }
    return lemma;
  } catch (const LimitError&) {
    return std::nullopt;
  }

  std::optional<Lemma> proved(std::optional<Lemma> lemma, const Theory& theory) try {
    if (!lemma) return std::nullopt;
    auto proofs = prove_all(goals_of_lemma(*lemma, theory), theory_within(*lemma, theory));
    if (!proofs) return std::nullopt;
    lemma->proofs = std::move(*proofs);
    return lemma;
  } catch (const Stuck&) {
    return std::nullopt;
  }

  const Problem& problem_;
  const std::function<bool(const Point&)>& evaluates_true_;
  const ReadFormula& read_;
  std::uint64_t steps_;
  std::vector<Lemma> outlines_;
  /// Takes the outlines for proved, to compute values.
  Checking outlined_ = fresh({});
  std::map<std::string, FunctionValues> values_;
  /// By the strengths of a lemma and of those before it.
  std::map<std::vector<Strength>, std::optional<Lemma>> lemmas_;
  SearchResult result_;
  int limits_met_ = 0;
};

}  // namespace

SearchResult find_certificate(const Problem& problem,
                              const std::function<bool(const Point&)>& evaluates_true,
                              const ReadFormula& read, std::uint64_t steps_of_an_attempt) {
  return Search(problem, evaluates_true, read, steps_of_an_attempt).run();
}

}  // namespace exacta::prove
