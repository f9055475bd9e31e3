// The values of the language: immutable, two words each, and cheap to copy between threads.
// Integers of one word and fractions of two half words are held in place and never allocate.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "exacta/exact/numbers.hpp"
#include "exacta/exact/real.hpp"

namespace exacta {
class RationalFunction;
}  // namespace exacta

namespace exacta::lang {

class Value;
struct Function;
class Series;
using List = std::vector<Value>;

class Value {
 public:
  /// A rational always has the first of its three kinds that holds it.
  enum class Kind : std::uint8_t {
    small,
    fraction,
    infinity,
    truth,  // in place
    big,
    real,
    text,
    list,
    function,
    symbolic,
    series  // shared
  };

  /// Zero.
  Value() = default;
  template <std::integral T>
  requires(!std::same_as<T, bool> && !std::same_as<T, char>) Value(T x) {
    if (std::in_range<std::int64_t>(x)) {
      bits_.word = static_cast<std::int64_t>(x);
    } else {
      *this = Value(Integer(static_cast<unsigned long>(x)));
    }
  }
  template <std::same_as<bool> T>
  Value(T x) : head_(static_cast<std::uint32_t>(Kind::truth)), bits_{.word = x ? 1 : 0} {}
  Value(Integer x);
  /// x must be in lowest terms.
  Value(Rational x);
  /// Nothing stands for `oo`.
  Value(Expectation x);
  Value(Real x);
  Value(std::string x);
  Value(List x);
  explicit Value(std::unique_ptr<const Function> x);
  /// A constant becomes a rational.
  Value(const RationalFunction& x);
  Value(const Series& x);

  static Value infinity(int sign = 1);
  /// numerator / denominator in lowest terms. Throws InputError for a zero denominator.
  static Value fraction(std::int64_t numerator, std::int64_t denominator);

  /// A list from any vector of things that make values, or of such vectors.
  template <class T>
  static Value list_of(std::vector<T> items) {
    List list;
    list.reserve(items.size());
    for (T& item : items) {
      if constexpr (std::constructible_from<Value, T>) {
        list.emplace_back(std::move(item));
      } else {
        list.push_back(list_of(std::move(item)));
      }
    }
    return list;
  }

  Value(const Value& other) noexcept : head_(other.head_), bits_(other.bits_) {
    if (is_shared()) bits_.shared->owners.fetch_add(1, std::memory_order_relaxed);
  }
  Value(Value&& other) noexcept : head_(std::exchange(other.head_, 0)), bits_(other.bits_) {}
  Value& operator=(Value other) noexcept {
    std::swap(head_, other.head_);
    std::swap(bits_, other.bits_);
    return *this;
  }
  ~Value() {
    if (is_shared()) release();
  }

  Kind kind() const { return static_cast<Kind>(head_ & kind_mask); }
  bool is_small() const { return kind() == Kind::small; }
  bool is_integer() const;
  bool is_rational() const { return kind() <= Kind::fraction || kind() == Kind::big; }
  bool is_infinity() const { return kind() == Kind::infinity; }
  bool is_real() const { return kind() == Kind::real; }
  /// Rational, real or infinite.
  bool is_number() const { return is_rational() || is_real() || is_infinity(); }
  bool is_truth() const { return kind() == Kind::truth; }
  bool is_text() const { return kind() == Kind::text; }
  bool is_list() const { return kind() == Kind::list; }
  bool is_function() const { return kind() == Kind::function; }
  /// A rational function that depends on a symbol.
  bool is_symbolic() const { return kind() == Kind::symbolic; }
  /// A power series, which is what a function works on while `series` expands it.
  bool is_series() const { return kind() == Kind::series; }

  /// Unchecked: the integer of a small value, or the sign of an infinity.
  std::int64_t small() const { return bits_.word; }
  /// Unchecked: the two parts of a small value or a fraction.
  std::int64_t small_numerator() const { return is_small() ? bits_.word : bits_.parts.numerator; }
  std::int64_t small_denominator() const { return is_small() ? 1 : bits_.parts.denominator; }

  // Each of these throws InputError for a value of another type.
  Integer integer() const;
  Rational rational() const;
  /// The same without copying a long number: `scratch` holds a short one.
  const Rational& rational(Rational& scratch) const;
  /// A real, or a rational as one.
  Real real() const;
  bool truth() const {
    if (!is_truth()) wrong_type("true or false");
    return bits_.word != 0;
  }
  const std::string& text() const;
  const List& list() const;
  const Function& function() const;
  /// A symbolic value, or a rational as a constant.
  RationalFunction rational_function() const;
  const Series& series() const;

  // A long list may be joined from two halves, which other lists share. `list()` then makes and
  // keeps an array of its items, which these do without.
  std::size_t length() const;
  /// Unchecked: the item at an index from 0.
  const Value& item(std::size_t index) const;
  bool is_joined() const { return is_list() && content<List>().empty() && height() > 0; }
  /// The same value, but not joined.
  Value as_one_array() const;
  /// Unchecked: the two lists must have items.
  static Value joined(const Value& front, const Value& back);
  /// Unchecked: the halves of a joined list, and how deep a list's halves go.
  const std::pair<Value, Value>& halves() const;
  int height() const;

  /// The ranges that the value comes from, as a number below 2^24 that only the Session which
  /// computed it can read. It is no part of the value, and is 0 in all that a Session evaluates.
  std::uint32_t trace() const { return head_ >> 8U; }
  void set_trace(std::uint32_t trace) { head_ = (head_ & kind_mask) | trace << 8U; }
  Value without_traces() const;
  bool is_small_without_trace() const { return head_ == 0; }

  /// Whether both are the same value written the same way: the test for states and remembered
  /// arguments. Reals are the same only as copies, and functions by code and captures. It never
  /// throws; the language's
  /// `==` is `equal` in arithmetic.hpp.
  friend bool operator==(const Value& a, const Value& b) {
    if (a.kind() != b.kind()) return false;
    return a.bits_.word == b.bits_.word || (a.is_shared() && a.same_contents(b));
  }
  std::size_t hash() const;

  /// About how much memory the value holds, counting shared parts each time.
  std::size_t bytes() const { return is_shared() ? shared_bytes() : 0; }
  /// Whether the value is or contains a function.
  bool holds_function() const { return is_function() || (is_list() && list_holds_function()); }
  /// Whether it is or contains a symbolic value.
  bool holds_symbol() const;
  /// Whether it neither is nor contains a real, a series or a function, so that `==` is the
  /// language's too.
  bool is_exact() const;
  /// The memory that dropping this value would free, leaving out the items of a list that is one
  /// array.
  std::size_t own_bytes() const { return is_sole_owner() ? sole_owners_bytes() : 0; }

 private:
  friend class ListBuilder;
  friend class ListStock;

  struct Shared {
    mutable std::atomic<std::uint32_t> owners = 1;
  };
  template <class T>
  struct Box : Shared {
    Box() = default;
    explicit Box(T value) : content(std::move(value)) {}
    T content;
  };
  struct ListBox;
  struct JoinedBox;
  struct Parts {
    std::int32_t numerator;
    std::int32_t denominator;
  };
  union Bits {
    std::int64_t word;
    Parts parts;
    const Shared* shared;
  };

  Value(Kind kind, Bits bits) : head_(static_cast<std::uint32_t>(kind)), bits_(bits) {}
  Value(Kind kind, const Shared* box) : Value(kind, Bits{.shared = box}) {}

  bool is_sole_owner() const {
    return is_shared() && bits_.shared->owners.load(std::memory_order_acquire) == 1;
  }
  bool is_shared() const { return kind() >= Kind::big; }
  template <class T>
  const T& content() const {
    return static_cast<const Box<T>*>(bits_.shared)->content;
  }
  const ListBox& list_box() const;
  const JoinedBox& joined_box() const;
  const List& list_without_array() const;
  std::size_t length_without_array() const;
  std::size_t list_digest() const;
  bool same_items(const Value& other) const;
  bool list_holds_function() const;
  std::size_t shared_bytes() const;
  std::size_t sole_owners_bytes() const;
  std::size_t own_joined_bytes() const;
  void release() noexcept;
  void delete_box() noexcept;
  bool same_contents(const Value& other) const;
  [[noreturn]] void wrong_type(const char* wanted) const;

  static constexpr std::uint32_t kind_mask = 0xFF;
  /// The kind in the lowest byte, and the trace above it.
  std::uint32_t head_ = 0;
  Bits bits_{.word = 0};
};

[[gnu::always_inline]] inline const List& Value::list() const {
  if (!is_list()) wrong_type("a list");
  return content<List>().empty() ? list_without_array() : content<List>();
}

[[gnu::always_inline]] inline std::size_t Value::length() const {
  if (!is_list()) wrong_type("a list");
  return content<List>().empty() ? length_without_array() : content<List>().size();
}

/// Folds one more word into a hash.
inline std::size_t mix_hash(std::size_t hash, std::size_t word) {
  hash = (hash * 0xD6E8FEB86659FD93U + word + 1) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32U);
}

struct ValueHash {
  std::size_t operator()(const Value& value) const { return value.hash(); }
};

/// The longest list, and the deepest nesting of lists.
inline constexpr std::size_t max_list_length = 20'000'000;
inline constexpr std::size_t max_list_depth = 10'000;

/// Throws LimitError if a list of this length is too long.
void require_length(double length);

}  // namespace exacta::lang
