// The fields are those of docs/guess.md.
#include "exacta/io/write/json.hpp"

#include "exacta/guess/write/formats.hpp"

namespace exacta::guess {
namespace {

using io::Json;

void append(Json::Object& fields, const Json::Object& more) {
  fields.insert(fields.end(), more.begin(), more.end());
}

template <class Number>
Json number_strings(const std::vector<Number>& numbers) {
  return Json::array_of(numbers, [](const Number& x) { return to_string(x); });
}

Json exception_json(const Exception& exception) {
  return Json::Object{{"n", std::to_string(exception.n)},
                      {"given", to_string(exception.given)},
                      {"expected", exception.expected ? to_string(*exception.expected) : Json()}};
}

Json exclusion_json(const Exclusion& exclusion) {
  return Json::Object{{"order", std::to_string(exclusion.order)},
                      {"degree", std::to_string(exclusion.degree)},
                      {"terms_needed", std::to_string(exclusion.terms_needed)}};
}

Json::Object guess_fields(const Guess& found) {
  Json::Object fields{
      {"kind", name_of(found.kind)}, {"summary", found.summary}, {"formula", found.formula.text}};
  if (found.in_own_values) fields.emplace_back("in_own_values", found.in_own_values->text);
  if (found.recurrence) fields.emplace_back("recurrence", found.recurrence->text);
  if (found.closed_form) fields.emplace_back("closed_form", found.closed_form->text);
  if (found.generating_function) {
    fields.emplace_back("generating_function", found.generating_function->text);
  }
  if (found.generating_equation) {
    fields.emplace_back("generating_equation", found.generating_equation->text + " == 0");
  }
  if (!found.continued_fractions.empty()) {
    fields.emplace_back("continued_fractions", Json::array_of(found.continued_fractions));
  }
  append(fields, {{"latex", found.formula.latex}, {"pari", found.formula.pari}});
  if (found.order) fields.emplace_back("order", std::to_string(*found.order));
  if (found.degree) fields.emplace_back("degree", std::to_string(*found.degree));
  append(fields, {{"from", std::to_string(found.from)},
                  {"fixed", std::to_string(found.evidence.fixed)},
                  {"predicted", std::to_string(found.evidence.predicted)},
                  {"cautions", Json::array_of(found.evidence.cautions)},
                  {"exceptions", Json::array_of(found.exceptions, exception_json)},
                  {"singular", number_strings(found.singular)}});
  fields.emplace_back("next", number_strings(found.next));
  return fields;
}

Json::Object ruled_out_fields(const RuledOut& ruled_out) {
  Json::Object sizes{{"recurrences", Json::array_of(ruled_out.recurrences, exclusion_json)}};
  if (ruled_out.polynomial_degree >= 0) {
    sizes.emplace_back("polynomial_degree", std::to_string(ruled_out.polynomial_degree));
  }
  if (ruled_out.constant_order >= 0) {
    sizes.emplace_back("constant_order", std::to_string(ruled_out.constant_order));
  }
  Json::Object fields{{"ruled_out", sizes}, {"notes", Json::array_of(ruled_out.notes)}};
  if (ruled_out.terms_needed) {
    fields.emplace_back("terms_needed", std::to_string(*ruled_out.terms_needed));
  }
  append(fields, {{"next", Json::Array{}}, {"exceptions", Json::Array{}}});
  return fields;
}

}  // namespace

Json outcome_object(const Outcome& outcome, const Terms& terms) {
  Json::Object fields =
      outcome.guess ? guess_fields(*outcome.guess) : ruled_out_fields(outcome.ruled_out);
  fields.emplace(fields.begin(), "found", outcome.guess.has_value());
  if (outcome.fit) fields.emplace_back("fit_lacking_evidence", guess_fields(*outcome.fit));
  append(fields,
         {{"offset", std::to_string(terms.first)}, {"terms", std::to_string(terms.size())}});
  return fields;
}

Json function_object(const FunctionGuess& found, const Table& table, long offset) {
  const auto exception_at_point = [&](const PointException& exception) {
    return Json::Object{{"n", std::to_string(offset + exception.position)},
                        {"point", number_strings(table.points[exception.position])},
                        {"given", to_string(table.values[exception.position])},
                        {"expected", exception.expected ? to_string(*exception.expected) : Json()}};
  };
  Json::Object fields{{"found", true},
                      {"kind", name_of(found.kind)},
                      {"summary", found.summary},
                      {"variables", Json::array_of(table.variables)},
                      {"formula", found.formula.text},
                      {"latex", found.formula.latex},
                      {"pari", found.formula.pari},
                      {"from", std::to_string(offset)},
                      {"fixed", std::to_string(found.evidence.fixed)},
                      {"predicted", std::to_string(found.evidence.predicted)},
                      {"cautions", Json::array_of(found.evidence.cautions)},
                      {"exceptions", Json::array_of(found.exceptions, exception_at_point)},
                      {"singular", Json::Array{}},
                      {"next", number_strings(found.next.values)},
                      {"next_points", Json::array_of(found.next.points, number_strings<Rational>)},
                      {"offset", std::to_string(offset)},
                      {"terms", std::to_string(table.size())}};
  return fields;
}

std::string outcome_json(const Outcome& outcome, const Terms& terms) {
  return outcome_object(outcome, terms).indented() + "\n";
}

std::string function_json(const FunctionGuess& found, const Table& table, long offset) {
  return function_object(found, table, offset).indented() + "\n";
}

}  // namespace exacta::guess
