// What stands between the braces of `Sum_{...}` and `Product_{...}`, turned into the `for` and `if`
// clauses of a comprehension.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "exacta/lang/syntax/syntax.hpp"
#include "exacta/lang/syntax/tokens.hpp"

namespace exacta::lang {

/// The text between two commas.
struct RangePart {
  enum class Form : std::uint8_t {
    /// `k in v`.
    member,
    /// `k = 1..n`, or the condition `i = j` on an index that has its range already.
    equation,
    /// `d|n`.
    divisor,
    /// Any other expression: `0 <= k < n`, `gcd(k, n) = 1`, or the `k` of `k odd`.
    expression
  };
  enum class Adjective : std::uint8_t { none, even, odd, prime };

  Form form = Form::expression;
  Node* left = nullptr;
  /// Null for an expression.
  Node* right = nullptr;
  /// What is said of the part's index, or else of the expression.
  Adjective adjective = Adjective::none;
};

/// Op::sum or Op::product, for each way in which OEIS spells the word before the braces.
std::optional<Op> series_named(std::string_view word);

/// Whether `divides` comes next, or the `odd` or `is odd` that ends a part.
bool at_range_word(const Tokens& tokens);
/// Each moves past the adjective, if there is one: that of `odd k`, and that of `k odd`.
RangePart::Adjective take_leading_adjective(Tokens& tokens);
RangePart::Adjective take_last_adjective(Tokens& tokens);

/// `Sum_{k=1..n} n mod k` adds remainders, but `Sum_{k=1..n} k mod 3` could also be the remainder
/// of the sum. Throws InputError unless the term's modulus has an index in it.
void require_index_in_modulus(const std::vector<Node*>& clauses, const Node& term);

/// Throws InputError for an index without a finite range. A clause is `guarded` where its index
/// could also be read as a name from outside, as the m of `Sum_{k=1..n, m|k}`.
std::vector<Node*> summation_clauses(Unit& unit, const std::vector<RangePart>& parts);

}  // namespace exacta::lang
