// A folder of reports. A CSV file has no room for a mark, so the folder's `.exacta-files` lists
// each file that exacta wrote, with a hash of its first line. No other file is replaced or removed.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "exacta/audit/report/report.hpp"

namespace exacta::audit {

/// Paths within the folder.
struct FolderChanges {
  std::vector<std::string> stale;
  std::vector<std::string> missing;
  /// Written earlier, and no longer part of the reports.
  std::vector<std::string> left_over;
};

/// How the folder differs from these files. It writes nothing.
FolderChanges compare_folder(const std::filesystem::path& folder,
                             const std::vector<ReportFile>& files);

/// Makes the folder hold these files, each whole or not at all, and returns what differed before.
/// Throws InputError, before it writes anything, if a file that is not exacta's is in the way.
FolderChanges write_folder(const std::filesystem::path& folder,
                           const std::vector<ReportFile>& files);

}  // namespace exacta::audit
