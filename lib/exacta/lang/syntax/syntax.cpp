#include "exacta/lang/syntax/syntax.hpp"

#include <array>

#include "exacta/base/errors.hpp"

namespace exacta::lang {

std::string_view spelling(Relation relation) {
  static constexpr std::array<std::string_view, 6> signs{"==", "!=", "<", "<=", ">", ">="};
  return signs.at(static_cast<std::size_t>(relation));
}

void fail_at(const Node& node, const std::string& message) {
  throw InputError(message + point_at(*node.source, node.offset));
}

}  // namespace exacta::lang
