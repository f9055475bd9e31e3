// Counts and lists as messages write them, whatever the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace exacta {

/// `1,200`.
std::string grouped(std::uint64_t count);

/// `1 claim`, `1,200 claims`.
std::string counted(std::uint64_t count, std::string_view noun);

std::string join(const std::vector<std::string>& parts, std::string_view separator);

}  // namespace exacta
