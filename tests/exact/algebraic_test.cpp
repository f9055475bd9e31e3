// Algebraic numbers against FLINT's, which works each one out into its minimal polynomial.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "exacta/exact/algebraic/node.hpp"
#include "support/catch.hpp"

using namespace exacta;

namespace {

/// One number, found both ways.
struct Twin {
  MaybeAlgebraic ours;
  Qqbar flints;
};

Twin random_leaf(std::mt19937& random) {
  const Rational x = ratio(random() % 12 + 1, random() % 3 + 1);
  Twin twin;
  if (const unsigned long order = random() % 4; order > 0) {
    twin.ours = raised(Algebraic(x), ratio(1, order));
    qqbar_fmpq_root_ui(twin.flints, to_fmpq(x), order);
  } else {
    const Rational turns = ratio(random() % 30, random() % 10 + 1);
    twin.ours = cos_pi(turns);
    qqbar_cos_pi(twin.flints, turns.get_num().get_si(), turns.get_den().get_ui());
  }
  return twin;
}

Twin random_twin(std::mt19937& random, int depth) {
  if (depth == 0) return random_leaf(random);
  Twin x = random_twin(random, depth - 1);
  const Twin y = random_twin(random, static_cast<int>(random() % depth));
  if (qqbar_degree(x.flints) * qqbar_degree(y.flints) > 18) return x;
  const auto choice = random() % 6;
  if (choice == 0) {
    x.ours = sum(x.ours, y.ours);
    qqbar_add(x.flints, x.flints, y.flints);
  } else if (choice == 1) {
    x.ours = sum(x.ours, negative(y.ours));
    qqbar_sub(x.flints, x.flints, y.flints);
  } else if (choice == 2) {
    x.ours = product(x.ours, y.ours);
    qqbar_mul(x.flints, x.flints, y.flints);
  } else if (choice == 3 && qqbar_is_zero(y.flints) == 0) {
    x.ours = product(x.ours, inverse(y.ours));
    qqbar_div(x.flints, x.flints, y.flints);
  } else if (choice == 4 && qqbar_sgn_re(x.flints) > 0) {
    x.ours = raised(x.ours, ratio(1, 2));
    qqbar_root_ui(x.flints, x.flints, 2);
  } else {
    x.ours = raised(x.ours, 6);
    qqbar_pow_ui(x.flints, x.flints, 6);
  }
  return x;
}

}  // namespace

TEST_CASE("random algebraic numbers agree with FLINT's") {
  std::mt19937 random(12);
  int rationals = 0;
  for (int i = 0; i < 400; ++i) {
    INFO("number " << i);
    const Twin twin = random_twin(random, 3);
    const Algebraic x = twin.ours.value();
    CHECK(x.is_rational() == (qqbar_is_rational(twin.flints) != 0));
    CHECK(sign_of(x) == qqbar_sgn_re(twin.flints));
    rationals += x.is_rational() ? 1 : 0;
    // It is a root of FLINT's polynomial, and of no polynomial nearby.
    const Polynomial polynomial = minimal_polynomial(twin.flints);
    MaybeAlgebraic value = Algebraic(Rational(0));
    for (long k = polynomial.degree(); k >= 0; --k)
      value = sum(product(value, x), Algebraic(polynomial[k]));
    CHECK(sign_of(value.value()) == 0);
    CHECK(compare(sum(x, Algebraic(power(10, -60))).value(), x) == 1);
    Ball ball;
    qqbar_get_arb(ball, twin.flints, 200);
    CHECK(arb_overlaps(ball, x.enclose(200)) != 0);
  }
  CHECK(rationals > 20);
}

TEST_CASE("the bounds of an algebraic number hold for its minimal polynomial") {
  std::mt19937 random(13);
  for (int i = 0; i < 400; ++i) {
    INFO("number " << i);
    const Twin twin = random_twin(random, 3);
    if (qqbar_is_zero(twin.flints) != 0) continue;
    const Height height = height_of(twin.ours.value());
    const auto degree = static_cast<double>(qqbar_degree(twin.flints));
    CHECK(degree <= height.field.degree());
    // A polynomial's coefficients are at most 2^degree times its Mahler measure.
    const double each = std::max(height.top, height.bottom + log2_of(height.denominator));
    CHECK(static_cast<double>(qqbar_height_bits(twin.flints)) <= degree * (each + 1) + 1);
    Ball size;
    qqbar_get_arb(size, twin.flints, 64);
    CHECK(arf_cmpabs_2exp_si(arb_midref(static_cast<arb_struct*>(size)),
                             -std::lround(height.separation_bits())) > 0);
  }
}

TEST_CASE("a near miss is not taken for a rational") {
  // The powers of a Pisot number come ever closer to integers. This one is 1 + 2^(1/3) + 2^(2/3).
  const MaybeAlgebraic root = raised(Algebraic(2), ratio(1, 3));
  const MaybeAlgebraic pisot = inverse(sum(root, Algebraic(-1)));
  for (int n = 1; n < 900; n += 37) CHECK(raised(pisot, n).value().is_irrational());
}

TEST_CASE("isolated roots are the real ones among FLINT's") {
  std::mt19937 random(14);
  long found = 0;
  for (int i = 0; i < 150; ++i) {
    std::vector<Rational> coefficients(random() % 9 + 3);
    for (Rational& c : coefficients)
      c = (static_cast<long>(random() % 41) - 20) * power(10, random() % 3 * (i % 7));
    for (const auto& [factor, multiplicity] : Polynomial(coefficients).factors()) {
      if (factor.degree() < 2) continue;
      const std::vector<Qqbar> roots = real_roots_of_irreducible(factor);
      Owned<fmpz_poly_struct, fmpz_poly_init, fmpz_poly_clear> whole;
      for (long k = 0; k <= factor.degree(); ++k)
        fmpz_poly_set_coeff_fmpz(whole, k, to_fmpz(factor[k].get_num()));
      qqbar_struct* all = _qqbar_vec_init(factor.degree());
      qqbar_roots_fmpz_poly(all, whole, 0);
      long reals = 0;
      for (const qqbar_struct* root = all; root < all + factor.degree(); ++root) {
        const auto is_it = [root](const Qqbar& ours) { return qqbar_equal(ours, root) != 0; };
        CHECK(std::ranges::count_if(roots, is_it) == qqbar_is_real(root));
        reals += qqbar_is_real(root);
        if (const auto ours = std::ranges::find_if(roots, is_it); ours != roots.end()) {
          Ball ball;
          qqbar_get_arb(ball, root, 3000);
          CHECK(arb_overlaps(ball, enclose_root(*ours, 3000)) != 0);
        }
      }
      _qqbar_vec_clear(all, factor.degree());
      CHECK(reals == std::ssize(roots));
      found += reals;
    }
  }
  CHECK(found > 100);
}
