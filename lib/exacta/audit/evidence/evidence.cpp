#include "exacta/audit/evidence/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/wording.hpp"
#include "exacta/lang/sweep.hpp"
#include "exacta/lang/syntax/lexer.hpp"

namespace exacta::audit {

std::string point_phrase(const CheckResult& check, const lang::List& point, Medium medium) {
  return prose(lang::point_text(check.names, point), medium);
}

std::string ranges_phrase(const std::vector<lang::Source>& ranges, Medium medium) {
  std::vector<std::string> parts;
  parts.reserve(ranges.size());
  for (const lang::Source& range : ranges) parts.push_back(code(range.text, medium));
  return join(parts, ", ");
}

std::string sides_phrase(const PointResult& failure, Medium medium) {
  if (!failure.sides) return failure.reason.empty() ? "false" : prose(failure.reason, medium);
  const std::string left = figure(value_text(failure.sides->left), medium);
  const std::string right = figure(value_text(failure.sides->right), medium);
  const std::string& relation = failure.sides->relation;
  if (relation == "==" || relation == "=") return fmt::format("left {}, right {}", left, right);
  return fmt::format("{} {} {} is false", left, prose(relation, medium), right);
}

std::string differences_phrase(const std::vector<Difference>& differences, std::string_view given,
                               Medium medium) {
  constexpr std::size_t shown = 2;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < std::min(shown, differences.size()); ++i) {
    const Difference& item = differences[i];
    parts.push_back(fmt::format("{}: {} {}, computed {}", item.where, given,
                                figure(item.printed, medium), figure(item.computed, medium)));
  }
  if (differences.size() > shown) {
    parts.push_back(fmt::format("and {} more", differences.size() - shown));
  }
  return join(parts, "; ");
}

std::string shift_phrase(const CheckResult& check, const Shift& shift, std::string_view side,
                         Medium medium) {
  const std::string& name = check.names[shift.variable];
  const std::string moved =
      fmt::format("{} {} {}", name, shift.by < 0 ? '-' : '+', std::abs(shift.by));
  return fmt::format("with {} in place of {} {}, it holds at {} and fails at none",
                     code(moved, medium), code(name, medium), side,
                     counted(shift.checked, "point"));
}

std::vector<std::string> reading_remarks(const lang::Source& formula) {
  if (!lang::has_doubtful_unequal(formula)) return {};
  return {"!= was read as ≠ (a factorial needs a space before =, as in n! = 6)"};
}

std::vector<std::string> method_phrases(const std::vector<lang::MethodUse>& uses, Medium medium) {
  std::vector<std::string> phrases;
  for (auto leader = uses.begin(); leader != uses.end();) {
    std::vector<std::string> alike{code(leader->method, medium)};
    std::string shorter;
    auto use = std::next(leader);
    for (; use != uses.end() && use->name == leader->name && !use->chosen; ++use) {
      if (use->furthest == leader->furthest) {
        alike.push_back(code(use->method, medium));
      } else {
        shorter += fmt::format(", and {} agrees up to {}", code(use->method, medium),
                               code(use->furthest, medium));
      }
    }
    const std::string last = alike.back();
    alike.pop_back();
    const std::string who =
        alike.empty() ? last : fmt::format("{} and {} agree", join(alike, ", "), last);
    phrases.push_back(fmt::format("{} up to {}{}", who, code(leader->furthest, medium), shorter));
    leader = use;
  }
  return phrases;
}

}  // namespace exacta::audit
