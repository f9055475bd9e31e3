// From a pasted line to a conjecture: its sentences, definitions and cases.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <iterator>

#include "exacta/audit/check/check.hpp"
#include "exacta/audit/pasted/clauses.hpp"
#include "exacta/audit/pasted/conditions.hpp"
#include "exacta/audit/pasted/generating.hpp"
#include "exacta/audit/pasted/multiplicative.hpp"
#include "exacta/audit/pasted/notation.hpp"
#include "exacta/audit/pasted/statements.hpp"
#include "exacta/audit/pasted/trimmings.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/program/resolver.hpp"
#include "exacta/lang/syntax/parser.hpp"

namespace exacta::audit {
namespace pasted {
namespace {

/// Longer text is taken for the language alone.
constexpr std::size_t longest_pasted = 20'000;

bool are_definitions(std::string_view text) try {
  return !lang::parse({std::string(text)}, lang::Ending::definition)->definitions.empty();
} catch (const InputError&) {
  return false;
}

/// Whether the text starts as a definition of another name than the sequence's.
bool defines_other_name(std::string_view text) {
  const std::vector<std::string_view> names = names_in(text);
  const std::string_view head = split_outer(text, "=")[0];
  return !names.empty() && names[0] != "a" && head.starts_with(names[0]) && !has_term(head) &&
         (head == names[0] || closing_bracket(head, names[0].size()) + 1 == head.size()) &&
         !has_entry_number(head) && are_definitions(text);
}

Conjecture::Case case_of(const Statement& statement, const std::string& formula) {
  std::vector<std::string> tests;
  std::vector<std::string> wordings;
  for (const StatedCondition& condition : statement.conditions) {
    if (condition.statement == "true") continue;
    tests.push_back(statement.conditions.size() == 1 ? condition.statement
                                                     : "(" + condition.statement + ")");
    wordings.push_back(condition.wording);
  }
  return {formula, join(tests, " and "), join(wordings, " and ")};
}

/// `a(n) = x = y` claims two things, each of which is tried wherever it has its terms.
std::vector<std::string> equations_in(const std::string& formula) {
  std::vector<std::string_view> sides = sides_of_equation(formula);
  const auto anchor = std::ranges::find_if(
      sides, [](std::string_view side) { return has_term(side) && !has_entry_number(side); });
  if (sides.size() < 3 || anchor == sides.end()) return {formula};
  std::vector<std::string> equations;
  for (const std::string_view& side : sides) {
    if (&side != &*anchor) equations.push_back(fmt::format("{} = {}", *anchor, side));
  }
  return equations;
}

void add_cases(const Statement& statement, bool with_terms, Conjecture& conjecture) {
  std::string formula = in_our_notation(statement.formula);
  if (const std::vector<std::string_view> halves = split_outer(formula, " iff ");
      halves.size() == 2) {
    if (const std::optional<Condition> condition = read_condition(halves[1]);
        condition && !condition->introduces) {
      formula = fmt::format("({}) == ({})",
                            read_congruence(halves[0], false).value_or(std::string(halves[0])),
                            condition->statement);
    }
  } else if (const std::optional<std::string> congruence = read_congruence(formula, false))
    formula = *congruence;
  for (std::string equation : with_terms ? equations_in(formula) : std::vector{formula}) {
    if (const std::string whole = with_summands_whole(equation);
        with_terms && has_term(whole) && whole != equation) {
      conjecture.notes.push_back(
          "a sum's variable is used after its first term, so this is read as " + whole);
      equation = whole;
    }
    if (with_terms && has_term(equation)) refuse_loose_signs(equation);
    conjecture.cases.push_back(case_of(statement, equation));
  }
}

/// Beside a formula that can be checked, one that needs another entry is set aside.
void set_aside_other_entries(Conjecture& conjecture) {
  const auto needs_entry = [&](const Conjecture::Case& part) {
    return has_entry_number(part.formula + " " + part.condition);
  };
  if (std::ranges::all_of(conjecture.cases, needs_entry)) return;
  for (const Conjecture::Case& part : conjecture.cases) {
    if (needs_entry(part)) conjecture.unread.push_back(part.formula);
  }
  std::erase_if(conjecture.cases, needs_entry);
}

bool uses_index(const std::string& function) {
  const auto unit = lang::parse({function}, lang::Ending::expression);
  return std::ranges::count(lang::free_names(*unit->expression), "n",
                            &lang::Session::UnknownName::name) > 0;
}

/// The sentences of a line, with each generating function as a statement about the terms.
struct Sentences {
  std::vector<std::string> texts;
  bool has_generating_function = false;
};

/// Beside another formula, a generating function that cannot be checked is only set aside.
Sentences sentences_about_terms(std::string_view line, bool with_terms, Conjecture& conjecture) {
  Sentences sentences;
  std::exception_ptr refusal;
  std::vector<std::string_view> parts;
  for (const std::string_view sentence : sentences_of(line, with_terms)) {
    std::ranges::copy(parted_at_generating_functions(sentence), std::back_inserter(parts));
  }
  for (const std::string_view labelled : parts) {
    const std::string sentence = without_label(labelled, conjecture.notes);
    if (!names_generating_function(sentence)) {
      sentences.texts.push_back(with_coefficients(sentence));
      continue;
    }
    try {
      sentences.texts.push_back(as_coefficients(sentence));
      sentences.has_generating_function = true;
    } catch (const InputError&) {
      if (!refusal) refusal = std::current_exception();
      conjecture.unread.push_back(sentence);
    }
  }
  if (refusal && std::ranges::none_of(sentences.texts, has_relation))
    std::rethrow_exception(refusal);
  return sentences;
}

std::optional<Conjecture> read_line(std::string_view text, bool with_terms) {
  Conjecture conjecture;
  StatementReader reader(conjecture, with_terms);
  const std::string line = io::replace_all(io::replace_all(text, " if and only if ", " iff "),
                                           ". Otherwise", "; otherwise");
  const Sentences sentences = sentences_about_terms(line, with_terms, conjecture);
  for (const std::string& sentence : sentences.texts) {
    if (sentence.starts_with("Let ") && sentence.find('(') < sentence.find('=') &&
        defines_other_name(sentence.substr(4))) {
      conjecture.definitions.append(sentence, 4).append("; ");
      continue;
    }
    if (const auto formula = with_terms ? multiplicative_formula(sentence) : std::nullopt) {
      conjecture.cases.push_back({*formula});
      continue;
    }
    if (reader.passes_over(sentence, !conjecture.cases.empty())) continue;
    const std::vector<std::string_view> parts = split_outer(sentence, ";");
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const bool has_next = i + 1 < parts.size() && !parts[i + 1].empty();
      if (has_next && (with_terms ? defines_other_name(parts[i]) : are_definitions(parts[i]))) {
        conjecture.definitions.append(parts[i]).append(io::contains(parts[i], "#") ? "\n;" : "; ");
      } else if (!reader.read(clauses_of(i == 0 ? std::string(parts[i])
                                                : without_label(parts[i], conjecture.notes)))) {
        return std::nullopt;
      }
    }
    if (!reader.end_sentence()) return std::nullopt;
  }
  for (const Statement& statement : reader.statements())
    add_cases(statement, with_terms, conjecture);
  if (conjecture.cases.empty()) return std::nullopt;
  set_aside_other_entries(conjecture);
  for (const Conjecture::Case& part : conjecture.cases) {
    for (std::string& function : functions_expanded_in(part.formula)) {
      if (sentences.has_generating_function && !uses_index(function)) {
        conjecture.generating_functions.push_back(std::move(function));
      }
    }
  }
  const Conjecture::Case& first = conjecture.cases.front();
  conjecture.formula.text = conjecture.definitions + first.formula;
  if (conjecture.cases.size() == 1) {
    conjecture.bound = lower_bound_in(first.condition);
    if (conjecture.bound || first.condition.empty()) conjecture.cases.clear();
  }
  return conjecture;
}

}  // namespace
}  // namespace pasted

Conjecture read_pasted(const std::string& text, bool with_terms) {
  if (text.size() > pasted::longest_pasted) return {.formula = {text}};
  std::vector<std::string> corrections;
  const std::string bare = pasted::without_signatures(text, corrections);
  std::optional<Conjecture> read = pasted::read_line(bare, with_terms);
  Conjecture conjecture{};
  if (read) {
    conjecture = *std::move(read);
  } else {
    conjecture.formula.text = pasted::without_label(bare, conjecture.notes);
    if (pasted::names_generating_function(conjecture.formula.text)) {
      throw InputError("the words after this generating function cannot be read; leave them out");
    }
  }
  conjecture.unread.insert(conjecture.unread.end(), corrections.begin(), corrections.end());
  return conjecture;
}

}  // namespace exacta::audit
