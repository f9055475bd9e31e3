// Linear relations between normal forms.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exacta/prove/check/normal_form.hpp"

namespace exacta::prove {

using IsMain = std::function<bool(const std::string& atom)>;

/// The coefficient of each product of main atoms. The denominator must have none of them.
std::map<Form, Form, FormOrder> coefficients_in(const Form& form, const IsMain& is_main);

/// Weights free of the main atoms, with which the forms add up to 0. The last weight that is not 0
/// is 1, and it stands as early as it can from `first_wanted` on.
std::optional<std::vector<Form>> linear_relation(const std::vector<Form>& forms,
                                                 const IsMain& is_main, std::size_t first_wanted,
                                                 Budget& budget);

/// The least common multiple of the denominators.
Form common_denominator(const std::vector<Form>& forms);

/// What makes the weights polynomials without a common factor, the first with a positive start.
Form primitive_scale(const std::vector<Form>& weights);

}  // namespace exacta::prove
