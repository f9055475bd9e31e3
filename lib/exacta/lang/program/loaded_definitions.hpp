// Definitions that many Sessions need. They are read once for each method, and never change.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "exacta/lang/program/program.hpp"

namespace exacta::lang {

class LoadedDefinitions {
 public:
  LoadedDefinitions(const Registry& registry, std::vector<Source> definitions)
      : registry_(registry), definitions_(std::move(definitions)) {}

  /// Throws InputError for a faulty definition or an unknown method.
  std::shared_ptr<const Program> program(const std::string& method);

 private:
  const Registry& registry_;
  std::vector<Source> definitions_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Program>> by_method_;
};

}  // namespace exacta::lang
