#include "support/language.hpp"

#include "exacta/base/parallel.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::test {

lang::Setup catalog_setup(const std::string& method, bool cross_check) {
  return {.registry = &catalog::registry(), .method = method, .cross_check = cross_check};
}

std::string value_of(const std::string& text, const lang::Setup& setup) {
  std::string value;
  with_deep_stack([&] { value = lang::to_text(lang::Session(setup).evaluate(text)); });
  return value;
}

Refusal refusal_of(const std::string& text, const lang::Setup& setup) {
  try {
    return {Status::done, value_of(text, setup)};
  } catch (const Error& error) {
    return {error.status(), error.what()};
  }
}

}  // namespace exacta::test
