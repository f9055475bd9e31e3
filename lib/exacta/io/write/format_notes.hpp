// Notes on a table that its format can hold, but that the format's users would not accept.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "exacta/io/write/table.hpp"

namespace exacta::io {

using NoteSink = std::function<void(const std::string& note)>;

/// Reads a table's lines in order, and gives a note on the first fault of each kind.
class FormatNotes {
 public:
  /// Without a sink it does nothing.
  FormatNotes(Style style, NoteSink sink) : style_(style), sink_(std::move(sink)) {}

  /// The next whole lines.
  void read(std::string_view lines);

 private:
  enum class Fault : std::uint8_t { index, value, rounding, character, length };

  void read_bfile_line(std::string_view line);
  void read_latex_line(std::string_view line);
  void give(Fault fault, const std::string& note);

  Style style_;
  NoteSink sink_;
  std::set<Fault> given_;
  std::optional<lang::Value> last_index_;
};

}  // namespace exacta::io
