// The solver for symbols, against plain elimination and against the solver for numbers.
#include <array>
#include <future>
#include <map>
#include <random>

#include "exacta/base/context.hpp"
#include "exacta/base/errors.hpp"
#include "exacta/solve/chain/absorption.hpp"
#include "exacta/solve/chain/steps.hpp"
#include "exacta/solve/chain/symbolic/absorption.hpp"
#include "exacta/solve/chain/symbolic/elimination.hpp"
#include "exacta/solve/chain/symbolic/lifted_component.hpp"
#include "exacta/solve/chain/symbolic/lifting/one_point.hpp"
#include "exacta/solve/chain/symbolic/steps.hpp"
#include "exacta/solve/chain/symbolic/validity.hpp"
#include "support/catch.hpp"

using namespace exacta;
using namespace exacta::solve;

namespace {

using Formula = RationalFunction;
using Point = std::map<std::string, Rational>;

Formula p() { return Formula::symbol("p"); }
Formula q() { return Formula::symbol("q"); }
Formula number(const Rational& x) { return Formula(x); }
Formula one() { return number(1); }

/// Each is positive where 0 < p < 1 and 0 < q < 1. Some vanish at 0, and some at 1.
Formula random_weight(std::mt19937& random, int symbols) {
  const Formula second = symbols > 1 ? q() : p();
  const std::array weights{one(),
                           number(7),
                           p(),
                           one() - p(),
                           p() * p(),
                           second,
                           p() * second,
                           one() / (number(2) + second),
                           number(Rational("123456789012345678901/7"))};
  return weights[random() % weights.size()];
}

/// It may have traps and several components. With `is_ring` all its states but the last are one.
SymbolicChain random_chain(std::mt19937& random, State size, int symbols, bool is_ring = false) {
  SymbolicChain chain;
  for (State state = 0; state < size; ++state) {
    std::vector<SymbolicMove> moves;
    const bool is_final = state + 1 == size || (!is_ring && state > 0 && random() % 4 == 0);
    for (std::size_t i = is_final ? 0 : 1 + random() % 3; i > 0; --i) {
      moves.push_back({static_cast<State>(random() % size), random_weight(random, symbols)});
    }
    if (is_ring && !is_final) moves.push_back({(state + 1) % (size - 1), one()});
    if (is_ring && state == 0) moves.push_back({size - 1, p()});
    Formula total;
    for (const SymbolicMove& move : moves) total = total + move.chance;
    for (SymbolicMove& move : moves) move.chance = move.chance / total;
    chain.add_state(moves);
  }
  return chain;
}

Point random_point(std::mt19937& random) {
  return {{"p", ratio(1 + random() % 1000, 1009)}, {"q", ratio(1 + random() % 1000, 1013)}};
}

Chain chain_at(const SymbolicChain& chain, const Point& point) {
  Chain result;
  for (State state = 0; state < chain.size(); ++state) {
    std::vector<RationalMove> moves;
    for (const Edge edge : chain.edges(state))
      moves.push_back({edge.to, chain.chance(edge).at(point)});
    result.add_state(moves);
  }
  return result;
}

std::vector<Rational> law_at(const std::vector<SymbolicMove>& law, std::size_t size,
                             const Point& point) {
  std::vector<Rational> result(size);
  for (const auto& [state, chance] : law) result[state] = chance.at(point);
  return result;
}

/// The equations of all states but the last, with no inflows yet.
symbolic::Component ring_of(const SymbolicChain& chain) {
  symbolic::Component component{{}, chain.chances()};
  for (State state = 0; state + 1 < chain.size(); ++state) {
    for (const Edge edge : chain.edges(state)) {
      if (edge.to + 1 < chain.size()) component.rows.edges.push_back(edge);
    }
    component.rows.end_row();
    component.needed.push_back(state == 1);
  }
  return component;
}

/// Gauss-Jordan elimination on the dense matrix.
std::vector<Formula> plain_solution(const symbolic::Component& component) {
  const std::size_t n = component.size();
  std::vector<std::vector<Formula>> rows(n, std::vector<Formula>(n + 1));
  for (State i = 0; i < n; ++i) {
    rows[i][i] = one();
    for (const Edge edge : component.rows[i]) {
      rows[i][edge.to] = rows[i][edge.to] - component.chances[edge.weight];
    }
  }
  for (const auto& [i, factor, value] : component.inflows) rows[i][n] = rows[i][n] + factor * value;
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = 0; i < n; ++i) {
      const Formula factor = i == k ? Formula() : rows[i][k] / rows[k][k];
      for (std::size_t j = k; j <= n; ++j) rows[i][j] = rows[i][j] - factor * rows[k][j];
    }
  }
  std::vector<Formula> x;
  for (std::size_t i = 0; i < n; ++i) x.push_back(rows[i][n] / rows[i][i]);
  return x;
}

/// A walk from the corner of a square, which leans east by `east` and north by `north`.
SymbolicChain square(State side, const Formula& east, const Formula& north) {
  SymbolicChain chain;
  const Formula half = number(Rational(1, 2));
  const State outside = side * side;
  for (State state = 0; state < outside; ++state) {
    const State x = state % side;
    const State y = state / side;
    chain.add_state(
        std::vector<SymbolicMove>{{x + 1 < side ? state + 1 : outside + 1, half * east},
                                  {x > 0 ? state - 1 : outside, half * (one() - east)},
                                  {y + 1 < side ? state + side : outside, half * north},
                                  {y > 0 ? state - side : outside, half * (one() - north)}});
  }
  chain.add_state(std::span<const Edge>());
  chain.add_state(std::span<const Edge>());
  return chain;
}

constexpr std::array<State, 1> first_state{0};

Formula length_of(const SymbolicChain& chain) {
  return lengths(chain, first_state).value_or(SymbolicValues(1))[0];
}

}  // namespace

TEST_CASE("lifting and elimination each agree with plain elimination") {
  std::mt19937 random(12);
  for (int trial = 0; trial < 60; ++trial) {
    CAPTURE(trial);
    const SymbolicChain chain = random_chain(random, 3 + trial % 5, 1 + trial % 2, true);
    symbolic::Component component = ring_of(chain);
    // Few formulas flow in, or many, and some hold a symbol that the chances lack.
    for (int i = 0; i <= trial % 7; ++i) {
      const Formula value =
          trial % 3 == 0 ? Formula::symbol("a") + number(i) : random_weight(random, 2);
      component.inflows.push_back(
          {static_cast<State>(random() % component.size()), random_weight(random, 1), value});
    }
    const std::vector<Formula> expected = plain_solution(component);
    std::optional<symbolic::ComponentValues> lifted;
    for (symbolic::LiftedComponent lifting(component); !lifted; lifted = lifting.step()) {
      REQUIRE(!lifting.has_failed());
    }
    const auto eliminated = symbolic::Elimination(component).run(max_symbolic_work);
    for (const auto& values : {lifted, eliminated}) {
      std::vector<Formula> found;
      for (State i = 0; values && i < component.size(); ++i) found.push_back(values->of(i));
      CHECK(found == expected);
    }
  }
}

TEST_CASE("substitution refuses a candidate that is wrong in one coefficient") {
  const std::vector<std::string> symbols{"p"};
  // (1 + p) x_0 - p x_1 = 1 and (1 + p) x_1 - p x_0 = 0.
  lifting::PolynomialBlock block{lifting::Ring(1), {}, {0, 0}, {{0, 1, 2}, {{1, 1}, {0, 1}}}};
  for (const Formula& entry : {one() + p(), p()}) block.entries.emplace_back(entry, symbols);
  for (const Formula& right : {one(), Formula()}) block.right.emplace_back(right, symbols);
  const auto holds = [&](const std::vector<Formula>& candidate) {
    std::vector<lifting::IntegerPolynomial> values;
    values.reserve(candidate.size());
    for (const Formula& f : candidate) values.emplace_back(f, symbols);
    return lifting::is_solution(block, values);
  };
  CHECK(holds({one() + p(), p(), one() + p() + p()}));
  CHECK(!holds({one() + p(), p() + p(), one() + p() + p()}));
  CHECK(!holds({Formula(), Formula(), Formula()}));
}

TEST_CASE("the digits of the solution at one point give the formulas") {
  const std::vector<std::string> symbols{"p"};
  // a x_0 - b x_1 = 1 and a x_1 - b x_0 = r.
  const auto solved = [&](const Formula& a, const Formula& b, const Formula& r) {
    lifting::PolynomialBlock block{lifting::Ring(1), {}, {0, 0}, {{0, 1, 2}, {{1, 1}, {0, 1}}}};
    for (const Formula& entry : {a, b}) block.entries.emplace_back(entry, symbols);
    for (const Formula& right : {one(), r}) block.right.emplace_back(right, symbols);
    const auto values = lifting::solve_at_one_point(block, max_symbolic_work);
    return values &&
           (*values)[0].in(symbols) / (*values)[2].in(symbols) == (a + b * r) / (a * a - b * b);
  };
  const Formula big = power(number(3), 100);
  for (int k = 1; k <= 30; ++k) {
    CAPTURE(k);
    CHECK(solved(number(k) + p() * p(), number(k) * p(), number(k) - power(p(), k % 5)));
  }
  CHECK(solved(big + p(), big * p(), -p()));
  // These are a chain's equations only where p < 1/5, and then nowhere.
  CHECK(solved(-one(), number(-5) * p(), p()));
  CHECK(!solved(one(), number(2) + p() * p(), p()));
}

TEST_CASE("every answer agrees with the solver for numbers at a random point") {
  std::mt19937 random(5);
  int endless = 0;
  for (int trial = 0; trial < 120; ++trial) {
    CAPTURE(trial);
    const SymbolicChain chain = random_chain(random, 2 + trial % 11, trial % 3 == 0 ? 2 : 1);
    const Point point = random_point(random);
    const Chain numbers = chain_at(chain, point);
    const auto at_point = [&](const std::optional<Formula>& f) {
      return f ? Expectation(f->at(point)) : std::nullopt;
    };
    const std::optional<SymbolicValues> means = lengths(chain, first_state);
    endless += means ? 0 : 1;
    CHECK(at_point(means ? std::optional((*means)[0]) : std::nullopt) == lengths(numbers)[0]);
    CHECK(at_point(variance(chain, 0)) == variance(numbers, 0));
    CHECK(law_at(final_law(chain, 0), chain.size(), point) == final_law(numbers, 0));
    std::vector<Payoff> payoffs;
    std::vector<Rational> amounts(chain.size());
    for (State state = 0; state < chain.size(); ++state) {
      amounts[state] = static_cast<int>(random() % 3) - 1;
      if (chain.is_final(state)) payoffs.push_back({state, number(amounts[state])});
    }
    CHECK(mean_payoffs(chain, payoffs, first_state)[0].at(point) ==
          mean_payoffs(numbers, amounts).finite(0));
    SymbolicLaw law(0);
    for (const std::size_t t : {4, 2})
      CHECK(law.ends_by(chain, t).at(point) == ends_by(numbers, 0, t));
    // The coefficients of the generating function, by differentiating.
    Formula gf = length_generating_functions(chain, "x", first_state)[0].substitute(
        {{"p", number(point.at("p"))}, {"q", number(point.at("q"))}});
    Rational ended = 0;
    for (int t = 0; t < 4; ++t, gf = gf.derivative("x") / number(t)) {
      CHECK((ended += gf.at({{"x", 0}})) == ends_by(numbers, 0, t));
    }
    try {
      const std::vector<Rational> expected = stationary_law(numbers);
      CHECK(law_at(stationary_law(chain), chain.size(), point) == expected);
    } catch (const InputError&) {
      CHECK_THROWS_AS(stationary_law(chain), InputError);
    }
  }
  CHECK(endless > 5);
}

TEST_CASE("wide components agree with the solver for numbers, on one core and on several") {
  std::mt19937 random(3);
  for (const SymbolicChain& chain :
       {square(12, p(), number(Rational(1, 3))), square(5, p(), q()),
        square(6, p() / (one() + p()), p() * p()), random_chain(random, 40, 1, true)}) {
    std::vector<Formula> found;
    for (const int jobs : {1, 3}) {
      Context context;
      context.set_jobs(jobs);
      const ContextScope scope(&context);
      found.push_back(length_of(chain));
    }
    CHECK(found[0] == found[1]);
    const Point point = random_point(random);
    CHECK(found[0].at(point) == lengths(chain_at(chain, point)).finite(0));
  }
}

TEST_CASE("a long chain without cycles has the product of its stages, from every state") {
  // Each stage is passed at the first try or the second. The last two states are lost and won.
  constexpr State stages = 60;
  const Formula passes = (one() - p()) * (one() - q());
  SymbolicChain chain;
  for (State state = 0; state < 2 * stages; ++state) {
    const State next = state / 2 + 1 == stages ? 2 * stages + 1 : state / 2 * 2 + 2;
    chain.add_state(std::vector<SymbolicMove>{
        {next, passes}, {state % 2 == 0 ? state + 1 : 2 * stages, one() - passes}});
  }
  chain.add_state(std::span<const Edge>());
  chain.add_state(std::span<const Edge>());
  const std::vector<Payoff> win{{2 * stages + 1, one()}};
  const SymbolicValues values = mean_payoffs(chain, win, first_state);
  for (const State stage : {0, 1, 17, 59}) {
    CHECK(values[2 * stage] == power(passes * (number(2) - passes), stages - stage));
  }
}

TEST_CASE("a gambler with a symbol of its own in each state has the classical chance") {
  constexpr State goal = 11;
  SymbolicChain chain;
  chain.add_state(std::span<const Edge>());
  Formula odds = one();
  Formula sum = one();
  for (State k = 1; k < goal; ++k) {
    const Formula up = Formula::symbol("p" + std::to_string(k));
    chain.add_state(std::vector<SymbolicMove>{{k + 1, up}, {k - 1, one() - up}});
    odds = odds * (one() - up) / up;
    sum = sum + odds;
  }
  chain.add_state(std::span<const Edge>());
  const std::vector<Payoff> win{{goal, one()}};
  CHECK(mean_payoffs(chain, win, std::vector<State>{1})[1] == one() / sum);
}

TEST_CASE("equations that are singular as functions are refused, in a component of any size") {
  for (const State size : {1, 2, 3, 30}) {
    // The chances of leaving the ring, p and -p, cancel.
    SymbolicChain chain;
    for (State state = 0; state < size; ++state) {
      std::vector<SymbolicMove> moves{{size, p()}, {size + 1, -p()}};
      for (const State step : {1, 2, 7, 11}) {
        moves.push_back({(state + step) % size, number(Rational(1, 4))});
      }
      chain.add_state(moves);
    }
    chain.add_state(std::span<const Edge>());
    chain.add_state(std::span<const Edge>());
    CHECK_THROWS_AS(lengths(chain, first_state), InputError);
  }
}

TEST_CASE("the note says where the chances are positive") {
  const auto note = [](const std::vector<Formula>& chances) {
    const std::string text = validity_note(chances).value_or("none");
    return text.substr(text.find(": ") == std::string::npos ? 0 : text.find(": ") + 2);
  };
  const Formula two = number(2);
  CHECK(note({number(Rational(1, 2))}) == "none");
  CHECK(note({p(), p() / two, one() - two * p()}) == "0 < p < 1/2");
  CHECK(note({p() * p(), one() - p() * p()}) == "-1 < p < 0 or 0 < p < 1");
  CHECK(note({p() / (one() + p()), one() / (one() + p())}) == "p > 0");
  CHECK(note({p(), q(), one() - p() - q()}) == "p > 0 and q > 0 and 1 - p - q > 0");
  CHECK(note({p(), one() - two * p() * p()}) == "p > 0 and 1 - 2*p^2 > 0");
  CHECK(note({p(), -p(), one()}).starts_with("the answer is only formal"));
}

TEST_CASE("a long solve with symbols stops when it is cancelled") {
  const SymbolicChain chain = square(20, p(), q());
  Context context;
  std::future<void> outcome = std::async(std::launch::async, [&] {
    const ContextScope scope(&context);
    length_of(chain);
  });
  outcome.wait_for(std::chrono::milliseconds(100));
  context.cancel();
  CHECK_THROWS_AS(outcome.get(), Cancelled);
}
