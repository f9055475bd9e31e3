#include "guess_output.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "exacta/guess/report.hpp"
#include "exacta/io/text.hpp"

namespace exacta::cli {
namespace {

using GuessJson = nlohmann::ordered_json;

/// The forms that say something that the formula does not.
std::vector<std::pair<std::string, guess::Written>> other_forms(const guess::Guess& found,
                                                                const guess::Terms& terms) {
  std::vector<std::pair<std::string, guess::Written>> forms;
  // The recurrence and the generating function of a late period would only spell out its start.
  const bool periodic =
      found.kind == guess::Kind::polynomial || found.kind == guess::Kind::quasi_polynomial;
  if (periodic && found.from - terms.first > guess::longest_short_start) return forms;
  const auto add = [&](const char* label, const std::optional<guess::Written>& form) {
    if (form && form->text != found.formula.text) forms.emplace_back(label, *form);
  };
  add("Recurrence", found.recurrence);
  add("Closed form", found.closed_form);
  add("Generating function", found.generating_function);
  return forms;
}

/// The guess, or else the fit that was asked for, or nothing.
const guess::Guess* shown_formula(const guess::Outcome& outcome) {
  if (outcome.guess) return &*outcome.guess;
  return outcome.fit ? &*outcome.fit : nullptr;
}

/// Everything in words, with each line after `prefix`. `forms` goes after the line that says what
/// the formula is.
std::string guess_in_words(const guess::Outcome& outcome, const guess::Terms& terms,
                           const std::string& prefix, const std::string& forms) {
  std::string text;
  const auto add = [&](const std::string& line) { text += prefix + line + "\n"; };
  if (!outcome.guess)
    add(fmt::format("No formula found for n = {}..{}.", terms.first, terms.last()));
  if (const guess::Guess* found = shown_formula(outcome)) {
    add(fmt::format("{}: {}, for n >= {}.",
                    outcome.guess ? "Conjecture" : "This fit lacks evidence", found->summary,
                    found->from));
    text += forms;
    for (const std::string& reading : found->continued_fractions) {
      add("Continued fraction: " + reading);
    }
    for (const std::string& line : guess::evidence_sentences(*found, terms)) add(line);
    if (!found->next.empty())
      add(outcome.guess ? "Conjectured terms:" : "Further terms of the fit:");
    long n = terms.last();
    for (const Rational& value : found->next)
      add(fmt::format("  a({}) = {}", ++n, to_string(value)));
  }
  if (!outcome.guess) {
    for (const std::string& line : guess::ruled_out_sentences(outcome.ruled_out, terms)) add(line);
  }
  return text;
}

/// Mathematics on a line of its own. A display cannot break, so a long formula is set as a
/// paragraph, with a line of source for each clause.
std::string latex_display(const std::string& mathematics) {
  constexpr std::size_t longest_display = 240;
  if (mathematics.size() <= longest_display) return "\\[ " + mathematics + " \\]\n";
  return "\\begin{flushleft}\n$\\displaystyle " +
         io::replace_all(mathematics, ", \\quad ", "$, \\quad\n$\\displaystyle ") +
         "$\n\\end{flushleft}\n";
}

template <class Number>
GuessJson number_strings(const std::vector<Number>& numbers) {
  GuessJson result = GuessJson::array();
  for (const Number& x : numbers) result.push_back(to_string(x));
  return result;
}

GuessJson formula_as_json(const guess::Guess& found) {
  GuessJson json{{"kind", guess::name_of(found.kind)},
                 {"summary", found.summary},
                 {"formula", found.formula.text}};
  if (found.recurrence) json["recurrence"] = found.recurrence->text;
  if (found.closed_form) json["closed_form"] = found.closed_form->text;
  if (found.generating_function) json["generating_function"] = found.generating_function->text;
  if (!found.continued_fractions.empty()) json["continued_fractions"] = found.continued_fractions;
  json["latex"] = found.formula.latex;
  json["pari"] = found.formula.pari;
  if (found.order) json["order"] = std::to_string(*found.order);
  if (found.degree) json["degree"] = std::to_string(*found.degree);
  json["from"] = std::to_string(found.from);
  json["fixed"] = std::to_string(found.evidence.fixed);
  json["predicted"] = std::to_string(found.evidence.predicted);
  json["cautions"] = found.evidence.cautions;
  json["exceptions"] = GuessJson::array();
  for (const guess::Exception& exception : found.exceptions) {
    json["exceptions"].push_back(
        {{"n", std::to_string(exception.n)},
         {"given", to_string(exception.given)},
         {"expected",
          exception.expected ? GuessJson(to_string(*exception.expected)) : GuessJson()}});
  }
  json["singular"] = number_strings(found.singular);
  json["next"] = number_strings(found.next);
  return json;
}

GuessJson ruled_out_as_json(const guess::RuledOut& ruled_out) {
  GuessJson sizes{{"recurrences", GuessJson::array()}};
  if (ruled_out.polynomial_degree >= 0) {
    sizes["polynomial_degree"] = std::to_string(ruled_out.polynomial_degree);
  }
  if (ruled_out.constant_order >= 0)
    sizes["constant_order"] = std::to_string(ruled_out.constant_order);
  for (const guess::Exclusion& exclusion : ruled_out.recurrences) {
    sizes["recurrences"].push_back({{"order", std::to_string(exclusion.order)},
                                    {"degree", std::to_string(exclusion.degree)},
                                    {"terms_needed", std::to_string(exclusion.terms_needed)}});
  }
  GuessJson json{{"ruled_out", sizes}, {"notes", ruled_out.notes}};
  if (ruled_out.terms_needed) json["terms_needed"] = std::to_string(*ruled_out.terms_needed);
  json["exceptions"] = json["next"] = GuessJson::array();
  return json;
}

}  // namespace

std::string guess_as_text(const guess::Outcome& outcome, const guess::Terms& terms) {
  const guess::Guess* found = shown_formula(outcome);
  if (found == nullptr) return guess_in_words(outcome, terms, "", "");
  std::string forms;
  for (const auto& [label, form] : other_forms(*found, terms))
    forms += label + ": " + form.text + "\n";
  // Only a guess may be the first line, which scripts take as the answer.
  const std::string formula = found->formula.text + "\n";
  return outcome.guess ? formula + guess_in_words(outcome, terms, "", forms)
                       : guess_in_words(outcome, terms, "", formula + forms);
}

std::string guess_as_json(const guess::Outcome& outcome, const guess::Terms& terms) {
  GuessJson json{{"found", outcome.guess.has_value()}};
  json.update(outcome.guess ? formula_as_json(*outcome.guess)
                            : ruled_out_as_json(outcome.ruled_out));
  if (outcome.fit) json["fit_lacking_evidence"] = formula_as_json(*outcome.fit);
  json["offset"] = std::to_string(terms.first);
  json["terms"] = std::to_string(terms.size());
  return json.dump(2) + "\n";
}

std::string guess_as_latex(const guess::Outcome& outcome, const guess::Terms& terms) {
  std::string forms;
  if (const guess::Guess* found = shown_formula(outcome)) {
    forms = latex_display(found->formula.latex);
    for (const auto& [label, form] : other_forms(*found, terms)) {
      const char* left = label.starts_with("Generating") ? "\\sum_n a(n)\\,x^n = " : "";
      forms += "% " + label + ":\n" + latex_display(left + form.latex);
    }
  }
  if (io::contains(forms, "\\binom") || io::contains(forms, "\\begin{cases}")) {
    forms.insert(0, "% This needs \\usepackage{amsmath} in the preamble.\n");
  }
  return guess_in_words(outcome, terms, "% ", forms);
}

std::string guess_as_pari(const guess::Outcome& outcome, const guess::Terms& terms) {
  const guess::Guess* found = shown_formula(outcome);
  return guess_in_words(outcome, terms, "\\\\ ",
                        found != nullptr ? found->formula.pari + "\n" : "");
}

}  // namespace exacta::cli
