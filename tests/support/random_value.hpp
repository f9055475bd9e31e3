#pragma once

#include <random>

#include "exacta/lang/value.hpp"

namespace exacta::test {

/// Any value without reals or functions, with lists nested up to `depth` deep.
inline lang::Value random_value(std::mt19937_64& random, int depth) {
  const auto number = [&]() -> Integer {
    return Integer((Integer(random()) << 64U) + random()) >> random() % 128;
  };
  switch (random() % (depth > 0 ? 7 : 5)) {
    case 0:
      return Integer(number() - number());
    case 1:
      return ratio(Integer(number() - number()), Integer(number()) + 1);
    case 2:
      return random() % 2 == 0;
    case 3:
      return lang::Value::infinity(random() % 2 == 0 ? 1 : -1);
    case 4:
      return std::string("a\"\\\n\t#;♠").substr(random() % 8);
    default:
      lang::List items(random() % 4);
      for (lang::Value& item : items) item = random_value(random, depth - 1);
      return items;
  }
}

}  // namespace exacta::test
