// The old names of RangeCheck, CheckResult and their parts.
#pragma once

#include "exacta/audit/check/range_check.hpp"

namespace exacta::audit {

using Trial = PointResult;
using Tally = OutcomeCount;
using Survey = CheckResult;
using SurveyOptions = CheckOptions;
using Probe = PointCheck;

/// Unlike sweep::Points, it has its count at once, and its copies may share their place.
struct Points {
  std::vector<std::string> names;
  std::function<const lang::List*()> next;
  std::uint64_t count = 0;
};

struct Inquiry {
  lang::Setup setup;
  lang::Source formula;
  std::function<Points(lang::Session&)> points;
  std::function<Probe(lang::Session&, const std::vector<std::string>&)> probe;
};

Survey survey(const Inquiry& inquiry, const SurveyOptions& options);

}  // namespace exacta::audit
