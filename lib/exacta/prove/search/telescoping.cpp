#include "exacta/prove/search/telescoping.hpp"

#include <algorithm>
#include <set>

#include "exacta/prove/search/relations.hpp"

namespace exacta::prove {
namespace {

constexpr long largest_degree = 40;
constexpr std::size_t most_monomials = 30;

bool is_plain(const Atom& atom) {
  return atom.term.is(Kind::variable) || atom.term.is(Kind::symbol) || atom.term.is(Kind::root);
}

/// Whether a step of the index multiplies it by a rational function.
bool is_hypergeometric(const Atom& atom) {
  const Kind kind = atom.term.kind();
  return kind == Kind::power || kind == Kind::factorial || kind == Kind::rising ||
         kind == Kind::product;
}

/// A term as a sum, over products T of hypergeometric atoms, of T times the rest.
std::map<Form, Form, FormOrder> by_kind(const Form& term, const Normalizer& normalizer) {
  const IsMain is_main = [&](const std::string& name) {
    return is_hypergeometric(normalizer.atom(name));
  };
  const auto below = coefficients_in(term.denominator(), is_main);
  if (below.size() != 1) return {};
  std::map<Form, Form, FormOrder> kinds;
  for (const auto& [above, rest] : coefficients_in(term.numerator(), is_main)) {
    kinds.emplace(above / below.begin()->first, rest / below.begin()->second);
  }
  return kinds;
}

/// Polynomials in the index k, over the other variables.
class InIndex {
 public:
  explicit InIndex(std::string name) : name_(std::move(name)), k_(Form::symbol(name_)) {}

  Form shifted(const Form& form, long by) const {
    return form.substitute({{name_, k_ + form_of(by)}});
  }
  long degree(const Form& form) const { return form.numerator_degree(name_); }
  Form coefficient(const Form& polynomial, long exponent) const {
    for (const auto& [each, value] : polynomial.coefficients(name_)) {
      if (each == exponent) return value;
    }
    return {};
  }
  /// The factors of the denominator that have the index.
  Form denominator(const Form& form) const {
    Form product = form_of(1);
    for (const auto& [factor, exponent] : factors_of(form.denominator()).powers) {
      if (degree(factor) > 0) product = product * power(factor, exponent);
    }
    return product;
  }

  /// ratio = a(k)/b(k) c(k + 1)/c(k), where no a(k) has a factor of any b(k + h) for h >= 0.
  struct GosperForm {
    Form a;
    Form b;
    Form c;
  };
  GosperForm gosper_form(const Form& ratio) const {
    GosperForm form{ratio * denominator(ratio), denominator(ratio), form_of(1)};
    Factors factors = factors_of(ratio);
    for (auto& [above, times_above] : factors.powers) {
      for (auto& [below, times_below] : factors.powers) {
        const std::optional<long> h = distance(above, below);
        for (; h && times_above > 0 && times_below < 0; --times_above, ++times_below) {
          form.a = form.a / above;
          form.b = form.b / shifted(above, -*h);
          for (long i = 1; i <= *h; ++i) form.c = form.c * shifted(above, -i);
        }
      }
    }
    return form;
  }

  /// Of a polynomial x with a(k) x(k + 1) - b(k - 1) x(k) of this degree.
  long degree_of_solution(const GosperForm& form, long right_side) const {
    const long top = std::max(degree(form.a), degree(form.b));
    const Form lead = coefficient(form.a, top);
    if (lead != coefficient(form.b, top)) return right_side - top;
    const Form special =
        (coefficient(shifted(form.b, -1), top - 1) - coefficient(form.a, top - 1)) / lead;
    return std::max(right_side - top + 1, small_count(special).value_or(0));
  }

 private:
  static std::optional<long> small_count(const Form& form) {
    if (!form.is_constant()) return std::nullopt;
    const Rational value = form.constant();
    if (!is_integer(value) || value < 0 || value > largest_degree) return std::nullopt;
    return value.get_num().get_si();
  }

  /// The h >= 0 for which f(k) is a multiple of g(k + h).
  std::optional<long> distance(const Form& f, const Form& g) const {
    const long top = degree(f);
    if (top == 0 || top != degree(g)) return std::nullopt;
    const auto second = [&](const Form& x) {
      return coefficient(x, top - 1) / coefficient(x, top);
    };
    const std::optional<long> h = small_count((second(f) - second(g)) / form_of(top));
    if (!h || (f / shifted(g, *h)).depends_on(name_)) return std::nullopt;
    return h;
  }

  std::string name_;
  Form k_;
};

/// The products of other atoms that an antidifference of these terms may have.
std::vector<Term> other_factors(const std::vector<Form>& terms, const Normalizer& normalizer,
                                const std::string& index, const Theory& theory) {
  const IsMain is_other = [&](const std::string& name) { return !is_plain(normalizer.atom(name)); };
  std::set<Term> atoms;
  long degree = 0;
  for (const Form& term : terms) {
    for (const auto& entry : coefficients_in(term.numerator(), is_other)) {
      degree = std::max(degree, entry.first.total_degree());
    }
    for (const std::string& name : term.symbols()) {
      if (is_other(name)) atoms.insert(normalizer.atom(name).term);
    }
  }
  for (const Term& atom : std::set(atoms)) {
    if (!atom.mentions(index)) continue;
    const bool has_order = atom.is(Kind::call) && theory.facts.contains(atom.name());
    const long order = atom.is(Kind::fibonacci) || atom.is(Kind::lucas) ? 2
                       : has_order ? theory.facts.at(atom.name()).order
                                   : 1;
    if (has_order) {
      // A recursion may bring in a power, as d(k + 1) = (k + 1) d(k) - (-1)^k does.
      const Substitution arguments = arguments_of(atom, theory);
      theory.recursions.at(atom.name()).body.contains([&](const Term& part) {
        if (part.is(Kind::power) && part[0].is(Kind::number) && !part[1].variables().empty()) {
          atoms.insert(substitute(part, arguments));
        }
        return false;
      });
    }
    for (long i = 1; i < order; ++i) {
      std::vector<Term> arguments = atom.parts();
      Term& moving = arguments[has_order ? theory.facts.at(atom.name()).position : 0];
      moving = moving + i;
      atoms.insert(atom.with(arguments));
    }
  }
  std::vector<std::vector<Term>> by_degree(degree + 1);
  by_degree[0] = {1};
  for (const Term& atom : atoms) {
    for (long d = 1; d <= degree && by_degree[d].size() <= most_monomials; ++d) {
      for (const Term& lower : by_degree[d - 1]) by_degree[d].push_back(lower * atom);
    }
  }
  std::vector<Term> products;
  for (const std::vector<Term>& each : by_degree) {
    products.insert(products.end(), each.begin(), each.end());
  }
  return products;
}

/// `kind` is T, and T times each of the `parts` is what a term has of that kind.
std::optional<Telescoper> solve(const MainCase& sums, const Term& sum, const Form& kind,
                                const std::vector<Form>& parts, Checking& checking) {
  const Normalizer& outer = *sums.normalizer;
  const Term index = variable(sum.name());
  const auto next = [&](const Term& term) { return substitute(term, {{index.name(), index + 1}}); };
  const std::vector<Term> factors = other_factors(parts, outer, index.name(), checking.theory);
  if (factors.size() > most_monomials) return std::nullopt;

  const Term hypergeometric = outer.term_of(kind);
  std::vector<Term> terms{index, next(hypergeometric) / hypergeometric};
  for (const Form& part : parts) terms.push_back(outer.term_of(part));
  for (const Term& factor : factors) terms.insert(terms.end(), {factor, next(factor)});
  Goal inside{sums.goal.variables, sums.goal.conditions, truth(true)};
  inside.variables.push_back(index.name());
  inside.conditions.insert(inside.conditions.end(),
                           {at_least(index, sum[0] + 1), at_most(index, sum[1] - 3)});
  const MainCase inner = main_case(inside, terms, checking);
  const Normalizer& normalizer = *inner.normalizer;
  const Form& k = inner.forms[0];
  const Form& ratio = inner.forms[1];
  const std::vector<Form> given(inner.forms.begin() + 2,
                                inner.forms.begin() + 2 + std::ssize(parts));
  const IsMain is_main = [&](const std::string& name) {
    return name == k.symbols()[0] || !is_plain(normalizer.atom(name));
  };
  const auto is_rational = [&](const Form& form) {
    return std::ranges::all_of(form.symbols(),
                               [&](auto& name) { return is_plain(normalizer.atom(name)); });
  };
  const Form below = common_denominator({inner.forms.begin() + 2, inner.forms.end()});
  if (!is_rational(ratio) || !is_rational(below)) return std::nullopt;

  const InIndex in_index(k.symbols()[0]);
  const Form d = in_index.denominator(form_of(1) / below);
  const InIndex::GosperForm form = in_index.gosper_form(ratio * d / in_index.shifted(d, 1));
  long right_side = 0;
  for (const Form& part : given)
    right_side = std::max(right_side, in_index.degree(part * d * form.c));
  const long degree = in_index.degree_of_solution(form, right_side) + (factors.size() > 1 ? 1 : 0);
  if (degree > largest_degree) return std::nullopt;

  // G is T(k) b(k - 1)/(c(k) d(k)) times a polynomial in k and the other factors.
  const Form scale = in_index.shifted(form.b, -1) / (form.c * d);
  std::vector<Form> candidates;
  std::vector<Form> columns;
  for (std::size_t j = 0; j < factors.size(); ++j) {
    const std::size_t place = 2 + parts.size() + 2 * j;
    for (long exponent = 0; exponent <= degree; ++exponent) {
      const Form front = scale * power(k, exponent);
      candidates.push_back(front * inner.forms[place]);
      columns.push_back(candidates.back() -
                        ratio * in_index.shifted(front, 1) * inner.forms[place + 1]);
      checking.budget.spend(columns.back().term_count());
    }
  }
  columns.insert(columns.end(), given.begin(), given.end());
  const auto relation = linear_relation(columns, is_main, candidates.size(), checking.budget);
  if (!relation) return std::nullopt;

  std::vector<Form> weights(relation->begin() + std::ssize(candidates), relation->end());
  while (weights.back().is_zero()) weights.pop_back();
  const Form common = primitive_scale(weights);
  Form antidifference;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    antidifference = antidifference + (*relation)[i] * common * candidates[i];
  }
  Telescoper found{{}, normalizer.term_of(antidifference) * hypergeometric, 0};
  if (antidifference.is_zero()) found.antidifference = 0;
  for (const Form& weight : weights) found.weights.push_back(normalizer.term_of(weight * common));
  return found;
}

}  // namespace

std::vector<std::string> sums_in(const Form& form, const Normalizer& normalizer) {
  std::vector<std::string> sums = form.symbols();
  std::erase_if(sums, [&](const std::string& name) { return !normalizer.atom(name).summand; });
  std::ranges::stable_sort(sums, std::greater{}, [&](const std::string& name) {
    const Term& sum = normalizer.atom(name).term;
    return std::tuple(nesting(sum), is_definite(sum), sum.size());
  });
  return sums;
}

std::optional<Telescoper> find_telescoper(const MainCase& sums, const std::string& sum,
                                          Checking& checking) {
  const Normalizer& normalizer = *sums.normalizer;
  const Term& range = normalizer.atom(sum).term;
  std::vector<Form> terms;
  for (const Form& form : sums.forms) {
    Form term;
    for (const std::string& name : sums_in(form, normalizer)) {
      const Atom& atom = normalizer.atom(name);
      if (atom.term[0] != range[0] || atom.term[1] != range[1] ||
          atom.term.name() != range.name() || nesting(atom.term) != nesting(range) ||
          is_definite(atom.term) != is_definite(range)) {
        continue;
      }
      if (form.numerator_degree(name) > 1 || form.denominator_degree(name) > 0) return std::nullopt;
      term = term + form.derivative(name) * atom.summand.value();
    }
    terms.push_back(term);
  }
  for (const auto& [kind, first] : by_kind(terms[0], normalizer)) {
    std::vector<Form> parts;
    parts.reserve(terms.size());
    for (const Form& term : terms) parts.push_back(by_kind(term, normalizer)[kind]);
    try {
      std::optional<Telescoper> found = solve(sums, range, kind, parts, checking);
      if (!found || (terms.size() > 1 && found->weights.size() == 1)) continue;
      if (terms.size() == 1) found->rest = normalizer.term_of(terms[0] - kind * first);
      return found;
    } catch (const Stuck&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace exacta::prove
