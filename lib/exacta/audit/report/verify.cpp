#include "exacta/audit/report/verify.hpp"

#include <fmt/format.h>

#include <map>

#include "exacta/audit/report/claim_result_text.hpp"

namespace exacta::audit {

Verification verify_claim_files(const lang::Setup& setup, const VerifyRequest& request) {
  std::map<std::string, std::vector<ClaimFile>> by_folder;
  for (const lang::Source& source : request.claim_files) {
    ClaimFile file = parse_claim_file(source);
    for (TableOrChart& item : file.exhibits) {
      if (!item.digits) item.digits = request.digits;
    }
    const std::string own = std::filesystem::path(source.file).stem().string() + "-report";
    by_folder[request.folder.value_or(own).string()].push_back(std::move(file));
  }
  Verification done;
  for (const auto& [folder, files] : by_folder) {
    const std::vector<Audit> audits = audit_files(setup, files);
    for (const Audit& audit : audits) {
      done.summary += terminal_summary(audit);
      done.status = worse(done.status, audit.status());
    }
    done.reports.push_back({folder, report_files(audits)});
  }
  return done;
}

std::string changes_text(const std::filesystem::path& folder, const FolderChanges& changes) {
  std::string text;
  const auto list = [&](std::string_view state, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      text += fmt::format("{}: {}\n", state, (folder / path).string());
    }
  };
  list("stale", changes.stale);
  list("missing", changes.missing);
  list("left over", changes.left_over);
  return text;
}

}  // namespace exacta::audit
