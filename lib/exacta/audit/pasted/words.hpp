// Finding words and signs in a line that mixes formulas with prose. "Outer" means outside every
// bracket, string and comment.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace exacta::audit::pasted {

/// The text with a `?` for each character inside a bracket, a string or a comment, so that a search
/// finds only outer ones. The outer brackets themselves stay.
std::string outer_part(std::string_view text);

std::vector<std::string_view> split_outer(std::string_view text, std::string_view separator);

/// The place of the bracket that closes the one at `open`, or npos.
std::size_t closing_bracket(std::string_view text, std::size_t open);

/// Each name, in order. `2k` has the name `k`.
std::vector<std::string_view> names_in(std::string_view text);
bool has_name(std::string_view text, std::string_view name);
std::string with_name_replaced(std::string_view text, std::string_view name, std::string_view by);

/// Whether the text has a name from a list such as `|for|if|`, in any letter case.
bool has_word_among(std::string_view text, std::string_view words);

/// Removes a leading phrase and the spaces after it, in any letter case.
bool take_phrase(std::string_view& text, std::string_view phrase);

/// Whether it has an outer `=`, `<`, `≥` or the like.
bool has_relation(std::string_view text);

/// The sides of `x = y == z`. One piece if it is anything but a chain of equations.
std::vector<std::string_view> sides_of_equation(std::string_view text);

/// Whether it reads a term of the sequence, as `a(n-1)` does.
bool has_term(std::string_view text);

/// Whether it names an OEIS entry, as `A000045` does.
bool has_entry_number(std::string_view text);

/// Whether two words follow one another, as they do in a sentence and not in a formula.
bool is_prose(std::string_view text);

}  // namespace exacta::audit::pasted
