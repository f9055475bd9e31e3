// The files that `verify` writes. They hold no time, timing or path, so reruns are identical.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "exacta/audit/claims/check_claims.hpp"

namespace exacta::audit {

/// The first line of each Markdown file.
inline constexpr std::string_view report_mark =
    "<!-- Written by `exacta verify`, which will replace any change made here. -->\n";

struct ReportFile {
  /// Relative to the reports' folder: `NAME` or `FOLDER/NAME`.
  std::string path;
  std::string text;
};

/// Where a file's report goes, and one of its tables or charts.
std::string report_path(const ClaimFile& file);
std::string table_or_chart_path(const ClaimFile& file, const TableOrChart& item);

/// The referee's note on one document.
std::string report_text(const Audit& audit);

/// `*Title*, by Author (date)`, with the title a link if the file has a web address.
std::string citation(const ClaimFile& file);

/// The index README.md, claims.csv, and each report with its tables and charts.
/// Throws InputError if two reports would have the same name.
std::vector<ReportFile> report_files(const std::vector<Audit>& audits);

}  // namespace exacta::audit
