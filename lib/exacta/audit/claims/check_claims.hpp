// Claim files in, verdicts out.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "exacta/audit/check/check_result.hpp"
#include "exacta/audit/claims/claim_file.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/prove/prove.hpp"

namespace exacta::audit {

/// The verdict on one printed figure or one statement, with what it rests on.
struct ClaimResult {
  Verdict verdict = Verdict::undecidable;
  /// Why it is undecidable, or why a figure is refuted though nothing was computed.
  std::string reason{};
  /// For a figure: the computed value, whole; the same beside the figure; and how they compare.
  std::optional<lang::Value> value{};
  std::string value_beside{};
  Match match{};
  /// For a statement.
  std::optional<CheckResult> survey{};
  std::vector<lang::MethodUse> methods{};
  /// For the answer to a question: the least and greatest value of each variable, if all are whole.
  std::vector<std::pair<Integer, Integer>> extents{};
  /// As in a CheckResult.
  std::vector<std::string> remarks{};
  /// For a figure that says something of every point of a range, as `true` does for `all([...])`.
  std::vector<InnerRange> inner_ranges{};
  /// What `prove` came to, where the verdict rests on that.
  std::optional<prove::Result> proof{};
};

struct CheckedClaim {
  Claim claim;
  ClaimResult ruling{};
  std::optional<ClaimResult> correction{};

  /// Done if the verdict is the expected one and any correction is confirmed.
  Status status() const;
};

struct RenderedTableOrChart {
  TableOrChart exhibit;
  /// A table's first rows, as the report shows them.
  std::string markdown{};
  /// The CSV or the SVG.
  std::string file_text{};
  /// Sentences for the report: what is rounded, or left out.
  std::vector<std::string> notes{};
  /// The limit that kept it from being made, if one did.
  std::string failure{};
};

struct Audit {
  ClaimFile file;
  std::vector<CheckedClaim> claims{};
  std::vector<RenderedTableOrChart> exhibits{};

  Status status() const;
};

/// The verdict on a printed figure, given the value. Throws InputError if it is of another type.
ClaimResult check_figure(const std::string& printed, const lang::Value& value);
/// The same, where the figure may use these symbols as well as the value's.
ClaimResult check_figure(const std::string& printed, const lang::Value& value,
                         const std::vector<std::string>& symbols);

/// Checks one claim, with every method that is small enough, in Sessions of its own.
CheckedClaim check_claim(lang::Setup setup, const Claim& claim);

RenderedTableOrChart render_table_or_chart(lang::Setup setup, const TableOrChart& item);

/// Checks every claim and makes every table and chart, on all cores. Bad input, or methods that
/// differ, throw one Error that names every such entry.
std::vector<Audit> audit_files(const lang::Setup& setup, const std::vector<ClaimFile>& files);

}  // namespace exacta::audit
