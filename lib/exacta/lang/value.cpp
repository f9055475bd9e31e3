#include "exacta/lang/value.hpp"

#include <fmt/format.h>

#include <limits>
#include <numeric>
#include <string_view>

#include "exacta/base/errors.hpp"
#include "exacta/exact/symbolic/rational_function.hpp"
#include "exacta/lang/lists/list_builder.hpp"
#include "exacta/lang/print.hpp"
#include "exacta/lang/program/function.hpp"
#include "exacta/lang/series/series.hpp"

namespace exacta::lang {

static_assert(sizeof(Value) == 16 && sizeof(long) == 8);

namespace {

using FunctionPointer = std::unique_ptr<const Function>;

bool fits_half(std::int64_t x) { return std::in_range<std::int32_t>(x); }

std::size_t hash_limbs(const Integer& x) {
  const auto* limbs = reinterpret_cast<const char*>(mpz_limbs_read(x.get_mpz_t()));
  const std::string_view bytes(limbs, mpz_size(x.get_mpz_t()) * sizeof(mp_limb_t));
  return std::hash<std::string_view>{}(bytes) + (x < 0 ? 1 : 0);
}

}  // namespace

Value::Value(Integer x) {
  if (x.fits_slong_p()) {
    bits_.word = x.get_si();
    return;
  }
  auto* box = new Box<Rational>();
  box->content.get_num().swap(x);
  *this = Value(Kind::big, box);
}

Value::Value(Rational x) {
  if (exacta::is_integer(x) && x.get_num().fits_slong_p()) {
    bits_.word = x.get_num().get_si();
  } else if (x.get_num().fits_sint_p() && x.get_den().fits_sint_p()) {
    head_ = static_cast<std::uint32_t>(Kind::fraction);
    bits_.parts = {static_cast<std::int32_t>(x.get_num().get_si()),
                   static_cast<std::int32_t>(x.get_den().get_si())};
  } else {
    // Each move of a Rational would allocate a new denominator for the one that it leaves.
    auto* box = new Box<Rational>();
    box->content.swap(x);
    *this = Value(Kind::big, box);
  }
}

Value::Value(Expectation x) : Value(x ? Value(*std::move(x)) : infinity()) {}

Value::Value(Real x) {
  std::optional<Rational> exact = x.rational();
  *this = exact ? Value(*std::move(exact)) : Value(Kind::real, new Box<Real>(std::move(x)));
}

Value::Value(std::string x) : Value(Kind::text, new Box<std::string>(std::move(x))) {}

Value::Value(FunctionPointer x) : Value(Kind::function, new Box<FunctionPointer>(std::move(x))) {}

Value::Value(const RationalFunction& x)
    : Value(x.is_constant() ? Value(x.constant())
                            : Value(Kind::symbolic, new Box<RationalFunction>(x))) {}

Value::Value(const Series& x) : Value(Kind::series, new Box<Series>(x)) {}

Value Value::infinity(int sign) { return {Kind::infinity, Bits{.word = sign < 0 ? -1 : 1}}; }

Value Value::fraction(std::int64_t numerator, std::int64_t denominator) {
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
  if (denominator != 0 && numerator != least && denominator != least) {
    const std::int64_t common = numerator == 1 ? 1 : std::gcd(numerator, denominator);
    if (const std::int64_t divisor = denominator < 0 ? -common : common; divisor != 1) {
      numerator /= divisor;
      denominator /= divisor;
    }
    if (denominator == 1) return numerator;
    if (fits_half(numerator) && fits_half(denominator)) {
      return {Kind::fraction, Bits{.parts = {static_cast<std::int32_t>(numerator),
                                             static_cast<std::int32_t>(denominator)}}};
    }
  }
  return ratio(static_cast<long>(numerator), static_cast<long>(denominator));
}

void Value::release() noexcept {
  // A sole owner has nobody to race with, and skips the locked instruction.
  if (bits_.shared->owners.load(std::memory_order_acquire) != 1 &&
      bits_.shared->owners.fetch_sub(1, std::memory_order_acq_rel) != 1) {
    return;
  }
  if (!is_list() || list_box().height > 0) return delete_box();
  bits_.shared->owners.store(1, std::memory_order_relaxed);
  ListStock::give(const_cast<ListBox*>(&list_box()));
}

[[gnu::noinline]] void Value::delete_box() noexcept {
  if (is_list()) {
    delete &joined_box();
  } else if (kind() == Kind::big) {
    delete static_cast<const Box<Rational>*>(bits_.shared);
  } else if (is_text()) {
    delete static_cast<const Box<std::string>*>(bits_.shared);
  } else if (is_real()) {
    delete static_cast<const Box<Real>*>(bits_.shared);
  } else if (is_symbolic()) {
    delete static_cast<const Box<RationalFunction>*>(bits_.shared);
  } else if (is_series()) {
    delete static_cast<const Box<Series>*>(bits_.shared);
  } else {
    delete static_cast<const Box<FunctionPointer>*>(bits_.shared);
  }
}

void Value::wrong_type(const char* wanted) const {
  throw InputError(fmt::format("expected {}, not {}", wanted, describe(*this)));
}

bool Value::is_integer() const {
  return is_small() || (kind() == Kind::big && exacta::is_integer(content<Rational>()));
}

Integer Value::integer() const {
  if (!is_integer()) wrong_type("a whole number");
  return is_small() ? Integer(static_cast<long>(small())) : content<Rational>().get_num();
}

const Rational& Value::rational(Rational& scratch) const {
  if (kind() == Kind::big) return content<Rational>();
  if (!is_rational()) wrong_type("a rational number");
  mpq_set_si(scratch.get_mpq_t(), small_numerator(), small_denominator());
  return scratch;
}

Rational Value::rational() const {
  if (kind() == Kind::big) return content<Rational>();
  Rational result;
  rational(result);
  return result;
}

Real Value::real() const {
  if (is_real()) return content<Real>();
  if (!is_rational()) wrong_type("a finite number");
  return Real(rational());
}

const std::string& Value::text() const {
  if (!is_text()) wrong_type("a string");
  return content<std::string>();
}

const Function& Value::function() const {
  if (!is_function()) wrong_type("a function");
  return *content<FunctionPointer>();
}

RationalFunction Value::rational_function() const {
  if (is_symbolic()) return content<RationalFunction>();
  if (!is_rational()) wrong_type("a rational number or a formula in symbols");
  return RationalFunction(rational());
}

const Series& Value::series() const {
  if (!is_series()) wrong_type("a power series");
  return content<Series>();
}

bool Value::same_contents(const Value& other) const {
  if (is_list()) return same_items(other);
  if (kind() == Kind::big) return content<Rational>() == other.content<Rational>();
  if (is_text()) return text() == other.text();
  if (is_real()) return content<Real>().same_recipe(other.content<Real>());
  if (is_symbolic()) return content<RationalFunction>() == other.content<RationalFunction>();
  if (is_series()) return false;
  return function().routine == other.function().routine &&
         function().captured == other.function().captured;
}

std::size_t Value::hash() const {
  if (!is_shared()) return mix_hash(static_cast<std::size_t>(kind()), bits_.word);
  if (is_list()) return mix_hash(list_digest(), length());
  if (kind() == Kind::big) {
    const auto& x = content<Rational>();
    return mix_hash(hash_limbs(x.get_num()), hash_limbs(x.get_den()));
  }
  if (is_text()) return std::hash<std::string>{}(text());
  if (is_real()) return content<Real>().hash();
  if (is_symbolic()) return content<RationalFunction>().hash();
  if (is_series()) return mix_hash(0, std::hash<const Shared*>{}(bits_.shared));
  return mix_hash(std::hash<const Routine*>{}(function().routine), function().captured.hash());
}

std::size_t Value::shared_bytes() const {
  if (is_list()) return list_box().bytes;
  if (is_text()) return box_bytes + text().size();
  if (is_symbolic()) return box_bytes + content<RationalFunction>().bytes();
  if (is_series()) return 2 * box_bytes + series().coefficients().bytes();
  if (kind() != Kind::big) return 4 * box_bytes;
  const auto& x = content<Rational>();
  return box_bytes +
         sizeof(mp_limb_t) * (mpz_size(x.get_num_mpz_t()) + mpz_size(x.get_den_mpz_t()));
}

std::size_t Value::sole_owners_bytes() const {
  if (is_joined()) return own_joined_bytes();
  return is_list() ? box_bytes + list().size() * sizeof(Value) : bytes();
}

bool Value::list_holds_function() const { return list_box().has_function; }

bool Value::holds_symbol() const { return is_symbolic() || (is_list() && list_box().has_symbol); }

bool Value::is_exact() const {
  return !holds_function() && !is_real() && !is_series() && !(is_list() && list_box().has_real);
}

}  // namespace exacta::lang
