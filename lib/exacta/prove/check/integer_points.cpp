#include "exacta/prove/check/integer_points.hpp"

#include <isl/aff.h>
#include <isl/ctx.h>
#include <isl/ilp.h>
#include <isl/local_space.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <unordered_map>

#include "exacta/base/errors.hpp"

namespace exacta::prove {
namespace {

isl_ctx* isl_context() {
  constexpr unsigned long most_steps = 300'000;
  thread_local const std::unique_ptr<isl_ctx, decltype(&isl_ctx_free)> context(isl_ctx_alloc(),
                                                                               isl_ctx_free);
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_reset_error(context.get());
  isl_ctx_set_max_operations(context.get(), most_steps);
  isl_ctx_reset_operations(context.get());
  return context.get();
}

Minimum by_isl(const LinearForm& form, const std::vector<LinearForm>& constraints) {
  std::map<std::string, int> places;
  const auto add_places = [&](const LinearForm& each) {
    for (const auto& entry : each.weights) places.emplace(entry.first, places.size());
  };
  add_places(form);
  for (const LinearForm& constraint : constraints) add_places(constraint);

  // Each call of isl takes over the objects that it is given, and gives null after a failure.
  isl_ctx* context = isl_context();
  // Not every isl is built on GMP, so long numbers go to and fro as text.
  const auto value = [&](const Integer& x) {
    return x.fits_slong_p() ? isl_val_int_from_si(context, x.get_si())
                            : isl_val_read_from_str(context, x.get_str().c_str());
  };
  const auto dimension = static_cast<unsigned>(places.size());
  isl_mat* rows = isl_mat_alloc(context, static_cast<unsigned>(constraints.size()), dimension + 1);
  for (int row = 0; row < std::ssize(constraints); ++row) {
    for (int column = 1; column <= std::ssize(places); ++column) {
      rows = isl_mat_set_element_si(rows, row, column, 0);
    }
    rows = isl_mat_set_element_val(rows, row, 0, value(constraints[row].constant));
    for (const auto& [name, weight] : constraints[row].weights) {
      rows = isl_mat_set_element_val(rows, row, places[name] + 1, value(weight));
    }
  }
  isl_space* space = isl_space_set_alloc(context, 0, dimension);
  isl_aff* objective = isl_aff_zero_on_domain(isl_local_space_from_space(isl_space_copy(space)));
  for (const auto& [name, weight] : form.weights) {
    objective = isl_aff_set_coefficient_val(objective, isl_dim_in, places[name], value(weight));
  }
  isl_set* points = isl_set_from_basic_set(
      isl_basic_set_from_constraint_matrices(space, isl_mat_alloc(context, 0, dimension + 1), rows,
                                             isl_dim_cst, isl_dim_set, isl_dim_param, isl_dim_div));

  const std::unique_ptr<isl_val, decltype(&isl_val_free)> least(isl_set_min_val(points, objective),
                                                                isl_val_free);
  isl_set_free(points);
  isl_aff_free(objective);

  if (!least || isl_ctx_last_error(context) != isl_error_none) {
    throw LimitError("the conditions on the integer variables are too hard to solve");
  }
  if (isl_val_is_nan(least.get()) == isl_bool_true) return {.is_empty = true};
  if (isl_val_is_int(least.get()) != isl_bool_true) return {};
  const std::unique_ptr<char, void (*)(void*)> digits(isl_val_to_str(least.get()), std::free);
  if (!digits) throw LimitError("isl gave no number");
  return {.value = Integer(digits.get(), 10) + form.constant};
}

}  // namespace

/// A search asks the same questions again and again. Of constraints with the same weights, only the
/// strongest counts.
Minimum least_value(const LinearForm& form, const std::vector<LinearForm>& constraints) {
  using Weights = std::map<std::string, Integer>;
  constexpr std::size_t most_remembered = 20'000;
  constexpr std::size_t longest_bits = 4000;
  const auto is_long = [](const Weights& weights) {
    return std::ranges::any_of(weights,
                               [](auto& entry) { return bit_length(entry.second) > longest_bits; });
  };
  if (is_long(form.weights)) return {};
  std::map<Weights, Integer> strongest;
  for (const auto& [weights, constant] : constraints) {
    if (is_long(weights) || bit_length(constant) > longest_bits) continue;
    Integer& known = strongest.try_emplace(weights, constant).first->second;
    if (constant < known) known = constant;
  }
  std::string question;
  const auto spell = [&](const Weights& weights, const Integer& constant) {
    for (const auto& [name, weight] : weights)
      question.append(name).append("*").append(weight.get_str()).append("+");
    question.append(constant.get_str()).append(";");
  };
  spell(form.weights, form.constant);
  for (const auto& [weights, constant] : strongest) spell(weights, constant);

  thread_local std::unordered_map<std::string, Minimum> answers;
  if (const auto known = answers.find(question); known != answers.end()) return known->second;
  if (answers.size() == most_remembered) answers.clear();
  std::vector<LinearForm> fewer;
  fewer.reserve(strongest.size());
  for (const auto& [weights, constant] : strongest) fewer.push_back({weights, constant});
  return answers[question] = by_isl(form, fewer);
}

}  // namespace exacta::prove
