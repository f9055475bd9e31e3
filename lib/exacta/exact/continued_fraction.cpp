#include "exacta/exact/continued_fraction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/exact/flint.hpp"
#include "exacta/exact/long/dot_products.hpp"
#include "exacta/exact/long/points.hpp"

// clang-format off
#include <flint/fmpz_vec.h>
// clang-format on

namespace exacta {
namespace {

constexpr std::size_t terms_in_a_leaf = 48;
constexpr std::size_t terms_worth_a_thread = 4000;
constexpr std::size_t bits_worth_a_thread = 200'000;
constexpr std::size_t bits_worth_seven_products = 2000;

/// Runs `head` and `tail`, which share this many terms between them.
template <class Head, class Tail>
void run_halves(std::size_t terms, const Head& head, const Tail& tail) {
  const bool is_long = terms >= terms_worth_a_thread;
  const auto slabs = is_long ? detail::keep_slabs() : nullptr;
  parallel_for_if(is_long, 2, [&](std::size_t half) {
    if (half == 0) return head();
    tail();
  });
}

template <std::size_t count>
std::array<Integer, count> products_of(const std::array<detail::IntegerPair, count>& factors) {
  std::array<Integer, count> result;
  const std::size_t bits = std::min(bit_length(factors[0].x), bit_length(factors[0].y));
  parallel_for_if(bits >= bits_worth_a_thread, count, [&](std::size_t i) {
    throw_if_cancelled();
    result[i] = factors[i].x * factors[i].y;
  });
  return result;
}

/// Winograd's form of Strassen's product, [[a, b], [c, d]] [[e, f], [g, h]].
Convergents seven_products(const Convergents& head, const Convergents& tail) {
  const auto& [a, c] = head.last;
  const auto& [b, d] = head.before;
  const auto& [e, g] = tail.last;
  const auto& [f, h] = tail.before;
  const Integer s1 = c + d, s2 = s1 - a, s3 = a - c, s4 = b - s2;
  const Integer t1 = f - e, t2 = h - t1, t3 = h - f, t4 = t2 - g;
  auto m = products_of<7>({{{a, e}, {b, g}, {s4, h}, {d, t4}, {s1, t1}, {s2, t2}, {s3, t3}}});
  m[1] += m[0];
  m[5] += m[0];
  m[6] += m[5];
  m[2] += m[5];
  m[2] += m[4];
  m[4] += m[6];
  m[6] -= m[3];
  return {{std::move(m[1]), std::move(m[6])}, {std::move(m[2]), std::move(m[4])}};
}

std::vector<detail::IntegerPair> rows_of(const Convergents& matrix) {
  return {{matrix.last.p, matrix.before.p}, {matrix.last.q, matrix.before.q}};
}

Convergents term_by_term(const TermAt& term, std::size_t begin, std::size_t end) {
  throw_if_cancelled();
  Convergents result{{1, 0}, {0, 1}};
  Integer a;
  Integer b;
  const auto step = [&](Integer& last, Integer& before) {
    if (b != 1) before *= b;
    mpz_addmul(before.get_mpz_t(), last.get_mpz_t(), a.get_mpz_t());
    if (b != 1) last *= b;
    last.swap(before);
  };
  for (std::size_t k = begin; k < end; ++k) {
    term(k, a, b);
    step(result.last.p, result.before.p);
    step(result.last.q, result.before.q);
  }
  return result;
}

/// Throws unless every tail that is divided by differs from zero. The tails are followed modulo a
/// prime, and only one that vanishes there is worked out.
void require_nonzero_tails(const std::vector<Rational>& terms, const TermAt& term) {
  constexpr std::uint64_t prime = 2147483647;
  std::uint64_t p = 1;
  std::uint64_t q = 0;
  bool positive = true;
  for (std::size_t k = terms.size() - 1; k > 0; --k) {
    const std::uint64_t a = mpz_fdiv_ui(terms[k].get_num_mpz_t(), prime);
    const std::uint64_t b = mpz_fdiv_ui(terms[k].get_den_mpz_t(), prime);
    q = b * std::exchange(p, (a * p + b * q) % prime) % prime;
    positive = positive && terms[k] > 0;
    if (p == 0 && !positive && continuant(term, k, terms.size()) == 0) {
      throw InputError(fmt::format("division by zero: the terms from place {} on make 0", k + 1));
    }
  }
}

}  // namespace

Convergent operator*(const Convergents& head, const Convergent& tail) {
  if (auto sums = detail::dot_products(rows_of(head), {{tail.p, tail.q}})) {
    return {std::move(sums->front()), std::move(sums->back())};
  }
  auto m = products_of<4>({{{head.last.p, tail.p},
                            {head.before.p, tail.q},
                            {head.last.q, tail.p},
                            {head.before.q, tail.q}}});
  m[0] += m[1];
  m[2] += m[3];
  return {std::move(m[0]), std::move(m[2])};
}

Convergents operator*(const Convergents& head, const Convergents& tail) {
  if (std::min(bit_length(head.last.p), bit_length(tail.last.p)) < bits_worth_seven_products) {
    return {head * tail.last, head * tail.before};
  }
  auto sums = detail::dot_products(rows_of(head),
                                   {{tail.last.p, tail.last.q}, {tail.before.p, tail.before.q}});
  if (!sums) return seven_products(head, tail);
  std::vector<Integer>& m = *sums;
  return {{std::move(m[0]), std::move(m[1])}, {std::move(m[2]), std::move(m[3])}};
}

Convergents convergents(const TermAt& term, std::size_t begin, std::size_t end) {
  if (end <= begin + terms_in_a_leaf) return term_by_term(term, begin, end);
  const std::size_t middle = begin + (end - begin) / 2;
  Convergents head;
  Convergents tail;
  run_halves(
      end - begin, [&] { head = convergents(term, begin, middle); },
      [&] { tail = convergents(term, middle, end); });
  return head * tail;
}

Convergent convergent(const TermAt& term, std::size_t begin, std::size_t end) {
  if (end <= begin + terms_in_a_leaf) return term_by_term(term, begin, end).last;
  const std::size_t middle = begin + (end - begin) / 2;
  Convergents head;
  Convergent tail;
  run_halves(
      end - begin, [&] { head = convergents(term, begin, middle); },
      [&] { tail = convergent(term, middle, end); });
  return head * tail;
}

Integer continuant(const TermAt& term, std::size_t begin, std::size_t end) {
  if (end <= begin + terms_in_a_leaf) return term_by_term(term, begin, end).last.p;
  const std::size_t middle = begin + (end - begin) / 2;
  // The matrices are symmetric, so the head's first row is the first column of its reverse.
  const TermAt reversed = [&](std::size_t k, Integer& a, Integer& b) {
    term(middle - 1 - k, a, b);
  };
  Convergent head;
  Convergent tail;
  run_halves(
      end - begin, [&] { head = convergent(reversed, 0, middle - begin); },
      [&] { tail = convergent(term, middle, end); });
  if (auto sums = detail::dot_products({{head.p, head.q}}, {{tail.p, tail.q}})) {
    return std::move(sums->front());
  }
  const auto m = products_of<2>({{{head.p, tail.p}, {head.q, tail.q}}});
  return m[0] + m[1];
}

std::vector<Integer> continued_fraction(const Rational& x) {
  constexpr slong terms_at_first = 64;
  std::vector<Integer> terms;
  Fmpq rest = to_fmpq(x);
  for (slong room = terms_at_first;; room *= 4) {
    const auto clear = [room](fmpz* block) { _fmpz_vec_clear(block, room); };
    const std::unique_ptr<fmpz, decltype(clear)> block(_fmpz_vec_init(room), clear);
    Fmpq fraction;
    const slong found = fmpq_get_cfrac(block.get(), fraction, rest, room);
    for (slong k = 0; k < found; ++k) terms.push_back(from_fmpz(block.get() + k));
    if (fmpq_is_zero(fraction) != 0) return terms;
    fmpq_inv(rest, fraction);
  }
}

Rational from_continued_fraction(const std::vector<Rational>& terms) {
  if (terms.empty()) throw InputError("a continued fraction needs at least one term");
  double bits = 0;
  for (const Rational& t : terms) {
    bits += static_cast<double>(std::max(bit_length(t.get_num()), bit_length(t.get_den())));
  }
  require_bits(bits, "the continued fraction");
  const TermAt term = [&](std::size_t k, Integer& a, Integer& b) {
    a = terms[k].get_num();
    b = terms[k].get_den();
  };
  require_nonzero_tails(terms, term);
  const auto [p, q] = convergent(term, 0, terms.size());
  if (!std::ranges::all_of(terms, is_integer)) return ratio(p, q);
  return q < 0 ? Rational(-p, -q) : Rational(p, q);
}

}  // namespace exacta
