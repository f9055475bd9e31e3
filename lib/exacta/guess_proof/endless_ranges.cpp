#include "exacta/guess_proof/endless_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "exacta/lang/sweep.hpp"
#include "exacta/lang/syntax/range_text.hpp"

namespace exacta::guess_proof {
namespace {

/// One range of the user's, with its values in order of first appearance.
struct SweptRange {
  lang::RangeText text;
  std::vector<Rational> values{};
  std::set<Rational> seen{};
};

std::vector<SweptRange> swept_ranges(lang::Session& session, const Guessed& guessed) {
  std::vector<SweptRange> ranges;
  for (const lang::Source& range : guessed.ranges) ranges.push_back({lang::range_text(range)});
  lang::Sweep sweep(session, guessed.ranges);
  const lang::Formula expression = session.compile({guessed.expression}, sweep.names());
  for (bool is_first = true; sweep.next(); is_first = false) {
    if (is_first && session.evaluate(expression, sweep.point()).is_list()) {
      throw UndecidedError(
          "proofs do not cover lists; give the place in the row a range of its own");
    }
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      const lang::Value& value = sweep.point()[i];
      if (!value.is_rational()) {
        throw UndecidedError("the values of " + ranges[i].text.name + " are not all rational");
      }
      if (ranges[i].seen.insert(value.rational()).second) {
        ranges[i].values.push_back(value.rational());
      }
    }
  }
  return ranges;
}

std::string plus_constant(const std::string& text, const Rational& constant) {
  if (constant == 0) return text;
  return fmt::format("{} {} {}", text, constant < 0 ? '-' : '+',
                     to_string(Rational(abs(constant))));
}

/// The values as a formula in an index that counts from `first`, if they have equal steps or equal
/// ratios. Steps that fall towards 0 are not continued, as they would leave what the user meant.
std::optional<std::string> progression(const std::vector<Rational>& x, const std::string& index,
                                       long first) {
  const Rational step = x[1] - x[0];
  bool has_equal_steps = step > 0 || x[0] <= 0;
  bool has_equal_ratios = x[0] != 0 && x[1] != 0;
  for (std::size_t i = 2; i < x.size(); ++i) {
    has_equal_steps = has_equal_steps && x[i] - x[i - 1] == step;
    has_equal_ratios = has_equal_ratios && x[i] * x[0] == x[i - 1] * x[1];
  }
  const auto times = [](const Rational& factor) {
    return factor == 1 ? "" : to_string(factor) + "*";
  };
  if (has_equal_steps) return plus_constant(times(step) + index, x[0] - step * first);
  if (!has_equal_ratios || x.size() < 3) return std::nullopt;
  const Rational ratio = x[1] / x[0];
  const bool is_power = x[0] == ratio;
  return fmt::format("{}({})^({})", is_power ? "" : times(x[0]), to_string(ratio),
                     plus_constant(index, (is_power ? 1 : 0) - first));
}

class Continuation {
 public:
  Continuation(lang::Session& session, const Guessed& guessed)
      : guessed_(guessed), ranges_(swept_ranges(session, guessed)) {
    for (const SweptRange& range : ranges_) {
      if (range.values.size() > 1) result_.varying.push_back(range.text.name);
    }
  }

  EndlessRanges run() {
    const bool counts_points = !guessed_.found.function;
    const auto is_the_count = [&](const SweptRange& range) {
      return std::ssize(range.values) == guessed_.terms.size();
    };
    if (counts_points &&
        (result_.varying.size() != 1 || std::ranges::none_of(ranges_, is_the_count))) {
      throw UndecidedError("the formula's n counts the points, so it says nothing of other ranges");
    }
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      const SweptRange& range = ranges_[i];
      if (counts_points && range.values.size() > 1) {
        add_list(i, guessed_.terms.first);
      } else {
        add_variable(i);
      }
      earlier_.push_back(range.text.name);
    }
    return result_;
  }

 private:
  void add_variable(std::size_t i) {
    const lang::RangeText& text = ranges_[i].text;
    const bool is_fixed = ranges_[i].values.size() == 1;
    if (lang::mentions(text.ends && !is_fixed ? text.ends->last : text.list, earlier_)) {
      result_.ranges.push_back(text.whole());
    } else if (is_fixed) {
      bind(i, to_string(ranges_[i].values[0]));
    } else if (text.ends) {
      result_.ranges.push_back(fmt::format("{}={}..oo", text.name, text.ends->first));
    } else {
      add_list(i, 1);
    }
  }

  void add_list(std::size_t i, long first) {
    const SweptRange& range = ranges_[i];
    const std::string index = unused_index();
    const std::optional<std::string> value = progression(range.values, index, first);
    if (value) {
      result_.index = value == index ? range.text.name : index;
      result_.ranges.push_back(fmt::format("{}={}..oo", result_.index, first));
      if (value != index) bind(i, *value);
      return;
    }
    if (!std::ranges::all_of(range.values, [](const Rational& x) { return is_integer(x); })) {
      throw UndecidedError("the values of " + range.text.name +
                           " have neither equal steps nor equal ratios");
    }
    result_.is_wider = true;
    result_.ranges.push_back(
        fmt::format("{}={}..oo", range.text.name, to_string(*range.seen.begin())));
  }

  /// A later range sees only ranges, and a range holds only integers.
  void bind(std::size_t i, const std::string& value) {
    const std::string& name = ranges_[i].text.name;
    const bool is_needed_later = std::any_of(
        ranges_.begin() + static_cast<long>(i) + 1, ranges_.end(),
        [&](const SweptRange& later) { return lang::mentions(later.text.list, {name}); });
    if (is_needed_later) {
      result_.ranges.push_back(name + "=" + value);
    } else {
      result_.bindings.push_back(name + " = " + value);
    }
  }

  std::string unused_index() const {
    std::string text = guessed_.expression;
    for (const SweptRange& range : ranges_) text += "\n" + range.text.whole();
    for (const std::string& range : result_.ranges) text += "\n" + range;
    const std::string usual = "nijl";
    for (std::size_t i = 0;; ++i) {
      std::string name = i < usual.size() ? usual.substr(i, 1) : fmt::format("n{}", i);
      if (!lang::mentions(text, {name})) return name;
    }
  }

  const Guessed& guessed_;
  std::vector<SweptRange> ranges_;
  std::vector<std::string> earlier_;
  EndlessRanges result_;
};

}  // namespace

EndlessRanges endless_ranges(lang::Session& session, const Guessed& guessed) {
  return Continuation(session, guessed).run();
}

}  // namespace exacta::guess_proof
