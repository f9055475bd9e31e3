#include "exacta/audit/pasted/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "exacta/audit/pasted/notation.hpp"
#include "exacta/audit/pasted/trimmings.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

constexpr std::size_t longest_expansion = 1'000'000;

std::optional<Rational> exact_number(std::string_view text) {
  if (std::optional<Rational> plain = parse_rational(text)) return plain;
  if (!names_in(text).empty() || text.find_first_of(" .,") != text.npos) return std::nullopt;
  const std::optional<io::Figure> figure = io::parse_number(text, io::DecimalMark::point);
  return figure && figure->kind == io::Figure::Kind::exact ? std::optional(figure->value)
                                                           : std::nullopt;
}

/// `a(0) = 1`, or `a(0) = a(1) = 1`. Empty for any other text.
std::vector<std::pair<Integer, Rational>> initial_terms_in(std::string_view text) {
  std::vector<std::string_view> sides = sides_of_equation(text);
  const std::optional<Rational> value =
      sides.size() < 2 ? std::nullopt : exact_number(sides.back());
  if (!value) return {};
  sides.pop_back();
  std::vector<std::pair<Integer, Rational>> terms;
  for (std::string_view side : sides) {
    if (!io::take_prefix(side, "a(") || !io::take_suffix(side, ")")) return {};
    const std::optional<Rational> index = parse_rational(io::trim(side));
    if (!index || !is_integer(*index)) return {};
    terms.emplace_back(index->get_num(), *value);
  }
  return terms;
}

/// Whether every name is one letter long, or a word of conditions: `n > 1`, `n odd`.
bool is_about_indices(std::string_view text) {
  return !has_term(text) && std::ranges::all_of(names_in(text), [](std::string_view name) {
    return name.size() == 1 ||
           has_word_among(name, "|all|in|is|not|or|mod|even|odd|prime|composite|");
  });
}

bool is_term_equation(std::string_view text) {
  return has_term(text) && sides_of_equation(text).size() > 1;
}

std::string conjunction_of(const std::vector<StatedCondition>& conditions) {
  std::vector<std::string> parts;
  parts.reserve(conditions.size());
  for (const StatedCondition& condition : conditions)
    parts.push_back("(" + condition.statement + ")");
  return join(parts, " and ");
}

/// With `otherwise` at the end, each case leaves out those before it. In `For n > 2, x if n is odd,
/// otherwise y`, the first condition is on both. Returns false if no case has a condition.
bool order_cases(std::span<Statement> cases) {
  std::vector<std::string> earlier;
  std::vector<StatedCondition> shared;
  for (Statement& part : cases) {
    const std::string own = conjunction_of(part.conditions);
    if (part.is_last_case)
      part.conditions.insert(part.conditions.end(), shared.begin(), shared.end());
    for (std::size_t i = 0; earlier.empty() && i + 1 < part.conditions.size(); ++i) {
      if (part.conditions[i].opens) shared.push_back(part.conditions[i]);
    }
    if (!earlier.empty())
      part.conditions.push_back({"not (" + join(earlier, " or ") + ")", "the other cases"});
    if (!own.empty()) earlier.push_back("(" + own + ")");
  }
  return !earlier.empty();
}

/// `F(n) is the n-th Fibonacci number` and no more, as `the (n+1)-th` or `squared` would be.
bool names_fibonacci(std::string_view gloss) {
  const std::vector<std::string_view> names = names_in(gloss);
  const auto is_plain = [](std::string_view name) {
    return name.size() == 1 ||
           has_word_among(name,
                          "|is|are|denotes|the|th|nth|fibonacci|number|numbers|sequence|a000045|");
  };
  return has_name(gloss, "Fibonacci") && std::all_of(names.begin() + 1, names.end(), is_plain) &&
         io::replace_all(gloss, "A000045", "").find_first_of("0123456789+*^") == std::string::npos;
}

void expand(const Abbreviation& abbreviation, std::string& text) {
  text = with_name_replaced(text, abbreviation.name, abbreviation.meaning);
  if (text.size() > longest_expansion)
    throw LimitError("with its abbreviations written out, the formula passes 1 MB");
}

}  // namespace

void StatementReader::pass_over(std::string_view text, bool is_sentence) {
  if ((makes_claim(text) || has_word_among(text, "|all|always|every|never|")) &&
      !has_word_among(text, "|offset|")) {
    conjecture_.unread.emplace_back(text);
  } else if (is_sentence ? may_withdraw(text) : may_restrict(text) || names_in(text).empty()) {
    refuse_words(text);
  } else {
    conjecture_.notes.push_back("passed over the remark " + io::excerpt(text));
  }
}

bool StatementReader::passes_over(std::string_view sentence, bool follows_formula) {
  if (statements_.empty() && !follows_formula) return false;
  const std::vector<Clause> clauses = clauses_of(split_outer(sentence, ";")[0]);
  const bool has_formula = std::ranges::any_of(clauses, [&](const Clause& clause) {
    return with_terms_ && has_term(clause.text) && has_relation(clause.text) &&
           !is_prose(outer_part(clause.text));
  });
  if (has_formula) return false;
  pass_over(sentence, true);
  return true;
}

bool StatementReader::take_initial_terms(std::string_view text) {
  if (!with_terms_) return false;
  const std::vector<std::pair<Integer, Rational>> terms = initial_terms_in(text);
  for (const auto& [index, value] : terms) {
    if (conjecture_.initial_terms.emplace(index, value).first->second == value) continue;
    throw InputError(fmt::format("the formula gives a({}) two values", to_string(index)));
  }
  return !terms.empty();
}

/// `and` between two statements is the language's, unless each is an equation about the terms.
bool StatementReader::continues_formula(const Clause& clause) const {
  if (last_ != Role::formula || clause.lead != Clause::Lead::conjunction || clause.after_comma)
    return false;
  return !with_terms_ || !is_term_equation(statements_.back().formula) ||
         !is_term_equation(clause.text) || has_word_among(outer_part(clause.text), "|or|");
}

bool StatementReader::take_condition(const Clause& clause, const Clause* next) {
  using enum Clause::Lead;
  const bool is_marked = clause.lead == condition || clause.lead == exception;
  const bool goes_on =
      last_ == Role::condition && clause.lead == conjunction && !is_term_equation(clause.text);
  if (!is_marked && clause.text.size() == 1) return false;
  if (!is_marked && !goes_on) {
    if ((clause.lead == none && !has_formula()) || !is_about_indices(clause.text)) return false;
    // After a comma, `k = 5` explains a name, unless it is the index.
    const std::vector<std::string_view> sides = sides_of_equation(clause.text);
    if (sides.size() > 1 && last_ != Role::condition && !has_name(clause.text, "mod") &&
        has_formula() && !has_name(split_outer(statements_.back().formula, "=")[0], sides[0])) {
      return false;
    }
  }
  std::optional<Condition> found = read_condition(clause.text);
  if (!found) return false;
  StatedCondition stated{found->statement, clause.text};
  if (clause.lead == exception) {
    excepted_ =
        std::exchange(stated, {"not (" + stated.statement + ")", "all but " + stated.wording});
  }
  if (goes_on && !found->introduces) {
    // `for n = 1 and n > 9` lists two kinds of n.
    StatedCondition& before = (condition_opens_ ? opening_ : statements_.back().conditions).back();
    const bool lists = !has_term(before.wording) &&
                       before.statement.find_first_of("%<>!(") == std::string::npos &&
                       before.statement != "true";
    before.statement =
        fmt::format("({}) {} ({})", before.statement, lists ? "or" : "and", stated.statement);
    before.wording += " and " + stated.wording;
    return true;
  }
  stated.is_marked = is_marked;
  const bool formula_follows =
      next != nullptr && next->lead <= consequence && next->lead != conjunction;
  if (is_marked && last_ != Role::condition) {
    const bool starts = last_ == Role::nothing || last_ == Role::initial_terms ||
                        clause.after_and || (!opening_.empty() && clause.after_comma);
    condition_opens_ = !has_formula() || (starts && formula_follows);
    if (condition_opens_) opening_.clear();
  } else if (is_marked && formula_follows && (clause.after_and || clause.after_comma) &&
             opening_is_used_) {
    condition_opens_ = true;
    opening_.clear();
  } else if (last_ != Role::condition) {
    condition_opens_ = !has_formula();
  }
  if (condition_opens_) {
    stated.opens = true;
    opening_.push_back(stated);
    opening_is_used_ = false;
    if (found->introduces) opening_abbreviation_ = found->introduces;
  } else {
    statements_.back().conditions.push_back(stated);
    if (found->introduces) statements_.back().abbreviation = found->introduces;
  }
  return true;
}

bool StatementReader::take_definition(const Clause& clause) {
  const std::string text = without_label(clause.text, conjecture_.notes);
  const std::vector<std::string_view> names = names_in(text);
  const bool is_expected =
      in_where_ || clause.lead == Clause::Lead::with || clause.lead == Clause::Lead::bracket ||
      (with_terms_ && clause.lead == Clause::Lead::comma && last_ != Role::nothing);
  if (!is_expected || names.empty() || names[0] == "a" || names[0].data() != text.data() ||
      !has_formula())
    return false;
  const std::string name(names[0]);
  const std::vector<std::string_view> sides = sides_of_equation(text);
  const std::string_view meaning = sides.size() > 1 ? split_outer(sides[1], ",")[0] : text;
  const bool is_fibonacci =
      sides.size() > 1 ? meaning == "A000045" || meaning == "A000045(n)" || meaning == "Fibonacci"
                       : names_fibonacci(text);
  if (is_fibonacci && name.size() <= 3) {
    abbreviations_.push_back({name, "fibonacci"});
    return true;
  }
  // Words that explain a name of the formula cannot be passed over, unless they say what we know.
  const bool is_as_known = name == "C" ? has_word_among(text, "|binomial|")
                                       : name.size() > 3 || name == "gcd" || name == "mod";
  if (sides.size() < 2 && in_where_ && has_name(statements_.back().formula, name) && !is_as_known &&
      name != "n") {
    refuse_words(text);
  }
  if (sides.size() < 2 || has_term(sides[0]) || is_prose(text) || has_entry_number(sides[1]))
    return false;
  if (sides[0] == name) {
    if (!has_name(statements_.back().formula, name) && abbreviations_.empty()) return false;
    abbreviations_.push_back({name, "(" + std::string(sides[1]) + ")"});
    return true;
  }
  if (std::ranges::count(abbreviations_, name, &Abbreviation::name) > 0) {
    conjecture_.unread.push_back(text);
    return true;
  }
  in_where_ = in_where_ || (with_terms_ && clause.lead == Clause::Lead::with);
  if (!in_where_ || closing_bracket(sides[0], name.size()) + 1 != sides[0].size()) return false;
  conjecture_.definitions += fmt::format("{} = {}; ", sides[0], in_our_notation(sides[1]));
  // A second form of the definition is a claim of its own.
  if (sides.size() > 2) conjecture_.unread.push_back(text);
  return true;
}

bool StatementReader::take_formula(const Clause& clause) {
  Statement statement{clause.text};
  const bool is_otherwise = clause.lead == Clause::Lead::otherwise;
  if (!statements_.empty() && !has_relation(clause.text)) {
    const std::vector<std::string_view> sides = sides_of_equation(statements_.back().formula);
    if (!has_formula() || statements_.back().conditions.empty()) return false;
    if (sides.size() > 1) statement.formula = fmt::format("{} = {}", sides[0], clause.text);
    statement.is_further_case = true;
  } else if (!statements_.empty() && !with_terms_ && statements_.back().conditions.empty()) {
    return false;
  }
  statement.is_last_case = is_otherwise;
  if (!is_otherwise) {
    statement.conditions = opening_;
    if (!opening_.empty()) statement.abbreviation = opening_abbreviation_;
  }
  // `except for n = 2, where a(n) = 5`
  if (clause.lead == Clause::Lead::where && last_ == Role::condition) {
    if (!excepted_) return false;
    statement.conditions = {*excepted_};
  }
  opening_is_used_ = true;
  statements_.push_back(std::move(statement));
  return true;
}

std::optional<StatementReader::Role> StatementReader::read_clause(const Clause& clause,
                                                                  const Clause* next) {
  using enum Clause::Lead;
  if (clause.lead == otherwise && clause.text.empty()) {
    if (!has_formula()) return std::nullopt;
    statements_.back().is_last_case = true;
    statements_.back().conditions.clear();
    return Role::remark;
  }
  in_where_ =
      clause.lead == where || (in_where_ && clause.lead != none && clause.lead != consequence);
  const bool is_marked = clause.lead == condition || clause.lead == exception;
  if (clause.lead != condition && take_initial_terms(clause.text)) return Role::initial_terms;
  if (continues_formula(clause)) {
    statements_.back().formula += " and " + clause.text;
    return Role::formula;
  }
  // A condition on a definition would be taken for one on the formula.
  if (last_ == Role::definition && is_marked && !lower_bound_in(clause.text)) return std::nullopt;
  if (clause.lead == exception && is_term_equation(clause.text))
    refuse_words("except " + clause.text);
  if (take_condition(clause, next)) return Role::condition;
  if (is_marked) return std::nullopt;
  if (take_definition(clause)) return Role::definition;
  const bool is_words = clause.lead == bracket || in_where_ || is_remark(clause.text) ||
                        (is_prose(outer_part(clause.text)) && has_formula()) ||
                        (clause.lead == with && !has_term(clause.text)) ||
                        clause.text.starts_with("offset ");
  if (is_words && has_formula() &&
      !(is_term_equation(clause.text) && !is_prose(clause.text) &&
        !clause.text.starts_with("offset "))) {
    pass_over(clause.text, false);
    return Role::remark;
  }
  return take_formula(clause) ? std::optional(Role::formula) : std::nullopt;
}

bool StatementReader::read(const std::vector<Clause>& clauses) {
  last_ = Role::nothing;
  if (opening_is_used_) opening_.clear();
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    const std::optional<Role> role =
        read_clause(clauses[i], i + 1 < clauses.size() ? &clauses[i + 1] : nullptr);
    if (!role) return false;
    last_ = *role;
  }
  return true;
}

/// In `a(2n) = ..., a(2n+1) = ... for n > 0` the bound is on both.
void StatementReader::share_final_bound() {
  const std::vector<StatedCondition> conditions = statements_.back().conditions;
  const auto bound =
      conditions.empty() ? std::nullopt : lower_bound_in(conditions.back().statement);
  if (!bound || condition_opens_) return;
  // A bound that is a case's only condition tells that case from the others.
  const bool covers_cases =
      (conditions.size() > 1 && conditions.back().is_marked) || statements_.back().is_last_case;
  for (std::size_t i = first_of_sentence_; i + 1 < statements_.size(); ++i) {
    Statement& earlier = statements_[i];
    if (earlier.conditions.empty() ? !earlier.is_further_case : covers_cases) {
      if (has_name(earlier.formula, bound->variable))
        earlier.conditions.push_back(conditions.back());
    }
  }
}

bool StatementReader::end_sentence() {
  if (!opening_is_used_) return false;
  const std::span<Statement> sentence = std::span(statements_).subspan(first_of_sentence_);
  if (!sentence.empty()) share_final_bound();
  for (std::size_t i = 0, first = 0; i < sentence.size(); ++i) {
    Statement& statement = sentence[i];
    if (statement.is_further_case && statement.conditions.empty() && !statement.is_last_case)
      return false;
    // In `x if c, else y if d, else z`, the first `else` does not end the cases.
    if (!statement.is_last_case || (i + 1 < sentence.size() && sentence[i + 1].is_last_case))
      continue;
    // After initial terms alone, `otherwise` adds nothing: they stand in for the formula anyway.
    if (!order_cases(sentence.subspan(first, i + 1 - first)) && conjecture_.initial_terms.empty())
      return false;
    first = i + 1;
  }
  for (Statement& statement : sentence) {
    std::vector<Abbreviation> all = abbreviations_;
    if (statement.abbreviation)
      all.push_back({statement.abbreviation->name, "(" + statement.abbreviation->meaning + ")"});
    // Twice, as one abbreviation may use another that comes before it or after it.
    all.insert(all.end(), abbreviations_.begin(), abbreviations_.end());
    for (const Abbreviation& abbreviation : all) {
      expand(abbreviation, statement.formula);
      for (StatedCondition& condition : statement.conditions)
        expand(abbreviation, condition.statement);
    }
  }
  first_of_sentence_ = statements_.size();
  opening_.clear();
  in_where_ = false;
  return true;
}

}  // namespace exacta::audit::pasted
