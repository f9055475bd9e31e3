// Values as text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "exacta/lang/value.hpp"

namespace exacta::lang {

/// The places that a real gets unless more or fewer are asked for.
inline constexpr long default_real_places = 20;

/// The bare value: `31/56`, `[1/9, 1/3]`, `true`, `oo`, a string without quotes (with them inside a
/// list). With `places`, fractions and reals are correctly rounded decimals; integers stay whole.
std::string to_text(const Value& value, std::optional<long> places = std::nullopt);

/// `to_text` in the pieces that the cores made. Writing them in turn saves a copy of a long list.
std::vector<std::string> to_text_pieces(const Value& value, std::optional<long> places);

/// Text that evaluates to the value, for any value without reals or functions.
std::string to_source(const Value& value);

/// `to_source` cut to about `width` characters, for messages. Quick on huge values, never throws.
std::string abbreviate(const Value& value, std::size_t width = 60);

/// The type and the value, for messages: `the list [1, 2]`.
std::string describe(const Value& value);

}  // namespace exacta::lang
