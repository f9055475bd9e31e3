#include "exacta/lang/trace/range_site.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "exacta/base/stack.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/sweep.hpp"

namespace exacta::lang {
namespace {

bool is_loop(const Node& node) {
  return node.op == Op::collect || node.op == Op::sum || node.op == Op::product;
}

void add_bound_names(const Node& pattern, std::vector<const Node*>& names) {
  require_stack();
  if (pattern.op == Op::local) names.push_back(&pattern);
  for (const Node* part : pattern.children) add_bound_names(*part, names);
}

bool only_names(const Node& term) {
  require_stack();
  if (term.op != Op::list) return term.op == Op::local || term.op == Op::constant;
  return std::all_of(term.children.begin(), term.children.end(),
                     [](const Node* part) { return only_names(*part); });
}

/// The slot of a name that a lambda has captured.
constexpr std::uint32_t unknown_slot = UINT32_MAX;

/// The local names from before the slot that it reads, other than to call them.
void add_outer_names(const Node& node, std::uint32_t first_slot, std::set<std::uint32_t>& slots) {
  require_stack();
  if (node.op == Op::captured) slots.insert(unknown_slot);
  if (node.op == Op::local && node.slot < first_slot) slots.insert(node.slot);
  for (const Node* part : std::span(node.children).subspan(node.op == Op::call ? 1 : 0)) {
    if (part != nullptr) add_outer_names(*part, first_slot, slots);
  }
}

std::string text_between(const Source& source, std::size_t begin, std::size_t end) {
  constexpr std::string_view blanks = " \t\r\n";
  std::string text = source.text.substr(begin, end - std::min(begin, end));
  text.erase(text.find_last_not_of(blanks) + 1);
  return text.erase(0, text.find_first_not_of(blanks));
}

}  // namespace

RangeSite::RangeSite(const Node& node)
    : node_(&node), in_function_(node.owner != nullptr && !node.owner->is_constant) {
  if (!is_loop(node)) return;
  const std::span<Node* const> clauses = std::span(node.children).subspan(1);
  for (const Node* clause : clauses) {
    if (clause->op == Op::each) add_bound_names(*clause->children[0], names_);
  }
  filtered_ = clauses.back()->op == Op::filter;
  picks_points_ = only_names(*node.children[0]);
  if (!in_function_) return;
  const std::uint32_t first_slot = names_.empty() ? UINT32_MAX : names_[0]->slot;
  std::set<std::uint32_t> in_range;
  std::set<std::uint32_t> in_terms;
  add_outer_names(*node.children[0], first_slot, in_terms);
  for (const Node* clause : clauses) {
    const Node& part = *clause->children.back();
    const bool is_own_call = part.op == Op::direct_call && part.routine->builtin == nullptr;
    if (clause->op == Op::each) add_outer_names(part, first_slot, in_range);
    if (clause->op == Op::filter || is_own_call) add_outer_names(part, first_slot, in_terms);
  }
  // A name that is no parameter may have been made from any of them.
  const auto has_other_name = [&](const std::set<std::uint32_t>& slots) {
    return !slots.empty() && *slots.rbegin() >= node.owner->parameters.size();
  };
  const bool may_share =
      has_other_name(in_range) || has_other_name(in_terms) ||
      std::ranges::any_of(in_range, [&](std::uint32_t slot) { return in_terms.contains(slot); });
  independent_ = in_range.empty() || in_terms.empty() || !may_share;
}

bool RangeSite::is_recursive() {
  if (recursive_) return *recursive_;
  std::vector<const Node*> waiting(node_->children.begin(), node_->children.end());
  std::unordered_set<const Routine*> seen;
  while (in_function_ && !waiting.empty() && !seen.contains(node_->owner)) {
    const Node* node = waiting.back();
    waiting.pop_back();
    if (node == nullptr) continue;
    waiting.insert(waiting.end(), node->children.begin(), node->children.end());
    if (node->routine == nullptr || !seen.insert(node->routine).second) continue;
    for (const Clause& clause : node->routine->clauses) waiting.push_back(clause.body);
  }
  return *(recursive_ = seen.contains(node_->owner));
}

RangeUse RangeSite::use(bool kept) const {
  const Node& node = *node_;
  const bool has_two_sizes = filtered_ && node.op == Op::collect;
  const bool cut = has_two_sizes && !kept;
  const std::size_t end = cut ? node.children[last_range_of(node) + 1]->offset : node.end;
  const Extent& extent = has_two_sizes && kept ? kept_ : points_;
  return {.text = text_between(*node.source, node.begin, end),
          .is_call = !is_loop(node),
          .definition = node.owner == nullptr ? "" : node.owner->name,
          .in_function = in_function_,
          .offset = node.offset,
          .least = extent.least,
          .most = extent.most};
}

void RangeSite::keep_point(bool truth, const Value* slots) {
  List& point = first_points_.at(truth ? 1 : 0);
  point.resize(names_.size());
  for (std::size_t i = 0; i < names_.size(); ++i) point[i] = slots[names_[i]->slot];
  list_ = Value();
}

bool RangeSite::take_witness(const Value& list, bool truth) {
  if (!list_.is_list() || &list_.list() != &list.list()) return false;
  witness_ = first_points_.at(truth ? 1 : 0);
  return true;
}

std::string RangeSite::witness_text() const {
  std::vector<std::string> names;
  names.reserve(names_.size());
  for (const Node* name : names_) names.push_back(name->name);
  return point_text(names, witness_);
}

}  // namespace exacta::lang
