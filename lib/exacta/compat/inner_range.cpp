#include "exacta/compat/inner_range.hpp"

#include <algorithm>

namespace exacta::audit {

void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture,
                          CheckResult& check) {
  if (check.verdict() == Verdict::undecidable) return;
  std::vector<PointResult>& failures = check.failed.first;
  lang::Setup quiet = setup;
  quiet.cross_check = false;
  quiet.on_note = {};
  const CheckResult again =
      check_statement(quiet, conjecture, {.kept = std::max<std::size_t>(failures.size(), 1)});
  check.inner_ranges = again.inner_ranges;
  for (std::size_t i = 0; i < std::min(failures.size(), again.failed.first.size()); ++i) {
    const PointResult& found = again.failed.first[i];
    if (failures[i].reason.empty() && failures[i].at == found.at) failures[i].reason = found.reason;
  }
}

}  // namespace exacta::audit
