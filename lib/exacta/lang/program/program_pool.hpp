// Definitions that many Sessions need, read once for each Session that runs at the same time.
// A Session borrows a Program that holds them, and gives it back as it found it.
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
  std::unique_ptr<Program> borrow(const std::string& method);
  void give_back(std::unique_ptr<Program> program);

 private:
  const Registry& registry_;
  std::vector<Source> definitions_;
  std::mutex mutex_;
  /// By method.
  std::map<std::string, std::vector<std::unique_ptr<Program>>> idle_;
};

}  // namespace exacta::lang
