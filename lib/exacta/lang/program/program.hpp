// All that a Session has read: its sources, and the routine behind each global name.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "exacta/lang/builtin.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/syntax/parser.hpp"

namespace exacta::lang {

class Program {
 public:
  /// Built-ins that have a method of this name use it.
  Program(const Registry& registry, std::string method);

  /// Parses a source and keeps it. Its definitions are not yet known.
  Unit& read(const Source& source, Ending ending);

  /// Makes the units' definitions known to each other and to later ones, and resolves them.
  /// Returns whether a function that was already known got a further clause.
  bool define(std::span<Unit* const> units);
  /// Reads and defines files of definitions.
  void load(const std::vector<Source>& sources);
  void define_native(const std::string& name, std::function<Value(const Value&)> function);

  /// Null for an unknown name. Users' names hide built-ins.
  Routine* find(const std::string& name);
  Routine* find_builtin(const std::string& name);
  bool knows(const std::string& name) const;
  std::vector<std::string> names() const;

  const std::string& method() const { return method_; }

  void mark();
  /// Forgets the names that were defined since the mark. Returns false, and leaves the Program of
  /// no use, if one that was known by then has changed.
  bool return_to_mark();

  Routine& new_routine() { return routines_.emplace_back(); }
  Node& new_node(Node node) { return nodes_.emplace_back(std::move(node)); }

 private:
  Routine& declare(const Definition& definition);
  Routine*& entry_to_define(const std::string& name);
  Routine& adopt(const Builtin& builtin);

  const Registry& registry_;
  std::string method_;
  std::vector<std::unique_ptr<Unit>> units_;
  std::deque<Routine> routines_;
  std::deque<Node> nodes_;
  std::map<std::string, Routine*> defined_;
  std::map<std::string, Routine*> adopted_;
  std::set<std::string> defined_since_mark_;
  bool changed_since_mark_ = false;
};

/// The name node of a definition's head. Throws InputError if the head is neither `x` nor `f(...)`.
const Node& defined_name(const Definition& definition);

}  // namespace exacta::lang
