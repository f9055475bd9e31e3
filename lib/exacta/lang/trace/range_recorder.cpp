#include "exacta/lang/trace/range_recorder.hpp"

#include <algorithm>

namespace exacta::lang {
namespace {

/// Whether the test holds for each value in the list, at any depth, that is not itself a list.
template <class Test>
bool all_leaves(const Value& value, const Test& test) {
  if (!value.is_list()) return test(value);
  for (std::size_t i = 0; i < value.length(); ++i) {
    if (!all_leaves(value.item(i), test)) return false;
  }
  return true;
}

bool has_no_leaves(const Value& list) {
  return all_leaves(list, [](const Value&) { return false; });
}

}  // namespace

std::uint32_t RangeRecorder::look_up_site(const Node& node) {
  if (const auto known = site_numbers_.find(&node); known != site_numbers_.end()) {
    return known->second;
  }
  sites_.emplace_back(node);
  return site_numbers_[&node] = static_cast<std::uint32_t>(sites_.size() - 1);
}

Trace RangeRecorder::origin(std::uint32_t number, Origin::Flags flags) {
  return table_.of({number, flags, sites_[number].in_function()});
}

Trace RangeRecorder::flagged(Trace trace, Origin::Flags flags) {
  return vacuous_if(is_vacuous(trace), table_.edited(trace, flags, [&](Origin& each) {
    if (!each.has(Origin::reduced)) each.flags |= flags;
    return true;
  }));
}

/// What the items had checked is only a step towards the new value, until that is compared.
Trace RangeRecorder::reduced(Trace trace, Measure measure, Origin::Flags flags) {
  const std::uint32_t variant = static_cast<std::uint32_t>(measure) << 16U | flags;
  return table_.edited(trace, variant, [&](Origin& each) {
    const RangeSite& site = sites_[each.site];
    const bool search = measure == Measure::terms && site.is_filtered() && site.picks_points();
    if (each.has(Origin::reduced)) {
      each.flags &= ~(Origin::checked | Origin::unanimous);
    } else if (measure == Measure::points || search) {
      each.flags |= Origin::reduced;
    } else {
      each.flags = (each.flags & ~Origin::unanimous) | Origin::reduced | Origin::by_items | flags;
    }
    return true;
  });
}

Trace RangeRecorder::checked(Trace trace) {
  return table_.edited(trace, 0, [](Origin& each) {
    each.flags |= Origin::reduced | Origin::checked;
    return true;
  });
}

Trace RangeRecorder::relied_on(Trace trace) {
  if (!is_vacuous(trace)) return trace;
  return table_.edited(trace, 0, [](Origin& each) {
    if (each.is_empty()) each.flags |= Origin::relied_on;
    return true;
  });
}

/// Whether it has ranges, and those that are still lists or were just reduced had no points.
bool RangeRecorder::is_all_empty(Trace trace) const {
  const std::vector<Origin>& origins = table_[trace].origins;
  return !origins.empty() && std::all_of(origins.begin(), origins.end(),
                                         [](const Origin& each) { return each.is_empty(); });
}

Trace RangeRecorder::of_comprehension(std::uint32_t number, const LoopRun& run) {
  RangeSite& site = sites_[number];
  const std::uint64_t items = run.terms.count;
  site.count_run(run.points, items, run.runs_backward);
  Origin::Flags flags = 0;
  if (run.points == 0) flags |= Origin::no_points;
  if (items == 0) flags |= Origin::no_items;
  if (site.is_filtered() ? items == run.points : table_.has(run.source, Origin::unanimous)) {
    flags |= Origin::unanimous;
  }
  bool vacuous = run.terms.all_vacuous();
  if (items == 0 || site.picks_points()) vacuous |= run.filter.all_vacuous();
  if (run.points == 0) vacuous = !site.in_function() || site.is_filtered();
  if ((vacuous || items == 0) && site.is_recursive()) {
    vacuous = false;
    flags |= Origin::base_case;
  }
  const Trace inner = table_.merged(run.terms.merged, run.filter.merged);
  const Trace own = origin(number, flags);
  return vacuous_if(vacuous, inner == 0 ? own : table_.merged(own, inner));
}

/// A sum is one value, even an empty one. It is a check only where each point gave the same term.
Trace RangeRecorder::of_series(const Node& node, const LoopRun& run, const Value& term,
                               bool alike) {
  const std::uint64_t terms = run.terms.count;
  const bool vacuous = run.terms.all_vacuous() || (terms == 0 && run.filter.all_vacuous());
  const bool unanimous =
      alike && run.points > 1 && (terms == 0 || terms == run.points || term == 0);
  const std::uint32_t number = site_of(node);
  sites_[number].count_run(run.points, terms);
  if (!vacuous && !unanimous) return 0;
  const Trace own = origin(number, Origin::reduced | Origin::unanimous);
  const Trace inner = reduced(table_.merged(run.terms.merged, run.filter.merged), Measure::points);
  return vacuous_if(vacuous && !sites_[number].is_recursive(), table_.merged(own, inner));
}

Trace RangeRecorder::of_list(const Node& node, const List& items) {
  TraceTally tally;
  bool vacuous = true;
  for (std::size_t i = 0; i < items.size(); ++i) {
    add(tally, items[i].trace());
    vacuous = vacuous && (is_vacuous(items[i].trace()) || node.children[i]->written_out);
  }
  return vacuous_if(vacuous, tally.merged);
}

/// An item of a sorted list depends on all the others, as a maximum does.
Trace RangeRecorder::of_item(const Value& list, const Value& item) {
  if (!table_.has(list.trace(), Origin::sorted) || !item.is_number()) return item.trace();
  const Trace whole = reduced(list.trace(), Measure::items);
  return vacuous_if(is_vacuous(item.trace()), table_.merged(item.trace(), whole));
}

/// The result is vacuous while it is still the vacuous operand's value, as in `2 * len(v)`.
Trace RangeRecorder::of_arithmetic(const Value& result, Trace so_far, const Value& operand) {
  const Trace trace = operand.trace();
  if (trace == 0) return so_far;
  if (!is_vacuous(trace) && (so_far == 0 || so_far == trace)) return trace;
  const bool unchanged = is_vacuous(trace) && result == operand;
  return vacuous_if(unchanged && (so_far == 0 || is_vacuous(so_far)), table_.merged(so_far, trace));
}

Trace RangeRecorder::of_comparison(const Value& x, Relation relation, const Value& y,
                                   bool written) {
  const Trace both = table_.merged(x.trace(), y.trace());
  if (is_vacuous(x.trace()) || is_vacuous(y.trace())) return vacuous_if(true, checked(both));
  if (relation != Relation::equal && relation != Relation::unequal) return checked(both);
  if (x.is_list() && y.is_list()) return of_list_comparison(x, y, written);
  // No exceptions, or nothing but successes. Any other number is just that number.
  if (x == 0 || y == 0 || table_.has(both, Origin::unanimous)) return checked(both);
  return checked(table_.edited(both, 0, [](const Origin& each) {
    return each.has(Origin::checked) || (each.has(Origin::bounding) && !each.in_function);
  }));
}

Trace RangeRecorder::of_list_comparison(const Value& x, const Value& y, bool written) {
  if (x.length() != y.length()) return 0;
  const Trace both = table_.merged(x.trace(), y.trace());
  if (x.trace() != 0 && y.trace() != 0 && !written) {
    const Trace result = checked(reduced(both, Measure::terms, Origin::items_tested));
    if (!has_no_leaves(x)) return result;
    const Trace innermost =
        table_.edited(result, 0, [](const Origin& each) { return each.has(Origin::no_items); });
    return vacuous_if(is_all_empty(innermost), result);
  }
  if (!written || x.length() == 0) return checked(both);
  // A list that is written out in full is one value, though its items may be the results of checks.
  const bool has_verdicts =
      all_leaves(x, [](const Value& leaf) { return leaf.is_truth() || leaf == 0; });
  return checked(table_.edited(both, has_verdicts ? 1 : 0, [&](const Origin& each) {
    const RangeSite& site = sites_[each.site];
    // `[n for n in 1..1000 if p(n)] == [2]` says of each other n that it is no such number.
    const bool says_all = each.has(Origin::bounding) || (site.is_filtered() && site.picks_points());
    return each.has(Origin::reduced)
               ? has_verdicts
               : each.has(Origin::unanimous) || (says_all && !each.in_function);
  }));
}

Trace RangeRecorder::of_both(Trace a, bool a_written, Trace b, bool b_written) {
  const bool vacuous = (is_vacuous(a) || a_written) && (is_vacuous(b) || b_written);
  const std::uint32_t witness = table_[a].witness != 0 ? table_[a].witness : table_[b].witness;
  const Trace both = table_.merged(relied_on(a), relied_on(b));
  return vacuous_if(vacuous, witness == 0 ? both : table_.with_witness(both, witness));
}

Trace RangeRecorder::of_conditions(Trace earlier, Trace last) {
  return earlier == 0 ? last : vacuous_if(is_vacuous(last), table_.merged(earlier, last));
}

/// A branch that is written out, as in `if(all(v), 1, 0)`, tells only how the condition came out.
Trace RangeRecorder::of_branch(const Node& choice, Trace conditions, const Node& branch,
                               const Value& value) {
  if (branch.written_out) {
    const bool vacuous = is_vacuous(conditions) && !sites_[site_of(choice)].is_recursive();
    return vacuous_if(vacuous, conditions);
  }
  if (!value.is_truth()) return value.trace();
  const Trace both = table_.merged(conditions, value.trace());
  return vacuous_if(is_vacuous(value.trace()),
                    table_.with_witness(both, table_[value.trace()].witness));
}

void RangeRecorder::conclude(Trace trace) {
  held_ = true;
  tested_ |= !is_vacuous(trace);
  if (trace != std::exchange(last_concluded_, trace)) concluded_.insert(relied_on(trace));
}

std::string RangeRecorder::cause_of_failure(Trace trace) const {
  const TraceTable::Entry& entry = table_[trace];
  if (!is_vacuous(trace)) {
    return entry.witness == 0 ? "" : "false for " + sites_[entry.witness - 1].witness_text();
  }
  for (const Origin& each : entry.origins) {
    if (!each.is_empty()) continue;
    const RangeUse use = sites_[each.site].use(each.has(Origin::by_items));
    return std::string("false, as ") + (use.is_call ? "the list in " : "the range ") + use.text +
           " is empty";
  }
  return {};
}

Coverage RangeRecorder::coverage() const {
  Coverage found{held_, tested_};
  // Another Session may have found a range empty that had points here.
  for (const RangeSite& site : sites_) {
    if (site.runs() == 0 || site.in_function()) continue;
    RangeUse& use = found.ranges.emplace_back(site.use(false));
    // An empty sum has a value, but its reader should know.
    use.was_empty = site.is_series() && use.most == 0;
    if (site.is_filtered()) found.ranges.push_back(site.use(true));
  }
  for (const Trace trace : concluded_) {
    for (const Origin& each : table_[trace].origins) {
      const RangeSite& site = sites_[each.site];
      // `moves(0) == []` is a fact about one list.
      const bool plainly_empty =
          each.is_empty() && !site.is_filtered() && !each.has(Origin::by_items | Origin::relied_on);
      if (!each.has(Origin::checked) || plainly_empty) continue;
      RangeUse& use = found.ranges.emplace_back(site.use(each.has(Origin::by_items)));
      use.checked = true;
      use.partly = each.has(Origin::partly);
      use.was_empty = each.is_empty();
      use.relied_on = each.has(Origin::relied_on);
      use.empty_as_value = (site.may_be_empty() && !each.has(Origin::items_tested)) ||
                           (each.has(Origin::folded) && site.in_function() && !site.ran_backward());
      use.ran_backward = site.ran_backward() && site.is_independent();
      use.base_case = each.has(Origin::base_case);
    }
  }
  Coverage result;
  result.add(found);
  return result;
}

}  // namespace exacta::lang
