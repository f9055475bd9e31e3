#include "exacta/lang/program/program_pool.hpp"

#include <utility>

namespace exacta::lang {

std::unique_ptr<Program> LoadedDefinitions::borrow(const std::string& method) {
  std::unique_ptr<Program> program;
  {
    const std::lock_guard lock(mutex_);
    if (std::vector<std::unique_ptr<Program>>& idle = idle_[method]; !idle.empty()) {
      program = std::move(idle.back());
      idle.pop_back();
      return program;
    }
  }
  program = std::make_unique<Program>(registry_, method);
  program->load(definitions_);
  program->mark();
  return program;
}

void LoadedDefinitions::give_back(std::unique_ptr<Program> program) {
  if (!program->return_to_mark()) return;
  const std::lock_guard lock(mutex_);
  std::vector<std::unique_ptr<Program>>& idle = idle_[program->method()];
  idle.push_back(std::move(program));
}

}  // namespace exacta::lang
