// Each index is written as its first value plus a symbol that is at least 0. A polynomial in those
// symbols whose other coefficients are not negative is then at least its constant term. So with
// k = 5 + s, the exponent k(3k - 1)/2 is 35 + 29s/2 + 3s^2/2, which is at least 35.
#include "exacta/lang/series/term_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "exacta/base/stack.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/builtin.hpp"
#include "exacta/lang/program/function.hpp"

namespace exacta::lang {
namespace {

constexpr double endless = HUGE_VAL;
/// Bounds are whole numbers up to this, so that sums of doubles are exact.
constexpr double largest_bound = 1e15;

double lower_bound_of(double x) {
  return x < -largest_bound ? -endless : std::min(std::floor(x), largest_bound);
}
double upper_bound_of(double x) { return -lower_bound_of(-x); }

/// What is known of a value at all the indices in question. The default is nothing.
struct Known {
  /// Whether it is free of the series' variable.
  bool is_scalar = false;
  /// Bounds for its valuation. That of 0 is infinite.
  double low = -endless;
  double high = endless;
  /// A lower bound for the valuation of the value minus 1. It counts only where it is positive.
  double near_one = 0;
  /// Likewise for the value plus 1.
  double near_minus_one = 0;
  /// For a scalar: its value as a polynomial in the symbols, and a whole number that it reaches.
  std::optional<RationalFunction> value{};
  double least = -endless;

  bool is_unit() const { return low == 0 && high == 0; }
};

Known any_scalar() { return {.is_scalar = true, .low = 0}; }

Known scalar_from(double least) {
  return {
      .is_scalar = true, .low = 0, .high = least > 0 ? 0 : endless, .least = lower_bound_of(least)};
}

Known exact_scalar(const RationalFunction& f) {
  if (!f.is_polynomial() || f.total_degree() > 30 || f.bytes() > 10'000) return any_scalar();
  Integer constant = 0;
  bool rises = true;
  for (const RationalFunction::Term& term : f.numerator_terms()) {
    if (std::ranges::all_of(term.exponents, [](long k) { return k == 0; })) {
      constant = term.coefficient;
    } else {
      rises = rises && term.coefficient > 0;
    }
  }
  const Integer least = floor_of(constant / f.denominator().constant());
  Known result = rises && bit_length(least) < 1000 ? scalar_from(least.get_d()) : any_scalar();
  if (f.is_constant() && !f.is_zero()) result.high = 0;
  if (f == RationalFunction(1)) result.near_one = largest_bound;
  if (f == RationalFunction(-1)) result.near_minus_one = largest_bound;
  result.value = f;
  return result;
}

Known known_value(const Value& x) {
  if (x.is_rational()) return exact_scalar(x.rational_function());
  if (x.is_symbolic()) return {.is_scalar = true, .low = 0, .high = 0};
  if (x.is_real()) return any_scalar();
  if (!x.is_series() || !x.series().is_known()) return {};
  const Series& f = x.series();
  const auto low = static_cast<double>(f.valuation());
  // A real may be 0 without its being known.
  if (!f.has_term() || f[f.valuation()].is_real()) return {.low = low};
  return {.low = low, .high = low};
}

Known known_negative(const Known& a) {
  if (a.value) return exact_scalar(-*a.value);
  return {.is_scalar = a.is_scalar,
          .low = a.low,
          .high = a.high,
          .near_one = a.near_minus_one,
          .near_minus_one = a.near_one};
}

Known known_sum(const Known& a, const Known& b) {
  if (a.value && b.value) return exact_scalar(*a.value + *b.value);
  if (a.is_scalar && b.is_scalar) return scalar_from(a.least + b.least);
  // The constant terms cancel in exp(x) - 1.
  const double cancelled =
      std::max(std::min(a.near_one, b.near_minus_one), std::min(b.near_one, a.near_minus_one));
  return {.low = cancelled > 0 ? cancelled : std::min(a.low, b.low),
          .high = a.high < b.low   ? a.high
                  : b.high < a.low ? b.high
                                   : endless,
          .near_one = std::max(std::min(a.near_one, b.low), std::min(b.near_one, a.low))};
}

Known known_product(const Known& a, const Known& b) {
  if (a.value && b.value) return exact_scalar(*a.value * *b.value);
  Known result{.low = lower_bound_of(a.low + b.low),
               .high = upper_bound_of(a.high + b.high),
               .near_one = std::min(a.near_one, b.near_one)};
  result.is_scalar = a.is_scalar && b.is_scalar;
  if (a.least >= 0 && b.least >= 0) result.least = lower_bound_of(a.least * b.least);
  return result;
}

/// A scalar that is divided by is not 0, or else the term has no value.
Known known_inverse(const Known& a) {
  if (a.value && a.value->is_constant() && !a.value->is_zero()) {
    return exact_scalar(RationalFunction(1) / *a.value);
  }
  if (a.is_scalar) return {.is_scalar = true, .low = 0, .high = 0};
  return {.low = -a.high, .high = -a.low, .near_one = a.near_one};
}

Known known_power(const Known& base, const Known& exponent) {
  if (!exponent.is_scalar) return {};
  const bool is_fixed = exponent.value && exponent.value->is_constant();
  const Rational fixed = is_fixed ? exponent.value->constant() : 0;
  if (base.is_scalar) {
    if (base.value && base.value->term_count() < 8 && is_fixed && is_integer(fixed) && fixed >= 0 &&
        fixed <= 8) {
      return exact_scalar(power(*base.value, fixed.get_num()));
    }
    if (base.least < 1 || exponent.least < 0)
      return {.is_scalar = true, .low = 0, .high = base.high};
    // 2^j is exact in a double, where other powers may be rounded up.
    const double doubling = base.least >= 2 ? std::exp2(std::min(exponent.least, 50.0)) : 1;
    return scalar_from(std::max(doubling, exponent.least >= 1 ? base.least : 1));
  }
  if (base.is_unit()) return {.low = 0, .high = 0, .near_one = base.near_one};
  if (is_fixed && fixed < 0) return known_inverse(known_power(base, known_negative(exponent)));
  if (!std::isfinite(base.low) || !std::isfinite(exponent.least)) return {};
  const bool is_whole = is_fixed && is_integer(fixed) && fixed < 1e9 && fixed > 0;
  const double high = is_whole ? upper_bound_of(base.high * exponent.least) : endless;
  // A negative exponent is bounded only where the valuation is known exactly.
  if (is_whole || (base.low >= 0 && (exponent.least >= 0 || base.low == base.high))) {
    return {.low = lower_bound_of(base.low * exponent.least), .high = high};
  }
  return {};
}

Known known_factorial(const Known& a) {
  return a.is_scalar ? scalar_from(std::max(a.least, 1.0)) : Known{};
}

/// f(g), for a series f.
Known known_composition(const Known& f, const Known& g) {
  if (f.is_scalar || f.low < 0 || g.low < 1 || !std::isfinite(f.low + g.low)) return {};
  return {.low = lower_bound_of(f.low * g.low)};
}

Known known_function(const std::string& name, const Known& a) {
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (name == "sqrt") return known_power(a, known_value(Value::fraction(1, 2)));
  if (name == "log" && a.near_one > 0) return {.low = a.near_one};
  if (a.low <= 0) return {};
  if (is_among({"exp", "cos", "cosh", "sec", "sech"}))
    return {.low = 0, .high = 0, .near_one = a.low};
  if (is_among({"sin", "tan", "asin", "atan", "sinh", "tanh", "asinh", "atanh"})) {
    return {.low = a.low, .high = a.high};
  }
  return {};
}

class TermReader {
 public:
  TermReader(const Function& term, long first) : term_(term) {
    locals_[0] = index_from(RationalFunction(first));
  }

  Known read(const Node& node) {
    require_stack();
    const auto child = [&](std::size_t i) { return read(*node.children[i]); };
    switch (node.op) {
      case Op::constant:
        return known_value(node.value);
      case Op::local:
        return locals_[node.slot];
      case Op::captured:
        return known_value(term_.captured.list()[node.slot]);
      // A definition is made outside every expansion, so it cannot see the variable.
      case Op::global:
        return any_scalar();
      case Op::negate:
        return known_negative(child(0));
      case Op::add:
        return known_sum(child(0), child(1));
      case Op::subtract:
        return known_sum(child(0), known_negative(child(1)));
      case Op::multiply:
        return known_product(child(0), child(1));
      case Op::divide:
        return known_product(child(0), known_inverse(child(1)));
      case Op::power:
        return known_power(child(0), child(1));
      case Op::factorial:
      case Op::double_factorial:
        return known_factorial(child(0));
      case Op::call:
        return read_bare_product(node);
      case Op::scaled:
        return read_scaled(node);
      case Op::direct_call:
        return read_call(node);
      case Op::sum:
      case Op::product:
        return read_loop(node);
      case Op::floor_divide:
      case Op::modulo:
        return child(0).is_scalar && child(1).is_scalar ? any_scalar() : Known{};
      default:
        return {};
    }
  }

 private:
  Known index_from(const RationalFunction& first) {
    return exact_scalar(first + RationalFunction::symbol("s" + std::to_string(++indices_)));
  }

  /// `k(k + 1)`. A constant's value may be a function, which makes it a call.
  Known read_bare_product(const Node& node) {
    if (node.children.size() != 2) return {};
    const Known factor = read(*node.children[0]);
    Known bracket = read(*node.children[1]);
    if (factor.is_scalar && !factor.value)
      return bracket.is_scalar && !node.deferred ? any_scalar() : Known{};
    if (!node.deferred) return known_product(factor, bracket);
    locals_[node.slot] = known_product(locals_[node.slot], factor);
    return bracket;
  }

  /// `k(k + 1)^2`, whose first factor waits in a slot.
  Known read_scaled(const Node& node) {
    locals_[node.slot] = known_value(1);
    const Known body = read(*node.children[0]);
    return known_product(locals_[node.slot], body);
  }

  Known read_call(const Node& node) {
    std::vector<Known> arguments;
    for (const Node* argument : node.children) {
      if (argument != nullptr) arguments.push_back(read(*argument));
    }
    const Builtin* builtin = node.routine->builtin;
    const std::string name = builtin == nullptr ? "" : builtin->name;
    if (!std::ranges::all_of(arguments, &Known::is_scalar)) {
      if (name == "subs" && arguments.size() == 3)
        return known_composition(arguments[0], arguments[2]);
      return arguments.size() == 1 ? known_function(name, arguments[0]) : Known{};
    }
    if (name == "floor" || name == "ceil" || name == "ceiling")
      return scalar_from(arguments[0].least);
    // From 0 on, the k-th prime and the k-th Fibonacci number are at least k - 1.
    if ((name == "prime" || name == "fibonacci" || name == "Fibonacci") &&
        arguments[0].least >= 0) {
      return scalar_from(arguments[0].least - 1);
    }
    // C(n, 2) is a polynomial.
    if ((name == "binomial" || name == "Binomial" || name == "C") &&
        arguments[1].value == RationalFunction(2)) {
      const Known half = known_product(arguments[0], known_value(Value::fraction(1, 2)));
      return known_product(half, known_sum(arguments[0], known_value(-1)));
    }
    return any_scalar();
  }

  /// A sum or product over one range. Any number of terms may be in it, or none.
  Known read_loop(const Node& node) {
    const Node& each = *node.children[1];
    if (node.children.size() != 2 || each.op != Op::each || each.children[0]->op != Op::local ||
        each.children[1]->op != Op::range) {
      return {};
    }
    const Known first = read(*each.children[1]->children[0]);
    const Known last = read(*each.children[1]->children[1]);
    if (!first.is_scalar || !last.is_scalar) return {};
    locals_[each.children[0]->slot] = first.value ? index_from(*first.value) : any_scalar();
    const Known term = read(*node.children[0]);
    if (term.is_scalar) return any_scalar();
    if (node.op == Op::sum) return {.low = term.low};
    if (term.is_unit()) return {.low = 0, .high = 0, .near_one = term.near_one};
    if (term.low < 0) return {};
    const double count = std::max(known_sum(last, known_negative(first)).least, 0.0);
    return {.low = lower_bound_of(count * term.low)};
  }

  const Function& term_;
  std::map<std::uint32_t, Known> locals_;
  int indices_ = 0;
};

}  // namespace

std::optional<TermBounds> bound_terms(const Function& term, long first) {
  const Routine& routine = *term.routine;
  if (!routine.name.empty() || routine.parameters.size() != 1) return std::nullopt;
  const Known known = TermReader(term, first).read(*routine.clauses.front().body);
  if (known.low == -endless) return std::nullopt;
  return TermBounds{known.low, known.near_one > 0 ? known.near_one : std::min(known.low, 0.0)};
}

}  // namespace exacta::lang
