#include "exacta/lang/print.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <vector>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/exact/symbolic/formula_text.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::lang {
namespace {

constexpr std::size_t max_printed_bytes = std::size_t{4} << 30U;
/// A list is printed on all cores, in pieces of about this size.
constexpr std::size_t piece_bytes = std::size_t{1} << 19U;

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\t') result += '\\';
    result += c == '\n' ? 'n' : c == '\t' ? 't' : c;
  }
  return result + '"';
}

class Printer {
 public:
  explicit Printer(std::optional<long> places) : places_(places) {}

  /// All that has been printed.
  std::vector<std::string> finish() && {
    earlier_.push_back(std::move(text_));
    return std::move(earlier_);
  }

  void print(const Value& value) {
    if (value.is_small()) {
      text_ += std::to_string(value.small());
    } else if (value.is_rational()) {
      print_rational(value.rational(scratch_));
    } else if (value.is_real()) {
      text_ += decimal(value.real(), places_.value_or(default_real_places));
    } else if (value.is_infinity()) {
      text_ += value.small() < 0 ? "-oo" : "oo";
    } else if (value.is_truth()) {
      text_ += value.truth() ? "true" : "false";
    } else if (value.is_text()) {
      text_ += in_quotes(value.text());
    } else if (value.is_symbolic()) {
      text_ += to_string(value.rational_function());
    } else if (value.is_series()) {
      text_ += "<series>";
    } else if (value.is_function()) {
      const std::string& name = value.function().routine->name;
      text_ += name.empty() ? "<function>" : name;
    } else {
      text_ += '[';
      print_list(value);
      text_ += ']';
    }
  }

 private:
  void print_items(std::span<const Value> items) {
    for (const Value& item : items) {
      if (&item != items.data()) text_ += ", ";
      print(item);
    }
  }

  void print_list(const Value& value) {
    const std::span<const Value> items = value.list();
    const std::size_t count = std::min(items.size(), value.bytes() / piece_bytes);
    if (count < 2) return print_items(items);
    std::vector<std::vector<std::string>> parts(count);
    parallel_for(count, [&](std::size_t i) {
      const std::size_t first = items.size() * i / count;
      Printer part(places_);
      if (i > 0) part.text_ = ", ";
      part.print_items(items.subspan(first, items.size() * (i + 1) / count - first));
      parts[i] = std::move(part).finish();
    });
    earlier_.push_back(std::exchange(text_, {}));
    for (auto& part : parts) std::ranges::move(part, std::back_inserter(earlier_));
  }

  void print_rational(const Rational& x) {
    const std::size_t bits = bit_length(x.get_den());
    if (places_ && !is_integer(x)) {
      text_ += decimal(x, *places_);
    } else if (bits < 512 || bits > 500'000) {
      text_ += to_string(x);
    } else {
      // The items of a distribution mostly share a few denominators.
      auto& [denominator, digits] = denominators_[bits];
      if (denominator != x.get_den()) digits = to_string(denominator = x.get_den());
      text_.append(to_string(x.get_num())).append("/").append(digits);
    }
  }

  std::optional<long> places_;
  /// The pieces that come before `text_`.
  std::vector<std::string> earlier_;
  std::string text_;
  Rational scratch_;
  /// The last denominator of each length, with its digits.
  std::unordered_map<std::size_t, std::pair<Integer, std::string>> denominators_;
};

std::string abbreviate_integer(const Integer& x, std::size_t width) {
  if (bit_length(x) > 400'000) {
    return fmt::format("({}about 10^{:.0f})", x < 0 ? "minus " : "", log2_of(x) * 0.30102999566398);
  }
  std::string digits = to_string(x);
  if (digits.size() <= std::max<std::size_t>(width, 30)) return digits;
  const std::size_t kept = std::max<std::size_t>(width / 4, 6);
  return fmt::format("{}...{} ({} digits)", digits.substr(0, kept),
                     digits.substr(digits.size() - kept), digits.size() - (x < 0 ? 1 : 0));
}

}  // namespace

std::vector<std::string> to_text_pieces(const Value& value, std::optional<long> places) {
  if (value.is_text()) return {value.text()};
  if (value.bytes() > max_printed_bytes) throw LimitError("the value is too long to print");
  Printer printer(places);
  printer.print(value);
  return std::move(printer).finish();
}

std::string to_text(const Value& value, std::optional<long> places) {
  std::vector<std::string> pieces = to_text_pieces(value, places);
  if (pieces.size() == 1) return std::move(pieces.front());
  std::size_t size = 0;
  for (const std::string& piece : pieces) size += piece.size();
  std::string text;
  text.reserve(size);
  for (std::string& piece : pieces) text += std::exchange(piece, {});
  return text;
}

std::string to_source(const Value& value) {
  return value.is_text() ? in_quotes(value.text()) : to_text(value);
}

std::string abbreviate(const Value& value, std::size_t width) {
  if (value.is_integer()) return abbreviate_integer(value.integer(), width);
  if (value.is_rational()) {
    const Rational x = value.rational();
    return abbreviate_integer(x.get_num(), width / 2) + "/" +
           abbreviate_integer(x.get_den(), width / 2);
  }
  if (value.is_real()) {
    try {
      return fmt::format("{:.10g}...", approximate(value.real()));
    } catch (const Error&) {
      return "(undefined)";
    }
  }
  if (value.is_text()) {
    const std::string_view kept = first_characters(value.text(), width);
    return in_quotes(kept) + (kept.size() < value.text().size() ? "..." : "");
  }
  if (value.is_symbolic()) return exacta::abbreviate(value.rational_function(), width);
  if (!value.is_list()) return to_text(value);
  std::string text = "[";
  for (const Value& item : value.list()) {
    if (text.size() > 1) text += ", ";
    if (text.size() >= width) return text + "...]";
    text += abbreviate(item, width - text.size());
  }
  return text + "]";
}

std::string describe(const Value& value) {
  if (value.is_function()) {
    const std::string& name = value.function().routine->name;
    return name.empty() ? "a function" : "the function " + name;
  }
  if (value.is_series()) return "a power series";
  if (value.is_symbolic()) {
    return (is_symbol(value) ? "the symbol " : "the symbolic value ") + abbreviate(value);
  }
  const char* type = value.is_list()       ? "the list "
                     : value.is_text()     ? "the string "
                     : value.is_real()     ? "the real "
                     : value.is_rational() ? "the number "
                                           : "";
  return type + abbreviate(value);
}

}  // namespace exacta::lang
