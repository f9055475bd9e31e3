#include "exacta/io/read/cell/formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/base/utf8.hpp"
#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/lists/fold.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::io {
namespace {

constexpr int deepest_formula = 50;

/// The spelling of numbers, but with capitals kept, and with Greek letters by their names.
std::string formula_spelling(std::string_view text) {
  constexpr std::u32string_view letters = U"αβγδεζηθικλμνξρστυφχψω";
  static const std::vector<std::string_view> names = split(
      "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau "
      "upsilon phi chi psi omega",
      ' ');
  std::string out;
  std::string run;
  const auto add = [&](std::string_view piece) {
    if (run.starts_with(' ')) out += ' ';
    out += standard_spelling(run);
    if (run.ends_with(' ')) out += ' ';
    run.clear();
    out += piece;
  };
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (const std::size_t at = letters.find(c); at != letters.npos) {
      add(names[at]);
    } else if (c >= U'A' && c <= U'Z') {
      add(std::string(1, static_cast<char>(c)));
    } else {
      append_character(run, c >= U'₀' && c <= U'₉' ? c - U'₀' + U'0' : c);
    }
  }
  add("");
  return out;
}

class FormulaParser {
 public:
  FormulaParser(std::string_view text, const std::vector<std::string>& symbols, bool was_latex)
      : text_(text), rest_(text), symbols_(symbols), was_latex_(was_latex) {}

  std::optional<lang::Value> whole() {
    const Formula value = sum();
    return trim(rest_).empty() && has_symbol_ ? value : std::nullopt;
  }

 private:
  using Formula = std::optional<lang::Value>;

  bool take(std::string_view sign) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    return take_prefix(rest_, sign);
  }

  Formula sum() {
    lang::Fold total = lang::Fold::sum();
    bool negative = take("-");
    if (!negative) take("+");
    do {
      const Formula term = product();
      if (!term) return std::nullopt;
      total.take(negative ? lang::negate(*term) : *term);
      negative = take("-");
    } while (negative || take("+"));
    return total.result();
  }

  bool sees_factor() {
    take("");
    return !rest_.empty() && (is_letter(rest_[0]) || contains("({\\", rest_.substr(0, 1)));
  }

  Formula product() {
    Formula result = power();
    for (bool after_divisor = false; result;) {
      const bool divides = take("/") || take(fraction_slash);
      const bool has_sign = divides || take("*") || take("×") || take("·") || take("⋅");
      if (!has_sign && !sees_factor()) break;
      // Letters that are joined, as in 1/pq, are one divisor to every author.
      const bool is_joined = !has_sign && is_letter(rest_.data()[-1]) && is_letter(rest_[0]);
      const Formula factor = power();
      if (!factor) return std::nullopt;
      if (after_divisor && !has_sign && !is_joined) {
        throw InputError(excerpt(text_) +
                         " could be read two ways: after /, write the * or add brackets");
      }
      after_divisor = divides || (after_divisor && is_joined);
      result = after_divisor ? lang::divide(*result, *factor) : lang::multiply(*result, *factor);
    }
    return result;
  }

  Formula power() {
    Formula base = primary();
    if (!base || !take("^")) return base;
    const std::string_view closer = take("(") ? ")" : take("{") ? "}" : "";
    const bool negative = take("-");
    take("");
    const std::string digits(take_digits(rest_));
    if (digits.empty() || !take(closer)) return std::nullopt;
    return lang::raise(*base, Integer((negative ? "-" : "") + digits, 10));
  }

  Formula primary() {
    for (const std::string_view pair : {"()", "{}", "[]"}) {
      if (!take(pair.substr(0, 1))) continue;
      if (++depth_ > deepest_formula) throw InputError("its brackets are nested too deeply");
      const Formula inner = sum();
      --depth_;
      return take(pair.substr(1)) ? inner : std::nullopt;
    }
    const std::string_view start = rest_;
    if (take_digits(rest_).empty()) return symbol();
    if (rest_.size() > 1 && is_digit(rest_[1]) && take_prefix(rest_, ".")) take_digits(rest_);
    return *parse_rational(start.substr(0, start.size() - rest_.size()));
  }

  /// The longest that fits. LaTeX writes `alpha` as `\alpha`, and `p1` as `p_1`.
  Formula symbol() {
    take_prefix(rest_, "\\");
    const std::string* found = nullptr;
    std::size_t length = 0;
    for (const std::string& name : symbols_) {
      const std::size_t digits = name.find_last_not_of("0123456789") + 1;
      const std::string stem = name.substr(0, digits);
      const std::string index = name.substr(digits);
      for (const std::string& form :
           {name, fmt::format("{}_{}", stem, index), fmt::format("{}_{{{}}}", stem, index),
            fmt::format("{}_({})", stem, index)}) {
        if (form.size() < length || !rest_.starts_with(form)) continue;
        if (index.empty() && form != name) continue;
        // Beside p1, a symbol p_1 keeps its own spelling. Without LaTeX's marks the two are alike.
        if (form.size() == length && was_latex_ && *found != name) {
          throw InputError(fmt::format("in LaTeX, {} could be the symbol {} or {}; rename one",
                                       form, *found, name));
        }
        if (form.size() == length && form != name) continue;
        found = &name;
        length = form.size();
      }
    }
    if (found == nullptr) return std::nullopt;
    rest_.remove_prefix(length);
    has_symbol_ = true;
    return lang::symbol_value(*found);
  }

  std::string_view text_;
  std::string_view rest_;
  const std::vector<std::string>& symbols_;
  bool was_latex_;
  int depth_ = 0;
  bool has_symbol_ = false;
};

}  // namespace

std::optional<lang::Value> formula_value(std::string_view text,
                                         const std::vector<std::string>& symbols) {
  const auto is_named = [&](const std::string& name) { return contains(text, name.substr(0, 1)); };
  const bool is_ascii = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  if (symbols.empty() || (is_ascii && std::ranges::none_of(symbols, is_named))) return std::nullopt;
  const bool is_latex = contains(text, "\\") || contains(text, "$");
  const std::string plain = formula_spelling(is_latex ? latex_plain(text) : std::string(text));
  return FormulaParser(plain, symbols, is_latex).whole();
}

}  // namespace exacta::io
