// Every printed figure of the bundled documents is really compared: no digit of it is idle.
#include <algorithm>
#include <filesystem>

#include "exacta/audit/claims/check_claims.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/io/text.hpp"
#include "support/catch.hpp"
#include "support/paths.hpp"

namespace exacta::audit {
namespace {

/// The figure with each digit changed in turn, and with each word for a value replaced.
std::vector<std::string> alterations(const std::string& printed) {
  std::vector<std::string> altered;
  const std::vector<std::pair<std::string, std::string>> swaps{
      {"true", "false"}, {"false", "true"}, {"oo", "99"}, {"∞", "99"}};
  for (std::size_t i = 0; i < printed.size(); ++i) {
    if (io::is_digit(printed[i])) {
      altered.push_back(printed);
      altered.back()[i] = printed[i] == '9' ? '8' : static_cast<char>(printed[i] + 1);
    }
    for (const auto& [word, other] : swaps) {
      if (printed.compare(i, word.size(), word) != 0) continue;
      altered.push_back(std::string(printed).replace(i, word.size(), other));
    }
  }
  if (altered.empty()) {
    const auto letter = std::find_if(printed.begin(), printed.end(), io::is_letter);
    altered.push_back(letter == printed.end() ? "[0]"
                                              : io::replace_all(printed, {&*letter, 1}, "#"));
  }
  return altered;
}

/// What is wrong in an erratum, as its report lists it.
std::vector<std::string> faults_of(const std::string& printed, const ClaimResult& found) {
  if (found.match.differences.empty()) return {printed};
  std::vector<std::string> faults;
  for (const Difference& item : found.match.differences)
    faults.push_back(item.where + item.printed);
  return faults;
}

void alter_figures(const ClaimFile& file, std::size_t& figures) {
  lang::Setup setup{.registry = &catalog::registry(), .definitions = file.definitions};
  lang::declare_symbols(setup, file.symbols, "symbols");
  for (const Claim& claim : file.claims) lang::declare_symbols(setup, claim.symbols, "symbols");
  lang::Session session(setup);
  for (const Claim& claim : file.claims) {
    if (!claim.compute) continue;
    ++figures;
    const lang::Value value = session.evaluate(session.compile(*claim.compute));
    const ClaimResult original = check_figure(claim.printed, value);
    CAPTURE(claim.id, claim.printed);
    REQUIRE(original.verdict == claim.expect);
    for (const std::string& altered : alterations(claim.printed)) {
      CAPTURE(altered);
      const ClaimResult found = check_figure(altered, value);
      if (original.verdict == Verdict::confirmed) {
        CHECK(found.verdict == Verdict::refuted);
      } else {
        CHECK((found.match.agrees ||
               faults_of(altered, found) != faults_of(claim.printed, original)));
      }
    }
  }
}

TEST_CASE("altering any printed figure of a bundled document is noticed") {
  std::size_t figures = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(test::source_dir() / "data/claims")) {
    const ClaimFile file = parse_claim_file({test::contents(entry.path()), entry.path().string()});
    with_deep_stack([&] { alter_figures(file, figures); });
  }
  CHECK(figures > 0);
}

}  // namespace
}  // namespace exacta::audit
