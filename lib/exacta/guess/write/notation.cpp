#include "exacta/guess/write/notation.hpp"

#include <array>

#include "exacta/base/context.hpp"

namespace exacta::guess {
namespace {

class Speller {
 public:
  using Spelling = typeset::Spelling;

  /// `stepwise` is the definition whose terms PARI/GP reads from a vector, or null.
  explicit Speller(const symbolic::Definition* stepwise) : stepwise_(stepwise) {}

  Spelling spell(const symbolic::Expression& x) const {
    throw_if_cancelled();
    return std::visit(*this, x.node());
  }

  Spelling operator()(const Rational& x) const { return typeset::number(x); }
  Spelling operator()(const symbolic::Variable& x) const { return typeset::word(x.name); }
  Spelling operator()(const symbolic::Pi&) const { return typeset::pi_constant(); }
  Spelling operator()(const symbolic::HalfOfN&) const { return typeset::half_of_n(); }
  Spelling operator()(const symbolic::Sum& x) const { return typeset::sum(spell_each(x.summands)); }

  Spelling operator()(const symbolic::Term& x) const {
    const Spelling index = x.halved ? typeset::half_of_n() : typeset::letter('n');
    return stepwise_ != nullptr && stepwise_->name == x.name
               ? typeset::earlier_term(x.name, index, x.shift, stepwise_->first)
               : typeset::applied(x.name, typeset::shifted(index, x.shift));
  }

  Spelling operator()(const symbolic::Product& x) const {
    return typeset::fraction(x.coefficient, spell_each(x.above), spell_each(x.below));
  }

  Spelling operator()(const symbolic::Power& x) const {
    return typeset::raised(spell(x.base), spell(x.exponent));
  }

  Spelling operator()(const symbolic::Applied& x) const {
    // In the order of symbolic::Function.
    constexpr std::array functions{typeset::factorial, typeset::square_root, typeset::sine,
                                   typeset::cosine,    typeset::arctangent,  typeset::fibonacci,
                                   typeset::lucas};
    return functions.at(static_cast<std::size_t>(x.function))(spell(x.argument));
  }

  Spelling operator()(const symbolic::Binomial& x) const {
    return typeset::binomial(spell(x.top), spell(x.bottom));
  }

  Spelling operator()(const symbolic::ByResidue& x) const {
    return typeset::by_residue(spell_each(x.cases));
  }

  Spelling operator()(const symbolic::ProductUpToN& x) const {
    return typeset::product_up_to_n(x.from, spell(x.factor));
  }

  Spelling operator()(const symbolic::Harmonic& x) const {
    return typeset::harmonic(spell(x.argument), x.order);
  }

  Spelling operator()(const symbolic::IndexedSum& x) const {
    return typeset::indexed_sum(x.index, x.from, spell(x.to), spell(x.summand));
  }

  Spelling operator()(const symbolic::Cases& x) const {
    // In the order of symbolic::Comparison.
    const std::array<Written, 5> signs{{{"==", "==", "="},
                                        {"<", "<", "<"},
                                        {"<=", "<=", "\\le"},
                                        {">", ">", ">"},
                                        {">=", ">=", "\\ge"}}};
    std::vector<std::pair<Written, Spelling>> cases;
    for (const auto& [left, comparison, right, value] : x.cases) {
      const Written& sign = signs.at(static_cast<std::size_t>(comparison));
      cases.emplace_back(typeset::compared(spell(left), sign, spell(right)), spell(value));
    }
    return typeset::by_cases(cases, spell(x.otherwise));
  }

 private:
  std::vector<Spelling> spell_each(const std::vector<symbolic::Expression>& expressions) const {
    std::vector<Spelling> result;
    result.reserve(expressions.size());
    for (const symbolic::Expression& x : expressions) result.push_back(spell(x));
    return result;
  }

  const symbolic::Definition* stepwise_;
};

/// Whether a(n) reads terms just before it. One that only halves n needs no loop.
bool is_stepwise(const symbolic::Definition& definition) {
  return symbolic::count_nodes<symbolic::Term>(definition.body, [&](const symbolic::Term& term) {
           return term.name == definition.name && !term.halved;
         }) > 0;
}

}  // namespace

typeset::Spelling spelt(const symbolic::Expression& expression) {
  return Speller(nullptr).spell(expression);
}

std::vector<typeset::Definition> spelt(const symbolic::Definitions& definitions) {
  std::vector<typeset::Definition> result;
  result.reserve(definitions.size());
  for (const symbolic::Definition& definition : definitions) {
    const bool stepwise = is_stepwise(definition);
    result.push_back({definition.name, definition.first, definition.base_cases,
                      Speller(stepwise ? &definition : nullptr).spell(definition.body), stepwise});
  }
  return result;
}

Written written(const FunctionFormula& formula) {
  return typeset::written_function(formula.variables, formula.base_cases, spelt(formula.body));
}

}  // namespace exacta::guess
