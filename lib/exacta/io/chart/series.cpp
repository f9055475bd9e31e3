#include "exacta/io/chart/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/io/text.hpp"
#include "exacta/io/write/tabulate.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::io {
namespace {

constexpr std::size_t most_series = 1000;

/// Sorts a table's values into series, keeping count of those that cannot be drawn.
class SeriesBuilder {
 public:
  SeriesBuilder(bool by_category, bool log, std::string x_name)
      : by_category_(by_category), log_(log), x_name_(std::move(x_name)) {}

  void add(const std::string& label, const lang::Value& x, const lang::Value& value) {
    const auto [entry, is_new] = positions_.try_emplace(label, set_.series.size());
    if (is_new) set_.series.push_back({label});
    if (set_.series.size() > most_series) {
      throw LimitError(fmt::format("a chart may have at most {} series", most_series));
    }
    require_held_rows(++samples_);
    std::optional<Magnitude> y =
        magnitude_of(value.is_truth() ? lang::Value(value.truth() ? 1 : 0) : value);
    if (!y) {
      omit(value.is_infinity() ? "infinite" : "not a number", label, x);
    } else if (log_ && *y <= 0) {
      omit("zero or negative on a log scale", label, x);
      y.reset();
    } else {
      set_.whole_y = set_.whole_y && (value.is_integer() || value.is_truth());
      ++drawn_;
    }
    set_.series[entry->second].samples.push_back({place(x), std::move(y)});
  }

  SeriesSet finish() && {
    for (const auto& [cause, omitted] : omitted_) {
      set_.notes.push_back(fmt::format(
          "Not drawn, being {}: {}{} at {}.", cause,
          omitted.count > 1 ? fmt::format("{} values, the first", omitted.count) : "the value",
          set_.series.size() > 1 ? " of " + omitted.series : "", omitted.at));
    }
    if (drawn_ == 0) throw InputError("there is nothing to draw. " + join(set_.notes, " "));
    for (Series& series : set_.series) {
      std::stable_sort(series.samples.begin(), series.samples.end(),
                       [](const auto& a, const auto& b) { return a.x < b.x; });
    }
    return std::move(set_);
  }

 private:
  struct Omitted {
    std::size_t count = 0;
    std::string series;
    std::string at;
  };

  void omit(const std::string& cause, const std::string& label, const lang::Value& x) {
    Omitted& omitted = omitted_[cause];
    if (omitted.count++ == 0) omitted = {1, clip(label, 40), x_name_ + " = " + label_of(x)};
  }

  Magnitude place(const lang::Value& x) {
    if (!by_category_) {
      set_.whole_x = set_.whole_x && x.is_integer();
      return *magnitude_of(x);
    }
    const auto [entry, is_new] = categories_.try_emplace(x, categories_.size());
    if (is_new) set_.categories.push_back(label_of(x));
    return *magnitude_of(entry->second);
  }

  bool by_category_;
  bool log_;
  std::string x_name_;
  SeriesSet set_;
  std::size_t samples_ = 0;
  std::size_t drawn_ = 0;
  std::map<std::string, std::size_t> positions_;
  std::unordered_map<lang::Value, std::size_t, lang::ValueHash> categories_;
  std::map<std::string, Omitted> omitted_;
};

/// The column's heading if there are several, and the row's values of the first variables.
std::string series_label(const Table& table, const lang::List& row, std::size_t column,
                         std::size_t variables, bool several_columns) {
  std::vector<std::string> parts;
  if (several_columns || variables == 0) parts.push_back(table.headings[column]);
  for (std::size_t i = 0; i < variables; ++i) {
    parts.push_back(table.headings[i] + " = " + label_of(row[i], 200));
  }
  return join(parts, ", ");
}

/// Throws InputError if no value can be drawn.
SeriesSet series_of(const Table& table, const ChartStyle& style) {
  const bool lists = std::ranges::all_of(table.rows, [&](const lang::List& row) {
    return std::all_of(row.begin() + static_cast<long>(table.keys), row.end(),
                       [](const lang::Value& value) { return value.is_list(); });
  });
  const std::size_t first = lists ? table.keys : std::max<std::size_t>(table.keys, 1);
  if (table.rows.empty() || first >= table.headings.size()) {
    throw InputError("a chart needs a range and a column of values");
  }
  const bool several = table.headings.size() - first > 1;
  const auto is_finite = [&](const lang::List& row) {
    return lists || row[first - 1].is_rational() || row[first - 1].is_real();
  };
  const std::string x_name = lists ? "position in the list" : table.headings[first - 1];
  SeriesBuilder builder(style.kind == ChartKind::bar || !std::ranges::all_of(table.rows, is_finite),
                        style.log, x_name);
  for (std::size_t column = first; column < table.headings.size(); ++column) {
    for (const lang::List& row : table.rows) {
      const std::string label =
          series_label(table, row, column, lists ? first : first - 1, several);
      if (!lists) builder.add(label, row[first - 1], row[column]);
      for (std::size_t i = 0; lists && i < row[column].list().size(); ++i) {
        builder.add(label, i + 1, row[column].list()[i]);
      }
    }
  }
  SeriesSet set = std::move(builder).finish();
  set.x_label = style.x_label.empty() ? x_name : style.x_label;
  set.y_label = !style.y_label.empty() ? style.y_label : several ? "value" : table.headings[first];
  return set;
}

}  // namespace

std::string label_of(const lang::Value& value, std::size_t width) {
  if (value.is_infinity()) return value.small() < 0 ? "−∞" : "∞";
  if (value.is_text()) return clip(value.text(), width);
  const std::string text = value.is_real() ? lang::to_text(value, 4) : lang::to_text(value);
  if (text.size() <= width || !value.is_number()) return clip(text, width);
  long exponent = 0;
  std::string digits = magnitude_of(value)->get_str(exponent, 10, 3);
  const std::string sign = digits.starts_with('-') ? "-" : "";
  digits.erase(0, sign.size()).resize(3, '0');
  if (exponent > -3 && exponent <= 0) return sign + "0." + digits.insert(0, -exponent, '0');
  if (exponent > 0 && exponent <= 3) return sign + digits.insert(exponent, exponent < 3 ? "." : "");
  return fmt::format("{}{}e{}", sign, digits.insert(1, "."), exponent - 1);
}

Chart draw_chart(const Table& table, const ChartStyle& style) {
  for (const lang::List& row : table.rows) {
    for (std::size_t j = std::max<std::size_t>(table.keys, 1); j < row.size(); ++j) {
      if (!row[j].holds_symbol()) continue;
      throw InputError(fmt::format("a chart needs numbers, not {}; subs gives a symbol a value",
                                   lang::describe(row[j])));
    }
  }
  if (style.kind == ChartKind::grid) return draw_grid(table, style);
  return draw_series(series_of(table, style), style);
}

}  // namespace exacta::io
