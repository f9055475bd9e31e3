// How far long work has come, in words.
#pragma once

#include <optional>
#include <string>

#include "exacta/base/progress.hpp"

namespace exacta::io {

/// `rows, 12 s: 40%, about 18 s left`, for work that has run this long in all.
std::string progress_line(const std::optional<Progress::Snapshot>& work, double seconds);

}  // namespace exacta::io
