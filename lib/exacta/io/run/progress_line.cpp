#include "exacta/io/run/progress_line.hpp"

#include <fmt/format.h>

namespace exacta::io {
namespace {

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", seconds);
  if (seconds < 5400) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

std::string progress_line(const std::optional<Progress::Snapshot>& work, double seconds) {
  if (!work) return "working, " + duration_text(seconds);
  std::string line = fmt::format("{}, {}", work->label.substr(0, 40), duration_text(seconds));
  if (work->done == 0) return line;
  if (work->done > work->total) return fmt::format("{}: {} so far", line, work->done);
  const double share = static_cast<double>(work->done) / static_cast<double>(work->total);
  return fmt::format("{}: {:.0f}%, about {} left", line, 100 * share,
                     duration_text(work->seconds * (1 - share) / share));
}

}  // namespace exacta::io
