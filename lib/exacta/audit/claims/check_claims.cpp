#include "exacta/audit/claims/check_claims.hpp"

#include <fmt/format.h>

#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"

namespace exacta::audit {
namespace {

/// One claim, table or chart.
struct Task {
  std::string label;
  std::function<void()> work;
  Status status = Status::done;
  std::string error{};
};

lang::Setup setup_for(lang::Setup setup, const ClaimFile& file) {
  setup.definitions.insert(setup.definitions.end(), file.definitions.begin(),
                           file.definitions.end());
  lang::declare_symbols(setup, file.symbols, "symbols");
  setup.on_note = {};
  // A faulty definition is reported once here, and not by every claim.
  return lang::preloaded(std::move(setup));
}

void add_tasks(const lang::Setup& setup, Audit& audit, std::vector<Task>& tasks) {
  audit.claims.resize(audit.file.claims.size());
  audit.exhibits.resize(audit.file.exhibits.size());
  for (std::size_t i = 0; i < audit.claims.size(); ++i) {
    const Claim& claim = audit.file.claims[i];
    tasks.push_back({fmt::format("{}: {} {}", claim.place, claim.is_finding ? "finding" : "claim",
                                 io::excerpt(claim.id)),
                     [&, i] { audit.claims[i] = check_claim(setup, audit.file.claims[i]); }});
  }
  for (std::size_t i = 0; i < audit.exhibits.size(); ++i) {
    const TableOrChart& item = audit.file.exhibits[i];
    tasks.push_back(
        {fmt::format("{}: {} {}", item.place, item.chart_kind.empty() ? "table" : "chart",
                     io::excerpt(item.title)),
         [&, i] { audit.exhibits[i] = render_table_or_chart(setup, audit.file.exhibits[i]); }});
  }
}

void run_tasks(std::vector<Task>& tasks) {
  Progress progress("verifying", tasks.size());
  parallel_for(tasks.size(), [&](std::size_t i) {
    try {
      tasks[i].work();
    } catch (const Error& error) {
      tasks[i].status = error.status();
      tasks[i].error = tasks[i].label + ": " + error.what();
    }
    progress.advance();
  });
  Status status = Status::done;
  std::vector<std::string> errors;
  for (const Task& task : tasks) {
    status = worse(status, task.status);
    if (!task.error.empty()) errors.push_back(task.error);
  }
  if (!errors.empty()) throw Error(status, join(errors, "\n"));
}

}  // namespace

Status Audit::status() const {
  Status status = Status::done;
  for (const CheckedClaim& claim : claims) status = worse(status, claim.status());
  for (const RenderedTableOrChart& made : exhibits) {
    if (!made.failure.empty()) status = worse(status, Status::undecided);
  }
  return status;
}

std::vector<Audit> audit_files(const lang::Setup& setup, const std::vector<ClaimFile>& files) {
  std::vector<Audit> audits;
  std::vector<lang::Setup> setups;
  for (const ClaimFile& file : files) {
    audits.push_back({file});
    setups.push_back(setup_for(setup, file));
  }
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < audits.size(); ++i) add_tasks(setups[i], audits[i], tasks);
  run_tasks(tasks);
  return audits;
}

}  // namespace exacta::audit
