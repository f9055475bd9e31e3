// The old names for the results of a claim file.
#pragma once

#include "exacta/audit/claims/check_claims.hpp"
#include "exacta/compat/exhibit.hpp"
#include "exacta/compat/survey.hpp"

namespace exacta::audit {

using Ruling = ClaimResult;
using MadeExhibit = RenderedTableOrChart;

inline Ruling rule_on_figure(const std::string& printed, const lang::Value& value) {
  return check_figure(printed, value);
}

inline MadeExhibit make_exhibit(lang::Setup setup, const Exhibit& exhibit) {
  return render_table_or_chart(std::move(setup), exhibit);
}

}  // namespace exacta::audit
