#include "exacta/audit/claims/toml_entry.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::audit {

class TomlEntry::Positions {
 public:
  explicit Positions(std::string_view text) : text_(text) {
    toml::source_position at{1, 1};
    for (std::size_t offset = 0; offset < text.size(); ++at.column) {
      if (at.column % mark_spacing == 1) marks_.emplace_back(at, offset);
      if (text[offset] == '\n') at = {at.line + 1, 0};
      offset += std::max<std::size_t>(first_characters(text.substr(offset, 4), 1).size(), 1);
    }
  }

  std::string_view text_from(toml::source_position at) const {
    const auto after = std::partition_point(marks_.begin(), marks_.end(),
                                            [&](const auto& mark) { return mark.first <= at; });
    if (after == marks_.begin()) return {};
    const auto& [mark, offset] = *std::prev(after);
    const std::string_view rest = text_.substr(offset);
    return rest.substr(first_characters(rest, at.column - mark.column).size());
  }

 private:
  /// A whole file may stand on one line, as an array of inline tables.
  static constexpr toml::source_index mark_spacing = 256;

  std::string_view text_;
  std::vector<std::pair<toml::source_position, std::size_t>> marks_;
};

TomlEntry::TomlEntry(const toml::table& table, const lang::Source& file, std::string what)
    : table_(&table),
      file_(&file),
      what_(std::move(what)),
      positions_(std::make_shared<Positions>(file.text)) {}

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
  const std::string_view opening = positions_->text_from(at);
  const bool triple = opening.starts_with(R"(""")") || opening.starts_with("'''");
  // TOML drops a line break that directly follows the opening quotes.
  if (triple && opening.substr(3).starts_with('\n'))
    return {value->get(), file_->file, at.line + 1U};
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
    TomlEntry& entry = result.emplace_back(*this);
    entry.table_ = item.as_table();
    entry.what_ = fmt::format("a {}", key);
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
