#include "exacta/audit/evidence/check_text.hpp"

#include <fmt/format.h>

#include "exacta/audit/check/inner_ranges.hpp"
#include "exacta/audit/evidence/evidence.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/write/json.hpp"

namespace exacta::audit {
namespace {

constexpr Medium on_screen = Medium::terminal;

/// `n = 6 (paper.md:39, column Value): `.
std::string point_opening(const CheckResult& check, const PointResult& tried) {
  const std::string point = point_phrase(check, tried.at, on_screen);
  if (point.empty()) return {};
  return tried.place.empty() ? point + ": " : fmt::format("{} ({}): ", point, tried.place);
}

std::string failure_text(const PointResult& tried) {
  if (tried.computed.empty() || !tried.sides) return sides_phrase(tried, on_screen);
  std::string text = fmt::format("computed {}, file has {}", figure(tried.computed, on_screen),
                                 figure(value_text(tried.sides->right), on_screen));
  if (tried.differences.empty()) return text;
  return text + "\n    " + differences_phrase(tried.differences, "file has", on_screen);
}

std::string outcome_lines(const CheckResult& check, const OutcomeCount& counted_points) {
  std::string text;
  for (const PointResult& tried : counted_points.first) {
    text += fmt::format(
        "  {}{}\n", point_opening(check, tried),
        tried.outcome == PointResult::Outcome::fails ? failure_text(tried) : tried.reason);
  }
  if (counted_points.count > counted_points.first.size()) {
    text += fmt::format("  and {} more\n", counted_points.count - counted_points.first.size());
  }
  return text;
}

std::string headline(const CheckResult& check, const Conjecture& conjecture, bool against) {
  const Verdict verdict = check.verdict();
  const std::uint64_t others = check.unchecked.count + check.undecided.count;
  const std::string points = (others == 0 ? "" : grouped(check.checked) + " of ") +
                             counted(check.checked + others, against ? "row" : "point");
  const std::string range =
      against ? fmt::format("from {} to {}", point_phrase(check, check.first, on_screen),
                            point_phrase(check, check.last, on_screen))
              : ranges_phrase(conjecture.ranges, on_screen);
  if (verdict == Verdict::confirmed) {
    return fmt::format("confirmed for this range: {} checked, {}", points, range);
  }
  if (verdict == Verdict::undecidable) {
    return fmt::format("undecidable: no counterexample in {} checked, {}", points, range);
  }
  return fmt::format("refuted: {} in {} checked, {}", counted(check.failed.count, "counterexample"),
                     points, range);
}

/// The verdict on a statement without variables.
std::string lone_verdict(const CheckResult& check) {
  if (check.failed.count > 0) return "refuted: " + failure_text(check.failed.first.front());
  if (check.undecided.count > 0) return "undecidable: " + check.undecided.first.front().reason;
  if (!check.unread.empty()) return "undecidable: what could be read is true";
  if (check.inner_ranges.empty()) return "confirmed: the statement is true";
  return "confirmed for this range: " + inner_ranges_phrase(check.inner_ranges, "point", on_screen);
}

std::string range_verdict(const CheckResult& check, const Conjecture& conjecture, bool against) {
  const std::string_view noun = against ? "row" : "point";
  std::string text =
      headline(check, conjecture, against) + "\n" + outcome_lines(check, check.failed);
  if (check.undecided.count > 0) {
    text += counted(check.undecided.count, noun) + " could not be decided:\n" +
            outcome_lines(check, check.undecided);
  }
  if (check.unchecked.count > 0) {
    text += counted(check.unchecked.count, noun) + " could not be checked:\n" +
            outcome_lines(check, check.unchecked);
  }
  if (check.stopped) {
    text += fmt::format("stopped after {}\n", point_phrase(check, check.last, on_screen));
  }
  if (check.rounded > 0) {
    text += fmt::format("in {} a decimal agrees to its last digit, and is not exactly equal\n",
                        counted(check.rounded, noun));
  }
  return text;
}

io::Json point_json(const CheckResult& check, const PointResult& tried) {
  io::Json::Object at;
  for (std::size_t i = 0; i < check.names.size(); ++i) {
    at.emplace_back(check.names[i], value_text(tried.at[i]));
  }
  io::Json::Object fields{{"at", at}};
  if (tried.sides) {
    fields.emplace_back("left", value_text(tried.sides->left));
    fields.emplace_back("right", value_text(tried.sides->right));
    fields.emplace_back("relation", tried.sides->relation);
  } else if (tried.outcome == PointResult::Outcome::fails) {
    fields.emplace_back("left", "false");
    fields.emplace_back("right", "true");
    fields.emplace_back("relation", "==");
  }
  if (!tried.place.empty()) fields.emplace_back("cell", tried.place);
  if (!tried.reason.empty()) fields.emplace_back("reason", tried.reason);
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

std::string check_text(const CheckResult& check, const Conjecture& conjecture, bool against) {
  std::string text =
      check.names.empty() ? lone_verdict(check) + "\n" : range_verdict(check, conjecture, against);
  for (const std::string& part : check.unread) {
    text += "this part could not be checked: " + code(part, on_screen) + "\n";
  }
  if (check.shift) {
    const std::string_view side = against ? "in the formula" : "on the right";
    text += "an index shift mends it: " + shift_phrase(check, *check.shift, side, on_screen) + "\n";
  }
  for (const std::string& remark : check.remarks) text += "note: " + remark + "\n";
  for (const std::string& phrase : method_phrases(check.methods, on_screen)) {
    text += "method: " + phrase + "\n";
  }
  return text;
}

std::string check_json(const CheckResult& check) {
  using io::Json;
  const auto tried_points = [&](const OutcomeCount& counted_points) {
    return Json::array_of(counted_points.first,
                          [&](const PointResult& tried) { return point_json(check, tried); });
  };
  const Json shift = check.shift ? Json::Object{{"variable", check.names[check.shift->variable]},
                                                {"by", std::to_string(check.shift->by)}}
                                 : Json();
  std::vector<std::string> notes = check.notes;
  notes.insert(notes.end(), check.remarks.begin(), check.remarks.end());
  const Json json =
      Json::Object{{"verdict", name_of(check.verdict())},
                   {"checked", std::to_string(check.checked)},
                   {"counterexamples", tried_points(check.failed)},
                   {"failed", std::to_string(check.failed.count)},
                   {"rounded", std::to_string(check.rounded)},
                   {"unchecked", std::to_string(check.unchecked.count)},
                   {"unchecked_points", tried_points(check.unchecked)},
                   {"undecided", std::to_string(check.undecided.count)},
                   {"undecided_points", tried_points(check.undecided)},
                   {"stopped", check.stopped},
                   {"shift", shift},
                   {"methods", Json::array_of(check.methods, method_json)},
                   {"notes", Json::array_of(notes)},
                   {"inner_ranges", Json::array_of(check.inner_ranges, inner_range_json)},
                   {"unread", Json::array_of(check.unread)}};
  return json.one_line() + "\n";
}

std::string check_progress(const CheckResult& check) {
  const std::string reach =
      fmt::format("{} had been checked, up to {}", counted(check.checked, "point"),
                  point_phrase(check, check.last, on_screen));
  if (check.failed.first.empty()) return reach + ", without a counterexample";
  const PointResult& first = check.failed.first.front();
  return fmt::format("{}; the formula fails at {}{}", reach, point_opening(check, first),
                     failure_text(first));
}

}  // namespace exacta::audit
