// The old name of TableOrChart.
#pragma once

#include "exacta/audit/claims/claim_file.hpp"

namespace exacta::audit {

using Exhibit = TableOrChart;

}  // namespace exacta::audit
