// A conjecture as formulas that each have a condition. A plain one is a single case.
#pragma once

#include <atomic>
#include <deque>

#include "exacta/audit/check/check.hpp"

namespace exacta::audit {

class Cases {
 public:
  explicit Cases(const Conjecture& conjecture);

  std::size_t size() const { return cases_.size(); }
  const lang::Source& formula(std::size_t i) const { return cases_[i].formula; }
  bool has_condition(std::size_t i) const { return !cases_[i].condition.empty(); }

  /// The names that the case uses and nothing defines.
  std::vector<lang::Session::UnknownName> unknown_names(const lang::Session& session,
                                                        std::size_t i) const;

  /// Must come before any case is compiled in the Session.
  void define_shared(lang::Session& session) const;

  /// Whether the case's condition holds at a point.
  using Test = std::function<bool(std::span<const lang::Value>)>;
  Test condition(lang::Session& session, std::size_t i,
                 const std::vector<std::string>& names) const;

  /// The check of the case's formula, tried only where the condition holds. It counts its uses.
  PointCheck conditional(lang::Session& session, std::size_t i,
                         const std::vector<std::string>& names, PointCheck formula) const;

  /// Adds the conjecture's notes and unread parts to the result. Throws InputError if it holds
  /// though no formula was tried, or though one had points and could be tried at none.
  void complete(CheckResult& check) const;

 private:
  struct Case {
    lang::Source formula;
    std::string condition;
    std::string wording;
    mutable std::atomic<bool> applied = false;
    mutable std::atomic<bool> tried = false;
  };

  const Conjecture& conjecture_;
  std::deque<Case> cases_;
};

/// A point holds if some check holds there, and none fails or is undecided.
PointCheck all_checks(std::vector<PointCheck> checks);

}  // namespace exacta::audit
