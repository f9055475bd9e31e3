// Turns the trees that the evaluator runs into terms with the same values.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "exacta/lang/program/program.hpp"
#include "exacta/prove/check/read/problem.hpp"

namespace exacta::prove {

class Translator {
 public:
  /// The slots of one function's frame, and the variables that their terms may have.
  struct Frame {
    std::vector<std::optional<Term>> slots;
    std::set<std::string> variables;
  };

  Translator(const lang::Extensions& extensions, Problem& problem)
      : extensions_(extensions), problem_(problem) {}

  Term number(const lang::Node& node, Frame& frame);
  Term statement(const lang::Node& node, Frame& frame);

  /// Throws UndecidedError.
  [[noreturn]] static void refuse(const lang::Node& node, const std::string& what);

 private:
  // translator.cpp
  Term value(const lang::Node& node, Frame& frame);
  Term arithmetic(const lang::Node& node, Frame& frame);
  Term comparison(const lang::Node& node, Frame& frame);
  Term branches(const lang::Node& node, std::size_t first, Frame& frame);
  Term loop(const lang::Node& node, Kind kind, std::size_t clause, Frame& frame);
  Term implied_product(const lang::Node& node, Frame& frame);
  Term builtin_call(const lang::Node& node, Frame& frame);
  std::optional<Term> rounded_log(const lang::Node& node, bool rounds_up, Frame& frame);

  // user_functions.cpp
  const lang::Routine& latest(const lang::Routine& routine) const;
  bool is_recursive(const lang::Routine& routine);
  Term user_call(const lang::Node& node, Frame& frame);
  Term recursive_call(const lang::Node& node, const lang::Routine& routine,
                      const std::vector<Term>& arguments);
  Term body_of(const lang::Node& site, const lang::Routine& routine, Frame& frame);
  void list_definition(const lang::Routine& routine, const std::vector<std::optional<Term>>& fixed);

  const lang::Extensions& extensions_;
  Problem& problem_;
  std::map<const lang::Routine*, bool> recursive_;
  /// A recursive function has a name for each choice of its arguments that are not integers.
  std::map<std::pair<const lang::Routine*, std::vector<std::optional<Term>>>, std::string> names_;
  std::set<const lang::Routine*> listed_;
  long nodes_read_ = 0;
};

}  // namespace exacta::prove
