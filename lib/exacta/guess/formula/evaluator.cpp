#include "exacta/guess/formula/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "exacta/base/context.hpp"
#include "exacta/base/stack.hpp"
#include "exacta/base/wording.hpp"

namespace exacta::guess::symbolic {
namespace {

constexpr std::size_t remembered_bytes = std::size_t{512} << 20U;
/// What the cache and the allocator take for an entry, beside its digits.
constexpr std::size_t bytes_an_entry = 200;

/// A step reads no further back than there are base cases, so this keeps all that the next needs.
std::size_t entries_in_use(const Definitions& definitions) {
  std::size_t count = 0;
  for (const Definition& definition : definitions) count += 2 * definition.base_cases.size() + 8;
  return count;
}

std::size_t bits_of(const Rational& x) { return bit_length(x.get_num()) + bit_length(x.get_den()); }

Integer index_of(const Term& term, const Integer& n) {
  return (term.halved ? Integer(n >> 1U) : n) + term.shift;
}

const Expression& case_at(const ByResidue& node, const Integer& n) {
  return node.cases[mpz_fdiv_ui(n.get_mpz_t(), node.cases.size())];
}

Rational checked_product(const Rational& x, Rational y) {
  if (x == 1) return y;
  require_bits(static_cast<double>(std::max(bit_length(x.get_num()) + bit_length(y.get_num()),
                                            bit_length(x.get_den()) + bit_length(y.get_den()))),
               "the product");
  y *= x;
  return y;
}

/// The summands from..to, added in halves so that long fractions meet only near the end.
template <class Summand>
Rational range_sum(long from, long to, const Summand& summand) {
  if (from > to) return 0;
  throw_if_cancelled();
  if (from == to) return summand(from);
  const long middle = from + (to - from) / 2;
  Rational total = range_sum(from, middle, summand) + range_sum(middle + 1, to, summand);
  require_bits(static_cast<double>(bits_of(total)) / 2, "the sum");
  return total;
}

bool holds(const Rational& left, Comparison comparison, const Rational& right) {
  if (left == right) return comparison != Comparison::less && comparison != Comparison::greater;
  return left < right ? comparison == Comparison::less || comparison == Comparison::at_most
                      : comparison == Comparison::greater || comparison == Comparison::at_least;
}

/// Whether the expression holds a variable that is neither of these nor the index of a sum in it.
bool has_other_variable(const Expression& x, std::vector<std::string> bound) {
  if (const auto* node = std::get_if<Variable>(&x.node())) {
    return std::ranges::find(bound, node->name) == bound.end();
  }
  if (const auto* node = std::get_if<IndexedSum>(&x.node())) bound.push_back(node->index);
  return std::ranges::any_of(
      operands(x), [&](const Expression& operand) { return has_other_variable(operand, bound); });
}

Definitions ending_in(Definitions support, const Expression& body) {
  support.push_back({'a', std::numeric_limits<long>::min(), {}, body});
  return support;
}

[[noreturn]] void refuse_as_not_rational() {
  throw InputError("this form of the formula cannot be evaluated in rationals");
}

}  // namespace

/// The value of an expression at n, once all the terms that it reads are known.
class Evaluator::Arithmetic {
 public:
  Arithmetic(Evaluator& evaluator, const Integer& n) : evaluator_(evaluator), n_(n) {}
  Arithmetic(Evaluator& evaluator, const Integer& n, Bindings point)
      : evaluator_(evaluator), n_(n), bindings_(std::move(point)) {}

  Rational value(const Expression& x) { return std::visit(*this, x.node()); }

  Rational operator()(const Rational& x) const { return x; }
  Rational operator()(const Pi&) const { refuse_as_not_rational(); }
  Rational operator()(const HalfOfN&) const { return Integer(n_ >> 1U); }
  Rational operator()(const ByResidue& node) { return value(case_at(node, n_)); }
  Rational operator()(const Power& node) { return power(value(node.base), whole(node.exponent)); }

  Rational operator()(const Variable& node) const {
    for (std::size_t i = bindings_.size(); i-- > 0;) {
      if (bindings_[i].first == node.name) return bindings_[i].second;
    }
    if (node.name != "n") refuse_as_not_rational();
    return n_;
  }

  Rational operator()(const Term& node) {
    return *evaluator_.known({node.name, index_of(node, n_)});
  }

  Rational operator()(const Sum& node) {
    Rational total = 0;
    for (const Expression& summand : node.summands) total += value(summand);
    return total;
  }

  Rational operator()(const Product& node) {
    Rational total = node.coefficient;
    for (const Expression& factor : node.above) total = checked_product(total, value(factor));
    for (const Expression& factor : node.below) {
      const Rational divisor = value(factor);
      if (divisor == 0) {
        throw InputError("division by zero: the formula has no value at n = " + to_string(n_));
      }
      total = checked_product(total, 1 / divisor);
    }
    return total;
  }

  Rational operator()(const Applied& node) {
    if (node.function == Function::fibonacci || node.function == Function::lucas) {
      return fibonacci_or_lucas(node);
    }
    if (node.function != Function::factorial) refuse_as_not_rational();
    const Integer m = whole(node.argument);
    if (m < 0) throw InputError("a factorial needs a whole number from 0 on, not " + to_string(m));
    // By Stirling's formula, m! is about (m/e)^m.
    const double size = m.fits_slong_p() ? m.get_d() : HUGE_VAL;
    require_bits(size * std::log2(size / std::exp(1.0) + 1), "the factorial");
    return Integer(Integer::factorial(m));
  }

  Rational operator()(const Binomial& node) {
    const Integer top = whole(node.top);
    const Integer bottom = whole(node.bottom);
    if (top < 0) throw InputError("a binomial coefficient needs a top from 0 on");
    const Integer j = std::min<Integer>(bottom, top - bottom);
    if (j <= 0) return j == 0 ? 1 : 0;
    // It has at least j log2(top/j) bits, and at least j.
    require_bits(j.fits_slong_p() ? j.get_d() * (log2_of(top) - log2_of(j) + 1) : HUGE_VAL,
                 "the binomial coefficient");
    Integer result;
    if (top.fits_ulong_p()) {
      mpz_bin_uiui(result.get_mpz_t(), top.get_ui(), j.get_ui());
    } else {
      mpz_bin_ui(result.get_mpz_t(), top.get_mpz_t(), j.get_ui());
    }
    return result;
  }

  Rational operator()(const ProductUpToN& node) {
    Rational total = 1;
    for (long k = node.from; k <= n_; ++k) {
      throw_if_cancelled();
      total = checked_product(total, value_with(node.factor, "k", k));
    }
    return total;
  }

  Rational operator()(const Harmonic& node) {
    const long to = end_of_sum(node.argument);
    if (to < 0) throw InputError("a harmonic number needs a whole number from 0 on");
    return running_sum(&node, 1, to, [&](long k) { return power(k, -node.order); });
  }

  Rational operator()(const IndexedSum& node) {
    const long to = std::max(end_of_sum(node.to), node.from - 1);
    const auto summand = [&](long k) { return value_with(node.summand, node.index, k); };
    if (!evaluator_.partial_sums_.contains(&node) &&
        has_other_variable(node.summand, {node.index})) {
      return range_sum(node.from, to, summand);
    }
    return running_sum(&node, node.from, to, summand);
  }

  Rational operator()(const Cases& node) {
    for (const Cases::Case& each : node.cases) {
      if (holds(value(each.left), each.comparison, value(each.right))) return value(each.value);
    }
    return value(node.otherwise);
  }

 private:
  Rational value_with(const Expression& x, const std::string& index, long k) {
    bindings_.emplace_back(index, k);
    Rational result = value(x);
    bindings_.pop_back();
    return result;
  }

  long end_of_sum(const Expression& x) {
    const Integer to = whole(x);
    if (abs(to) > most_summands) {
      throw LimitError("the formula's sum is past the limit of " + counted(most_summands, "term"));
    }
    return to.get_si();
  }

  template <class Summand>
  Rational running_sum(const void* node, long from, long to, const Summand& summand) {
    PartialSum& last =
        evaluator_.partial_sums_.try_emplace(node, PartialSum{from - 1, 0}).first->second;
    if (to - from < last.to - to) last = {from - 1, 0};
    last.value += range_sum(last.to + 1, to, summand) - range_sum(to + 1, last.to, summand);
    last.to = to;
    return last.value;
  }

  Rational fibonacci_or_lucas(const Applied& node) {
    const Integer m = whole(node.argument);
    // Each has about 0.7 |m| bits.
    require_bits(m.fits_slong_p() ? 0.7 * std::fabs(m.get_d()) : HUGE_VAL, "the Fibonacci number");
    const bool lucas = node.function == Function::lucas;
    const unsigned long size = Integer(abs(m)).get_ui();
    Integer result;
    (lucas ? mpz_lucnum_ui : mpz_fib_ui)(result.get_mpz_t(), size);
    return m < 0 && (size % 2 == 1) == lucas ? Integer(-result) : result;
  }

  Integer whole(const Expression& x) {
    const Rational result = value(x);
    if (!is_integer(result)) refuse_as_not_rational();
    return result.get_num();
  }

  Evaluator& evaluator_;
  const Integer& n_;
  /// The innermost come last.
  Bindings bindings_;
};

Evaluator::Evaluator(Definitions definitions)
    : definitions_(std::move(definitions)),
      values_(remembered_bytes, entries_in_use(definitions_)) {
  if (definitions_.empty()) throw InputError("there is no definition to evaluate");
  reads_terms_ = count_nodes<Term>(definitions_.back().body) > 0;
}

Evaluator::Evaluator(const Expression& body, Definitions support)
    : Evaluator(ending_in(std::move(support), body)) {}

std::optional<Rational> Evaluator::value_at(long n) {
  try {
    return at(n);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Rational> Evaluator::value_at(const Bindings& point) {
  const Integer no_index = 0;
  try {
    return Arithmetic(*this, no_index, point).value(definitions_.back().body);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::size_t Evaluator::PlaceHash::operator()(const Place& place) const {
  constexpr unsigned long prime = (1UL << 55U) - 55;
  return mpz_fdiv_ui(place.second.get_mpz_t(), prime) << 8U |
         static_cast<unsigned char>(place.first);
}

const Definition& Evaluator::definition_of(char name) const {
  const auto found = std::ranges::find(definitions_, name, &Definition::name);
  if (found == definitions_.end()) throw InputError(fmt::format("{} is not defined", name));
  return *found;
}

const Rational* Evaluator::known(const Place& place) {
  const auto& [name, n] = place;
  const Definition& definition = definition_of(name);
  if (n < definition.first) {
    throw InputError(fmt::format("{}(n) has no value before n = {}", name, definition.first));
  }
  if (n.fits_slong_p()) {
    const auto base = definition.base_cases.find(n.get_si());
    if (base != definition.base_cases.end()) return &base->second;
  }
  return values_.find(place);
}

std::optional<Evaluator::Place> Evaluator::first_unknown(const Expression& expression,
                                                         const Integer& n) {
  if (const auto* term = std::get_if<Term>(&expression.node())) {
    Place place{term->name, index_of(*term, n)};
    if (known(place) == nullptr) return place;
  } else if (const auto* cases = std::get_if<ByResidue>(&expression.node())) {
    return first_unknown(case_at(*cases, n), n);
  }
  for (const Expression& operand : operands(expression)) {
    if (std::optional<Place> place = first_unknown(operand, n)) return place;
  }
  return std::nullopt;
}

// Each pending term waits for the one after it. They are kept in a list, and not on the thread's
// stack, so the reach is the same on every thread.
Rational Evaluator::at(const Integer& n) {
  std::vector<Place> pending{{definitions_.back().name, n}};
  if (const Rational* value = known(pending.back())) return *value;
  if (!reads_terms_) return Arithmetic(*this, n).value(definitions_.back().body);
  for (;;) {
    throw_if_cancelled();
    const auto& [name, index] = pending.back();
    const Expression& body = definition_of(name).body;
    if (std::optional<Place> needed = first_unknown(body, index)) {
      if (pending.size() > most_pending_terms) {
        throw DepthError("the formula's recursion is past the limit of " +
                         counted(most_pending_terms, "step"));
      }
      pending.push_back(*std::move(needed));
      continue;
    }
    Rational value = Arithmetic(*this, index).value(body);
    const std::size_t bytes = bytes_an_entry + (bits_of(value) + bit_length(index)) / 8;
    const Rational& kept = values_.put(std::move(pending.back()), std::move(value), bytes);
    pending.pop_back();
    if (pending.empty()) return kept;
  }
}

}  // namespace exacta::guess::symbolic
