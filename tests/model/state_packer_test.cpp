#include "exacta/model/language/state_packer.hpp"

#include <map>
#include <string>

#include "exacta/lang/print.hpp"
#include "support/catch.hpp"
#include "support/random_value.hpp"

namespace exacta::model {

TEST_CASE("a packed state reads back as itself, and only equal states pack alike") {
  std::mt19937_64 random(2);
  StatePacker packer;
  StatePacker::Buffer buffer;
  lang::List states{INT64_MIN, INT64_MAX, lang::Value::fraction(INT32_MIN, INT32_MAX)};
  for (int x = -300; x <= 300; ++x) states.emplace_back(x);
  for (std::size_t length = 245; length < 255; ++length) {
    states.emplace_back(lang::List(length, INT64_MIN));
    states.emplace_back(lang::List(length, INT64_MIN));
    states.emplace_back(std::string(length + 3765, 'x'));
  }
  for (int i = 0; i < 3000; ++i) states.push_back(test::random_value(random, 4));
  std::map<std::string, std::string> packed_by_text;
  for (const lang::Value& state : states) {
    const std::string text = lang::to_source(state);
    INFO(text);
    const std::string packed(packer.pack(state, buffer).state);
    REQUIRE((packer.unpack(packed) == state));
    REQUIRE(packed_by_text.try_emplace(text, packed).first->second == packed);
  }
  CHECK(packer.pack(lang::List{3, 0, 12}, buffer).state.size() == 5);
}

}  // namespace exacta::model
