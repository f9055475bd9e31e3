// Expressions in, text out, with every name of the catalog.
#pragma once

#include <string>

#include "exacta/base/errors.hpp"
#include "exacta/lang/session.hpp"

namespace exacta::test {

lang::Setup catalog_setup(const std::string& method = {}, bool cross_check = false);

/// What `exacta eval` prints, without the line end.
std::string value_of(const std::string& text, const lang::Setup& setup = catalog_setup());

struct Refusal {
  Status status = Status::done;
  std::string message;
};

/// The error that the expression ends in. Status `done`, with the value, if there is none.
Refusal refusal_of(const std::string& text, const lang::Setup& setup = catalog_setup());

}  // namespace exacta::test
