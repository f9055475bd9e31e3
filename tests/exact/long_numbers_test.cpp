#include "exacta/base/context.hpp"
#include "exacta/base/simd.hpp"
#include "exacta/exact/long/divisor.hpp"
#include "exacta/exact/long/dot_products.hpp"
#include "support/catch.hpp"

using namespace exacta;

namespace {

bool processor_can_transform() { return usable_simd() >= Simd::avx2; }

}  // namespace

TEST_CASE("products by transforms are GMP's, with every digit at its greatest too") {
  gmp_randclass random(gmp_randinit_default);
  // 512 and 1024 digits of 88 bits are where the size of the transform steps up.
  for (const unsigned long bits :
       {11'264UL, 22'527UL, 22'528UL, 45'055UL, 100'001UL, 1'400'000UL}) {
    CAPTURE(bits);
    const Integer ones = (Integer(1) << bits) - 1;
    const Integer a = random.get_z_bits(bits);
    const Integer b = random.get_z_bits(bits / 3);
    const Integer zero = 0;
    const auto sums = detail::dot_products({{ones, ones}, {a, zero}}, {{ones, ones}, {b, a}});
    // Only a processor without the instructions may leave them to GMP.
    REQUIRE(sums.has_value() == processor_can_transform());
    if (!sums) continue;
    CHECK(*sums == std::vector<Integer>{2 * ones * ones, a * ones, ones * (a + b), a * b});
  }
}

TEST_CASE("negative and short numbers are left to GMP") {
  const Integer large = Integer(1) << 100'000;
  const Integer negative = -large;
  const Integer small = 5;
  CHECK_FALSE(detail::dot_products({{large, negative}}, {{large, large}}));
  CHECK_FALSE(detail::dot_products({{small, small}}, {{large, large}}));
  CHECK(detail::dot_products({{large, small}}, {{large, large}}).has_value() ==
        processor_can_transform());
}

TEST_CASE("a truncated transform of each length gives GMP's product") {
  gmp_randclass random(gmp_randinit_default);
  // Up to 16,384 digits the length of a transform goes in steps of 256. Longer ones take threads.
  std::vector<unsigned long> lengths{40'000, 70'001, 131'070};
  for (unsigned long digits = 400; digits < 17'000; digits += 256) lengths.push_back(digits);
  for (const unsigned long digits : lengths) {
    CAPTURE(digits);
    const unsigned long bits = 88 * digits;
    const Integer a = random.get_z_bits(bits * 2 / 3);
    const Integer b = -random.get_z_bits(bits / 3);
    const Integer ones = (Integer(1) << (bits / 2)) - 1;
    REQUIRE((detail::long_product(a, b) == a * b));
    REQUIRE((detail::long_product(ones, ones) == (Integer(1) << bits) - 2 * ones - 1));
  }
}

TEST_CASE("a divisor gives GMP's quotient and remainder") {
  gmp_randclass random(gmp_randinit_default);
  for (const unsigned long bits : {100UL, 12'000UL, 50'000UL, 300'000UL}) {
    for (const unsigned long quotient_bits : {bits / 2, bits, 3 * bits}) {
      const Integer least = Integer(1) << bits;
      for (const Integer& d :
           std::vector<Integer>{least, 2 * least - 1, least + random.get_z_bits(bits)}) {
        CAPTURE(bits, quotient_bits);
        const detail::Divisor divisor(d, quotient_bits);
        for (const Integer& q : std::vector<Integer>{0, random.get_z_bits(quotient_bits),
                                                     (Integer(1) << quotient_bits) - 1}) {
          for (const Integer& r : std::vector<Integer>{0, random.get_z_range(d), d - 1}) {
            const detail::Division division = divisor.divide(q * d + r);
            REQUIRE((division.quotient == q && division.remainder == r));
          }
        }
      }
    }
  }
}

TEST_CASE("the digits of a long number are GMP's, with runs of zeros and nines too") {
  gmp_randclass random(gmp_randinit_default);
  for (const unsigned long digits : {181'000UL, 192'000UL, 192'001UL, 500'000UL}) {
    CAPTURE(digits);
    const Integer ten_power = power(10, digits).get_num();
    for (const Integer& x : std::vector<Integer>{ten_power, ten_power - 1, -ten_power - 1,
                                                 1 - ten_power, random.get_z_range(ten_power)}) {
      REQUIRE((to_string(x) == x.get_str()));
    }
    const Rational fraction(-7 - ten_power, ten_power);
    REQUIRE((to_string(fraction) == fraction.get_str()));
  }
}

TEST_CASE("arrays that share slabs never overlap, and the slabs go with the last of them") {
  const std::weak_ptr<detail::Slabs> watched = [] {
    std::shared_ptr<detail::Slabs> slabs = detail::keep_slabs();
    constexpr std::size_t count = std::size_t{1} << 16U;
    const detail::Point* const first = detail::Points(4 * count).get();
    detail::Points a(count);
    const detail::Points b(2 * count);
    CHECK(a.get() == first);
    CHECK(b.get() == first + count);
    a = {};
    // Both gaps are too narrow.
    const detail::Points c(2 * count);
    CHECK((c.get() >= first + 4 * count || c.get() + 2 * count <= first));
    CHECK(detail::Points(count).get() == first);
    return slabs;
  }();
  CHECK(watched.expired());
}

TEST_CASE("printing a long number can be cancelled") {
  Context context;
  const ContextScope scope(&context);
  context.cancel();
  CHECK_THROWS_AS(to_string(Integer(Integer(1) << 1'000'000)), Cancelled);
}
