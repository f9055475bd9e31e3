#include "exacta/guess/write/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "exacta/base/wording.hpp"

namespace exacta::guess {
namespace {

std::string term_count(const Terms& terms) {
  return fmt::format("{} term{}", terms.size(), terms.size() == 1 ? "" : "s");
}

std::string exception_phrase(const std::string& place, const Rational& given,
                             const std::optional<Rational>& expected) {
  return fmt::format("{}, where {} (given: {})", place,
                     expected ? to_string(*expected) + " is expected" : "the rule does not apply",
                     to_string(given));
}

std::string recurrences_phrase(const std::vector<Exclusion>& exclusions) {
  std::string phrase;
  for (std::size_t i = 0; i < exclusions.size(); ++i) {
    const Exclusion& exclusion = exclusions[i];
    // Each order includes the lower ones, so only the last of a degree says anything new.
    const bool implied = i + 1 < exclusions.size() && exclusions[i + 1].degree >= exclusion.degree;
    if (exclusion.order == 0 || exclusion.degree == 0 || implied) continue;
    phrase +=
        fmt::format("{}({}, {})", phrase.empty() ? "" : ", ", exclusion.order, exclusion.degree);
  }
  return phrase;
}

}  // namespace

std::vector<std::string> evidence_sentences(const Guess& guess, const Terms& terms) {
  std::vector<std::string> sentences = caveat_sentences(guess, terms);
  sentences.insert(sentences.begin(),
                   fmt::format("Of {} (n = {}..{}), {} fixed the formula and it predicted {} more.",
                               term_count(terms), terms.first, terms.last(), guess.evidence.fixed,
                               guess.evidence.predicted));
  return sentences;
}

std::vector<std::string> caveat_sentences(const Guess& guess, const Terms& terms) {
  const Evidence& evidence = guess.evidence;
  std::vector<std::string> sentences;
  std::span<const Exception> listed = guess.exceptions;
  const auto regular = std::ranges::lower_bound(listed, guess.from, {}, &Exception::n);
  if (const long early = regular - listed.begin(); early > longest_short_start) {
    sentences.push_back(fmt::format(
        "The start is irregular: {} of the {} terms before n = {} break the rule, and are base "
        "cases.",
        early, guess.from - terms.first, guess.from));
    listed = listed.subspan(early);
  }
  if (!listed.empty()) {
    std::string list;
    for (const Exception& exception : listed) {
      list += (list.empty() ? "" : "; ") + exception_phrase(fmt::format("n = {}", exception.n),
                                                            exception.given, exception.expected);
    }
    const char* subject = listed.size() == guess.exceptions.size() ? "All" : "All else";
    sentences.push_back(fmt::format("{} fits except {}.", subject, list));
  }
  for (const Integer& n : guess.singular) {
    sentences.push_back(fmt::format(
        "n = {} is a singular index: the rule divides by zero there, so {}.", to_string(n),
        n <= terms.last() ? "that term is taken as given" : "the formula stops before it"));
    if (n > terms.last()) break;
  }
  sentences.insert(sentences.end(), evidence.cautions.begin(), evidence.cautions.end());
  return sentences;
}

std::vector<std::string> evidence_sentences(const FunctionGuess& guess, const Table& table) {
  std::vector<std::string> sentences{
      fmt::format("Of {} values, {} fixed the formula and it predicted {} more.", table.size(),
                  guess.evidence.fixed, guess.evidence.predicted)};
  std::vector<std::string> phrases;
  for (const auto& [position, expected] : guess.exceptions) {
    std::vector<std::string> place;
    for (std::size_t i = 0; i < table.variables.size(); ++i) {
      place.push_back(table.variables[i] + " = " + to_string(table.points[position][i]));
    }
    phrases.push_back(exception_phrase(join(place, ", "), table.values[position], expected));
  }
  if (!phrases.empty()) sentences.push_back("All fits except " + join(phrases, "; ") + ".");
  sentences.insert(sentences.end(), guess.evidence.cautions.begin(), guess.evidence.cautions.end());
  return sentences;
}

std::string variables_phrase(const std::vector<std::string>& variables) {
  if (variables.size() == 1) return variables[0];
  return join({variables.begin(), variables.end() - 1}, ", ") + " and " + variables.back();
}

std::vector<std::string> ruled_out_sentences(const RuledOut& ruled_out, const Terms& terms) {
  std::vector<std::string> sentences;
  if (ruled_out.polynomial_degree >= 0) {
    sentences.push_back(
        fmt::format("Ruled out: polynomials up to degree {}.", ruled_out.polynomial_degree));
  }
  const std::vector<Exclusion>& recurrences = ruled_out.recurrences;
  if (!recurrences.empty() && recurrences[0].order == 0 && recurrences[0].degree > 0) {
    sentences.push_back(
        fmt::format("Ruled out: rational functions up to degree {}.", recurrences[0].degree));
  }
  if (ruled_out.constant_order > 0) {
    sentences.push_back(
        fmt::format("Ruled out: recurrences with constant coefficients up to order {}.",
                    ruled_out.constant_order));
  }
  if (const std::string phrase = recurrences_phrase(recurrences); !phrase.empty()) {
    sentences.push_back(
        "Ruled out: recurrences with polynomial coefficients up to (order, degree) = " + phrase +
        ".");
  }
  if (sentences.empty()) {
    sentences.push_back(fmt::format("Nothing can be ruled out from {}.", term_count(terms)));
  }
  sentences.insert(sentences.end(), ruled_out.notes.begin(), ruled_out.notes.end());
  if (ruled_out.terms_needed) {
    sentences.push_back(fmt::format("The next size of formula needs {} terms, {} more.",
                                    *ruled_out.terms_needed,
                                    *ruled_out.terms_needed - terms.size()));
  }
  return sentences;
}

}  // namespace exacta::guess
