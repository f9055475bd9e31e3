// One table of a claim file, read key by key. Every error names the file and the line.
#pragma once

#include <toml++/toml.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "exacta/lang/source.hpp"

namespace exacta::audit {

/// Throws InputError for text that is not TOML.
toml::table parse_toml(const lang::Source& file);

class TomlEntry {
 public:
  /// `what` names the entry in messages: `a claim`.
  TomlEntry(const toml::table& table, const lang::Source& file, std::string what);

  /// Refuses any other key.
  void allow(const std::vector<std::string>& keys) const;
  void require(std::string_view key) const;
  /// Refuses `key` without `other`, or with it.
  void needs(std::string_view key, std::string_view other) const;
  void excludes(std::string_view key, std::string_view other, std::string_view advice = {}) const;

  bool has(std::string_view key) const { return table_->contains(key); }

  // Each of these gives an empty value for a missing key, and refuses a value of another type.
  std::string text(std::string_view key) const;
  /// A string, a TOML date, or a year.
  std::string date(std::string_view key) const;
  /// One of the words, or `otherwise` for a missing key.
  std::string choice(std::string_view key, const std::vector<std::string>& words,
                     std::string_view otherwise) const;
  bool flag(std::string_view key) const;
  std::optional<long> number(std::string_view key, long least, long most) const;
  std::optional<lang::Source> source(std::string_view key) const;
  /// A list of strings, or one string.
  std::vector<lang::Source> sources(std::string_view key) const;
  /// The `[[key]]` entries.
  std::vector<TomlEntry> entries(std::string_view key) const;

  /// `paper.toml:12`: the line of the key, or of the entry if it has none.
  std::string place(std::string_view key = {}) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;

 private:
  lang::Source source_of(const toml::node& node, std::string_view key) const;

  const toml::table* table_;
  const lang::Source* file_;
  std::string what_;
  /// Finds a line and column in the file. All the entries of a file share it.
  class Positions;
  std::shared_ptr<const Positions> positions_;
};

}  // namespace exacta::audit
