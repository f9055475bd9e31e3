// The statement is run again with each such comprehension replaced by one that hands its points to
// us and leaves an empty list, so that it sees the same variables and takes the same branches.
#include "exacta/audit/check/inner_range.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/audit/check/phrases.hpp"
#include "exacta/audit/check/statement_text.hpp"
#include "exacta/exact/errors.hpp"
#include "exacta/exact/wording.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::audit {
namespace {

enum class Sought : std::uint8_t { points, failures };

class Rerun {
 public:
  Rerun(lang::Setup setup, lang::Source formula, const std::vector<Quantifier>& parts,
        const std::vector<std::string>& names, Sought sought)
      : session_(unchecked(std::move(setup))), found_(parts.size()) {
    for (std::size_t i = parts.size(); i-- > 0;) {
      const Quantifier& part = parts[i];
      const std::string receiver = fmt::format("exacta_inner_range_{}", i);
      session_.define(receiver, [this, i](const lang::Value& points) {
        found_[i] = points;
        return lang::Value(lang::List());
      });
      const std::string list =
          sought == Sought::points
              ? fmt::format("0 for {}\n", part.range)
              : fmt::format("[{}] for {}\n if {}", join(part.names, ", "), part.range,
                            part.fails.empty() ? "false" : part.fails);
      formula.text.replace(part.begin, part.end - part.begin,
                           fmt::format("{}([{}])", receiver, list));
    }
    statement_ = session_.compile_statement(formula, names);
  }
  Rerun(const Rerun&) = delete;
  Rerun& operator=(const Rerun&) = delete;

  lang::Session& session() { return session_; }

  /// For each comprehension the list of what was sought, or nothing if it was not reached.
  const std::vector<std::optional<lang::Value>>& at(const lang::List& point) {
    std::fill(found_.begin(), found_.end(), std::nullopt);
    try {
      session_.judge(statement_, point);
    } catch (const Error&) {
      // The survey never came this way: it passed over the point, or stopped sooner.
    }
    return found_;
  }

 private:
  static lang::Setup unchecked(lang::Setup setup) {
    setup.cross_check = false;
    setup.on_note = {};
    return setup;
  }

  lang::Session session_;
  std::vector<std::optional<lang::Value>> found_;
  lang::Statement statement_;
};

void add_inner_range(Survey& survey, const InnerRange& range) {
  std::vector<InnerRange>& known = survey.inner_ranges;
  if (std::find(known.begin(), known.end(), range) == known.end()) known.push_back(range);
}

void measure_ranges(Rerun& rerun, const Conjecture& conjecture,
                    const std::vector<Quantifier>& parts, Survey& survey) {
  std::vector<std::optional<std::size_t>> sizes(parts.size());
  const auto first_empty = [&] { return std::find(sizes.begin(), sizes.end(), 0U); };
  bool reached = false;
  lang::Sweep sweep(rerun.session(), conjecture.ranges);
  while ((!reached || first_empty() != sizes.end()) && sweep.next()) {
    const std::vector<std::optional<lang::Value>>& found = rerun.at(sweep.point());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::optional<lang::Value>& points = found[i];
      if (points) sizes[i] = std::max(sizes[i].value_or(0), points->list().size());
      reached |= points.has_value();
    }
  }
  if (const auto empty = first_empty(); empty != sizes.end()) {
    throw InputError(fmt::format("the range `{}` is empty, and checking nothing confirms nothing",
                                 code(parts[empty - sizes.begin()].range, Medium::terminal)));
  }
  for (std::size_t i = 0; i < parts.size() && conjecture.ranges.empty(); ++i) {
    if (const std::size_t size = sizes[i].value_or(0); size > 0) {
      add_inner_range(survey, {parts[i].range, size});
    }
  }
}

void explain_failure(Rerun& rerun, const std::vector<Quantifier>& parts, Trial& failure) {
  const std::vector<std::optional<lang::Value>>& found = rerun.at(failure.at);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<lang::Value>& points = found[i];
    if (!points || points->list().empty()) continue;
    failure.reason = "false for " + lang::point_text(parts[i].names, points->list()[0].list());
    return;
  }
}

}  // namespace

void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture, Survey& survey) {
  const bool holds = survey.verdict() == Verdict::confirmed;
  if (holds && conjecture.ranges.empty()) {
    // These may rightly be empty, as the moves of a finished game are, so they are only named.
    for (const auto& [range, name] : defined_ranges(conjecture.formula, setup.definitions)) {
      add_inner_range(survey, {.text = range, .definition = name});
    }
  }
  const std::vector<Quantifier> parts = quantifiers(conjecture.formula);
  if (parts.empty() || survey.verdict() == Verdict::undecidable) return;
  Rerun rerun(setup, conjecture.formula, parts, survey.names,
              holds ? Sought::points : Sought::failures);
  if (holds) measure_ranges(rerun, conjecture, parts, survey);
  for (Trial& failure : survey.failed.first) {
    if (!failure.sides && failure.reason.empty()) explain_failure(rerun, parts, failure);
  }
}

}  // namespace exacta::audit
