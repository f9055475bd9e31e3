#include "exacta/io/write/json.hpp"

#include <nlohmann/json.hpp>

#include "support/catch.hpp"

using exacta::io::Json;

TEST_CASE("JSON is written on one line, or indented as nlohmann's library indents it") {
  const Json json = Json::Object{{"z", "two\nlines, \"quoted\" \\u000a"},
                                 {"none", Json()},
                                 {"items", Json::Array{true, Json::Object{{"a", false}}, "é"}},
                                 {"words", Json::array_of(std::vector<std::string>{"x", ""})},
                                 {"no items", Json::Array{}},
                                 {"no \"fields\"", Json::Object{}}};
  CHECK(json.one_line() ==
        R"({"z": "two\u000alines, \"quoted\" \\u000a", "none": null, )"
        R"("items": [true, {"a": false}, "é"], "words": ["x", ""], "no items": [], )"
        R"("no \"fields\"": {}})");
  CHECK(json.indented() == nlohmann::ordered_json::parse(json.one_line()).dump(2));
}

TEST_CASE("JSON is valid whatever bytes a string holds") {
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) bytes += static_cast<char>(byte);
  const Json json = Json::Object{{bytes, bytes}};
  const auto read = nlohmann::json::parse(json.indented());
  CHECK(read == nlohmann::json::parse(json.one_line()));
  CHECK(read.front().get<std::string>().starts_with(bytes.substr(0, 128)));
}
