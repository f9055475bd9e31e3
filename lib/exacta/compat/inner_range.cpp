#include "exacta/compat/inner_range.hpp"

#include <algorithm>

namespace exacta::audit {

void examine_inner_ranges(const lang::Setup& setup, const Conjecture& conjecture, Survey& survey) {
  if (survey.verdict() == Verdict::undecidable) return;
  std::vector<Trial>& failures = survey.failed.first;
  lang::Setup quiet = setup;
  quiet.cross_check = false;
  quiet.on_note = {};
  const Survey again =
      check_statement(quiet, conjecture, {.kept = std::max<std::size_t>(failures.size(), 1)});
  survey.inner_ranges = again.inner_ranges;
  for (std::size_t i = 0; i < std::min(failures.size(), again.failed.first.size()); ++i) {
    const Trial& found = again.failed.first[i];
    if (failures[i].reason.empty() && failures[i].at == found.at) failures[i].reason = found.reason;
  }
}

}  // namespace exacta::audit
