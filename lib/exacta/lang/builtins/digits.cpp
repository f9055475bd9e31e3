// Built-ins on the digits of integers, and the two that impartial games are solved with.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/lang/builtins/general.hpp"
#include "exacta/lang/print.hpp"

namespace exacta::lang {
namespace {

/// Appends the 2^level digits of n, lowest first. `squares[i]` is the base to the power 2^i.
void append_digits(const Integer& n, const std::vector<Integer>& squares, std::size_t level,
                   List& digits) {
  if (level == 0) {
    digits.emplace_back(n);
    return;
  }
  throw_if_cancelled();
  Integer high;
  Integer low;
  mpz_tdiv_qr(high.get_mpz_t(), low.get_mpz_t(), n.get_mpz_t(), squares[level - 1].get_mpz_t());
  const std::size_t middle = digits.size() + (std::size_t{1} << (level - 1));
  if (low != 0) append_digits(low, squares, level - 1, digits);
  if (high == 0) return;
  digits.resize(middle);
  append_digits(high, squares, level - 1, digits);
}

Value digits_of(const Call& call) {
  const Integer n = abs(call.integer("n"));
  const Integer base = is_given(call[1]) ? call.integer("base") : Integer(10);
  if (base < 2) throw InputError("base must be at least 2, not " + abbreviate(call[1]));
  List digits;
  if (n.fits_ulong_p() && base.fits_ulong_p()) {
    const unsigned long divisor = base.get_ui();
    for (unsigned long rest = n.get_ui(); rest > 0; rest /= divisor)
      digits.emplace_back(rest % divisor);
  } else if (n != 0) {
    require_length(log2_of(n) / log2_of(base));
    std::vector<Integer> squares{base};
    while (squares.back() <= n) squares.emplace_back(squares.back() * squares.back());
    append_digits(n, squares, squares.size() - 1, digits);
  }
  std::ranges::reverse(digits);
  return digits;
}

Value exclusive_or(const Call& call) {
  const std::span<const Value> items = operands(call);
  if (!items.empty() && items.front().is_truth())
    return std::ranges::count_if(items, &Value::truth) % 2 == 1;
  std::int64_t word = 0;
  Integer rest;
  for (const Value& item : items) {
    if (item.is_small()) {
      word ^= item.small();
    } else {
      rest ^= item.integer();
    }
  }
  return rest == 0 ? Value(word) : Value(Integer(rest ^ static_cast<long>(word)));
}

bool quick_xor(Operands& given, Value& result) {
  std::int64_t word = 0;
  for (std::size_t i = 0; i < given.count; ++i) {
    if (!given[i].is_small()) return false;
    word ^= given[i].small();
  }
  result = word;
  return true;
}

Value least_excluded(const Call& call) {
  const std::span<const Value> items = operands(call);
  std::vector<bool> present(items.size() + 1);
  for (const Value& item : items) {
    if (!item.is_integer()) throw InputError("expected a whole number, not " + describe(item));
    if (item.is_small() && static_cast<std::size_t>(item.small()) < items.size())
      present[item.small()] = true;
  }
  return std::find(present.begin(), present.end(), false) - present.begin();
}

}  // namespace

void add_digit_builtins(Registry& registry) {
  add_general(
      registry,
      {{"digits(n, base=10)", "The digits of the size of n, highest first; 0 has none.",
        "digits(2024)", "digits(5, 1)", digits_of},
       {"xor(x, ...)",
        "The nim sum of the arguments, or of one list; of truth values, whether an odd number are "
        "true.",
        "xor(3, 5)", "xor(1/2, 1)", exclusive_or},
       {"mex(x, ...)", "The least of 0, 1, 2, ... that is not an argument, or not in one list.",
        "mex([0, 1, 3])", "mex([1/2])", least_excluded}});
  registry.add_shortcut("xor", quick_xor);
}

}  // namespace exacta::lang
