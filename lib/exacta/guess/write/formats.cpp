#include "exacta/guess/write/formats.hpp"

#include <fmt/format.h>

#include "exacta/guess/report.hpp"
#include "exacta/io/text.hpp"

namespace exacta::guess {
namespace {

/// The forms that say something that the formula does not.
std::vector<std::pair<std::string, Written>> other_forms(const Guess& found, const Terms& terms) {
  std::vector<std::pair<std::string, Written>> forms;
  // The recurrence and the generating function of a late period would only spell out its start.
  const bool periodic = found.kind == Kind::polynomial || found.kind == Kind::quasi_polynomial;
  if (periodic && found.from - terms.first > longest_short_start) return forms;
  const auto add = [&](const char* label, const std::optional<Written>& form) {
    if (form && form->text != found.formula.text) forms.emplace_back(label, *form);
  };
  add("Recurrence", found.recurrence);
  add("Closed form", found.closed_form);
  add("Generating function", found.generating_function);
  return forms;
}

/// The guess, or else the fit that was asked for, or nothing.
const Guess* shown_formula(const Outcome& outcome) {
  if (outcome.guess) return &*outcome.guess;
  return outcome.fit ? &*outcome.fit : nullptr;
}

/// Everything in words, with each line after `prefix`. `forms` goes after the line that says what
/// the formula is.
std::string in_words(const Outcome& outcome, const Terms& terms, const std::string& prefix,
                     const std::string& forms) {
  std::string text;
  const auto add = [&](const std::string& line) { text += prefix + line + "\n"; };
  if (!outcome.guess)
    add(fmt::format("No formula found for n = {}..{}.", terms.first, terms.last()));
  if (const Guess* found = shown_formula(outcome)) {
    add(fmt::format("{}: {}, for n >= {}.",
                    outcome.guess ? "Conjecture" : "This fit lacks evidence", found->summary,
                    found->from));
    text += forms;
    for (const std::string& reading : found->continued_fractions) {
      add("Continued fraction: " + reading);
    }
    for (const std::string& line : evidence_sentences(*found, terms)) add(line);
    if (!found->next.empty())
      add(outcome.guess ? "Conjectured terms:" : "Further terms of the fit:");
    long n = terms.last();
    for (const Rational& value : found->next)
      add(fmt::format("  a({}) = {}", ++n, to_string(value)));
  }
  if (!outcome.guess) {
    for (const std::string& line : ruled_out_sentences(outcome.ruled_out, terms)) add(line);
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

}  // namespace

std::string outcome_text(const Outcome& outcome, const Terms& terms) {
  const Guess* found = shown_formula(outcome);
  if (found == nullptr) return in_words(outcome, terms, "", "");
  std::string forms;
  for (const auto& [label, form] : other_forms(*found, terms))
    forms += label + ": " + form.text + "\n";
  // Only a guess may be the first line, which scripts take as the answer.
  const std::string formula = found->formula.text + "\n";
  return outcome.guess ? formula + in_words(outcome, terms, "", forms)
                       : in_words(outcome, terms, "", formula + forms);
}

std::string outcome_latex(const Outcome& outcome, const Terms& terms) {
  std::string forms;
  if (const Guess* found = shown_formula(outcome)) {
    forms = latex_display(found->formula.latex);
    for (const auto& [label, form] : other_forms(*found, terms)) {
      const char* left = label.starts_with("Generating") ? "\\sum_n a(n)\\,x^n = " : "";
      forms += "% " + label + ":\n" + latex_display(left + form.latex);
    }
  }
  if (io::contains(forms, "\\binom") || io::contains(forms, "\\begin{cases}")) {
    forms.insert(0, "% This needs \\usepackage{amsmath} in the preamble.\n");
  }
  return in_words(outcome, terms, "% ", forms);
}

std::string outcome_pari(const Outcome& outcome, const Terms& terms) {
  const Guess* found = shown_formula(outcome);
  return in_words(outcome, terms, "\\\\ ", found != nullptr ? found->formula.pari + "\n" : "");
}

}  // namespace exacta::guess
