// a(n) as (p_1 T_1 + p_2 T_2 + ...)/(q_1 B_1 + ...), for known sequences T_i and B_j and unknown
// polynomials p_i and q_j in n. With the one bottom 1, the T_i have rational functions as weights.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "exacta/guess/formula/closed_forms.hpp"
#include "exacta/guess/judge/selection.hpp"
#include "exacta/guess/relation.hpp"

namespace exacta::guess {

/// A known sequence. The kernel stands apart, so that a weight can be written into its factorials.
struct Multiplier {
  symbolic::Product factors{};
  symbolic::Kernel kernel{};
};

struct Basis {
  std::vector<Multiplier> tops;
  std::vector<Multiplier> bottoms{Multiplier{}};
  /// The sequences whose terms the multipliers read.
  symbolic::Definitions support{};
};

struct Combination {
  /// One for each multiplier, with no common factor.
  std::vector<Polynomial> tops;
  std::vector<Polynomial> bottoms;
  /// The terms that fixed them.
  Span fitted;

  /// How many numbers it takes to state, up to a common factor.
  long parameters() const;
};

/// The combination of least degree, where the rows belong to the indices from `first` on.
/// It fills in the coordinates of the samples.
std::optional<Combination> fit_combination(Samples samples, long first, nmod_t mod, long spare);
/// The same for the terms from where every multiplier has a value.
std::optional<Combination> fit_combination(const Terms& terms, const Basis& basis, nmod_t mod,
                                           long spare);

/// weight * multiplier, in its shortest form.
symbolic::Product weighted(const Polynomial& top, const Polynomial& bottom,
                           const Multiplier& multiplier);
/// The same sum, with a positive summand in front if it has one.
symbolic::Expression positive_first(std::vector<symbolic::Expression> summands);

/// The shortest of the definitions offered so far that give a known sequence.
class ShortestForm {
 public:
  /// A form may miss the terms before `start`, and two more. Those become its base cases.
  ShortestForm(Terms terms, long start)
      : terms_(std::move(terms)), start_(start), mod_(residues_of(terms_).mod) {}

  void offer(const symbolic::Expression& body, const symbolic::Definitions& support = {});
  /// Fits the basis to the terms, and offers each way to write the result.
  std::optional<Combination> offer(const Basis& basis);

  const Terms& terms() const { return terms_; }
  const std::optional<symbolic::Definitions>& best() const { return best_; }

 private:
  Terms terms_;
  long start_;
  nmod_t mod_;
  std::optional<symbolic::Definitions> best_;
  long length_ = 0;
};

/// A form that replaces a rule is fitted to, and compared with, this many of the rule's terms.
inline constexpr long terms_of_a_rule = 64;

/// The first terms, up to so many.
Terms opening_terms(const Terms& terms, long most);

/// Offers the explicit rule, from the first index that suits the terms.
void offer_explicit(Selection& selection, Explicit rule, long parameters, Span fitted);

/// Offers other bases for the same sequence to `forms`, given the combination that was found.
using Polish = std::function<void(ShortestForm& forms, const Combination& found)>;
/// Fits the basis to the first terms and offers the result, as a formula of this kind. The basis
/// costs `choices` parameters. Returns whether a formula is now believed that gives every term.
bool search_basis(Selection& selection, const Terms& opening, const Basis& basis, Kind kind,
                  long choices, const Polish& polish = {});

}  // namespace exacta::guess
