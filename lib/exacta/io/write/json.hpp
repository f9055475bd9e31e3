// The one writer of JSON. It has no numbers: every number is written as a string, so that no reader
// rounds it.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace exacta::io {

class Json {
 public:
  using Array = std::vector<Json>;
  /// The fields are written in this order.
  using Object = std::vector<std::pair<std::string, Json>>;

  /// null.
  Json() = default;
  template <std::same_as<bool> Truth>
  Json(Truth truth) : value_(truth) {}
  Json(std::string text) : value_(std::move(text)) {}
  Json(std::string_view text) : value_(std::string(text)) {}
  Json(const char* text) : value_(std::string(text)) {}
  Json(Array items) : value_(std::move(items)) {}
  Json(Object fields) : value_(std::move(fields)) {}

  /// The array of `convert(item)` for each item.
  template <class Items, class Convert = std::identity>
  static Json array_of(const Items& items, const Convert& convert = {}) {
    Array array;
    array.reserve(items.size());
    for (const auto& item : items) array.emplace_back(convert(item));
    return array;
  }

  /// This object with further fields at its end.
  Json with(const Object& more) const;

  /// `{"a": "1", "b": [true, null]}`.
  std::string one_line() const;
  /// Each item and field on a line of its own, indented by two spaces a level. This layout is for
  /// people, so a line break in a string is spelt `\n`.
  std::string indented() const;

 private:
  class Writer;

  std::variant<std::monostate, bool, std::string, Array, Object> value_;
};

/// `"name": `, for a caller that writes an object one field at a time.
std::string json_key(std::string_view name);

}  // namespace exacta::io
