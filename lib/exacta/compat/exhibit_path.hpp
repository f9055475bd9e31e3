// The old name of table_or_chart_path.
#pragma once

#include "exacta/audit/report/report.hpp"
#include "exacta/compat/ruling.hpp"

namespace exacta::audit {

inline std::string exhibit_path(const ClaimFile& file, const Exhibit& exhibit) {
  return table_or_chart_path(file, exhibit);
}

}  // namespace exacta::audit
