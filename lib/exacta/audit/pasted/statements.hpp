// Puts the clauses of a pasted line together: which condition belongs to which formula.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/audit/check/check.hpp"
#include "exacta/audit/pasted/clauses.hpp"
#include "exacta/audit/pasted/conditions.hpp"

namespace exacta::audit::pasted {

struct StatedCondition {
  /// In the language.
  std::string statement;
  std::string wording;
  /// Whether it stands before its formula, and whether `for` or `if` leads it.
  bool opens = false;
  bool is_marked = false;
};

struct Statement {
  std::string formula;
  std::vector<StatedCondition> conditions{};
  /// Whether it borrowed its left side from the case before it, and so needs a condition.
  bool is_further_case = false;
  /// Whether it holds where none of the cases before it does.
  bool is_last_case = false;
  /// What one of its conditions introduces.
  std::optional<Abbreviation> abbreviation{};
};

/// Initial terms, definitions, notes and unread parts go into the conjecture.
class StatementReader {
 public:
  StatementReader(Conjecture& conjecture, bool with_terms)
      : conjecture_(conjecture), with_terms_(with_terms) {}

  /// Takes a sentence after the first formula, if it is a remark or a claim that cannot be read.
  bool passes_over(std::string_view sentence, bool follows_formula);
  /// The clauses up to a semicolon. This and `end_sentence` return false if they make no sense.
  bool read(const std::vector<Clause>& clauses);
  bool end_sentence();

  const std::vector<Statement>& statements() const { return statements_; }

 private:
  enum class Role : std::uint8_t { nothing, formula, initial_terms, condition, definition, remark };

  std::optional<Role> read_clause(const Clause& clause, const Clause* next);
  bool continues_formula(const Clause& clause) const;
  bool take_initial_terms(std::string_view text);
  bool take_condition(const Clause& clause, const Clause* next);
  bool take_definition(const Clause& clause);
  bool take_formula(const Clause& clause);
  void pass_over(std::string_view text, bool is_sentence);
  void share_final_bound();
  bool has_formula() const { return statements_.size() > first_of_sentence_; }

  Conjecture& conjecture_;
  bool with_terms_;
  std::vector<Statement> statements_;
  std::size_t first_of_sentence_ = 0;
  std::vector<Abbreviation> abbreviations_;
  /// What the last clause was, since the last semicolon.
  Role last_ = Role::nothing;
  /// The conditions that stand before the formulas, as in `For n > 1, ...`.
  std::vector<StatedCondition> opening_;
  std::optional<Abbreviation> opening_abbreviation_;
  bool opening_is_used_ = true;
  bool condition_opens_ = false;
  bool in_where_ = false;
  /// What the last clause left out, if it was `except ...`.
  std::optional<StatedCondition> excepted_;
};

}  // namespace exacta::audit::pasted
