#include "exacta/guess/write/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "exacta/exact/continued_fraction.hpp"
#include "exacta/guess/closed/closed.hpp"
#include "exacta/guess/formula/closed_forms.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/write/forms.hpp"
#include "exacta/guess/write/notation.hpp"

namespace exacta::guess {
namespace {

/// If a(s) = 1 and a(s+1) = c, then a(n) is the numerator of [c; b(s+2), ..., b(n)], and the
/// denominator of [0; c, b(s+2), ..., b(n)].
std::optional<std::string> as_continuant(const Formula& formula, char name, bool numerator) {
  constexpr long shown = 3;
  std::vector<Rational> quotients;
  std::string general;
  const long s = formula.start;
  if (const auto b = symbolic::polynomial_quotient(formula)) {
    for (long n = s + 2; n < s + 2 + shown; ++n) quotients.push_back(b->at(n));
    general = spelt(symbolic::expanded(*b)).whole().text;
  } else if (std::holds_alternative<Continuant>(formula.rule)) {
    const symbolic::Forms forms = symbolic::forms_of(formula.parts[0], 'b');
    const bool polynomial = forms.kind == Kind::polynomial;
    quotients = values_of(formula.parts[0], s + 1 + (polynomial ? shown : 3 * shown));
    quotients.erase(quotients.begin(), quotients.begin() + (s + 2 - formula.parts[0].first));
    general = polynomial ? spelt(forms.closed.value().body).whole().text : "b(n)";
  }
  const auto natural = [](const Rational& x) { return is_integer(x) && x > 0; };
  if (quotients.empty() || !std::ranges::all_of(quotients, natural)) return std::nullopt;
  const Rational& older = formula.base_cases.at(s);
  const Rational& newer = formula.base_cases.at(s + 1);
  // Any other coprime start is the end of a continued fraction of its own.
  if (!natural(older) || !natural(newer) || gcd(older.get_num(), newer.get_num()) != 1) {
    return std::nullopt;
  }
  std::vector<Integer> opening = continued_fraction(newer / older);
  if (opening[0] == 0 || opening.size() > 2 * shown) return std::nullopt;
  quotients.insert(quotients.begin(), opening.rbegin(), opening.rend());
  std::string list = numerator ? "" : "0; ";
  for (std::size_t i = 0; i < quotients.size(); ++i) {
    list += to_string(quotients[i]) + (numerator && i == 0 ? "; " : ", ");
  }
  return fmt::format("{}(n) is the {} of [{}..., {}]", name,
                     numerator ? "numerator" : "denominator", list, general);
}

void add_singular_indices(std::vector<Integer>& indices, const Formula& formula) {
  for (const Formula& part : formula.parts) add_singular_indices(indices, part);
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence == nullptr) return;
  long computed = formula.start + recurrence->order();
  while (formula.base_cases.contains(computed)) ++computed;
  for (const Integer& root : recurrence->p[0].integer_roots()) {
    if (root >= computed) indices.push_back(root);
  }
}

/// Adds the form that solves a recurrence, or that replaces the two of a fraction. It becomes the
/// formula unless it is much longer, or has one sum inside another.
void add_solved_form(Structure& structure, Guess& guess) {
  constexpr long slack = 30;
  const std::optional<symbolic::Definitions> solved = guess.kind == Kind::p_recursive
                                                          ? in_nested_sums(structure.formula)
                                                          : as_one_quotient(structure.formula);
  if (!solved) return;
  const long length = symbolic::length_to_read(*solved);
  const long recursive = symbolic::length_to_read(structure.simplest);
  if (length > 3 * (recursive + slack)) return;
  structure.closed = solved;
  const symbolic::Expression& body = solved->back().body;
  const long sums = symbolic::count_nodes<symbolic::IndexedSum>(body);
  if (guess.kind == Kind::continued_fraction || sums > 1 ||
      length > (sums == 0 ? 2 : 1) * recursive + slack) {
    return;
  }
  structure.simplest = *solved;
  if (guess.kind != Kind::ratio) guess.summary = summary_of(guess.kind, body);
  // The recurrence's singular indices are among its base cases, and do not touch this form.
  guess.singular.clear();
}

Structure structure_of(const Formula& formula, const symbolic::Forms& forms) {
  Structure structure{formula, forms.simplest()};
  if (forms.recursive) structure.recursive = forms.with(*forms.recursive);
  if (forms.closed) structure.closed = forms.with(*forms.closed);
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence != nullptr && recurrence->is_constant()) {
    structure.generating_function = symbolic::generating_function(formula);
  } else if (const auto algebraic = algebraic_generating_function(formula)) {
    (algebraic->is_solved ? structure.generating_function : structure.generating_equation) =
        algebraic->expression;
  }
  return structure;
}

void set_written_forms(Guess& guess, const Structure& structure) {
  guess.formula = typeset::written(spelt(structure.simplest));
  if (structure.recursive) guess.recurrence = typeset::written(spelt(*structure.recursive));
  if (structure.closed) guess.closed_form = typeset::written(spelt(*structure.closed));
  if (structure.generating_function) {
    guess.generating_function = spelt(*structure.generating_function).whole();
  }
  if (structure.generating_equation) {
    guess.generating_equation = spelt(*structure.generating_equation).whole();
  }
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array names{
      "polynomial", "quasi-polynomial",   "rational", "c-finite", "hypergeometric", "p-recursive",
      "halving",    "continued-fraction", "ratio",    "power",    "combination"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string summary_of(const Formula& formula) { return symbolic::forms_of(formula, 'a').summary; }

Guess described(const Formula& formula) {
  const symbolic::Forms forms = symbolic::forms_of(formula, 'a');
  Guess guess{forms.kind, forms.summary};
  add_singular_indices(guess.singular, formula);
  std::sort(guess.singular.begin(), guess.singular.end());
  guess.singular.erase(std::unique(guess.singular.begin(), guess.singular.end()),
                       guess.singular.end());
  Structure structure = structure_of(formula, forms);
  if (!structure.closed) add_solved_form(structure, guess);
  guess.structure = std::make_shared<const Structure>(std::move(structure));
  set_written_forms(guess, *guess.structure);
  guess.from = formula.start;
  guess.degree = forms.degree;
  const auto* recurrence = std::get_if<Recurrence>(&formula.rule);
  if (recurrence != nullptr && forms.recursive) guess.order = recurrence->order();
  const auto add_reading = [&](const Formula& part, char name, bool numerator) {
    if (auto reading = as_continuant(part, name, numerator)) {
      guess.continued_fractions.push_back(std::move(*reading));
    }
  };
  if (std::holds_alternative<Quotient>(formula.rule)) {
    add_reading(formula.parts[0], 'p', true);
    add_reading(formula.parts[1], 'q', false);
  } else if (forms.kind == Kind::p_recursive) {
    add_reading(formula, 'a', false);
  }
  return guess;
}

}  // namespace exacta::guess
