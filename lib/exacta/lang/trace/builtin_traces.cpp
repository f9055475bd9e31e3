#include <algorithm>
#include <functional>
#include <map>
#include <string_view>

#include "exacta/lang/program/function.hpp"
#include "exacta/lang/trace/range_recorder.hpp"

namespace exacta::lang {
namespace {

bool has_only_vacuous_items(const List& items) {
  return !items.empty() && std::all_of(items.begin(), items.end(),
                                       [](const Value& item) { return is_vacuous(item.trace()); });
}

bool has_items_alike(const List& items) {
  return items.size() > 1 &&
         std::adjacent_find(items.begin(), items.end(), std::not_equal_to()) == items.end();
}

bool is_written_argument(const Node& call, std::size_t place) {
  return call.op == Op::direct_call && place < call.children.size() &&
         call.children[place] != nullptr && call.children[place]->written_out;
}

}  // namespace

ListUse list_use_of(const Routine& builtin) {
  static const std::map<std::string_view, ListUse> uses{
      {"all", ListUse::all},           {"any", ListUse::any},       {"count", ListUse::count},
      {"contains", ListUse::contains}, {"sum", ListUse::sum},       {"prod", ListUse::product},
      {"gcd", ListUse::bound},         {"lcm", ListUse::bound},     {"min", ListUse::bound},
      {"max", ListUse::bound},         {"sort", ListUse::sort},     {"unique", ListUse::unique},
      {"len", ListUse::length},        {"concat", ListUse::concat}, {"put", ListUse::edit},
      {"drop", ListUse::edit},         {"xor", ListUse::product}};
  if (!builtin.plain) return ListUse::opaque;
  const auto found = uses.find(builtin.name);
  return found == uses.end() ? ListUse::plain : found->second;
}

/// Of a test of every item. A list without items is vacuous however it was made, and the call
/// stands for the range where no comprehension does.
Trace RangeRecorder::of_test(const Node& call, const Value& list, bool names_any_list,
                             Measure measure) {
  const List& items = list.list();
  const std::uint32_t number = site_of(call);
  // Inside a function, a test of every item may define a property, as it does that of being prime.
  Trace trace =
      reduced(list.trace(), measure, sites_[number].in_function() ? 0 : Origin::items_tested);
  sites_[number].count_run(items.size(), items.size());
  if (!items.empty()) {
    if (trace == 0 && names_any_list) return origin(number, Origin::reduced | Origin::by_items);
    const bool padding = table_.has(trace, Origin::padded) && is_all_empty(trace);
    const bool vacuous = is_vacuous(list.trace()) || padding || has_only_vacuous_items(items);
    return vacuous_if(vacuous && !table_.has(trace, Origin::base_case), trace);
  }
  if (table_.has(trace, Origin::base_case) || (measure == Measure::terms && !is_all_empty(trace)))
    return trace;
  const bool base_case = sites_[number].is_recursive();
  if (base_case || !table_.has(trace, Origin::no_items)) {
    trace = origin(number, Origin::reduced | Origin::by_items | Origin::no_items |
                               (base_case ? Origin::base_case : 0));
  }
  return vacuous_if(!base_case, trace);
}

/// One item that is `sought` settles `all` or `any`, whatever the rest of the range is.
Trace RangeRecorder::of_quantifier(const Node& call, const Value& list, bool sought) {
  const Value* witness = nullptr;
  for (const Value& item : list.list()) {
    if (item.truth() != sought) continue;
    witness = &item;
    if (!is_vacuous(item.trace())) break;
  }
  if (witness == nullptr) {
    const bool written = call.op == Op::direct_call && !call.children.empty() &&
                         call.children[0] != nullptr && call.children[0]->op == Op::list;
    const Trace trace = of_test(call, list, !written);
    return vacuous_if(is_vacuous(trace), checked(trace));
  }
  sites_[site_of(call)].count_run(list.length(), list.length());
  Trace trace = witness->trace();
  bool vacuous = is_vacuous(trace);
  for (const Origin& each : table_[list.trace()].origins) {
    if (each.has(Origin::reduced)) continue;
    RangeSite& site = sites_[each.site];
    vacuous = vacuous && !site.is_recursive();
    if (site.take_witness(list, sought)) trace = table_.with_witness(trace, each.site + 1);
  }
  return vacuous_if(vacuous, trace);
}

Trace RangeRecorder::of_fold(ListUse use, const Value& list) {
  const List& items = list.list();
  // A sum over a filter counts what a search found.
  const Trace marked =
      table_.edited(list.trace(), static_cast<std::uint32_t>(use), [&](Origin& each) {
        if (each.has(Origin::reduced) || (use == ListUse::sum && sites_[each.site].is_filtered()))
          return true;
        each.flags |= use == ListUse::bound ? Origin::bounding : Origin::folded;
        return true;
      });
  const Trace trace =
      reduced(marked, Measure::terms, has_items_alike(items) ? Origin::unanimous : 0);
  if (table_.has(trace, Origin::base_case)) return trace;
  bool vacuous = is_vacuous(list.trace()) || has_only_vacuous_items(items);
  if (!vacuous && (items.empty() || table_.has(trace, Origin::padded)) && is_all_empty(trace)) {
    // In a function, `prod([k for k in 1..n])` is a formula that tests nothing.
    const std::vector<Origin>& origins = table_[trace].origins;
    vacuous = std::all_of(origins.begin(), origins.end(), [&](const Origin& each) {
      const RangeSite& site = sites_[each.site];
      return !site.in_function() || site.is_filtered() || !site.picks_points();
    });
  }
  return vacuous_if(vacuous, trace);
}

Trace RangeRecorder::of_concat(const Node& call, std::span<const Value> parts) {
  TraceTally tally;
  bool vacuous = true;
  bool padded = true;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Trace trace = parts[i].trace();
    const bool adds_nothing = is_vacuous(trace) || (parts[i].is_list() && parts[i].length() == 0);
    add(tally, trace);
    vacuous = vacuous && (is_vacuous(trace) || (trace == 0 && adds_nothing));
    padded = padded && (adds_nothing || is_written_argument(call, i));
  }
  return vacuous_if(vacuous, table_.edited(tally.merged, padded ? 1 : 0, [&](Origin& each) {
    each.flags &= ~(Origin::padded | Origin::sorted);
    if (padded) each.flags |= Origin::padded;
    return true;
  }));
}

Trace RangeRecorder::of_builtin(ListUse use, const Node& call, std::span<const Value> arguments,
                                const Value& result) {
  const Value& list = arguments[0];
  const bool vacuous = is_vacuous(list.trace());
  switch (list.is_list() ? use : ListUse::plain) {
    case ListUse::all:
    case ListUse::any:
      return of_quantifier(call, list, use == ListUse::any);
    case ListUse::count:
    case ListUse::contains: {
      // To look for a number in a list that no range made, or among those that a search found, is
      // no test of the list's items.
      const Trace trace =
          of_test(call, list, false, arguments[1].is_truth() ? Measure::items : Measure::terms);
      if (use == ListUse::contains && result.truth()) return is_vacuous(trace) ? trace : 0;
      const bool everywhere = use == ListUse::contains || result == 0 || result == list.length();
      return vacuous_if(is_vacuous(trace), everywhere ? checked(trace) : trace);
    }
    case ListUse::sum:
    case ListUse::product:
    case ListUse::bound:
      if (arguments.size() == 1) return of_fold(use, list);
      break;
    case ListUse::sort:
      return flagged(list.trace(), Origin::sorted);
    case ListUse::unique: {
      const bool alike_or_apart =
          list.length() > 1 && (result.length() == 1 || result.length() == list.length());
      return flagged(list.trace(), Origin::bounding | (alike_or_apart ? Origin::unanimous : 0));
    }
    case ListUse::length:
      return vacuous_if(vacuous, reduced(list.trace(), Measure::points));
    case ListUse::concat:
      return of_concat(call, arguments);
    case ListUse::edit: {
      const Trace item = arguments.size() > 2 ? arguments[2].trace() : 0;
      const Trace part = of_part(list.trace());
      return item == 0 ? vacuous_if(vacuous && arguments.size() == 2, part)
                       : table_.merged(part, item);
    }
    default:
      break;
  }
  Trace trace = 0;
  for (const Value& argument : arguments) {
    // `reverse(v)` is still that list, but `from_contfrac(v)` is one number.
    if (argument.is_list() && !result.is_list()) continue;
    trace = argument.is_list() && trace == 0 ? argument.trace()
                                             : of_arithmetic(result, trace, argument);
  }
  return result.is_truth() ? 0 : trace;
}

}  // namespace exacta::lang
