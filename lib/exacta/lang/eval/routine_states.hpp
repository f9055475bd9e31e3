// What one evaluator knows about the routines that it runs. The routines themselves never change,
// as other threads may be running them too.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "exacta/lang/program/program.hpp"

namespace exacta::lang {

struct RoutineState {
  /// The routine as it was first defined, which stands for it in the keys of remembered results.
  const Routine* original;
  /// The same with all its clauses.
  const Routine* routine;
  /// Its calls that have not yet returned.
  std::uint32_t active = 0;
  bool recursive = false;
  bool has_remembered = false;
  /// The value of a constant, once it has been needed.
  std::optional<Value> constant{};
};

/// What a function value holds on to once it has left its Session.
struct ProgramSnapshot {
  std::shared_ptr<const Program> program;
  Extensions extensions;
  bool extends_base;
  /// Those of the functions that had come into that Session from others.
  std::vector<std::shared_ptr<const ProgramSnapshot>> imported;
};

class RoutineStates {
 public:
  RoutineState& of(const Routine& routine) {
    Recent& recent = recent_[reinterpret_cast<std::uintptr_t>(&routine) / sizeof(Routine) % 64];
    if (recent.routine != &routine) [[unlikely]] {
      recent = {&routine, &find(routine)};
    }
    return *recent.state;
  }
  /// Null if the routine has not been run. It changes nothing.
  const RoutineState* peek(const Routine& original) const;

  /// Follows the extensions of this Program from now on.
  void serve(std::shared_ptr<Program> program) { program_ = std::move(program); }
  /// Runs the same routines as another, which must outlive this.
  void follow(const RoutineStates& leader) { leader_ = &leader; }
  /// Takes up new extensions, and drops the values of constants.
  void refresh();

  /// Gets ready to call a function from a Session, and keeps its program alive. Throws InputError
  /// if a routine would then have two different sets of clauses.
  void import(const std::shared_ptr<const ProgramSnapshot>& snapshot);
  /// The value, with each function in it holding on to its program.
  Value exported(const Value& value);

 private:
  struct Recent {
    const Routine* routine = nullptr;
    RoutineState* state = nullptr;
  };

  RoutineState& find(const Routine& routine);
  const Routine* latest(const Routine& original) const;
  void require_same_clauses(const ProgramSnapshot& snapshot) const;

  std::array<Recent, 64> recent_{};
  /// By original.
  std::unordered_map<const Routine*, RoutineState> states_;
  std::shared_ptr<Program> program_;
  const RoutineStates* leader_ = nullptr;
  std::vector<std::shared_ptr<const ProgramSnapshot>> imported_;
  Extensions imported_extensions_;
  /// Null if it has to be made again.
  std::shared_ptr<const ProgramSnapshot> snapshot_;
};

}  // namespace exacta::lang
