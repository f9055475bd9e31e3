// The function `a` of a formula: the file's terms, and those that the formula itself supplies.
#pragma once

#include <memory>
#include <unordered_map>

#include "exacta/audit/against/binding.hpp"

namespace exacta::audit {

/// Leaves an evaluation that needs a term which nobody gives.
struct MissingTerm {
  lang::Value index;
};

/// What one evaluation has read.
struct TermsRead {
  /// The indices of the last term, and of the furthest.
  std::optional<lang::Value> latest{};
  std::optional<lang::Value> furthest{};
  /// Whether `furthest` is the term that the formula gives, whatever else is read.
  bool is_subject_known = false;
  std::size_t count = 0;
  std::size_t from_file = 0;
  /// While set, the last term need only be there: its cell is read later, beside the value.
  bool only_locates = false;
  std::string fault{};
};

class Terms {
 public:
  /// The points are those of the binding's rows. Throws InputError for an index that is repeated.
  Terms(const Binding& binding, const std::vector<lang::List>& points);

  /// Gives a term that the file lacks, or changes one that was given so.
  void supply(const lang::Value& index, lang::Value value);
  void withdraw(const lang::Value& index) { terms_.erase(index); }

  bool has(const lang::Value& index) const { return terms_.contains(index); }
  /// Nothing for a term that is not the file's.
  std::optional<std::size_t> row_of(const lang::Value& index) const;
  /// The least whole index in the file.
  const std::optional<Integer>& first_index() const { return first_index_; }

  /// Defines `a` in the Session, and returns where it records its use.
  std::shared_ptr<TermsRead> define(lang::Session& session) const;

 private:
  struct Term {
    lang::Value value{};
    std::optional<std::size_t> row{};
    /// Why its cell cannot be read.
    std::string fault{};
  };

  std::unordered_map<lang::Value, Term, lang::ValueHash> terms_;
  std::optional<Integer> first_index_;
};

struct Equation {
  /// In one variable.
  lang::Statement statement;
  std::function<bool(std::span<const lang::Value>)> applies;
};

/// Works out the terms between the first stated one and the file's first, wherever an equation
/// gives one without help from the file. The variable starts at `first_point`. Returns how many it
/// found.
std::size_t bridge_gap(Terms& terms, lang::Session& session, TermsRead& read,
                       const std::vector<Equation>& equations, const Integer& first_stated,
                       const Integer& first_point);

}  // namespace exacta::audit
