#include "exacta/audit/pasted/clauses.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "exacta/audit/pasted/conditions.hpp"
#include "exacta/audit/pasted/trimmings.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

using Lead = Clause::Lead;

std::optional<Lead> lead_of(std::string_view word) {
  for (const auto& [words, lead] : {std::pair<std::string_view, Lead>{"|and|", Lead::conjunction},
                                    {"|then|thereafter|hence|so|thus|i.e|", Lead::consequence},
                                    {"|with|starting|but|", Lead::with},
                                    {"|where|", Lead::where},
                                    {"|for|if|when|whenever|", Lead::condition},
                                    {"|except|unless|", Lead::exception},
                                    {"|otherwise|else|", Lead::otherwise}}) {
    if (has_word_among(word, words)) return lead;
  }
  return std::nullopt;
}

bool ends_in_operator(std::string_view text) {
  text = io::trim(text);
  const std::string_view word = text.substr(text.find_last_of(" )") + 1);
  return !text.empty() &&
         (io::contains("+-*/^%=<>", text.substr(text.size() - 1)) || word == "and" ||
          word == "or" || word == "not" || word == "mod" || word == "in");
}

/// `if(c, a, b)`, and a name of the user's that happens to be one of our words, part nothing.
bool parts_clauses(std::string_view text, std::size_t at, std::string_view word) {
  const std::string_view rest = text.substr(at + word.size());
  const std::string_view after = io::trim(rest);
  if (word == "if" && after.starts_with('(')) {
    return split_outer(after.substr(1, closing_bracket(after, 0) - 1), ",").size() == 1;
  }
  if (word == "and" || word == "for" || word == "if") return true;
  return !ends_in_operator(text.substr(0, at)) && !rest.starts_with('(') &&
         (after.empty() || !io::contains("+*/^%=<>", after.substr(0, 1)));
}

/// Whether a bracket after a formula holds something else than a factor.
bool is_aside(std::string_view inside, std::string_view before) {
  const std::vector<std::string_view> names = names_in(inside);
  if (names.empty() || names[0] == "mod" || names[0] == "modulo") return false;
  if (is_remark(inside) || (names_in(before).empty() && lower_bound_in(inside))) return true;
  if (!has_relation(before) && !has_relation(inside) && !read_condition(inside)) return false;
  const bool has_lead =
      names[0].data() == inside.data() && lead_of(names[0]) && parts_clauses(inside, 0, names[0]);
  const std::optional<Condition> condition = read_condition(inside);
  return has_lead || is_prose(inside) || (has_relation(before) && has_relation(inside)) ||
         (condition && !has_relation(inside) && inside.size() > 1);
}

void add_clause(Clause clause, std::vector<Clause>& clauses) {
  const std::string text = clause.text;
  const std::size_t open =
      text.ends_with(')') || text.ends_with(']') ? outer_part(text).find_last_of("([") : text.npos;
  if (open != text.npos && open > 0 && text[open - 1] == ' ') {
    const std::string_view before = io::trim(std::string_view(text).substr(0, open));
    const std::string_view inside =
        io::trim(std::string_view(text).substr(open + 1, text.size() - open - 2));
    // What follows a sum's range is its term.
    // In square brackets, a condition may be a factor of 0 or 1.
    const bool may_be_factor = text[open] == '[' && read_condition(inside);
    if (!ends_in_operator(before) && !before.ends_with('}') && !may_be_factor &&
        is_aside(inside, before)) {
      clause.text = before;
      add_clause(std::move(clause), clauses);
      std::vector<Clause> aside = is_remark(inside) || has_entry_number(inside)
                                      ? std::vector<Clause>{{.text = std::string(inside)}}
                                      : clauses_of(inside);
      if (!aside.empty() && aside[0].lead == Lead::none) aside[0].lead = Lead::bracket;
      clauses.insert(clauses.end(), aside.begin(), aside.end());
      return;
    }
  }
  clauses.push_back(std::move(clause));
}

/// Whether the clause is one more value in `n = 1, 2, 3` or `n == 1, 2 (mod 3)`.
bool continues_list(const std::vector<Clause>& earlier, const Clause& clause) {
  if (earlier.empty() || earlier.back().lead == Lead::none || clause.lead > Lead::conjunction)
    return false;
  const std::string& list = earlier.back().text;
  std::string_view rest = clause.text;
  const bool is_value =
      io::is_ellipsis(rest) || (!io::take_digits(rest).empty() &&
                                (rest.empty() || rest.starts_with(" or ") ||
                                 io::trim(rest).starts_with("(mod") || rest.starts_with(" mod")));
  return is_value && !has_term(list) && (io::contains(list, "=") || io::contains(list, "≡")) &&
         list.find_first_of("<>") == list.npos && !has_name(list, "mod");
}

/// Joins the values of a list to the condition that they continue. A number that has a condition of
/// its own is the next case instead: `1 if n = 0, 2 if n = 1`.
void join_lists(std::vector<Clause>& clauses) {
  std::vector<Clause> joined;
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    const bool is_case =
        i + 1 < clauses.size() && !clauses[i + 1].after_comma &&
        (clauses[i + 1].lead == Lead::condition || clauses[i + 1].lead == Lead::otherwise);
    if (continues_list(joined, clauses[i]) && !is_case) {
      joined.back().text += ", " + clauses[i].text;
    } else {
      joined.push_back(std::move(clauses[i]));
    }
  }
  clauses = std::move(joined);
}

}  // namespace

std::vector<Clause> clauses_of(std::string_view text) {
  const std::string outer = outer_part(text);
  std::vector<Clause> clauses;
  Clause next;
  std::size_t start = 0;
  const auto cut = [&](std::size_t at, std::size_t size, Lead lead) {
    const std::string_view before = io::trim(text.substr(start, at - start));
    // `otherwise` may end a case as well as start one.
    if (!before.empty() || (next.lead == Lead::otherwise && !clauses.empty() && !next.after_comma &&
                            lead == Lead::comma)) {
      next.text = before;
      add_clause(std::exchange(next, {}), clauses);
    }
    if (next.lead == Lead::otherwise && lead == Lead::condition) next.lead = lead;
    next.lead = std::max(next.lead, lead);
    next.after_and = next.after_and || lead == Lead::conjunction;
    next.after_comma = next.after_comma || lead == Lead::comma;
    start = at + size;
  };
  std::vector<std::string_view> words = names_in(outer);
  auto word = words.begin();
  long open_lets = 0;
  for (std::size_t at = 0; at < outer.size(); ++at) {
    if (outer[at] == ',' && open_lets == 0) cut(at, 1, Lead::comma);
    if (word == words.end() || word->data() != outer.data() + at) continue;
    open_lets += *word == "let" ? 1 : *word == "in" && open_lets > 0 ? -1 : 0;
    // After a comma, `or` is no operator: `x if n is even, or y if n is odd`.
    const bool follows_comma = next.after_comma && io::trim(text.substr(start, at - start)).empty();
    const std::optional<Lead> lead = *word == "or" && follows_comma ? Lead::comma : lead_of(*word);
    if (lead && open_lets == 0 && parts_clauses(text, at, *word)) {
      cut(at, word->size() + (outer.compare(at + word->size(), 1, ".") == 0 ? 1 : 0), *lead);
    }
    ++word;
  }
  cut(text.size(), 0, Lead::none);
  if (next.lead == Lead::otherwise) clauses.push_back(next);
  join_lists(clauses);
  return clauses;
}

}  // namespace exacta::audit::pasted
