#include "exacta/audit/check/check_text.hpp"

#include <fmt/format.h>

#include "exacta/audit/check/evidence.hpp"
#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/write/json.hpp"

namespace exacta::audit {
namespace {

constexpr Medium on_screen = Medium::terminal;

/// `n = 6 (paper.md:39, column Value): `.
std::string trial_opening(const Survey& survey, const Trial& trial) {
  const std::string point = point_phrase(survey, trial.at, on_screen);
  if (point.empty()) return {};
  return trial.place.empty() ? point + ": " : fmt::format("{} ({}): ", point, trial.place);
}

std::string failure_text(const Trial& trial) {
  if (trial.computed.empty() || !trial.sides) return sides_phrase(trial, on_screen);
  std::string text = fmt::format("computed {}, file has {}", figure(trial.computed, on_screen),
                                 figure(value_text(trial.sides->right), on_screen));
  if (trial.differences.empty()) return text;
  return text + "\n    " + differences_phrase(trial.differences, "file has", on_screen);
}

std::string tally_lines(const Survey& survey, const Tally& tally) {
  std::string text;
  for (const Trial& trial : tally.first) {
    text +=
        fmt::format("  {}{}\n", trial_opening(survey, trial),
                    trial.outcome == Trial::Outcome::fails ? failure_text(trial) : trial.reason);
  }
  if (tally.count > tally.first.size()) {
    text += fmt::format("  and {} more\n", tally.count - tally.first.size());
  }
  return text;
}

std::string headline(const Survey& survey, const Conjecture& conjecture, bool against) {
  const Verdict verdict = survey.verdict();
  const std::uint64_t others = survey.unchecked.count + survey.undecided.count;
  const std::string points = (others == 0 ? "" : grouped(survey.checked) + " of ") +
                             counted(survey.checked + others, against ? "row" : "point");
  const std::string range =
      against ? fmt::format("from {} to {}", point_phrase(survey, survey.first, on_screen),
                            point_phrase(survey, survey.last, on_screen))
              : ranges_phrase(conjecture.ranges, on_screen);
  if (verdict == Verdict::confirmed) {
    return fmt::format("confirmed for this range: {} checked, {}", points, range);
  }
  if (verdict == Verdict::undecidable) {
    return fmt::format("undecidable: no counterexample in {} checked, {}", points, range);
  }
  return fmt::format("refuted: {} in {} checked, {}",
                     counted(survey.failed.count, "counterexample"), points, range);
}

/// The verdict on a statement without variables.
std::string lone_verdict(const Survey& survey) {
  if (survey.failed.count > 0) return "refuted: " + failure_text(survey.failed.first.front());
  if (survey.undecided.count > 0) return "undecidable: " + survey.undecided.first.front().reason;
  if (!survey.unread.empty()) return "undecidable: what could be read is true";
  if (survey.inner_ranges.empty()) return "confirmed: the statement is true";
  return "confirmed for this range: " +
         inner_ranges_phrase(survey.inner_ranges, "point", on_screen);
}

std::string range_verdict(const Survey& survey, const Conjecture& conjecture, bool against) {
  const std::string_view noun = against ? "row" : "point";
  std::string text =
      headline(survey, conjecture, against) + "\n" + tally_lines(survey, survey.failed);
  if (survey.undecided.count > 0) {
    text += counted(survey.undecided.count, noun) + " could not be decided:\n" +
            tally_lines(survey, survey.undecided);
  }
  if (survey.unchecked.count > 0) {
    text += counted(survey.unchecked.count, noun) + " could not be checked:\n" +
            tally_lines(survey, survey.unchecked);
  }
  if (survey.stopped) {
    text += fmt::format("stopped after {}\n", point_phrase(survey, survey.last, on_screen));
  }
  if (survey.rounded > 0) {
    text += fmt::format("in {} a decimal agrees to its last digit, and is not exactly equal\n",
                        counted(survey.rounded, noun));
  }
  return text;
}

io::Json trial_json(const Survey& survey, const Trial& trial) {
  io::Json::Object at;
  for (std::size_t i = 0; i < survey.names.size(); ++i) {
    at.emplace_back(survey.names[i], value_text(trial.at[i]));
  }
  io::Json::Object fields{{"at", at}};
  if (trial.sides) {
    fields.emplace_back("left", value_text(trial.sides->left));
    fields.emplace_back("right", value_text(trial.sides->right));
    fields.emplace_back("relation", trial.sides->relation);
  } else if (trial.outcome == Trial::Outcome::fails) {
    fields.emplace_back("left", "false");
    fields.emplace_back("right", "true");
    fields.emplace_back("relation", "==");
  }
  if (!trial.place.empty()) fields.emplace_back("cell", trial.place);
  if (!trial.reason.empty()) fields.emplace_back("reason", trial.reason);
  return fields;
}

io::Json method_json(const lang::MethodUse& use) {
  return io::Json::Object{{"name", use.name},
                          {"method", use.method},
                          {"role", use.chosen ? "chosen" : "compared"},
                          {"reach", use.furthest}};
}

io::Json inner_range_json(const InnerRange& range) {
  if (range.definition.empty()) {
    return io::Json::Object{{"range", range.text}, {"points", std::to_string(range.size)}};
  }
  return io::Json::Object{{"range", range.text}, {"definition", range.definition}};
}

}  // namespace

std::string check_text(const Survey& survey, const Conjecture& conjecture, bool against) {
  std::string text = survey.names.empty() ? lone_verdict(survey) + "\n"
                                          : range_verdict(survey, conjecture, against);
  for (const std::string& part : survey.unread) {
    text += "this part could not be checked: " + code(part, on_screen) + "\n";
  }
  if (survey.shift) {
    const std::string_view side = against ? "in the formula" : "on the right";
    text +=
        "an index shift mends it: " + shift_phrase(survey, *survey.shift, side, on_screen) + "\n";
  }
  for (const std::string& remark : survey.remarks) text += "note: " + remark + "\n";
  for (const std::string& phrase : method_phrases(survey.methods, on_screen)) {
    text += "method: " + phrase + "\n";
  }
  return text;
}

std::string check_json(const Survey& survey) {
  using io::Json;
  const auto trials = [&](const Tally& tally) {
    return Json::array_of(tally.first,
                          [&](const Trial& trial) { return trial_json(survey, trial); });
  };
  const Json shift = survey.shift ? Json::Object{{"variable", survey.names[survey.shift->variable]},
                                                 {"by", std::to_string(survey.shift->by)}}
                                  : Json();
  std::vector<std::string> notes = survey.notes;
  notes.insert(notes.end(), survey.remarks.begin(), survey.remarks.end());
  const Json json =
      Json::Object{{"verdict", name_of(survey.verdict())},
                   {"checked", std::to_string(survey.checked)},
                   {"counterexamples", trials(survey.failed)},
                   {"failed", std::to_string(survey.failed.count)},
                   {"rounded", std::to_string(survey.rounded)},
                   {"unchecked", std::to_string(survey.unchecked.count)},
                   {"unchecked_points", trials(survey.unchecked)},
                   {"undecided", std::to_string(survey.undecided.count)},
                   {"undecided_points", trials(survey.undecided)},
                   {"stopped", survey.stopped},
                   {"shift", shift},
                   {"methods", Json::array_of(survey.methods, method_json)},
                   {"notes", Json::array_of(notes)},
                   {"inner_ranges", Json::array_of(survey.inner_ranges, inner_range_json)},
                   {"unread", Json::array_of(survey.unread)}};
  return json.one_line() + "\n";
}

std::string check_progress(const Survey& survey) {
  const std::string reach =
      fmt::format("{} had been checked, up to {}", counted(survey.checked, "point"),
                  point_phrase(survey, survey.last, on_screen));
  if (survey.failed.first.empty()) return reach + ", without a counterexample";
  const Trial& first = survey.failed.first.front();
  return fmt::format("{}; the formula fails at {}{}", reach, trial_opening(survey, first),
                     failure_text(first));
}

}  // namespace exacta::audit
