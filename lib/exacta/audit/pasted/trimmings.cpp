#include "exacta/audit/pasted/trimmings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/pasted/conditions.hpp"
#include "exacta/audit/pasted/words.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit::pasted {
namespace {

/// Where `Jan 01 2000` starts, or npos.
std::size_t find_date(std::string_view text) {
  for (const std::string_view name : names_in(text)) {
    const std::string_view rest = text.substr(name.data() - text.data());
    const std::size_t size = rest.find_first_not_of("0123456789, ", name.size());
    const std::string_view date = rest.substr(0, rest.substr(0, size).find_last_not_of(", ") + 1);
    if (io::is_date(date, false)) return name.data() - text.data();
  }
  return text.npos;
}

/// Copied from the web page, the name has no underscores, and is known by the date after it.
std::size_t find_signature(std::string_view line) {
  const std::string outer = outer_part(line);
  if (const std::size_t marked = outer.find(" - _"); marked != outer.npos) return marked;
  const std::size_t date = find_date(outer);
  if (date == outer.npos) return date;
  const std::size_t after_stop = outer.rfind(". - ", date);
  const bool is_name =
      after_stop != outer.npos && !has_relation(outer.substr(after_stop, date - after_stop));
  return is_name ? after_stop + 1 : outer.rfind(" - ", date);
}

std::string without_signature(std::string_view line, std::vector<std::string>& corrections) {
  std::string_view rest = io::trim(line);
  if (rest.size() > 11 && rest[0] == '%' && has_entry_number(rest.substr(3, 7)))
    line = rest.substr(11);
  std::string text = io::replace_all(io::replace_all(line, "(End)", ""), "(Start)", "");
  // `From _Name_, Jan 01 2000:` opens a block.
  const std::size_t date = find_date(text);
  const std::size_t colon = text.find(':', date);
  if (colon != text.npos && !has_relation(text.substr(0, colon)) &&
      !io::contains(text.substr(0, date), "\"")) {
    text.erase(0, colon + 1);
  }
  const std::size_t signature = find_signature(text);
  if (signature == text.npos) return text;
  const std::string_view after = io::trim(std::string_view(text).substr(signature));
  if (has_term(after) && io::contains(after, "=")) corrections.emplace_back(after);
  return text.substr(0, signature);
}

/// Words that only introduce a formula, longer phrases first.
bool take_introduction(std::string_view& text) {
  static const std::vector<std::string_view> phrases = io::split(
      "d-finite with recurrence,conjectured to be,recurrence "
      "relation,recurrence,conjecture,conjectured,"
      "conjecturally,empirically,empirical,apparently,also,moreover,equivalently,alternatively,"
      "therefore,"
      "we have,in general,in particular,more generally,thereafter,explicitly",
      ',');
  std::string_view rest = text;
  bool found = std::ranges::any_of(phrases, [&](auto phrase) { return take_phrase(rest, phrase); });
  if (const std::size_t that = text.find(" that "); !found && that != text.npos) {
    const std::string_view opening = text.substr(0, that);
    found = std::ranges::all_of(opening, [](char c) { return io::is_letter(c) || c == ' '; }) &&
            !may_restrict(opening);
    rest = text.substr(that + 6);
  }
  if (const std::size_t close = text.find(") ");
      !found && text.starts_with('(') && close > 1 && close < 6) {
    found = text.find_first_not_of("ivx", 1) == close &&
            io::trim(text.substr(close + 1)).starts_with("a(");
    rest = text.substr(close + 1);
  }
  if (!found || rest.empty() || io::contains("=*/^<>+", rest.substr(0, 1))) return false;
  // A user's own function may have such a name.
  if (rest[0] == '(' && rest.data()[-1] != ' ') return false;
  io::take_prefix(rest, ",");
  text = io::trim(rest);
  return true;
}

}  // namespace

std::string without_signatures(std::string_view text, std::vector<std::string>& corrections) {
  std::string out;
  for (const std::string_view line : io::split(text, '\n'))
    out += without_signature(line, corrections) + "\n";
  return std::string(io::trim(out));
}

std::vector<std::string_view> sentences_of(std::string_view text, bool by_line) {
  const std::string outer = outer_part(text) + " ";
  std::vector<std::string_view> sentences;
  std::size_t start = 0;
  for (std::size_t at = 0; (at = outer.find('.', at)) != outer.npos; ++at) {
    const std::string_view next = io::trim(text.substr(at + 1));
    const bool is_stop = (at == 0 || outer[at - 1] != '.') &&
                         (outer[at + 1] == ' ' || (by_line && outer[at + 1] == '\n'));
    const bool opens = next.empty() || (next[0] >= 'A' && next[0] <= 'Z') || next[0] == '(' ||
                       next[0] == '[' || next.starts_with("a(") || next.starts_with("- ") ||
                       outer[at + 1] == '\n';
    const std::string_view before = text.substr(start, at - start);
    const bool is_abbreviation = before.ends_with("Cf") || before.ends_with("cf") ||
                                 before.ends_with(".f") || before.ends_with("i.e") ||
                                 before.ends_with(".g");
    if (!is_stop || !opens || is_abbreviation) continue;
    sentences.push_back(io::trim(before));
    start = at + 1;
  }
  sentences.push_back(io::trim(text.substr(start)));
  std::erase(sentences, "");
  return sentences;
}

std::string without_label(std::string_view sentence, std::vector<std::string>& notes) {
  const std::size_t colon = outer_part(sentence).find(':');
  std::string_view label = sentence.substr(0, colon);
  if (colon != sentence.npos && !has_term(label) && !io::contains(io::lowercase(label), "g.f")) {
    std::string rest = without_label(io::trim(sentence.substr(colon + 1)), notes);
    for (const std::string_view name : names_in(label)) {
      if (!has_word_among(name, "|for|if|when|")) continue;
      std::string_view condition = label.substr(name.data() - label.data());
      if (name.data() != label.data() && name.data()[-1] == '(') io::take_suffix(condition, ")");
      if (has_relation(condition) || has_word_among(condition, "|even|odd|prime|")) {
        return std::string(condition) + ", " + rest;
      }
    }
    if (label.size() > 1 && read_condition(label)) return fmt::format("for {}, {}", label, rest);
    if (!has_relation(label)) {
      if (may_restrict(label) ||
          has_word_among(label, "|differences|partial|bisection|inverse|transform|"))
        refuse_words(label);
      if (!has_word_among(
              label,
              "|conjecture|conjectures|empirical|recurrence|formula|also|theorem|example|")) {
        notes.push_back("passed over the label " + io::excerpt(label));
      }
      return rest;
    }
  }
  while (take_introduction(sentence)) continue;
  // Maple puts a recurrence and its initial terms in braces.
  if (sentence.starts_with('{') && closing_bracket(sentence, 0) + 1 == sentence.size()) {
    sentence = sentence.substr(1, sentence.size() - 2);
  }
  return std::string(sentence);
}

bool is_remark(std::string_view text) {
  text = io::trim(text);
  const std::vector<std::string_view> names = names_in(text);
  if (names.empty() || makes_claim(text)) return false;
  const std::string_view after = text.substr(names[0].data() + names[0].size() - text.data());
  const bool opens_remark =
      has_word_among(
          names[0], "|see|cf|conjecture|conjectured|empirical|proved|from|by|corrected|i.e|e.g|") &&
      (after.empty() || io::contains(" .,:", after.substr(0, 1)));
  const bool is_citation =
      names[0].size() > 2 && names[0][0] <= 'Z' && !io::contains(text, "(") &&
      (io::contains(text, ", ") || (names[0] == text && has_entry_number(text)));
  return opens_remark ||
         (text.find_first_of("+*^") == text.npos && (is_prose(text) || is_citation));
}

bool may_withdraw(std::string_view remark) {
  return has_word_among(remark,
                        "|except|excepting|excluding|apart|offset|unless|only|not|false|wrong|"
                        "incorrect|fails|should|instead|");
}

bool may_restrict(std::string_view remark) {
  return may_withdraw(remark) ||
         has_word_among(
             remark,
             "|otherwise|starting|shifted|ignoring|odd|even|rounded|approximately|signed|"
             "unsigned|sign|signs|absolute|plus|minus|times|backwards|reversed|base|");
}

void refuse_words(std::string_view words) {
  throw InputError(
      fmt::format("the words {} may change what the formula claims, and cannot be read; write "
                  "them as a formula or a condition, or leave them out",
                  io::excerpt(words)));
}

bool makes_claim(std::string_view text) {
  return text.find_first_of("=<>~") != text.npos || has_relation(text) ||
         io::contains(io::lowercase(text), "g.f");
}

}  // namespace exacta::audit::pasted
