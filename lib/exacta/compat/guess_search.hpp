// The parts of guess's search under the names that they had in the first release.
#pragma once

#include <utility>

#include "exacta/compat/guess_formula.hpp"
#include "exacta/guess/families/base_cases.hpp"
#include "exacta/guess/families/families.hpp"
#include "exacta/guess/families/recurrences.hpp"
#include "exacta/guess/simplify.hpp"

namespace exacta::guess {

using Worth = Information;
using Entry = JudgedCandidate;

inline std::vector<Worth> worth_of(const Terms& terms, const Residues& residues) {
  return information_in(terms, residues);
}

inline std::vector<Worth> worth_of(const Terms& terms) { return information_in(terms); }

class Contest : public Selection {
 public:
  explicit Contest(const Terms& terms) : Selection(terms) {}

  const Worth& worth(long n) const { return information(n); }
  bool open_to(long parameters) const { return could_accept(parameters); }
  const std::optional<Entry>& winner() const { return best(); }
  const std::optional<Entry>& doubted() const { return best_unsupported(); }
};

inline void offer_euler_product(Contest& contest) { search_euler_products(contest); }

inline long offer_constant(Contest& contest, Span span, long most_order) {
  return search_constant_coefficients(contest, span, most_order);
}

inline std::vector<Exclusion> offer_recurrences(Contest& contest, const Window& window,
                                                Bounds bounds) {
  return search_recurrences(contest, window, bounds);
}

inline void offer_halving(Contest& contest, const Window& window) {
  search_halving(contest, window);
}

inline void offer_convergents(Contest& contest) { search_convergents(contest); }

inline void offer_ratio(Contest& contest, const Entry& numerators, const Entry& denominators) {
  offer_quotient(contest, numerators, denominators);
}

inline std::optional<Candidate> anchored(const Recurrence& recurrence, const Terms& terms,
                                         const Residues& residues) {
  return with_base_cases(recurrence, terms, residues);
}

inline Solution survey(Equations equations, long most_degree) {
  return count_solutions(std::move(equations), most_degree);
}

inline Window opening(const Terms& terms, long most) { return first_terms(terms, most); }

}  // namespace exacta::guess
