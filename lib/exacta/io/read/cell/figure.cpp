#include "exacta/io/read/cell/figure.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/io/read/cell/formula.hpp"
#include "exacta/io/read/cell/number_text.hpp"
#include "exacta/io/read/markup/markup.hpp"
#include "exacta/io/text.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/symbolic/symbols.hpp"

namespace exacta::io {
namespace {

constexpr std::size_t deepest_cell = 200;

using Pieces = std::vector<std::string_view>;

/// Splits at a separator that is outside brackets and quotes. Empty if those do not pair up.
Pieces outer_pieces(std::string_view text, std::string_view separator) {
  Pieces pieces;
  std::size_t start = 0;
  long depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
    const std::string_view c = text.substr(i, 1);
    if (c == "\"") quoted = !quoted;
    if (quoted) {
      i += c == "\\" ? 1 : 0;
    } else if (contains("[({", c) || contains("])}", c)) {
      depth += contains("[({", c) ? 1 : -1;
    } else if (depth == 0 && text.substr(i).starts_with(separator)) {
      if (separator != " " || i > start) pieces.push_back(trim(text.substr(start, i - start)));
      start = i + separator.size();
    }
  }
  pieces.push_back(trim(text.substr(start)));
  return depth == 0 && !quoted ? pieces : Pieces{};
}

/// What is inside, if one pair of brackets holds all of the text.
std::optional<std::string_view> inside_brackets(std::string_view text) {
  const std::size_t kind = text.size() < 2 ? text.npos : std::string_view("[({").find(text[0]);
  if (kind == text.npos || text.back() != "])}"[kind]) return std::nullopt;
  const std::string_view inner = trim(text.substr(1, text.size() - 2));
  return outer_pieces(inner, ";").empty() ? std::nullopt : std::optional(inner);
}

/// Of the ways to split a list, the one with the wanted length, or else the likeliest.
Pieces list_items(std::string_view text, std::optional<std::size_t> wanted) {
  if (text.empty()) return {};
  const auto is_item = [](std::string_view piece) {
    return outer_pieces(piece, ",").size() == 1 || has_thousands(piece, ',');
  };
  std::vector<Pieces> ways;
  for (const std::string_view separator : {";", ", ", ",", " "}) {
    Pieces pieces = outer_pieces(text, separator);
    if (pieces.size() < 2 || (separator == ", " && !std::ranges::all_of(pieces, is_item))) continue;
    const auto dangles = [](std::string_view piece) {
      return piece.ends_with(',') || piece == "/";
    };
    if (separator == " " && std::ranges::any_of(pieces, dangles)) continue;
    ways.push_back(std::move(pieces));
    if (separator == ";" || separator == ", ") return ways.back();
  }
  if (ways.empty() || has_thousands(text, ',') || mark_shown(text) != DecimalMark::unknown) {
    ways.push_back({text});
  }
  const auto fitting =
      std::ranges::find_if(ways, [&](const Pieces& way) { return way.size() == wanted; });
  return fitting != ways.end() ? *fitting : ways.front();
}

std::string without_quotes(std::string_view text) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return std::string(text);
  std::string out;
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    const bool escape = text[i] == '\\' && i + 2 < text.size();
    if (escape) ++i;
    out += escape && text[i] == 'n' ? '\n' : escape && text[i] == 't' ? '\t' : text[i];
  }
  return out;
}

void refuse_spoilt(std::string_view text, bool dates_in_digits) {
  if (is_date(text, dates_in_digits)) {
    throw InputError(excerpt(text) +
                     " is a date: a spreadsheet turns a fraction such as 5/9 into one; "
                     "format the column as text before entering or importing it");
  }
  if (contains(text, "…") && (contains(text, " digits)") || contains(text, " items)"))) {
    throw InputError(excerpt(text) + " was shortened for a report; the CSV beside it is whole");
  }
}

/// A number that differs from the model just as a file's known accidents would make it.
void refuse_accident(const Figure& figure, const lang::Value& model) {
  if (!model.is_integer() || figure.value == model.rational()) return;
  const Integer whole = model.integer();
  if (hangs_on_mark(figure.text) && figure.value * 1000 == whole) {
    throw InputError(excerpt(figure.text) + " is ambiguous: it is right if its mark separates " +
                     "thousands, and not if it is a decimal; write it without the separator");
  }
  constexpr long kept_digits = 15;
  if (figure.kind != Figure::Kind::exact || !figure.text.ends_with('0')) return;
  const long lost = static_cast<long>(Integer(abs(whole)).get_str().size()) - kept_digits;
  if (lost <= 0) return;
  const Rational unit = power(10, lost);
  if (is_integer(figure.value / unit) && abs(figure.value - whole) < unit) {
    throw InputError(excerpt(figure.text) + " has lost digits: a spreadsheet keeps only the " +
                     "first 15; format the column as text before entering or importing it");
  }
}

void refuse_differing_forms(const Figure& figure) {
  for (const Figure& form : figure.other_forms) {
    const bool agrees = form.kind == Figure::Kind::decimal
                            ? is_decimal_for(form, value_of(figure))
                            : lang::equal(value_of(form), value_of(figure));
    if (!agrees) {
      throw InputError(fmt::format("its two forms, {} and {}, are different numbers",
                                   excerpt(figure.text), excerpt(form.text)));
    }
  }
}

/// `2 × 3` where any value may stand, as in a column of boards.
bool may_be_dimensions(std::string_view text) {
  return contains(text, "×") &&
         replace_all(text, "×", "").find_first_not_of("0123456789 ") == std::string::npos;
}

/// Takes the ellipsis out of a list's pieces, and returns where it stood. In `1, 2, 3...` it ends
/// the list, as a whole number is never cut short.
std::optional<std::size_t> take_ellipsis(Pieces& pieces) {
  if (pieces.size() < 2) return std::nullopt;
  if (const auto found = std::ranges::find_if(pieces, is_ellipsis); found != pieces.end()) {
    const auto position = static_cast<std::size_t>(found - pieces.begin());
    pieces.erase(found);
    return position;
  }
  std::string_view last = pieces.back();
  if ((!take_suffix(last, "...") && !take_suffix(last, "…")) ||
      (contains(last, ".") && !last.ends_with(' '))) {
    return std::nullopt;
  }
  pieces.back() = trim(last);
  return pieces.size();
}

class FigureReader {
 public:
  FigureReader(DecimalMark mark, const std::vector<std::string>& symbols)
      : mark_(mark), symbols_(symbols) {}

  /// The model may be null.
  Figure read(std::string_view text, const lang::Value* model, std::size_t depth = 0) const {
    if (depth > deepest_cell) throw InputError("its brackets are nested too deeply");
    if (model != nullptr && model->is_text()) {
      if (text != model->text()) refuse_spoilt(text, false);
      return {Figure::Kind::text, depth > 0 ? without_quotes(text) : std::string(text)};
    }
    if (model == nullptr && may_be_dimensions(text)) return {Figure::Kind::text, std::string(text)};
    if (depth == 0 && model != nullptr && model->is_list() && !contains(text, "\"")) {
      if (const auto shown = plain_if_marked_up(text); shown && looks_numeric(*shown)) {
        return read(*shown, model, 1);
      }
    }
    const std::optional<std::string_view> inner = inside_brackets(text);
    if (model != nullptr ? !model->is_list() : !text.starts_with('[')) {
      if (std::optional<lang::Value> formula =
              symbols_.empty() ? std::nullopt : formula_value(without_quotes(text), symbols_)) {
        return {
            .kind = Figure::Kind::formula, .text = std::string(text), .real = *std::move(formula)};
      }
    }
    if (model != nullptr ? model->is_list() : inner.has_value()) {
      refuse_spoilt(text, model != nullptr && model->list().size() == 1);
      return list(text, inner.value_or(text), model, depth);
    }
    if (std::optional<Figure> number = parse_number(text, mark_)) {
      if (model != nullptr) refuse_accident(*number, *model);
      if (model == nullptr) refuse_differing_forms(*number);
      return *std::move(number);
    }
    if (const std::string word = lowercase(text); word == "true" || word == "false") {
      return {Figure::Kind::truth, std::string(text), word == "true" ? 1 : 0};
    }
    refuse_spoilt(text, true);
    if (model == nullptr && contains(text, ", ") && looks_numeric(text)) {
      return list(text, text, model, depth);
    }
    return {Figure::Kind::text, depth > 0 ? without_quotes(text) : std::string(text)};
  }

 private:
  Figure list(std::string_view text, std::string_view inner, const lang::Value* model,
              std::size_t depth) const {
    const lang::List none;
    const lang::List& models = model != nullptr ? model->list() : none;
    if (text.empty()) return {};
    const bool one_text = models.size() == 1 && models[0].is_text() && !contains(inner, ",");
    // The spaces in a formula part no items.
    const bool one_formula = (models.size() <= 1 || inner.find_first_of("+-*") != inner.npos) &&
                             formula_value(inner, symbols_);
    Pieces pieces = one_text || one_formula
                        ? Pieces{inner}
                        : list_items(inner, model ? std::optional(models.size()) : std::nullopt);
    Figure figure{Figure::Kind::list, std::string(text)};
    const auto is_dots = [](const lang::Value& item) {
      return item.is_text() && (item.text().ends_with("...") || item.text().ends_with("…"));
    };
    // Only a comparison has a use for a list with a part left out.
    if (model != nullptr && std::ranges::none_of(models, is_dots)) {
      figure.ellipsis = take_ellipsis(pieces);
    }
    for (const std::string_view piece : pieces) {
      std::size_t i = figure.items.size();
      if (i >= figure.ellipsis.value_or(pieces.size()) && models.size() > pieces.size()) {
        i += models.size() - pieces.size();
      }
      i = std::min(i, models.size() - 1);
      figure.items.push_back(read(piece, models.empty() ? nullptr : &models[i], depth + 1));
    }
    return figure;
  }

  DecimalMark mark_;
  const std::vector<std::string>& symbols_;
};

}  // namespace

Figure read_figure(const Cell& cell) { return read_figure(cell, {}); }

Figure read_figure(const Cell& cell, const std::vector<std::string>& symbols) {
  return FigureReader(cell.mark, symbols).read(trim(cell.text), nullptr);
}

Figure read_figure_like(const Cell& cell, const lang::Value& model) {
  return read_figure_like(cell, model, {});
}

Figure read_figure_like(const Cell& cell, const lang::Value& model,
                        std::vector<std::string> symbols) {
  for (std::string& name : lang::symbols_in(model)) symbols.push_back(std::move(name));
  Figure figure = FigureReader(cell.mark, symbols).read(trim(cell.text), &model);
  if (!model.is_truth() || figure.kind == Figure::Kind::truth) return figure;
  const std::optional<bool> truth = truth_word(figure.text);
  return {truth ? Figure::Kind::truth : Figure::Kind::text, figure.text, truth == true ? 1 : 0};
}

Figure read_number(const Cell& cell) {
  const std::string_view text = trim(cell.text);
  std::optional<Figure> number = parse_number(text, cell.mark);
  if (!number) {
    refuse_spoilt(text, true);
    return {Figure::Kind::text, std::string(text)};
  }
  refuse_differing_forms(*number);
  return *std::move(number);
}

std::optional<bool> truth_word(std::string_view text) {
  const std::string word = "|" + lowercase(text) + "|";
  if (contains(text, "|")) return std::nullopt;
  if (contains("|true|yes|1|t|y|✓|✔|", word)) return true;
  return contains("|false|no|0|f|n|✗|✘|", word) ? std::optional(false) : std::nullopt;
}

std::string written(const Figure& figure) {
  std::string text = figure.text;
  for (const Figure& form : figure.other_forms) text += " (" + form.text + ")";
  return text;
}

std::string unread_number(std::string_view text) {
  const auto ends = [&](std::string_view mark) { return text.ends_with(mark); };
  const bool has_footnote = ends("*") || ends("†") || ends("‡") || ends("§") || ends("*)") ||
                            (ends("]") && !text.starts_with('['));
  return excerpt(text) + " cannot be read as one number" +
         (has_footnote ? ": it seems to end in a footnote mark, which may change its meaning" : "");
}

lang::Value value_of(const Figure& figure) {
  switch (figure.kind) {
    case Figure::Kind::infinity:
      return lang::Value::infinity(sgn(figure.value));
    case Figure::Kind::truth:
      return figure.value != 0;
    case Figure::Kind::text:
      return figure.text;
    case Figure::Kind::real:
    case Figure::Kind::formula:
      return figure.real;
    case Figure::Kind::list: {
      lang::List items;
      for (const Figure& item : figure.items) items.push_back(value_of(item));
      return items;
    }
    default:
      return figure.value;
  }
}

}  // namespace exacta::io
