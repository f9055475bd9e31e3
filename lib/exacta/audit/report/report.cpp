#include "exacta/audit/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "exacta/audit/report/claim_markdown.hpp"
#include "exacta/audit/report/claim_result_text.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/read/encoding.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/escape.hpp"

namespace exacta::audit {
namespace {

std::string words(std::string_view text) { return prose(text, Medium::markdown); }

std::string paragraphs(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find("\n\n"), text.size());
    result += "\n" + words(text.substr(0, end)) + "\n";
    text = io::trim(text.substr(end));
  }
  return result;
}

/// Items under their sections, in order of first appearance.
template <class Item>
class Sections {
 public:
  void add(const std::string& name, const Item& entry) {
    const auto [place, is_new] = places_.emplace(name, sections_.size());
    if (is_new) sections_.push_back({name, {}});
    sections_[place->second].second.push_back(&entry);
  }

  auto begin() const { return sections_.begin(); }
  auto end() const { return sections_.end(); }
  std::size_t size() const { return sections_.size(); }
  bool empty() const { return sections_.empty(); }

 private:
  std::vector<std::pair<std::string, std::vector<const Item*>>> sections_;
  std::map<std::string, std::size_t> places_;
};

std::string section_heading(const std::string& name, std::size_t sections) {
  if (name.empty() && sections == 1) return {};
  return fmt::format("\n### {}\n", name.empty() ? "General" : words(name));
}

Sections<CheckedClaim> claim_sections(const Audit& audit) {
  Sections<CheckedClaim> sections;
  for (const CheckedClaim& checked : audit.claims) {
    if (!checked.claim.is_finding) sections.add(checked.claim.section, checked);
  }
  return sections;
}

std::string summary_part(const Audit& audit) {
  const VerdictCounts all = count_verdicts(audit);
  std::string text = paragraphs(audit.file.summary);
  if (all.total() > 0) text += fmt::format("\n**{}.**\n", counts_phrase(all));
  const Sections<CheckedClaim> sections = claim_sections(audit);
  if (sections.size() < 2) return text;
  text += "\n| Section | Claims | Confirmed | Refuted | Undecidable |\n|---|--:|--:|--:|--:|\n";
  for (const auto& [name, claims] : sections) {
    VerdictCounts counts;
    for (const CheckedClaim* checked : claims) counts.add(checked->ruling.verdict);
    text += fmt::format("| {} | {} | {} | {} | {} |\n", name.empty() ? "General" : words(name),
                        counts.total(), counts.confirmed, counts.refuted, counts.undecidable);
  }
  return text;
}

std::string errata_part(const Audit& audit) {
  std::string text;
  int number = 0;
  for (const CheckedClaim& checked : audit.claims) {
    if (!is_erratum(checked)) continue;
    text += fmt::format("\n### Erratum {}: {}\n\n{}", ++number,
                        words(claim_location(checked.claim)), erratum_markdown(checked));
  }
  return text.empty() && count_verdicts(audit).total() > 0 ? "\nNo claim is refuted.\n" : text;
}

std::string undecided_part(const Audit& audit) {
  std::string text;
  for (const CheckedClaim& checked : audit.claims) {
    if (checked.claim.is_finding || checked.ruling.verdict != Verdict::undecidable) continue;
    text += undecided_markdown(checked);
  }
  return text.empty() ? "" : "\n" + text;
}

std::string findings_part(const Audit& audit) {
  std::string answers;
  Sections<CheckedClaim> others;
  for (const CheckedClaim& checked : audit.claims) {
    const Claim& claim = checked.claim;
    if (!claim.is_finding) continue;
    if (claim.question.empty()) {
      others.add(claim.section, checked);
    } else {
      answers +=
          fmt::format("\n### {}{}\n\n{}", claim.section.empty() ? "" : words(claim.section) + ": ",
                      words(claim.question), finding_markdown(checked));
    }
  }
  for (const auto& [name, findings] : others) {
    answers +=
        fmt::format("\n### {}\n", name.empty() ? "New results" : words(name) + ": new results");
    for (const CheckedClaim* checked : findings) answers += "\n" + finding_markdown(*checked);
  }
  return answers;
}

std::string readings_part(const Audit& audit) {
  std::string text;
  for (const Reading& reading : audit.file.readings) {
    // Without a label before it, a rule that opens with `[ ]` would become a checkbox.
    text += fmt::format(
        "- **{}:** {}{}\n", reading.section.empty() ? "General" : words(reading.section),
        sentence(words(reading.rule)), reading.why.empty() ? "" : " *Why:* " + words(reading.why));
  }
  return text.empty() ? "" : "\nWhere the document leaves a rule open, we read it so.\n\n" + text;
}

std::string claims_part(const Audit& audit) {
  const Sections<CheckedClaim> sections = claim_sections(audit);
  if (sections.empty()) return {};
  std::string text =
      "\nArithmetic is exact, and every digit of a real number is certified. A statement that is "
      "*checked for this range* holds at each point of the range, and nothing is asserted beyond "
      "it. Long values are cut here, and whole in [claims.csv](claims.csv).\n";
  for (const auto& [name, claims] : sections) {
    text += section_heading(name, sections.size()) + "\n";
    for (const CheckedClaim* checked : claims) text += claim_markdown(*checked);
  }
  return text;
}

/// Indented, since no text can close such a block as it could a fence.
std::string code_block(std::string_view source) {
  constexpr std::size_t most_lines = 200;
  constexpr std::size_t width = 300;
  std::string text(io::trim(source));
  io::unify_line_ends(text);
  if (text.empty()) return {};
  const std::vector<std::string_view> lines = io::split(text, '\n');
  std::string block = "\n";
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) {
    block +=
        lines[i].empty() ? "\n" : "    " + io::clip(io::shorten_numbers(lines[i]), width) + "\n";
  }
  if (lines.size() <= most_lines) return block;
  return block + fmt::format("    … and {}\n", counted(lines.size() - most_lines, "more line"));
}

std::string definitions_part(const Audit& audit) {
  std::string text;
  for (const lang::Source& source : audit.file.definitions) text += code_block(source.text);
  if (!text.empty()) text.insert(0, "\nThe formulas in this report use these definitions.\n");
  std::set<std::string> symbols(audit.file.symbols.begin(), audit.file.symbols.end());
  for (const Claim& claim : audit.file.claims)
    symbols.insert(claim.symbols.begin(), claim.symbols.end());
  for (const TableOrChart& item : audit.file.exhibits)
    symbols.insert(item.symbols.begin(), item.symbols.end());
  if (symbols.empty()) return text;
  const std::string names = join(std::vector(symbols.begin(), symbols.end()), ", ");
  return fmt::format("\n{} {}.\n{}", code(names, Medium::markdown),
                     symbols.size() == 1 ? "is a symbol" : "are symbols", text);
}

std::string methods_part(const Audit& audit) {
  std::set<std::array<std::string, 3>> methods;
  const auto collect = [&](const ClaimResult& found) {
    for (const lang::MethodUse& use : found.methods)
      methods.insert({use.name, use.method, use.how});
  };
  for (const CheckedClaim& checked : audit.claims) {
    collect(checked.ruling);
    if (checked.correction) collect(*checked.correction);
  }
  if (methods.empty()) return {};
  std::string text =
      "\nEach verdict names first the method that gave its values, then each other that gave the "
      "same, with the largest call that each reached.\n\n| Name | Method | How it works |\n"
      "|---|---|---|\n";
  for (const auto& [name, method, how] : methods) {
    text += fmt::format("| {} | {} | {} |\n", code(name, Medium::markdown),
                        code(method, Medium::markdown), words(how));
  }
  return text;
}

std::string table_or_chart_markdown(const ClaimFile& file, const RenderedTableOrChart& made) {
  const TableOrChart& item = made.exhibit;
  std::string text = paragraphs(item.note);
  if (!made.failure.empty())
    return text + "\nThis could not be made: " + words(made.failure) + "\n";
  const std::string path = table_or_chart_path(file, item);
  std::vector<std::string> notes;
  notes.reserve(made.notes.size() + 1);
  for (const std::string& note : made.notes) notes.push_back(sentence(words(note)));
  if (item.chart_kind.empty()) {
    text += "\n" + made.markdown;
    notes.push_back(fmt::format("In full: [{}.csv]({}).", words(item.file_stem), path));
  } else {
    text += fmt::format("\n![Chart: {}]({})\n", words(item.title), path);
  }
  return notes.empty() ? text : text + "\n" + join(notes, " ") + "\n";
}

std::string tables_and_charts_part(const Audit& audit) {
  Sections<RenderedTableOrChart> sections;
  for (const RenderedTableOrChart& made : audit.exhibits) sections.add(made.exhibit.section, made);
  std::string text;
  for (const auto& [name, items] : sections) {
    const std::string heading = section_heading(name, sections.size());
    text += heading;
    for (const RenderedTableOrChart* made : items) {
      text += fmt::format("\n{} {}\n{}", heading.empty() ? "###" : "####",
                          words(made->exhibit.title), table_or_chart_markdown(audit.file, *made));
    }
  }
  return text;
}

bool is_web_address(std::string_view url) {
  return (url.starts_with("https://") || url.starts_with("http://")) &&
         std::all_of(url.begin(), url.end(), [](char c) {
           return io::is_alphanumeric(c) || io::contains("-._~:/?#&=+%,", std::string_view(&c, 1));
         });
}

}  // namespace

std::string report_path(const ClaimFile& file) { return file.name + ".md"; }

std::string table_or_chart_path(const ClaimFile& file, const TableOrChart& item) {
  return fmt::format("{}/{}.{}", file.name, item.file_stem,
                     item.chart_kind.empty() ? "csv" : "svg");
}

std::string citation(const ClaimFile& file) {
  std::string text = "*" + words(file.title) + "*";
  if (is_web_address(file.url)) text = fmt::format("[{}]({})", text, file.url);
  if (!file.author.empty()) text += ", by " + words(file.author);
  if (!file.date.empty()) text += " (" + words(file.date) + ")";
  if (!file.url.empty() && !is_web_address(file.url)) text += ", at " + words(file.url);
  return text;
}

std::string report_text(const Audit& audit) {
  const std::array<std::pair<std::string, std::string>, 8> parts{{
      {"Errata", errata_part(audit)},
      {"Not decided", undecided_part(audit)},
      {"Answers and new results", findings_part(audit)},
      {"Readings of the rules", readings_part(audit)},
      {"Every claim", claims_part(audit)},
      {"Tables and charts", tables_and_charts_part(audit)},
      {"Definitions", definitions_part(audit)},
      {"Methods", methods_part(audit)},
  }};
  std::vector<std::string> contents;
  std::string body;
  for (const auto& [title, text] : parts) {
    if (text.empty()) continue;
    contents.push_back(
        fmt::format("[{}](#{})", title, io::replace_all(io::lowercase(title), " ", "-")));
    body += fmt::format("\n## {}\n{}", title, text);
  }
  return fmt::format("{}\n# Report: {}\n\nA check of {}.\n\n## Summary\n{}\n{}\n{}", report_mark,
                     words(audit.file.title), citation(audit.file), summary_part(audit),
                     join(contents, " · "), body);
}

}  // namespace exacta::audit
