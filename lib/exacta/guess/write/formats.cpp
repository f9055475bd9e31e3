#include "exacta/guess/write/formats.hpp"

#include <fmt/format.h>

#include "exacta/base/wording.hpp"
#include "exacta/guess/formula/structure.hpp"
#include "exacta/guess/write/notation.hpp"
#include "exacta/guess/write/report.hpp"
#include "exacta/io/text.hpp"

namespace exacta::guess {
namespace {

struct OtherForm {
  std::string label;
  const Written& written;
  /// Null for the generating function.
  const symbolic::Definitions* definitions;
};

/// The forms that say something that the formula does not.
std::vector<OtherForm> other_forms(const Guess& found, const Terms& terms) {
  std::vector<OtherForm> forms;
  // The recurrence and the generating function of a late period would only spell out its start.
  const bool periodic = found.kind == Kind::polynomial || found.kind == Kind::quasi_polynomial;
  if (periodic && found.from - terms.first > longest_short_start) return forms;
  const auto add = [&](const char* label, const std::optional<Written>& form,
                       const std::optional<symbolic::Definitions>& definitions) {
    if (!form || form->text == found.formula.text) return;
    forms.push_back({label, *form, definitions ? &*definitions : nullptr});
  };
  add("Recurrence", found.recurrence, found.structure->recursive);
  add("Closed form", found.closed_form, found.structure->closed);
  add("Generating function", found.generating_function, std::nullopt);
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
std::string latex_display(const std::vector<std::string>& clauses) {
  constexpr std::size_t longest_display = 240;
  const std::string line = join(clauses, ", \\quad ");
  if (line.size() <= longest_display) return "\\[ " + line + " \\]\n";
  return "\\begin{flushleft}\n$\\displaystyle " + join(clauses, "$, \\quad\n$\\displaystyle ") +
         "$\n\\end{flushleft}\n";
}

std::string latex_definitions(const symbolic::Definitions& definitions) {
  return latex_display(typeset::latex_clauses(spelt(definitions)));
}

}  // namespace

std::string outcome_text(const Outcome& outcome, const Terms& terms) {
  const Guess* found = shown_formula(outcome);
  if (found == nullptr) return in_words(outcome, terms, "", "");
  std::string forms;
  for (const OtherForm& form : other_forms(*found, terms)) {
    forms += form.label + ": " + form.written.text + "\n";
  }
  // Only a guess may be the first line, which scripts take as the answer.
  const std::string formula = found->formula.text + "\n";
  return outcome.guess ? formula + in_words(outcome, terms, "", forms)
                       : in_words(outcome, terms, "", formula + forms);
}

std::string outcome_latex(const Outcome& outcome, const Terms& terms) {
  std::string forms;
  if (const Guess* found = shown_formula(outcome)) {
    forms = latex_definitions(found->structure->simplest);
    for (const OtherForm& form : other_forms(*found, terms)) {
      forms += "% " + form.label + ":\n";
      forms += form.definitions != nullptr
                   ? latex_definitions(*form.definitions)
                   : latex_display({"\\sum_n a(n)\\,x^n = " + form.written.latex});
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
