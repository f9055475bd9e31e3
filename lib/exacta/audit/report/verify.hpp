// What `verify` computes: claim files in, and the reports for each folder out. It writes nothing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "exacta/audit/report/report_folder.hpp"

namespace exacta::audit {

struct VerifyRequest {
  /// The TOML texts, each with its file's name.
  std::vector<lang::Source> claim_files;
  /// For all the reports. Without it, those of `my.toml` go into `my-report`.
  std::optional<std::filesystem::path> folder{};
  /// For the tables that give none.
  std::optional<long> digits{};
};

struct Verification {
  struct Reports {
    std::filesystem::path folder;
    /// For `write_folder` or `compare_folder`.
    std::vector<ReportFile> files;
  };
  std::vector<Reports> reports;
  /// The `terminal_summary` of each claim file.
  std::string summary;
  Status status = Status::done;
};

/// Every file is read before any claim is checked. Throws as `audit_files` does.
Verification verify_claim_files(const lang::Setup& setup, const VerifyRequest& request);

/// A line for each file that differs, such as `stale: reports/war.md`.
std::string changes_text(const std::filesystem::path& folder, const FolderChanges& changes);

}  // namespace exacta::audit
