#include "exacta/audit/report/ruling_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/check/equation_text.hpp"
#include "exacta/audit/check/evidence.hpp"
#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit {
namespace {

std::string_view kind_of_check(bool exhaustive) {
  return exhaustive ? "exhaustive: " : "checked for this range: ";
}

std::string_view noun_of_check(bool exhaustive) { return exhaustive ? "case" : "point"; }

std::string inner_evidence(const std::vector<InnerRange>& ranges, bool exhaustive, Medium medium) {
  return fmt::format("{}{}", kind_of_check(exhaustive),
                     inner_ranges_phrase(ranges, noun_of_check(exhaustive), medium));
}

std::string figure_evidence(const Ruling& ruling, const Claim& claim, Medium medium) {
  const Match& match = ruling.match;
  if (!match.differences.empty()) return differences_phrase(match.differences, "printed", medium);
  if (!match.agrees) {
    return fmt::format("printed {}, computed {}", figure(claim.printed, medium),
                       figure(ruling.value_beside, medium));
  }
  if (match.left_out > 0) {
    return fmt::format(
        "checked for this range: the printed entries agree, and an ellipsis stands for {} more",
        grouped(match.left_out));
  }
  std::string checked = ruling.inner_ranges.empty()
                            ? ""
                            : inner_evidence(ruling.inner_ranges, claim.exhaustive, medium);
  if (!match.digits) {
    if (!checked.empty()) return checked;
    return claim.is_finding ? "exhaustive: computed exactly" : "exhaustive: exactly equal";
  }
  std::string_view how = "correctly rounded";
  if (match.truncated) how = match.rounded ? "rounded or truncated" : "truncated";
  const std::string opening = checked.empty() ? "" : checked + "; ";
  if (match.certified) {
    return fmt::format("{}{}, {}", opening, counted(*match.digits, "certified digit"), how);
  }
  return fmt::format("{}the exact value, {} to {}", checked.empty() ? "exhaustive: " : opening, how,
                     counted(*match.digits, "digit"));
}

/// Whether the range is written `a..b`, so that its first counterexample is its smallest.
bool ascends(const lang::Source& range) {
  const std::string_view opening = std::string_view(range.text).substr(0, range.text.find(".."));
  return opening.size() < range.text.size() && !io::contains(opening, "[") &&
         std::count(opening.begin(), opening.end(), '(') ==
             std::count(opening.begin(), opening.end(), ')');
}

/// A statement with its ranges, and how much of them to tell.
struct Stated {
  const lang::Source& formula;
  const std::vector<lang::Source>& ranges;
  bool exhaustive = false;
  /// For a reader who has not the report's definitions at hand.
  bool in_brief = false;
};

/// `f(n) is 8, but 2n is 6`. Empty if the failure has no values to show.
std::string failure_phrase(const Trial& failure, const lang::Source& formula, Medium medium) {
  if (!failure.sides) return prose(failure.reason, medium);
  const std::optional<EquationText> equation = closing_equation(formula);
  if (!equation) return sides_phrase(failure, medium);
  const std::string left = value_text(failure.sides->left);
  const std::string right = figure(value_text(failure.sides->right), medium);
  if (equation->left == left && !equation->right.empty()) {
    return fmt::format("{} is {}, not {}", code(equation->right, medium), right,
                       figure(left, medium));
  }
  return fmt::format(
      "{} is {}, {} {}", code(equation->left, medium), figure(left, medium),
      equation->right.empty() ? "not" : fmt::format("but {} is", code(equation->right, medium)),
      right);
}

std::string refutation(const Survey& survey, const Stated& stated, Medium medium) {
  const Trial& first = survey.failed.first.front();
  const std::string failure = failure_phrase(first, stated.formula, medium);
  if (stated.ranges.empty()) return failure.empty() ? "the statement is false" : failure;
  const bool smallest = survey.undecided.count == 0 &&
                        std::all_of(stated.ranges.begin(), stated.ranges.end(), ascends);
  std::string text = fmt::format(
      "{} counterexample {}{}; it fails at {} of {} checked", smallest ? "smallest" : "first",
      point_phrase(survey, first.at, medium), failure.empty() ? "" : ": " + failure,
      grouped(survey.failed.count), counted(survey.checked, "point"));
  if (!stated.in_brief) text += " in " + ranges_phrase(stated.ranges, medium);
  if (survey.shift) text += "; " + shift_phrase(survey, *survey.shift, "on the right", medium);
  return text;
}

std::string confirmation(const Ruling& ruling, const Survey& survey, const Stated& stated,
                         Medium medium) {
  if (stated.ranges.empty()) {
    return survey.inner_ranges.empty()
               ? "exhaustive: decided exactly"
               : inner_evidence(survey.inner_ranges, stated.exhaustive, medium);
  }
  const std::string_view noun = noun_of_check(stated.exhaustive);
  const std::string_view kind = kind_of_check(stated.exhaustive);
  if (!stated.in_brief || ruling.extents.empty()) {
    return fmt::format("{}{} ({})", kind, ranges_phrase(stated.ranges, medium),
                       counted(survey.checked, noun));
  }
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < ruling.extents.size(); ++i) {
    parts.push_back(fmt::format("{} from {} to {}", survey.names[i],
                                to_string(ruling.extents[i].first),
                                to_string(ruling.extents[i].second)));
  }
  return fmt::format("{}{}, with {}", kind, counted(survey.checked, noun),
                     figure(join(parts, ", "), medium));
}

std::string statement_evidence(const Ruling& ruling, const Stated& stated, Medium medium) {
  if (!ruling.survey) return prose(ruling.reason, medium);
  const Survey& survey = *ruling.survey;
  if (ruling.verdict == Verdict::refuted) return refutation(survey, stated, medium);
  if (ruling.verdict == Verdict::confirmed) return confirmation(ruling, survey, stated, medium);
  const Trial& first = survey.undecided.first.front();
  if (stated.ranges.empty()) return prose(first.reason, medium);
  const std::string stop =
      fmt::format("at {}: {}", point_phrase(survey, first.at, medium), prose(first.reason, medium));
  if (survey.checked == 0) return "no point could be decided; " + stop;
  return fmt::format("it holds at {} of {}, but {}", counted(survey.checked, "point"),
                     ranges_phrase(stated.ranges, medium), stop);
}

std::string with_remarks(std::string evidence, const Ruling& ruling, Medium medium) {
  for (const std::string& remark : ruling.remarks) evidence += "; " + prose(remark, medium);
  return evidence;
}

std::string claim_evidence(const CheckedClaim& checked, bool in_brief, Medium medium) {
  const Ruling& ruling = checked.ruling;
  const Claim& claim = checked.claim;
  if (claim.holds) {
    const Stated stated{*claim.holds, claim.ranges, claim.exhaustive, in_brief};
    return with_remarks(statement_evidence(ruling, stated, medium), ruling, medium);
  }
  if (!ruling.value || ruling.verdict == Verdict::undecidable) return prose(ruling.reason, medium);
  return with_remarks(figure_evidence(ruling, claim, medium), ruling, medium);
}

/// An equation's value is a sample of the work, worth showing where it is short and not in plain
/// sight already.
std::string sample_value(const Survey& survey, const lang::Source& formula) {
  constexpr std::size_t longest = 40;
  if (!survey.last_value || survey.last_value->is_truth()) return {};
  const std::optional<EquationText> equation = closing_equation(formula);
  if (!equation || equation->right.empty()) return {};
  const std::string text = value_text(*survey.last_value);
  return text.size() > longest || text == equation->left ? "" : text;
}

std::string terminal_lines(const CheckedClaim& checked) {
  const Verdict verdict = checked.ruling.verdict;
  const bool expected = verdict == checked.claim.expect;
  const std::string id = prose(checked.claim.id, Medium::terminal);
  std::string text;
  if (!expected || verdict == Verdict::refuted) {
    std::string remark = expected ? ", as recorded" : "";
    if (!expected && checked.claim.expect != Verdict::confirmed) {
      remark = fmt::format(", though recorded as {}", name_of(checked.claim.expect));
    }
    text = fmt::format("  {} is {}{}: {}\n", id, name_of(verdict), remark,
                       evidence_phrase(checked, Medium::terminal));
  }
  if (checked.correction && checked.correction->verdict != Verdict::confirmed) {
    text +=
        fmt::format("  the correction of {} is {}: {}\n", id, name_of(checked.correction->verdict),
                    correction_evidence(checked, Medium::terminal));
  }
  return text;
}

}  // namespace

std::string evidence_phrase(const CheckedClaim& checked, Medium medium) {
  return claim_evidence(checked, false, medium);
}

std::string brief_evidence(const CheckedClaim& checked, Medium medium) {
  return claim_evidence(checked, true, medium);
}

std::string correction_evidence(const CheckedClaim& checked, Medium medium) {
  const Claim& claim = checked.claim;
  if (!checked.correction || !claim.correction) return {};
  const Stated stated{*claim.correction, claim.correction_ranges};
  return with_remarks(statement_evidence(*checked.correction, stated, medium), *checked.correction,
                      medium);
}

std::string methods_phrase(const Ruling& ruling, Medium medium) {
  return join(method_phrases(ruling.methods, medium), "; ");
}

std::string computed_phrase(const CheckedClaim& checked, Medium medium) {
  const Ruling& ruling = checked.ruling;
  if (ruling.value) {
    return medium == Medium::data ? value_text(*ruling.value) : figure(ruling.value_beside, medium);
  }
  if (!ruling.survey || ruling.verdict == Verdict::undecidable) return {};
  const Survey& survey = *ruling.survey;
  const auto at = [&](const lang::List& point) {
    return point.empty() ? "" : " at " + point_phrase(survey, point, medium);
  };
  if (ruling.verdict == Verdict::refuted) return "false" + at(survey.failed.first.front().at);
  if (medium == Medium::data || !checked.claim.holds) return "true";
  const std::string sample = sample_value(survey, *checked.claim.holds);
  if (sample.empty()) return "true";
  return fmt::format("true; both sides are {}{}", figure(sample, medium), at(survey.last));
}

void VerdictCounts::add(Verdict verdict) {
  if (verdict == Verdict::confirmed) ++confirmed;
  if (verdict == Verdict::refuted) ++refuted;
  if (verdict == Verdict::undecidable) ++undecidable;
}

VerdictCounts count_verdicts(const Audit& audit) {
  VerdictCounts counts;
  for (const CheckedClaim& checked : audit.claims) {
    if (!checked.claim.is_finding) counts.add(checked.ruling.verdict);
  }
  return counts;
}

std::string counts_phrase(const VerdictCounts& counts) {
  return fmt::format("{}: {} confirmed, {} refuted, {} undecidable",
                     counted(counts.total(), "claim"), counts.confirmed, counts.refuted,
                     counts.undecidable);
}

std::string terminal_summary(const Audit& audit) {
  const VerdictCounts counts = count_verdicts(audit);
  const std::size_t findings = audit.claims.size() - counts.total();
  std::string text = fmt::format("{}: {}{}\n", audit.file.name, counts_phrase(counts),
                                 findings == 0 ? "" : "; " + counted(findings, "finding"));
  for (const CheckedClaim& checked : audit.claims) text += terminal_lines(checked);
  for (const MadeExhibit& made : audit.exhibits) {
    if (made.failure.empty()) continue;
    text += fmt::format("  {} could not be made: {}\n", prose(made.exhibit.title, Medium::terminal),
                        made.failure);
  }
  return text;
}

}  // namespace exacta::audit
