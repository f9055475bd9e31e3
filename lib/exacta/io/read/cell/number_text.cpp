#include "exacta/io/read/cell/number_text.hpp"

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/expression.hpp"
#include "exacta/io/read/cell/numeral.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"

namespace exacta::io {
namespace {

std::optional<Figure> decimal_figure(std::string_view text, const NumberParts& parts,
                                     DecimalMark mark) {
  const MarkReadings readings(parts);
  if (readings.differ() && mark == DecimalMark::unknown) {
    throw InputError(
        excerpt(text) +
        " is ambiguous: nothing in the file shows whether its mark separates "
        "thousands or decimals; write it without the separator, or with one more place");
  }
  const auto& mantissa = !readings.point || (readings.comma && mark == DecimalMark::comma)
                             ? readings.comma
                             : readings.point;
  if (!mantissa) return std::nullopt;
  const std::string power = "e" + (parts.exponent.empty() ? "0" : parts.exponent);
  const auto value = parse_rational(mantissa->whole + "." + mantissa->fraction + power);
  if (!value) return std::nullopt;
  Figure figure{Figure::Kind::exact, std::string(text), parts.sign * *value};
  if (parts.percent) figure.value /= 100;
  const long places = static_cast<long>(mantissa->fraction.size()) - std::stol(power.substr(1));
  // A spreadsheet shows at most 15 digits, and PARI/GP many more.
  if (places < 0 && mantissa->fraction.size() < 17 &&
      (parts.exponent.starts_with('+') || contains(text, "E"))) {
    throw InputError(excerpt(text) +
                     " has lost digits: a spreadsheet rounded a long integer; "
                     "format the column as text before entering or importing it");
  }
  if (!mantissa->fraction.empty() || places > 0 || parts.approximate || parts.percent ||
      parts.truncated) {
    figure.kind = Figure::Kind::decimal;
    figure.places = places + (parts.percent ? 2 : 0);
    figure.truncated = parts.truncated;
  }
  return figure;
}

std::optional<Figure> single_form(std::string_view text, DecimalMark mark) {
  const NumberParts parts = parts_of(text);
  const bool bare = parts.exponent.empty() && !parts.percent && !parts.truncated;
  if (bare && (parts.body == "oo" || parts.body == "inf" || parts.body == "infinity")) {
    return Figure{Figure::Kind::infinity, std::string(text), parts.sign};
  }
  if (std::optional<Figure> figure = decimal_figure(text, parts, mark)) return figure;
  std::optional<lang::Value> value = parts.truncated ? std::nullopt : expression_value(parts, mark);
  if (!value) return std::nullopt;
  if (parts.percent) value = lang::divide(*value, 100);
  if (value->is_rational())
    return Figure{Figure::Kind::exact, std::string(text), value->rational()};
  return Figure{.kind = Figure::Kind::real, .text = std::string(text), .real = *std::move(value)};
}

struct Form {
  std::string_view text;
  bool in_brackets = false;
};

/// Adds the form, and then the one in brackets that may end it: `1/8 (12.5%)`.
void add_forms(std::string_view text, std::vector<Form>& forms) {
  const char closer = text.empty() ? ' ' : text.back();
  std::size_t open = closer == ')' || closer == ']' ? text.size() - 1 : 0;
  for (long depth = 1; depth > 0 && open > 0;) {
    --open;
    depth += text[open] == closer ? 1 : text[open] == (closer == ')' ? '(' : '[') ? -1 : 0;
  }
  const std::string_view first = trim(text.substr(0, open));
  std::string_view second =
      first.empty() ? "" : trim(text.substr(open + 1, text.size() - open - 2));
  // Without a space, `2(3/4)` may be a product and `1.23(4)` a measurement.
  const bool is_apart = first.size() < open || second.find_first_of(".,%") != second.npos;
  const bool is_operand = first.empty() || first.ends_with("√") || first.ends_with("×") ||
                          first.ends_with("⋅") || first.ends_with("·") ||
                          contains("+-*/^t", first.substr(first.size() - 1));
  if (is_operand || !is_apart) return forms.push_back({text});
  take_prefix(second, "=");
  forms.push_back({first});
  forms.push_back({trim(second), true});
}

/// The ways in which a cell gives its number: `1/8 = 0.125`, `1/3 ≈ 0.33`, `1/8 (12.5%)`.
std::vector<Form> forms_of(std::string_view text) {
  std::vector<Form> forms;
  std::size_t start = 0;
  long depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' || text[i] == '[' ? 1 : text[i] == ')' || text[i] == ']' ? -1 : 0;
    std::string_view rest = text.substr(i);
    // `≈` also belongs to the form after it.
    const bool parts = depth == 0 && i > start && (take_prefix(rest, "=") || rest.starts_with("≈"));
    if (!parts) continue;
    add_forms(trim(text.substr(start, i - start)), forms);
    start = text.size() - rest.size();
  }
  add_forms(trim(text.substr(start)), forms);
  return forms;
}

std::optional<Figure> figure_of_forms(std::string_view text, DecimalMark mark) {
  std::vector<Figure> figures;
  for (const Form& form : forms_of(text)) {
    std::optional<Figure> figure = single_form(form.text, mark);
    if (!figure) return std::nullopt;
    // A fraction after `≈` does not say how close it is.
    if (!figures.empty() && form.text.starts_with("≈") && figure->kind != Figure::Kind::decimal)
      return std::nullopt;
    // In `457 (2011)` the bracket holds a year or a count.
    if (form.in_brackets && all_digits(form.text) && figure->value != figures.back().value &&
        mantissa_of(parts_of(figures.back().text).body, '.')) {
      return std::nullopt;
    }
    figures.push_back(*std::move(figure));
  }
  // The form that says the most stands for the cell: an exact one, or else the longest decimal.
  const auto best = std::ranges::max_element(figures, {}, [](const Figure& figure) {
    return std::pair(figure.kind != Figure::Kind::decimal, figure.places);
  });
  Figure figure = std::move(*best);
  figures.erase(best);
  figure.other_forms = std::move(figures);
  return figure;
}

bool has_numeral_characters(std::string_view text) {
  std::string rest = standard_spelling(text);
  if (rest.starts_with('(') && rest.ends_with(')') && all_digits(rest.substr(1, rest.size() - 2))) {
    return false;
  }
  for (const std::string_view sign :
       {"sqrt", "pi", "x10", "x 10", "√", "×", "·", "⋅", "⁄", "≈", "†", "‡", "\u0305"}) {
    rest = replace_all(rest, sign, " ");
  }
  for (std::size_t i = 1; i + 1 < rest.size(); ++i) {
    if (rest[i] == 'e' && !is_letter(rest[i - 1]) && !is_letter(rest[i + 1])) rest[i] = ' ';
  }
  return std::ranges::any_of(rest, is_digit) &&
         rest.find_first_not_of("0123456789.,;/ '_-+[](){}^*!=%~") == rest.npos;
}

}  // namespace

std::optional<Figure> parse_number(std::string_view text, DecimalMark mark) {
  if (all_digits(text)) {
    return Figure{Figure::Kind::exact, std::string(text), Integer(std::string(text), 10)};
  }
  if (text.find_first_not_of("0123456789/") == text.npos) {
    if (std::optional<Rational> fraction = parse_rational(text)) {
      return Figure{Figure::Kind::exact, std::string(text), *std::move(fraction)};
    }
  }
  if (std::optional<Figure> figure = figure_of_forms(text, mark)) return figure;
  const std::optional<std::string> shown = plain_if_marked_up(text);
  return shown ? figure_of_forms(*shown, mark) : std::nullopt;
}

DecimalMark mark_shown(std::string_view text) {
  if (text.find_first_of(".,") == std::string_view::npos) return DecimalMark::unknown;
  for (const Form& form : forms_of(text)) {
    const MarkReadings readings(parts_of(form.text));
    if (readings.point.has_value() == readings.comma.has_value()) continue;
    return readings.point ? DecimalMark::point : DecimalMark::comma;
  }
  return DecimalMark::unknown;
}

bool hangs_on_mark(std::string_view text) {
  return text.find_first_of(".,") != text.npos && MarkReadings(parts_of(text)).differ();
}

bool has_thousands(std::string_view text, char separator) {
  const std::string body = parts_of(text).body;
  const std::string_view mark(&separator, 1);
  return contains(body, mark) && ungrouped(split(body, '.')[0], mark) && mantissa_of(body, '.');
}

bool is_ellipsis(std::string_view text) {
  text = trim(text);
  return text == "..." || text == "…" || text == "⋯" || text == "⋮" || text == ". . ." ||
         text == "...." || text == "⋱";
}

bool looks_like_value(std::string_view text) {
  return looks_numeric(text) ||
         (text.size() <= 5 && (lowercase(text) == "true" || lowercase(text) == "false"));
}

bool looks_numeric(std::string_view text) {
  if (text.find_first_not_of("0123456789/.,-") == text.npos)
    return std::ranges::any_of(text, is_digit);
  if (parts_of(text).body == "oo" || is_date(text) || has_numeral_characters(text)) return true;
  const std::optional<std::string> shown = plain_if_marked_up(text);
  return shown && (parts_of(*shown).body == "oo" || has_numeral_characters(*shown));
}

}  // namespace exacta::io
