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

const char* formula_label(Billing billing) {
  return billing == Billing::conjecture ? "Conjecture" : "Guess";
}

const char* further_terms_label(Billing billing) {
  return billing == Billing::conjecture ? "Conjectured terms:" : "Further terms of the formula:";
}

/// Everything in words, with each line after `prefix`. `forms` goes after the line that says what
/// the formula is.
std::string in_words(const Outcome& outcome, const Terms& terms, const std::string& prefix,
                     const std::string& forms, Billing billing) {
  std::string text;
  const auto add = [&](const std::string& line) { text += prefix + line + "\n"; };
  if (!outcome.guess)
    add(fmt::format("No formula found for n = {}..{}.", terms.first, terms.last()));
  if (const Guess* found = shown_formula(outcome)) {
    add(fmt::format("{}: {}, for n >= {}.",
                    outcome.guess ? formula_label(billing) : "This fit lacks evidence",
                    found->summary, found->from));
    text += forms;
    for (const std::string& reading : found->continued_fractions) {
      add("Continued fraction: " + reading);
    }
    for (const std::string& line : evidence_sentences(*found, terms)) add(line);
    if (!found->next.empty())
      add(outcome.guess ? further_terms_label(billing) : "Further terms of the fit:");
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

std::string with_packages_named(std::string latex) {
  if (io::contains(latex, "\\binom") || io::contains(latex, "\\begin{cases}")) {
    latex.insert(0, "% This needs \\usepackage{amsmath} in the preamble.\n");
  }
  return latex;
}

std::string function_in_words(const FunctionGuess& found, const Table& table,
                              const std::string& prefix, const std::string& formula,
                              Billing billing) {
  std::string text = prefix + formula_label(billing) + ": " + found.summary + ".\n" + formula;
  for (const std::string& line : evidence_sentences(found, table)) text += prefix + line + "\n";
  if (found.next.size() > 0) text += prefix + further_terms_label(billing) + "\n";
  for (long i = 0; i < found.next.size(); ++i) {
    std::vector<std::string> arguments;
    for (const Rational& x : found.next.points[i]) arguments.push_back(to_string(x));
    text += fmt::format("{}  a({}) = {}\n", prefix, join(arguments, ", "),
                        to_string(found.next.values[i]));
  }
  return text;
}

}  // namespace

std::string outcome_text(const Outcome& outcome, const Terms& terms, Billing billing) {
  const Guess* found = shown_formula(outcome);
  if (found == nullptr) return in_words(outcome, terms, "", "", billing);
  std::string forms;
  if (found->in_own_values)
    forms = "In the variable's own values: " + found->in_own_values->text + "\n";
  for (const OtherForm& form : other_forms(*found, terms)) {
    forms += form.label + ": " + form.written.text + "\n";
  }
  if (found->generating_equation) {
    forms +=
        "Equation of the generating function A: " + found->generating_equation->text + " == 0\n";
  }
  // Only a guess may be the first line, which scripts take as the answer.
  const std::string formula = found->formula.text + "\n";
  return outcome.guess ? formula + in_words(outcome, terms, "", forms, billing)
                       : in_words(outcome, terms, "", formula + forms, billing);
}

std::string outcome_latex(const Outcome& outcome, const Terms& terms, Billing billing) {
  std::string forms;
  if (const Guess* found = shown_formula(outcome)) {
    forms = latex_definitions(found->structure->simplest);
    if (found->in_own_values) {
      forms += "% In the variable's own values:\n" + latex_display({found->in_own_values->latex});
    }
    for (const OtherForm& form : other_forms(*found, terms)) {
      forms += "% " + form.label + ":\n";
      forms += form.definitions != nullptr
                   ? latex_definitions(*form.definitions)
                   : latex_display({"\\sum_n a(n)\\,x^n = " + form.written.latex});
    }
    if (found->generating_equation) {
      forms +=
          "% Equation of the generating function:\n" +
          latex_display({"A = \\sum_n a(n)\\,x^n", found->generating_equation->latex + " = 0"});
    }
  }
  return in_words(outcome, terms, "% ", with_packages_named(forms), billing);
}

std::string outcome_pari(const Outcome& outcome, const Terms& terms, Billing billing) {
  const Guess* found = shown_formula(outcome);
  std::string forms = found != nullptr ? found->formula.pari + "\n" : "";
  if (found != nullptr && found->in_own_values) {
    // It would replace the a that is defined above.
    forms += "\\\\ In the variable's own values: " +
             io::replace_all(found->in_own_values->pari, "\n", " ") + "\n";
  }
  return in_words(outcome, terms, "\\\\ ", forms, billing);
}

std::string function_text(const FunctionGuess& found, const Table& table, Billing billing) {
  return found.formula.text + "\n" + function_in_words(found, table, "", "", billing);
}

std::string function_latex(const FunctionGuess& found, const Table& table, Billing billing) {
  return function_in_words(found, table, "% ",
                           with_packages_named(latex_display({found.formula.latex})), billing);
}

std::string function_pari(const FunctionGuess& found, const Table& table, Billing billing) {
  return function_in_words(found, table, "\\\\ ", found.formula.pari + "\n", billing);
}

std::string outcome_text(const Outcome& outcome, const Terms& terms) {
  return outcome_text(outcome, terms, Billing::conjecture);
}

std::string outcome_latex(const Outcome& outcome, const Terms& terms) {
  return outcome_latex(outcome, terms, Billing::conjecture);
}

std::string outcome_pari(const Outcome& outcome, const Terms& terms) {
  return outcome_pari(outcome, terms, Billing::conjecture);
}

std::string function_text(const FunctionGuess& found, const Table& table) {
  return function_text(found, table, Billing::conjecture);
}

std::string function_latex(const FunctionGuess& found, const Table& table) {
  return function_latex(found, table, Billing::conjecture);
}

std::string function_pari(const FunctionGuess& found, const Table& table) {
  return function_pari(found, table, Billing::conjecture);
}

}  // namespace exacta::guess
