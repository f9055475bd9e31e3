#include "exacta/audit/claims/toml_entry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/exact/errors.hpp"
#include "exacta/exact/utf8.hpp"
#include "exacta/exact/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::audit {
namespace {

std::string_view rest_of_line(std::string_view file, toml::source_position from) {
  for (std::size_t line = 1; line < from.line; ++line) file.remove_prefix(file.find('\n') + 1);
  file = file.substr(0, file.find('\n'));
  return file.substr(first_characters(file, from.column - 1).size());
}

}  // namespace

toml::table parse_toml(const lang::Source& file) {
  try {
    return toml::parse(file.text);
  } catch (const toml::parse_error& error) {
    const toml::source_position at = error.source().begin;
    throw InputError(fmt::format("{}:{}:{}: this is not valid TOML. {}", file.file, at.line,
                                 at.column, error.description()));
  }
}

void TomlEntry::allow(const std::vector<std::string>& keys) const {
  for (const auto& item : *table_) {
    const std::string_view key = item.first.str();
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    const std::string nearest = lang::did_you_mean(key, keys);
    refuse(key, fmt::format("unknown key `{}` in {}{}", key, what_,
                            nearest.empty() ? "; the keys are " + join(keys, ", ") : nearest));
  }
}

void TomlEntry::require(std::string_view key) const {
  if (!has(key)) refuse(key, fmt::format("{} needs `{}`", what_, key));
}

void TomlEntry::needs(std::string_view key, std::string_view other) const {
  if (has(key) && !has(other)) refuse(key, fmt::format("`{}` needs `{}` beside it", key, other));
}

void TomlEntry::excludes(std::string_view key, std::string_view other,
                         std::string_view advice) const {
  if (!has(key) || !has(other)) return;
  refuse(key, fmt::format("{} cannot have both `{}` and `{}`{}{}", what_, other, key,
                          advice.empty() ? "" : "; ", advice));
}

std::string TomlEntry::text(std::string_view key) const {
  const std::optional<lang::Source> found = source(key);
  return found ? std::string(io::trim(found->text)) : std::string();
}

std::string TomlEntry::date(std::string_view key) const {
  if (const auto* day = table_->get_as<toml::date>(key)) {
    return fmt::format("{:04}-{:02}-{:02}", (*day)->year, (*day)->month, (*day)->day);
  }
  if (const auto* year = table_->get_as<std::int64_t>(key)) return std::to_string(year->get());
  return text(key);
}

std::string TomlEntry::choice(std::string_view key, const std::vector<std::string>& words,
                              std::string_view otherwise) const {
  std::string word = has(key) ? text(key) : std::string(otherwise);
  if (std::find(words.begin(), words.end(), word) == words.end()) {
    refuse(key, fmt::format("`{}` is \"{}\", and must be one of {}{}", key, word, join(words, ", "),
                            lang::did_you_mean(word, words)));
  }
  return word;
}

bool TomlEntry::flag(std::string_view key) const {
  if (!has(key)) return false;
  const auto* value = table_->get_as<bool>(key);
  if (value == nullptr) refuse(key, fmt::format("`{}` must be true or false, without quotes", key));
  return value->get();
}

std::optional<long> TomlEntry::number(std::string_view key, long least, long most) const {
  if (!has(key)) return std::nullopt;
  const auto* value = table_->get_as<std::int64_t>(key);
  if (value == nullptr || value->get() < least || value->get() > most) {
    refuse(key, fmt::format("`{}` must be a whole number from {} to {}, without quotes", key, least,
                            most));
  }
  return value->get();
}

lang::Source TomlEntry::source_of(const toml::node& node, std::string_view key) const {
  const auto* value = node.as_string();
  if (value == nullptr) refuse(key, fmt::format("`{}` must be text in quotes", key));
  if (io::trim(value->get()).empty()) refuse(key, fmt::format("`{}` is empty", key));
  const toml::source_position at = node.source().begin;
  const std::string_view opening = rest_of_line(file_->text, at);
  const bool triple = opening.starts_with(R"(""")") || opening.starts_with("'''");
  // TOML drops a line break that directly follows the opening quotes.
  if (triple && opening.size() == 3) return {value->get(), file_->file, at.line + 1U};
  return {.text = value->get(),
          .file = file_->file,
          .first_line = at.line,
          .first_column = at.column + (triple ? 3U : 1U)};
}

std::optional<lang::Source> TomlEntry::source(std::string_view key) const {
  if (!has(key)) return std::nullopt;
  return source_of(*table_->get(key), key);
}

std::vector<lang::Source> TomlEntry::sources(std::string_view key) const {
  if (!has(key)) return {};
  const toml::node& node = *table_->get(key);
  if (!node.is_array()) return {source_of(node, key)};
  std::vector<lang::Source> result;
  for (const toml::node& item : *node.as_array()) result.push_back(source_of(item, key));
  return result;
}

std::vector<TomlEntry> TomlEntry::entries(std::string_view key) const {
  if (!has(key)) return {};
  const toml::node& node = *table_->get(key);
  if (!node.is_array_of_tables()) {
    refuse(key, fmt::format("each {0} starts with [[{0}]], in double brackets", key));
  }
  std::vector<TomlEntry> result;
  for (const toml::node& item : *node.as_array()) {
    result.emplace_back(*item.as_table(), *file_, fmt::format("a {}", key));
  }
  return result;
}

std::string TomlEntry::place(std::string_view key) const {
  const auto found = table_->find(key);
  const toml::source_region& region =
      found == table_->end() ? table_->source() : found->first.source();
  return fmt::format("{}:{}", file_->file, std::max<std::size_t>(region.begin.line, 1));
}

void TomlEntry::refuse(std::string_view key, std::string_view message) const {
  throw InputError(fmt::format("{}: {}", place(key), message));
}

}  // namespace exacta::audit
