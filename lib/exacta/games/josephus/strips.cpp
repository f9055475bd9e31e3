#include "exacta/games/josephus/strips.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "exacta/base/errors.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/base/progress.hpp"
#include "exacta/games/josephus/binomial_kernel.hpp"
#include "exacta/games/josephus/digit_table.hpp"

namespace exacta::josephus::detail {
namespace {

/// One band may lengthen a digit by at most this, which keeps carries far below the radix.
constexpr int max_growth_bits = 24;
constexpr std::size_t max_strip_steps = 128;
/// A strip takes this many bands in a row while it is in the cache.
constexpr int bands_a_pass = 16;

/// How many moves make one band, and the longest digits that it cannot take past 2^53.
struct Fusion {
  int moves;
  int digit_bits;
};

/// More moves to a band mean fewer carries, but shorter digits and more taps.
Fusion cheapest_fusion(const StepLaw& law, int n, int lanes) {
  constexpr double taps_a_carry = 4;
  constexpr double taps_to_plan_a_tap = 20;
  const int typical = std::max(1, n * 3 / 4);
  Fusion best{};
  double least = HUGE_VAL;
  Integer growth = law.total();
  for (int moves = 1; growth <= 1 << max_growth_bits; ++moves, growth *= law.total()) {
    const int digit_bits = 53 - static_cast<int>(bit_length(growth - 1));
    const double strips = 1 + typical * law.bits_a_move() / (digit_bits * lanes);
    // The share of all bands that are planned afresh.
    const double planned =
        wraps_once(law, typical, moves) ? law.steps().back().length.get_d() * moves / typical : 1;
    double work = 0;
    double planning = 0;
    for (const Piece& piece : make_band(law, typical, moves).pieces) {
      const double taps = static_cast<double>(piece.taps.size()) + taps_a_carry;
      work += (piece.end - piece.begin) * taps * strips;
      planning += taps * taps_to_plan_a_tap * static_cast<double>(law.steps().size());
    }
    const double cost = (work + planning * planned) / moves;
    if (cost > 1.1 * least) break;
    if (cost >= least) continue;
    least = cost;
    best = {moves, digit_bits};
  }
  return best;
}

/// A pass takes every strip, from the lowest up, through the same bands. The next pass follows
/// one strip behind on another core.
template <class Digit>
class Wavefront {
 public:
  Wavefront(const std::vector<Integer>& wins, int n, const StepLaw& law, int lanes, Fusion fusion)
      : law_(law),
        from_(static_cast<int>(wins.size())),
        to_(n),
        lanes_(lanes),
        fusion_(fusion),
        table_({lanes, fusion_.digit_bits, strips_for(n), n, margin()}, wins),
        passes_done_(strips_for(n)) {}

  std::vector<Integer> run() {
    Progress progress("Josephus chances", cube(to_) - cube(from_));
    const int stride = fusion_.moves * bands_a_pass;
    parallel_for((to_ - from_ + stride - 1) / stride, [&](std::size_t pass) {
      const int begin = from_ + static_cast<int>(pass) * stride;
      const int end = std::min(to_, begin + stride);
      run_pass(static_cast<int>(pass), begin, end);
      progress.advance(cube(end) - cube(begin));
    });
    return table_.numbers();
  }

 private:
  static std::uint64_t cube(std::uint64_t n) { return n * n * n; }

  int margin() const {
    if (!wraps_once(law_, to_, fusion_.moves)) return to_;
    return static_cast<int>(law_.steps().back().length.get_si()) * fusion_.moves;
  }

  /// A number of b bits has no digit from bit b + 2 on, even with signed digits.
  int strips_for(int n) const {
    return static_cast<int>(((n - 1) * law_.bits_a_move() + 3) / (fusion_.digit_bits * lanes_)) + 1;
  }

  std::vector<Band> bands_between(int begin, int end) const {
    std::vector<Band> bands;
    for (int n = begin; n < end; n = bands.back().to) {
      const int moves = std::min(fusion_.moves, end - n);
      const bool as_before =
          n > begin && moves == fusion_.moves && wraps_once(law_, n - moves, moves);
      bands.push_back(as_before ? widened(bands.back(), n) : make_band(law_, n, moves));
    }
    return bands;
  }

  /// Calls `work` on each strip, once the pass before has left it.
  template <class Work>
  void in_turn(int pass, const Work& work) {
    for (int strip = 0; strip < static_cast<int>(passes_done_.size()); ++strip) {
      std::atomic<int>& done = passes_done_[strip];
      for (int seen = done; seen != pass; seen = done) done.wait(seen);
      work(strip);
      done = pass + 1;
      done.notify_all();
    }
  }

  void apply(const Band& band, double* strip, double* carries) const {
    apply_band(band, lanes_, fusion_.digit_bits, strip, carries);
  }
  void apply(const Band& band, std::uint64_t* strip, std::uint64_t* carries) const {
    apply_binomial_band(band, lanes_, strip, carries);
  }

  void run_pass(int pass, int begin, int end) {
    std::vector<Band> bands;
    std::vector<Digit> carries;
    try {
      bands = bands_between(begin, end);
      carries.resize(bands.size() * end);
    } catch (...) {
      // Later passes must not wait for ever.
      in_turn(pass, [](int) {});
      throw;
    }
    in_turn(pass, [&](int strip) {
      for (std::size_t i = 0; i < bands.size(); ++i) {
        if (strip >= strips_for(bands[i].to)) continue;
        apply(bands[i], table_.strip(strip), &carries[i * end]);
      }
    });
  }

  const StepLaw& law_;
  int from_;
  int to_;
  int lanes_;
  Fusion fusion_;
  BasicDigitTable<Digit> table_;
  std::vector<std::atomic<int>> passes_done_;
};

}  // namespace

bool suits_strips(const StepLaw& law) {
  return law.steps().size() > 1 && law.steps().size() <= max_strip_steps &&
         law.total() <= 1 << max_growth_bits;
}

std::vector<Integer> grow_in_strips(const std::vector<Integer>& wins, int n, const StepLaw& law,
                                    int lanes) {
  std::vector<Integer> result =
      suits_binomial_kernel(law, n)
          ? Wavefront<std::uint64_t>(wins, n, law, lanes, {binomial_moves, binomial_digit_bits})
                .run()
          : Wavefront<double>(wins, n, law, lanes, cheapest_fusion(law, n, lanes)).run();
  Integer sum = 0;
  for (const Integer& seat : result) sum += seat;
  if (sum != power(law.total(), n - 1)) throw SelfCheckError("the chances do not add up to 1");
  return result;
}

}  // namespace exacta::josephus::detail
