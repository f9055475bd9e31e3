#include "exacta/lang/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exacta/base/errors.hpp"
#include "exacta/lang/arithmetic.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/syntax/tokens.hpp"

namespace exacta::lang {

Sweep::Sweep(Session& session, const std::vector<Source>& ranges) : session_(&session) {
  for (const Source& range : ranges) {
    const std::vector<Token> tokens = tokenize(range);
    if (is_reserved(tokens[0])) Tokens(range).refuse_reserved();
    if (tokens[0].kind != Token::Kind::name || !tokens[1].is("=")) {
      throw InputError("a range is written name=list, as in n=1..10" +
                       point_at(range, tokens[0].offset));
    }
    const std::string& name = tokens[0].text;
    if (std::ranges::count(names_, name) > 0) {
      throw InputError(name + " has two ranges" + point_at(range, tokens[0].offset));
    }
    Source list = range;
    list.start = tokens[1].offset + 1;
    levels_.push_back({session.compile(list, names_), list});
    names_.push_back(name);
  }
  point_.resize(names_.size());
}

void Sweep::open(std::size_t depth) try {
  Level& level = levels_[depth];
  const std::span<const Value> outer(point_.data(), depth);
  level.position = 0;
  if (const auto ends = session_->range_ends(level.formula, outer)) {
    level.at = ends->first;
    level.last = ends->second;
    return;
  }
  level.items = session_->evaluate(level.formula, outer);
  if (level.items->is_number()) level.items = List{*level.items};
  if (!level.items->is_list()) {
    throw InputError(fmt::format("{} must range over a list, not {}{}", names_[depth],
                                 describe(*level.items),
                                 point_at(level.source, level.source.start)));
  }
} catch (Error& error) {
  const std::vector outer(names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(depth));
  if (depth > 0) error.append("\n  with " + point_text(outer, point_));
  throw;
}

bool Sweep::step(std::size_t depth) {
  Level& level = levels_[depth];
  if (level.items) {
    if (level.position == level.items->list().size()) return false;
    point_[depth] = level.items->list()[level.position++];
    return true;
  }
  if (order(level.at, level.last) > 0) return false;
  point_[depth] = std::exchange(level.at, add(level.at, 1));
  return true;
}

bool Sweep::next() {
  const bool first = !std::exchange(started_, true);
  if (levels_.empty() || finished_) return first;
  std::size_t depth = first ? 0 : levels_.size() - 1;
  if (first) open(0);
  while (true) {
    if (step(depth)) {
      if (depth + 1 == levels_.size()) return true;
      open(++depth);
    } else if (depth-- == 0) {
      finished_ = true;
      return false;
    }
  }
}

std::optional<std::uint64_t> Sweep::count() const {
  if (levels_.empty()) return 1;
  // Walk the outer ranges, and measure the innermost at each of their points.
  Sweep inner = *this;
  Sweep outer = *this;
  outer.levels_.pop_back();
  outer.started_ = outer.finished_ = false;
  Value total = 0;
  for (int steps = 0; outer.next(); ++steps) {
    if (steps == 1'000'000) return std::nullopt;
    inner.point_ = outer.point_;
    inner.open(levels_.size() - 1);
    const Level& level = inner.levels_.back();
    const Value size =
        level.items ? Value(level.items->list().size()) : add(subtract(level.last, level.at), 1);
    if (order(size, 0) > 0) total = add(total, size);
    if (!total.is_small()) return std::nullopt;
  }
  return total.small();
}

std::string point_text(const std::vector<std::string>& names, const List& point) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", names[i], abbreviate(point[i]));
  }
  return text;
}

}  // namespace exacta::lang
