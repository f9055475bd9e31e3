#include "exacta/prove/search/relations.hpp"

#include <algorithm>

namespace exacta::prove {

std::map<Form, Form, FormOrder> coefficients_in(const Form& form, const IsMain& is_main) {
  std::vector<bool> mains;
  for (const std::string& name : form.symbols()) mains.push_back(is_main(name));
  std::map<std::vector<long>, std::vector<RationalFunction::Term>> groups;
  for (RationalFunction::Term& term : form.numerator_terms()) {
    std::vector<long> main(mains.size());
    for (std::size_t i = 0; i < mains.size(); ++i) {
      if (mains[i]) std::swap(main[i], term.exponents[i]);
    }
    groups[main].push_back(std::move(term));
  }
  const Form denominator = form.denominator();
  std::map<Form, Form, FormOrder> coefficients;
  for (const auto& [main, terms] : groups) {
    coefficients.emplace(Form::from_terms(form.symbols(), {{1, main}}),
                         Form::from_terms(form.symbols(), terms) / denominator);
  }
  return coefficients;
}

Form common_denominator(const std::vector<Form>& forms) {
  Form common = form_of(1);
  for (const Form& form : forms) common = common * (form * common).denominator();
  return common;
}

Form primitive_scale(const std::vector<Form>& weights) {
  const Form denominator = common_denominator(weights);
  Form shared;
  for (const Form& weight : weights) {
    if (weight.is_zero()) continue;
    shared = shared.is_zero() ? weight * denominator : common_factor(shared, weight * denominator);
  }
  const Form scale = denominator / shared;
  const Form first = weights[0] * scale;
  return first.is_zero() || first.numerator_terms()[0].coefficient > 0 ? scale : -scale;
}

std::optional<std::vector<Form>> linear_relation(const std::vector<Form>& forms,
                                                 const IsMain& is_main, std::size_t first_wanted,
                                                 Budget& budget) {
  const Form denominator = common_denominator(forms);
  std::map<Form, std::vector<Form>, FormOrder> by_monomial;
  for (std::size_t column = 0; column < forms.size(); ++column) {
    for (const auto& [monomial, weight] : coefficients_in(forms[column] * denominator, is_main)) {
      by_monomial.try_emplace(monomial, forms.size()).first->second[column] = weight;
    }
  }
  std::vector<std::vector<Form>> rows;
  rows.reserve(by_monomial.size());
  for (auto& entry : by_monomial) rows.push_back(std::move(entry.second));

  // Gaussian elimination, with the simplest pivot of each column.
  std::vector<std::pair<std::size_t, std::vector<Form>>> pivots;
  for (std::size_t column = 0; column < forms.size(); ++column) {
    const auto cost = [&](const std::vector<Form>& row) {
      return row[column].is_zero() ? SIZE_MAX : row[column].term_count();
    };
    const auto best = std::ranges::min_element(rows, {}, cost);
    if (best == rows.end() || (*best)[column].is_zero()) {
      if (column < first_wanted) continue;
      std::vector<Form> weights(forms.size());
      weights[column] = form_of(1);
      for (std::size_t i = pivots.size(); i-- > 0;) {
        const auto& [own, row] = pivots[i];
        for (std::size_t other = own + 1; other <= column; ++other) {
          weights[own] = weights[own] - row[other] * weights[other];
        }
      }
      return weights;
    }
    std::vector<Form> pivot = std::move(*best);
    rows.erase(best);
    for (std::size_t other = forms.size(); other-- > column;) {
      pivot[other] = pivot[other] / pivot[column];
    }
    for (std::vector<Form>& row : rows) {
      if (row[column].is_zero()) continue;
      for (std::size_t other = forms.size(); other-- > column;) {
        if (pivot[other].is_zero()) continue;
        budget.spend(1 + row[column].term_count() * pivot[other].term_count() / 16);
        row[other] = row[other] - row[column] * pivot[other];
      }
    }
    pivots.emplace_back(column, std::move(pivot));
  }
  return std::nullopt;
}

}  // namespace exacta::prove
