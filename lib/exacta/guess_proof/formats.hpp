// What `guess --prove` prints after the guess.
#pragma once

#include <string>

#include "exacta/guess_proof/guess_proof.hpp"
#include "exacta/io/write/json.hpp"

namespace exacta::guess_proof {

// Each says which form the verdict is on, and then gives the result as `prove` does.
std::string attempt_text(const Attempt& proof);
std::string attempt_latex(const Attempt& proof);
std::string attempt_pari(const Attempt& proof);
/// The fields of `result_json`, and `form`, `statement` and `ranges`.
io::Json attempt_json(const Attempt& proof);

}  // namespace exacta::guess_proof
