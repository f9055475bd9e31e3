#include "exacta/exact/dot_products.hpp"

#include "support/catch.hpp"

using namespace exacta;

namespace {

bool processor_can_transform() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return false;
#endif
}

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
