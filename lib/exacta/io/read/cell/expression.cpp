#include "exacta/io/read/cell/expression.hpp"

#include <algorithm>
#include <array>

#include "exacta/base/errors.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::io {
namespace {

using Parsed = std::optional<lang::Value>;

constexpr int deepest_expression = 50;
constexpr int most_operands = 1000;
constexpr long largest_factorial = 1'000'000;

std::string_view thousands_separators(DecimalMark mark) {
  return mark == DecimalMark::comma ? "., '_" : ", '_";
}

std::optional<Integer> grouped_integer(std::string_view text, DecimalMark mark) {
  const auto digits = ungrouped(trim(text), thousands_separators(mark));
  return digits && !digits->empty() ? std::optional(Integer(*digits, 10)) : std::nullopt;
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, DecimalMark mark) : rest_(text), mark_(mark) {}

  Parsed whole() {
    Parsed value = sum();
    return trim(rest_).empty() ? value : std::nullopt;
  }

 private:
  bool take(std::string_view sign) {
    std::string_view ahead = rest_.substr(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (!take_prefix(ahead, sign)) return false;
    rest_ = ahead;
    return true;
  }

  bool sees(std::string_view sign) const { return ExpressionParser(*this).take(sign); }

  Parsed sum() {
    const bool negative = take("-");
    if (!negative) take("+");
    Parsed total = product();
    if (total && negative) total = lang::negate(*total);
    for (int terms = 1; total; ++terms) {
      const bool adds = take("+");
      if (!adds && !take("-")) break;
      const Parsed term = product();
      if (!term) return std::nullopt;
      // A range rises: `10^3-10^4`.
      const bool is_range = depth_ == 0 && terms == 1 && !adds && trim(rest_).empty() &&
                            total->is_rational() && term->is_rational() &&
                            lang::order(*total, *term) < 0;
      if (is_range) return std::nullopt;
      total = adds ? lang::add(*total, *term) : lang::subtract(*total, *term);
    }
    return total;
  }

  /// Whether a factor follows without a sign: `2√3`, `2pi`, `2^(3)5`.
  bool sees_bare_factor() const {
    if (sees("√") || sees("sqrt") || sees("pi")) return true;
    const std::string_view next = trim(rest_);
    return after_bracket_ && !next.empty() && (is_digit(next[0]) || rest_.starts_with('('));
  }

  Parsed product() {
    Parsed result = power();
    for (bool divided = false; result;) {
      const bool divides = take("/") || take(fraction_slash);
      if (!divides && !take("*")) {
        if (!take("×") && !take("·") && !take("⋅") && !sees_bare_factor()) break;
        // Authors differ on whether `1/2·3` is 3/2 or 1/6.
        if (divided) return std::nullopt;
      }
      if (divides && std::exchange(divided, true)) return std::nullopt;
      const Parsed factor = power();
      if (!factor) return std::nullopt;
      result = divides ? lang::divide(*result, *factor) : lang::multiply(*result, *factor);
    }
    return result;
  }

  Parsed power() {
    Parsed base = primary(true);
    if (base && take_prefix(rest_, "!")) {
      if (lang::order(*base, largest_factorial) > 0) {
        throw LimitError("a factorial in a cell is limited to 1000000!");
      }
      return lang::factorial(*base);
    }
    return base && take("^") ? raised(*base) : base;
  }

  /// After its `^`. Bare exponents chain to the right, as in `2^2^5`.
  Parsed raised(const lang::Value& base) {
    const bool negative = take("-");
    Parsed exponent = primary(false);
    if (exponent && !after_bracket_ && take("^")) exponent = raised(*exponent);
    // `2^(3)√5` may be set so for a cube root.
    if (!exponent || rest_.starts_with("√")) return std::nullopt;
    return lang::raise(base, negative ? lang::negate(*exponent) : *exponent);
  }

  Parsed primary(bool may_be_grouped) {
    if (++operands_ > most_operands) throw LimitError("a cell is limited to 1,000 operands");
    after_bracket_ = false;
    if (take("pi")) return pi();
    if (take("(")) return bracketed(")");
    if (take("{")) return bracketed("}");
    Parsed radicand;
    if (take("sqrt(")) {
      radicand = bracketed(")");
    } else if (take("sqrt[")) {
      radicand = bracketed("]");
    } else if (take("√")) {
      radicand = primary(may_be_grouped);
    } else {
      return whole_number(may_be_grouped);
    }
    return radicand ? Parsed(lang::raise(*radicand, lang::Value::fraction(1, 2))) : std::nullopt;
  }

  Parsed bracketed(std::string_view closer) {
    if (++depth_ > deepest_expression) throw InputError("its brackets are nested too deeply");
    Parsed inner = sum();
    --depth_;
    after_bracket_ = true;
    return take(closer) ? inner : std::nullopt;
  }

  Parsed whole_number(bool may_be_grouped) {
    take("");
    const std::string_view start = rest_;
    take_digits(rest_);
    while (may_be_grouped && rest_.size() > 1 && is_digit(rest_[1]) &&
           contains(thousands_separators(mark_), rest_.substr(0, 1))) {
      rest_.remove_prefix(1);
      take_digits(rest_);
    }
    const auto number = grouped_integer(start.substr(0, start.size() - rest_.size()), mark_);
    return number ? Parsed(*number) : std::nullopt;
  }

  std::string_view rest_;
  DecimalMark mark_;
  int depth_ = 0;
  int operands_ = 0;
  /// Whether the last thing read was a closing bracket.
  bool after_bracket_ = false;
};

/// `1 1/2`. Throws InputError where the space may separate thousands instead.
std::optional<Rational> mixed_number(std::string_view body, DecimalMark mark) {
  const bool set_as_one = contains(body, fraction_slash);
  const std::string_view slash = set_as_one ? fraction_slash : "/";
  const std::size_t at = body.find(slash);
  if (at == body.npos) return std::nullopt;
  const std::string_view top = trim(body.substr(0, at));
  const std::string_view bottom = trim(body.substr(at + slash.size()));
  const std::size_t space = top.rfind(' ');
  if (space == top.npos) return std::nullopt;
  const std::optional<Integer> units = grouped_integer(top.substr(0, space), mark);
  const std::optional<Integer> part = grouped_integer(top.substr(space), mark);
  const std::optional<Integer> denominator = grouped_integer(bottom, mark);
  if (!units || !part || !denominator || *part >= *denominator) return std::nullopt;
  if (set_as_one || !grouped_integer(top, mark)) return *units + ratio(*part, *denominator);
  if (contains(bottom, " ")) return std::nullopt;
  throw InputError(excerpt(body) + " is a mixed number or has a thousands separator; " +
                   "write it without the space");
}

/// `0.16` with a line over the 6.
std::optional<Rational> repeating_decimal(std::string_view body) {
  const std::string whole(take_digits(body));
  if (!take_prefix(body, ".") && !take_prefix(body, ",")) return std::nullopt;
  std::string start(take_digits(body));
  if (start.empty() || !take_prefix(body, combining_overline)) return std::nullopt;
  std::string period(1, start.back());
  start.pop_back();
  while (!body.empty()) {
    const std::string_view digit = take_digits(body);
    if (digit.size() != 1 || !take_prefix(body, combining_overline)) return std::nullopt;
    period += digit;
  }
  const Rational tail = ratio(Integer(period, 10), Integer(std::string(period.size(), '9'), 10));
  return (Integer("0" + whole + start, 10) + tail) / power(10, start.size());
}

/// Whether a dot on the line's middle may be a decimal point, as in `2·5` and `0⋅5`.
bool may_be_raised_point(std::string_view body) {
  const std::string_view whole = take_digits(body);
  const bool is_middle_dot = take_prefix(body, "·");
  if (!is_middle_dot && (whole != "0" || !take_prefix(body, "⋅"))) return false;
  return !take_digits(body).empty() && !body.starts_with('^') && !body.starts_with('!') &&
         !body.starts_with("·");
}

/// Whether the text is in the grammar, but is more likely something else than arithmetic.
bool has_other_meaning(const NumberParts& parts) {
  const std::string& body = parts.body;
  if (may_be_raised_point(body)) return true;
  // A fraction that is set as one sign takes no part of the digits before it.
  if (const std::size_t at = body.find(fraction_slash); at != body.npos) {
    const std::size_t space = body.find_last_not_of("0123456789", at - (at > 0 ? 1 : 0));
    if (space != body.npos && body[space] == ' ') return true;
  }
  const bool in_brackets = body.rfind('(') == 0 && body.find(')') + 1 == body.size();
  if (in_brackets && body.find_first_not_of("0123456789,.'_ ()") == body.npos) return true;
  if (body.find_first_of("^!*(sp", in_brackets ? 1 : 0) != body.npos || contains(body, "√")) {
    return false;
  }
  // A range, a score, a date or `1-1/2`; and `-1+1/2`, which is how pages spell -1½ aloud.
  const bool is_mixed = parts.sign > 0 && (contains(body, "/") || contains(body, fraction_slash));
  return body.find('-', in_brackets ? 2 : 0) != body.npos || (contains(body, "+") && !is_mixed);
}

}  // namespace

std::optional<lang::Value> expression_value(const NumberParts& parts, DecimalMark mark) {
  if (parts.exponent.empty()) {
    std::optional<Rational> size = mixed_number(parts.body, mark);
    if (!size) size = repeating_decimal(parts.body);
    if (size) return Rational(parts.sign * *size);
  }
  if (has_other_meaning(parts)) return std::nullopt;
  return ExpressionParser(parts.expression, mark).whole();
}

}  // namespace exacta::io
