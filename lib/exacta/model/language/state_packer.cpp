#include "exacta/model/language/state_packer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "exacta/lang/lists/list_builder.hpp"

namespace exacta::model {
namespace {

using lang::ListBuilder;
using lang::Value;

constexpr std::uint64_t least_tag = 240;
constexpr std::int64_t bias = 16;

enum class Tag : std::uint8_t {
  integer = least_tag,
  fraction,
  big,
  infinity,
  truth,
  text,
  list,
  held
};

char* write_number(std::int64_t number, char* to) {
  std::uint64_t bits =
      static_cast<std::uint64_t>(number) << 1U ^ static_cast<std::uint64_t>(number >> 63U);
  for (; bits >= 128; bits >>= 7U) *to++ = static_cast<char>(bits | 128U);
  *to++ = static_cast<char>(bits);
  return to;
}

char* write_tagged(Tag tag, std::int64_t number, char* to) {
  *to = static_cast<char>(tag);
  return write_number(number, to + 1);
}

char* write_limbs(const Integer& x, char* to) {
  const std::size_t count = mpz_size(x.get_mpz_t());
  to = write_number(sgn(x) * static_cast<std::int64_t>(count), to);
  std::memcpy(to, mpz_limbs_read(x.get_mpz_t()), count * sizeof(mp_limb_t));
  return to + count * sizeof(mp_limb_t);
}

char* write_other(const Value& value, char* to);

inline char* write_value(const Value& value, char* to) {
  const std::uint64_t byte = static_cast<std::uint64_t>(value.small()) + bias;
  if (!value.is_small() || byte >= least_tag) return write_other(value, to);
  *to = static_cast<char>(byte);
  return to + 1;
}

char* write_other(const Value& value, char* to) {
  if (value.is_list()) {
    const std::span<const Value> items = value.list();
    to = write_tagged(Tag::list, std::ssize(items), to);
    for (const Value& item : items) to = write_value(item, to);
    return to;
  }
  if (value.is_small()) return write_tagged(Tag::integer, value.small(), to);
  if (value.is_truth()) return write_tagged(Tag::truth, value.truth() ? 1 : 0, to);
  if (value.is_infinity()) return write_tagged(Tag::infinity, value.small(), to);
  if (value.is_text()) {
    to = write_tagged(Tag::text, std::ssize(value.text()), to);
    return std::ranges::copy(value.text(), to).out;
  }
  if (value.kind() == Value::Kind::fraction) {
    to = write_tagged(Tag::fraction, value.small_numerator(), to);
    return write_number(value.small_denominator(), to);
  }
  Rational unused;
  const Rational& x = value.rational(unused);
  *to = static_cast<char>(Tag::big);
  return write_limbs(x.get_den(), write_limbs(x.get_num(), to + 1));
}

class Reader {
 public:
  explicit Reader(const char* text) : at_(text) {}

  Value value() {
    const auto byte = static_cast<std::uint8_t>(*at_++);
    return byte < least_tag ? Value(std::int64_t{byte} - bias) : tagged(Tag{byte});
  }

  std::int64_t number() {
    std::uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(*at_++);
      bits |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128) return static_cast<std::int64_t>(bits >> 1U ^ (0 - (bits & 1U)));
    }
  }

 private:
  Value tagged(Tag tag) {
    if (tag == Tag::big) {
      Rational x;
      limbs(x.get_num());
      limbs(x.get_den());
      return x;
    }
    const std::int64_t first = number();
    switch (tag) {
      case Tag::list: {
        ListBuilder list(first);
        for (Value& item : list.items()) item = value();
        return list.finish();
      }
      case Tag::fraction:
        return Value::fraction(first, number());
      case Tag::infinity:
        return Value::infinity(static_cast<int>(first));
      case Tag::truth:
        return first != 0;
      case Tag::text:
        return std::string(std::exchange(at_, at_ + first), first);
      default:
        return first;
    }
  }

  void limbs(Integer& x) {
    const std::int64_t count = number();
    const std::size_t bytes = std::abs(count) * sizeof(mp_limb_t);
    std::memcpy(mpz_limbs_write(x.get_mpz_t(), std::abs(count)), at_, bytes);
    mpz_limbs_finish(x.get_mpz_t(), count);
    at_ += bytes;
  }

  const char* at_;
};

}  // namespace

StatePacker::Packed StatePacker::pack(const Value& value, Buffer& buffer) {
  const auto up_to = [&buffer](const char* end) { return PackedState(buffer.data(), end); };
  if (value.bytes() <= longest_packed && value.is_exact() && !value.holds_symbol()) {
    return {up_to(write_value(value, buffer.data())), 0};
  }
  const Value plain = value.without_traces();
  // A list keeps its hash, so the lock is not held while that is found.
  if (plain.is_list()) plain.hash();
  const std::lock_guard lock(mutex_);
  return {up_to(write_tagged(Tag::held, held_.number(plain), buffer.data())), value.bytes()};
}

Value StatePacker::unpack(PackedState state) const {
  if (state.front() != static_cast<char>(Tag::held)) return Reader(state.data()).value();
  const std::lock_guard lock(mutex_);
  return held_[static_cast<State>(Reader(state.data() + 1).number())];
}

}  // namespace exacta::model
