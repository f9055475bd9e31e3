#include "exacta/lang/program/loaded_definitions.hpp"

namespace exacta::lang {

std::shared_ptr<const Program> LoadedDefinitions::program(const std::string& method) {
  const std::lock_guard lock(mutex_);
  if (const auto known = by_method_.find(method); known != by_method_.end()) return known->second;
  const auto program = std::make_shared<Program>(registry_, method);
  program->load(definitions_);
  return by_method_[method] = program;
}

}  // namespace exacta::lang
