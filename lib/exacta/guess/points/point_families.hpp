// The families of formulas in several variables. Each fits its candidates to a sample of the
// points, and offers them to a selection, which judges them on all.
#pragma once

#include "exacta/guess/judge/point_selection.hpp"

namespace exacta::guess {

void search_rational_functions(PointSelection& selection, const Table& sample);
/// Factorials, linear factors and powers, where all are of linear forms; also plus 1, -1 or a
/// variable.
void search_products(PointSelection& selection, const Table& sample);
/// Factorials and exponentials times any rational function.
void search_by_ratios(PointSelection& selection, const Table& sample);
/// Sums of exponentials with polynomial weights, and their quotients.
void search_exponentials(PointSelection& selection, const Table& sample);
/// The same with one variable in the base and another in the exponent, as in (m^n - 1)/(m - 1).
void search_power_sums(PointSelection& selection, const Table& sample);
/// Sums of harmonic numbers with rational functions as weights.
void search_harmonic_sums(PointSelection& selection, const Table& sample);
/// Two rational functions that meet along a diagonal.
void search_pieces(PointSelection& selection, const Table& sample);

}  // namespace exacta::guess
