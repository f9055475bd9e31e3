#include <fmt/format.h>

#include <filesystem>

#include "bundled.hpp"
#include "command.hpp"
#include "exacta/audit/report/report_folder.hpp"
#include "exacta/audit/report/ruling_text.hpp"
#include "exacta/io/store/files.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

/// The claim files whose reports share a folder.
struct Destination {
  std::filesystem::path folder;
  std::vector<audit::ClaimFile> files{};
};

std::vector<Destination> destinations(const Invocation& call) {
  const std::optional<std::string> out = call.text("out");
  if (out && out->empty()) throw InputError("--out needs the name of a folder");
  std::vector<lang::Source> sources;
  for (const std::string& path : call.arguments) {
    sources.push_back({io::read_text(path), io::file_label(path)});
  }
  std::map<std::string, Destination> by_folder;
  for (const lang::Source& source : sources.empty() ? bundled_claim_files() : sources) {
    audit::ClaimFile file = audit::parse_claim_file(source);
    for (audit::Exhibit& exhibit : file.exhibits) {
      if (!exhibit.digits) exhibit.digits = call.digits();
    }
    const std::string own = std::filesystem::path(source.file).stem().string() + "-report";
    const std::string folder = out.value_or(sources.empty() ? "reports" : own);
    by_folder.try_emplace(folder, Destination{folder})
        .first->second.files.push_back(std::move(file));
  }
  std::vector<Destination> result;
  result.reserve(by_folder.size());
  for (auto& item : by_folder) result.push_back(std::move(item.second));
  return result;
}

Status check_reports(const std::filesystem::path& folder,
                     const std::vector<audit::ReportFile>& files) {
  const audit::FolderChanges changes = audit::compare_folder(folder, files);
  std::string text;
  const auto list = [&](std::string_view state, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      text += fmt::format("{}: {}\n", state, (folder / path).string());
    }
  };
  list("stale", changes.stale);
  list("missing", changes.missing);
  list("left over", changes.left_over);
  write_output(text.empty() ? fmt::format("{} is up to date\n", folder.string()) : text);
  if (text.empty()) return Status::done;
  write_message("the reports are out of date; the same command without --check rewrites them");
  return Status::refuted;
}

void write_reports(const Invocation& call, const std::filesystem::path& folder,
                   const std::vector<audit::ReportFile>& files) {
  const auto whole = uninterrupted();
  for (const std::string& path : audit::write_folder(folder, files).left_over) {
    call.note(fmt::format("removed {}, which an earlier run wrote", (folder / path).string()));
  }
  call.note(fmt::format("the reports start at {}", (folder / "README.md").string()));
}

Status run_verify(const Invocation& call) {
  const std::vector<Destination> all = destinations(call);
  std::vector<std::vector<audit::ReportFile>> reports;
  std::string summary;
  Status status = Status::done;
  for (const Destination& destination : all) {
    const std::vector<audit::Audit> audits = audit::audit_files(call.setup(), destination.files);
    for (const audit::Audit& result : audits) {
      summary += audit::terminal_summary(result);
      status = worse(status, result.status());
    }
    reports.push_back(audit::report_files(audits));
  }
  // The files come first: a closed pipe ends the program.
  if (!call.has("check")) {
    for (std::size_t i = 0; i < all.size(); ++i) write_reports(call, all[i].folder, reports[i]);
  }
  write_output(summary);
  for (std::size_t i = 0; i < all.size() && call.has("check"); ++i) {
    status = worse(status, check_reports(all[i].folder, reports[i]));
  }
  return status;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .usage = "[CLAIMS.toml...] [--out DIR] [--check]",
      .summary = "Recompute a document's claims, and write a report on it.",
      .description =
          "Gives each claim of each file a verdict: confirmed, refuted or undecidable. Writes a "
          "Markdown report a file, with its tables as CSV and its charts as SVG, an index "
          "README.md, and claims.csv. A file that exacta did not write is never replaced.\n\n"
          "With no file it verifies the bundled documents into reports/. my.toml goes into "
          "my-report/.\n\n"
          "The status is 0 if every verdict is the one that its claim expects, 1 if a verdict "
          "differs or a report is out of date, 2 for bad input, and 3 if a limit left a claim "
          "undecided.",
      .flags = {{"out", "DIR", "Write the reports into this folder."},
                {"check", "", "Write nothing, and fail if the reports are out of date."}},
      .examples = {"exacta verify", "exacta verify --check", "exacta verify my.toml --out notes"},
      .run = run_verify};
}

}  // namespace exacta::cli
