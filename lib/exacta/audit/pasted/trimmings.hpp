// What stands around the formulas of an OEIS line: signatures, labels and remarks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace exacta::audit::pasted {

/// Without `%F A000045`, `(Start)`, `(End)` and `- _Name_, Jan 01 2000`, on each line. A signature
/// that goes on to claim something is added to `corrections`.
std::string without_signatures(std::string_view text, std::vector<std::string>& corrections);

/// Each without its full stop. With `by_line`, a full stop may also end a line.
std::vector<std::string_view> sentences_of(std::string_view text, bool by_line);

/// Without `Conjecture:`, `(ii)`, `D-finite with recurrence` or `It follows that`. A condition in
/// the label stays: `Empirical for n > 2: ...` becomes `for n > 2, ...`.
/// An unusual label gets a note, and one that may change the claim is refused.
std::string without_label(std::string_view sentence, std::vector<std::string>& notes);

/// Whether the text is words alone, such as `see the note`, `Cf. A000001` or `Sawhney, 2017`.
bool is_remark(std::string_view text);

/// Whether a sentence may take back a part of the one before it, as `This fails at first` does.
bool may_withdraw(std::string_view remark);

/// Whether a remark inside the formula's sentence may change what the formula claims, as `except
/// the first term` does.
bool may_restrict(std::string_view remark);

[[noreturn]] void refuse_words(std::string_view words);

/// Whether the text claims something, with a relation or as a generating function.
bool makes_claim(std::string_view text);

}  // namespace exacta::audit::pasted
