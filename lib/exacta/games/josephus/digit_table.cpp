#include "exacta/games/josephus/digit_table.hpp"

#include <cstdint>
#include <memory>

#include "exacta/games/josephus/seat_runs.hpp"

namespace exacta::josephus::detail {

static_assert(GMP_NUMB_BITS == 64);

template <class Digit>
BasicDigitTable<Digit>::BasicDigitTable(Shape shape, const std::vector<Integer>& numbers)
    : shape_(shape), strips_(shape.strips) {
  const std::size_t lanes = shape.lanes;
  parallel_for(strips_.size(), [&](std::size_t index) {
    constexpr std::size_t line = 64;
    Strip& strip = strips_[index];
    strip.memory.resize((shape.margin + shape.seats) * lanes + line / sizeof(Digit));
    void* first = strip.memory.data() + shape.margin * lanes;
    std::size_t room = 2 * line;
    strip.first = static_cast<Digit*>(std::align(line, line, first, room));
  });
  const std::size_t digit_count = strips_.size() * lanes;
  const auto words = static_cast<double>(10 * digit_count);
  for_seat_runs(numbers.size(), words, [&](std::size_t begin, std::size_t end) {
    std::vector<std::uint64_t> digits(digit_count);
    for (std::size_t seat = begin; seat < end; ++seat) {
      std::size_t count = 0;
      mpz_export(digits.data(), &count, -1, sizeof(std::uint64_t), 0, 64 - shape.digit_bits,
                 numbers[seat].get_mpz_t());
      for (std::size_t i = 0; i < count; ++i) {
        strips_[i / lanes].first[seat * lanes + i % lanes] = static_cast<Digit>(digits[i]);
      }
    }
  });
}

template <class Digit>
void BasicDigitTable<Digit>::read_seat(std::size_t seat, Integer& number) const {
  const int bits = shape_.digit_bits;
  const mp_size_t size = mp_size_t{shape_.strips} * shape_.lanes * bits / 64 + 1;
  mp_limb_t* limb = mpz_limbs_write(number.get_mpz_t(), size);
  mp_limb_t pending = 0;
  int filled = 0;
  std::int64_t carry = 0;
  for (const Strip& strip : strips_) {
    for (int lane = 0; lane < shape_.lanes; ++lane) {
      carry += static_cast<std::int64_t>(strip.first[seat * shape_.lanes + lane]);
      const mp_limb_t digit = static_cast<mp_limb_t>(carry) & ((mp_limb_t{1} << bits) - 1);
      carry >>= bits;
      pending |= digit << filled;
      filled += bits;
      if (filled >= 64) {
        *limb++ = pending;
        filled -= 64;
        pending = digit >> (bits - filled);
      }
    }
  }
  *limb = pending;
  mpz_limbs_finish(number.get_mpz_t(), size);
}

template <class Digit>
std::vector<Integer> BasicDigitTable<Digit>::numbers() const {
  std::vector<Integer> result(shape_.seats);
  for_seat_runs(result.size(), 4.0 * shape_.strips * shape_.lanes,
                [&](std::size_t begin, std::size_t end) {
                  for (std::size_t seat = begin; seat < end; ++seat) read_seat(seat, result[seat]);
                });
  return result;
}

template class BasicDigitTable<double>;
template class BasicDigitTable<std::uint64_t>;

}  // namespace exacta::josephus::detail
