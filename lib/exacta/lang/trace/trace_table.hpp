// The trace of a value says which ranges it was computed from, and how. It travels inside the
// Value, so it follows the value through names, calls, lists and remembered results.
// Each distinct trace is stored once, and a Value holds its number.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

namespace exacta::lang {

/// 0 for a value that comes from no range. The lowest bit marks a vacuous value: one that stands
/// for a test which was made at no point, as `all([])` does.
using Trace = std::uint32_t;

inline bool is_vacuous(Trace trace) { return (trace & 1U) != 0; }
inline Trace vacuous_if(bool vacuous, Trace trace) {
  return (trace & ~1U) | (vacuous && trace != 0 ? 1U : 0U);
}

/// One range in a trace.
struct Origin {
  using Flags = std::uint16_t;
  // What has become of its list.
  /// It was reduced to a number or a truth value.
  static constexpr Flags reduced = 1U << 0U;
  /// That used only the points that passed the last filters.
  static constexpr Flags by_items = 1U << 1U;
  /// The value says that something holds at each of its points.
  static constexpr Flags checked = 1U << 2U;
  /// A statement, or a conjunct of one, was vacuous because of it.
  static constexpr Flags relied_on = 1U << 3U;
  static constexpr Flags partly = 1U << 4U;
  static constexpr Flags sorted = 1U << 5U;
  /// It was joined only to items that are written out, as in `concat([0], v)`.
  static constexpr Flags padded = 1U << 6U;
  // How its run went.
  static constexpr Flags no_points = 1U << 7U;
  static constexpr Flags no_items = 1U << 8U;
  /// It had no items, and so ended a recursion.
  static constexpr Flags base_case = 1U << 9U;
  /// All its points came out alike.
  static constexpr Flags unanimous = 1U << 10U;
  /// Its items were tested one by one, as by `all`, and not just counted or added up.
  static constexpr Flags items_tested = 1U << 11U;
  /// It was added up or multiplied out, as a formula does and a search does not.
  static constexpr Flags folded = 1U << 12U;
  /// The value limits what every item can be, as a maximum or the list of distinct items does.
  static constexpr Flags bounding = 1U << 13U;

  std::uint32_t site;
  Flags flags;
  bool in_function;

  bool has(Flags wanted) const { return (flags & wanted) != 0; }
  bool is_empty() const { return has(has(by_items) ? no_items : no_points) && !has(base_case); }
  bool operator<(const Origin& other) const {
    return std::tie(site, flags) < std::tie(other.site, other.flags);
  }
};

class TraceTable {
 public:
  struct Entry {
    std::vector<Origin> origins{};
    /// One more than the site whose witness decided the value, or 0.
    std::uint32_t witness = 0;
    bool operator<(const Entry& other) const {
      if (witness != other.witness) return witness < other.witness;
      return std::lexicographical_compare(origins.begin(), origins.end(), other.origins.begin(),
                                          other.origins.end());
    }
  };

  TraceTable() { entries_.push_back({&numbers_.emplace(Entry{}, 0).first->first, 0}); }
  TraceTable(const TraceTable&) = delete;
  TraceTable& operator=(const TraceTable&) = delete;

  const Entry& operator[](Trace trace) const { return *entries_.at(trace / 2).entry; }
  /// Whether some origin has one of the flags.
  bool has(Trace trace, Origin::Flags flags) const {
    return (entries_.at(trace / 2).flags & flags) != 0;
  }

  // No result of these is vacuous.
  Trace of(Origin origin);
  /// The origins of both, without a witness.
  Trace merged(Trace a, Trace b);
  Trace with_witness(Trace trace, std::uint32_t witness);
  /// Applies `bool edit(Origin&)` to each origin, and drops those for which it is false. The
  /// result is remembered under the edit's type and `variant`, which must determine it.
  template <class Edit>
  Trace edited(Trace trace, std::uint32_t variant, const Edit& edit) {
    static const char edit_type = 0;
    if (trace == 0) return 0;
    return cached(&edit_type, trace / 2, variant, [&] {
      Entry entry;
      for (Origin origin : (*this)[trace].origins) {
        if (edit(origin)) entry.origins.push_back(origin);
      }
      return entry;
    });
  }

 private:
  struct Stored {
    const Entry* entry;
    Origin::Flags flags;
  };
  struct Result {
    const char* operation = nullptr;
    std::uint64_t operands = 0;
    Trace trace = 0;
  };

  template <class Make>
  Trace cached(const char* operation, std::uint32_t a, std::uint32_t b, const Make& make) {
    const std::uint64_t operands = std::uint64_t{a} << 32U | b;
    const std::uint64_t key = operands + (reinterpret_cast<std::uintptr_t>(operation) << 20U);
    Result& result = results_[key * 0x9E3779B97F4A7C15U >> 54U];
    if (result.operation != operation || result.operands != operands) [[unlikely]] {
      result = {operation, operands, number_of_made(make)};
    }
    return result.trace;
  }
  template <class Make>
  [[gnu::noinline]] Trace number_of_made(const Make& make) {
    return number_of(make());
  }
  Trace number_of(Entry entry);

  std::map<Entry, Trace> numbers_;
  std::vector<Stored> entries_;
  std::array<Result, 1024> results_{};
};

inline Trace TraceTable::of(Origin origin) {
  static const char operation = 0;
  return cached(&operation, origin.site, origin.flags, [&] { return Entry{{origin}}; });
}

inline Trace TraceTable::merged(Trace a, Trace b) {
  static const char operation = 0;
  if ((a | b) == 0) return 0;
  return cached(&operation, a / 2, b / 2, [&] {
    Entry entry{(*this)[a].origins};
    entry.origins.insert(entry.origins.end(), (*this)[b].origins.begin(), (*this)[b].origins.end());
    return entry;
  });
}

inline Trace TraceTable::with_witness(Trace trace, std::uint32_t witness) {
  static const char operation = 0;
  return cached(&operation, trace / 2, witness, [&] {
    return Entry{(*this)[trace].origins, witness};
  });
}

}  // namespace exacta::lang
