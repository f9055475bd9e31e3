#include "exacta/guess_proof/formats.hpp"

#include <fmt/format.h>

#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/prove/write/formats.hpp"

namespace exacta::guess_proof {
namespace {

/// One line.
std::string standing_of(const Attempt& proof) {
  if (proof.result.verdict == prove::Verdict::undecided) return "The formula remains a conjecture.";
  const std::string form = proof.form == "in_own_values" ? "formula in the variable's own values"
                                                         : io::replace_all(proof.form, "_", " ");
  std::string ranges = io::replace_all(join(proof.ranges, ", "), "\n", " ");
  if (!proof.bindings.empty()) ranges += ", with " + join(proof.bindings, " and ");
  if (proof.result.verdict == prove::Verdict::refuted) {
    return fmt::format("The {} does not hold for all of {}.", form, ranges);
  }
  return fmt::format("The {} is proved for {}.{}", form, ranges,
                     proof.form == "formula" ? "" : " The proof does not cover the other forms.");
}

}  // namespace

std::string attempt_text(const Attempt& proof) {
  return "\n" + standing_of(proof) + "\n" + prove::result_text(proof.result);
}

std::string attempt_latex(const Attempt& proof) {
  const std::string opening = "\n% " + standing_of(proof) + "\n";
  if (proof.result.proof) return opening + prove::result_latex(proof.result);
  return opening + "% " + io::replace_all(prove::verdict_text(proof.result), "\n", "\n% ") + "\n";
}

std::string attempt_pari(const Attempt& proof) {
  return "\n\\\\ " + standing_of(proof) + "\n" + prove::result_pari(proof.result);
}

io::Json attempt_json(const Attempt& proof) {
  return prove::result_json(proof.result)
      .with({{"form", proof.form},
             {"statement", proof.statement.empty() ? io::Json() : io::Json(proof.statement)},
             {"ranges", io::Json::array_of(proof.ranges)}});
}

}  // namespace exacta::guess_proof
