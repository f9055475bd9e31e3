#include "exacta/lang/syntax/summation_range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "exacta/lang/syntax/tree.hpp"

namespace exacta::lang {
namespace {

using Form = RangePart::Form;
using Adjective = RangePart::Adjective;

Adjective adjective_at(const Tokens& tokens, std::size_t ahead) {
  if (tokens.at_word("even", ahead)) return Adjective::even;
  if (tokens.at_word("odd", ahead)) return Adjective::odd;
  const bool prime = tokens.at_word("prime", ahead) || tokens.at_word("primes", ahead);
  return prime ? Adjective::prime : Adjective::none;
}

/// A chain of inequalities with its least term first: `1 <= i < j <= n`.
struct Inequalities {
  std::vector<Node*> terms;
  /// Whether each sign is `<`.
  std::vector<bool> strict;
};

/// Empty unless the part is a chain whose signs all point one way.
Inequalities inequalities_of(const RangePart& part) {
  const Node& node = *part.left;
  if (part.form != Form::expression || node.op != Op::compare) return {};
  Inequalities chain{node.children, {}};
  std::size_t falling = 0;
  for (const Relation relation : node.relations) {
    if (relation == Relation::equal || relation == Relation::unequal) return {};
    falling += relation == Relation::greater || relation == Relation::at_least ? 1 : 0;
    chain.strict.push_back(relation == Relation::less || relation == Relation::greater);
  }
  if (falling == 0) return chain;
  if (falling < chain.strict.size()) return {};
  std::reverse(chain.terms.begin(), chain.terms.end());
  std::reverse(chain.strict.begin(), chain.strict.end());
  return chain;
}

[[noreturn]] void fail_endless(const Node& node) {
  fail_at(node,
          "a sum or product needs both ends of its range, and cannot be endless: write it as in "
          "Sum_{k=0..n} or Sum_{0 <= k <= n}");
}

class SummationRange {
 public:
  SummationRange(Unit& unit, std::span<const RangePart> parts) : unit_(unit), parts_(parts) {}

  std::vector<Node*> clauses() && {
    while (at_ < parts_.size()) {
      if (!take_shared_range()) take(parts_[at_++]);
    }
    if (indices_.empty()) fail_without_index(*parts_[0].left);
    for (const RangePart* part : early_) filter(described(part->left, part->adjective));
    return std::move(clauses_);
  }

 private:
  bool is_new_name(const Node& node) const {
    return node.op == Op::name && !mentions(node, indices_);
  }

  bool is_lone_name(std::size_t place) const {
    return place < parts_.size() && parts_[place].form == Form::expression &&
           parts_[place].adjective == Adjective::none && is_new_name(*parts_[place].left);
  }

  /// Whether some part says `p prime`.
  bool is_prime(const Node& name) const {
    return std::any_of(parts_.begin(), parts_.end(), [&](const RangePart& part) {
      return part.adjective == Adjective::prime && mentions(*part.left, {name.name});
    });
  }

  /// `1 <= i, j <= n` and `i, j = 1..n`, whose commas do not end a part.
  bool take_shared_range() {
    const Inequalities opening = inequalities_of(parts_[at_]);
    const bool by_bounds = opening.terms.size() == 2 && is_new_name(*opening.terms[1]) &&
                           parts_[at_].adjective == Adjective::none;
    if (!by_bounds && !is_lone_name(at_)) return false;
    std::vector<Node*> names{by_bounds ? opening.terms[1] : parts_[at_].left};
    std::size_t last = at_ + 1;
    for (; is_lone_name(last); ++last) names.push_back(parts_[last].left);
    if (last == parts_.size() || parts_[last].adjective != Adjective::none) return false;
    const RangePart& closing = parts_[last];
    if (by_bounds) {
      const Inequalities end = inequalities_of(closing);
      if (end.terms.size() != 2 || !is_new_name(*end.terms[0])) return false;
      // `k >= 0, k <= n` has one index, and `k >= 0, j <= n` two that are endless.
      if (names.size() > 1 || names[0]->name != end.terms[0]->name) {
        if (names[0] != parts_[at_].left->children[1]) return false;
        names.push_back(end.terms[0]);
      }
      require_apart(names, {opening.terms[0], end.terms[1]});
      for (Node* name : names) {
        bind(name,
             between(copy(opening.terms[0]), opening.strict[0], copy(end.terms[1]), end.strict[0]),
             at_ > 0);
      }
    } else {
      if (closing.form != Form::member && closing.form != Form::equation) return false;
      names.push_back(closing.left);
      require_apart(names, {closing.right});
      for (Node* name : names) bind(name, rounded(copy(closing.right)), false);
    }
    at_ = last + 1;
    return true;
  }

  void take(const RangePart& part) {
    Node* left = part.left;
    const bool has_range = left->op == Op::name && !is_new_name(*left);
    Node* subject = left;
    if (part.form == Form::equation && has_range && part.right->op != Op::range) {
      filter(equation(left, part.right));
    } else if (part.form == Form::equation || part.form == Form::member) {
      bind(left, rounded(part.right), false);
    } else if (part.form == Form::divisor) {
      take_divisor(part);
    } else if (left->op == Op::compare) {
      subject = take_comparison(part);
    } else if (part.adjective == Adjective::none) {
      filter(left);
    } else if (is_new_name(*left)) {
      early_.push_back(&part);
      return;
    }
    if (part.adjective == Adjective::none) return;
    if (subject == nullptr) fail_at(*left, "say which index is even, odd or prime, as in `k odd`");
    filter(described(copy(subject), part.adjective));
  }

  void take_divisor(const RangePart& part) {
    Node* divisor = part.left;
    if (!is_new_name(*divisor)) {
      return filter(equation(node(Op::modulo, part.right, divisor), constant(divisor, 0)));
    }
    if (divisor->name == "p" && !is_prime(*divisor)) {
      fail_at(*divisor,
              "this could be read two ways: write `p|n, p prime` for the primes that divide n, "
              "or d|n for all its divisors");
    }
    bind(divisor, call("divisors", part.right), !indices_.empty());
  }

  /// Returns the index that gets its range here, if there is just one.
  Node* take_comparison(const RangePart& part) {
    Inequalities chain = inequalities_of(part);
    if (chain.terms.size() == 2 && is_new_name(*chain.terms[0]) && is_prime(*chain.terms[0])) {
      chain.terms.insert(chain.terms.begin(), constant(part.left, 2));
      chain.strict.insert(chain.strict.begin(), false);
    }
    const std::size_t size = chain.terms.size();
    const std::vector<Node*> names =
        size < 3 ? std::vector<Node*>()
                 : std::vector(chain.terms.begin() + 1, chain.terms.end() - 1);
    if (names.empty() || !std::all_of(names.begin(), names.end(),
                                      [&](const Node* name) { return is_new_name(*name); })) {
      if (indices_.empty() && size == 2) fail_endless(*part.left);
      filter(part.left);
      return nullptr;
    }
    require_apart(names, {chain.terms.front(), chain.terms.back()});
    const bool guarded = !indices_.empty() || names.size() > 1;
    for (std::size_t i = 1; i + 1 < size; ++i) {
      bind(chain.terms[i],
           between(copy(chain.terms[i - 1]), chain.strict[i - 1], copy(chain.terms.back()),
                   chain.strict.back()),
           guarded);
    }
    return names.size() == 1 ? names[0] : nullptr;
  }

  static void require_apart(const std::vector<Node*>& names, const std::vector<Node*>& bounds) {
    std::vector<std::string> indices;
    for (const Node* name : names) add_pattern_names(*name, indices);
    for (const Node* bound : bounds) {
      if (!mentions(*bound, indices)) continue;
      fail_at(*bound,
              "a bound cannot use the index that it bounds: give the index a range, and then the "
              "condition, as in Sum_{k=0..n, k <= n - k}");
    }
  }

  [[noreturn]] static void fail_without_index(const Node& part) {
    fail_at(part,
            "each index needs its range before any condition, as in Sum_{k=1..n}, "
            "Sum_{0 <= k < n}, Sum_{d|n} or Sum_{i=0..n, j=0..n, i + j = n}");
  }

  void bind(Node* pattern, Node* source, bool guarded) {
    add_pattern_names(*pattern, indices_);
    clauses_.push_back(node(Op::each, pattern, source));
    clauses_.back()->guarded = guarded;
  }

  void filter(Node* condition) {
    if (indices_.empty()) fail_without_index(*condition);
    clauses_.push_back(add_node(unit_, Op::filter, condition->offset, {condition}));
  }

  static void require_finite(const Node& end) {
    const Node& size = end.op == Op::negate ? *end.children[0] : end;
    if (size.op == Op::constant && size.value.is_infinity()) fail_endless(end);
  }

  static Node* rounded(Node* source) {
    if (source->op != Op::range) return source;
    for (const Node* end : source->children) require_finite(*end);
    source->rounds = true;
    return source;
  }

  Node* between(Node* low, bool above, Node* high, bool below) {
    require_finite(*low);
    require_finite(*high);
    if (above) low = node(Op::add, call("floor", low), constant(low, 1));
    if (below) high = node(Op::subtract, call("ceil", high), constant(high, 1));
    return rounded(node(Op::range, low, high));
  }

  Node* described(Node* subject, Adjective adjective) {
    if (adjective == Adjective::prime) return call("isprime", subject);
    return equation(node(Op::modulo, subject, constant(subject, 2)),
                    constant(subject, adjective == Adjective::odd ? 1 : 0));
  }

  Node* equation(Node* left, Node* right) {
    Node* result = node(Op::compare, left, right);
    result->relations = {Relation::equal};
    return result;
  }

  Node* call(const char* builtin, Node* argument) {
    Node* callee = add_node(unit_, Op::builtin, argument->offset);
    callee->name = builtin;
    return node(Op::call, callee, argument);
  }

  Node* node(Op op, Node* left, Node* right) {
    return add_node(unit_, op, left->offset, {left, right});
  }
  Node* constant(const Node* near, int value) { return add_constant(unit_, near->offset, value); }
  Node* copy(const Node* tree) { return add_copy(unit_, *tree); }

  Unit& unit_;
  std::span<const RangePart> parts_;
  std::size_t at_ = 0;
  std::vector<std::string> indices_;
  std::vector<Node*> clauses_;
  /// Parts such as `p prime` that stand before the range of their index.
  std::vector<const RangePart*> early_;
};

}  // namespace

std::optional<Op> series_named(std::string_view word) {
  if (word.ends_with('_')) word.remove_suffix(1);
  if (word == "Sum" || word == "sum") return Op::sum;
  for (const std::string_view product : {"Product", "product", "Prod", "prod"}) {
    if (word == product) return Op::product;
  }
  return std::nullopt;
}

bool at_range_word(const Tokens& tokens) {
  const std::size_t ahead = tokens.at_word("is") ? 1 : 0;
  const Token& after = tokens.peek(ahead + 1);
  return tokens.at_word("divides") ||
         (adjective_at(tokens, ahead) != Adjective::none && (after.is(",") || after.is("}")));
}

Adjective take_leading_adjective(Tokens& tokens) {
  if (tokens.peek(1).kind != Token::Kind::name) return Adjective::none;
  const Adjective adjective = adjective_at(tokens, 0);
  if (adjective != Adjective::none) tokens.next();
  return adjective;
}

Adjective take_last_adjective(Tokens& tokens) {
  if (!at_range_word(tokens) || tokens.at_word("divides")) return Adjective::none;
  if (tokens.at_word("is")) tokens.next();
  const Adjective adjective = adjective_at(tokens, 0);
  tokens.next();
  return adjective;
}

void require_index_in_modulus(const std::vector<Node*>& clauses, const Node& term) {
  std::vector<std::string> indices;
  for (const Node* clause : clauses) {
    if (clause->op == Op::each) add_pattern_names(*clause->children[0], indices);
  }
  if (mentions(*term.children[1], indices)) return;
  fail_at(term,
          "this could be read two ways: put brackets round the term, as in "
          "Sum_{k=1..n} (k mod 3), or round the whole, as in (Sum_{k=1..n} k) mod 3");
}

std::vector<Node*> summation_clauses(Unit& unit, const std::vector<RangePart>& parts) {
  return SummationRange(unit, parts).clauses();
}

}  // namespace exacta::lang
