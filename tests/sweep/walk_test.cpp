#include "exacta/sweep/walk.hpp"

#include <atomic>
#include <numeric>
#include <random>
#include <thread>

#include "exacta/base/context.hpp"
#include "exacta/base/parallel.hpp"
#include "exacta/sweep/replay.hpp"
#include "support/catch.hpp"

namespace exacta::sweep {

/// Gives each point n to a function, with its Session's way to give a note.
struct PlainWorker {
  using Result = long;
  using Note = std::function<void(const std::string&)>;
  using Work = std::function<long(long n, const Note& note)>;

  PlainWorker(const lang::Setup& setup, const std::string& range, Work given)
      : session(setup),
        ranges(session, {{range}}),
        on_note(setup.on_note),
        work(std::move(given)) {}

  Points points() const { return points_of(ranges); }
  std::size_t evaluate(const Point& point, Result& result) {
    result = work(point.values[0].small(), [&](const std::string& text) {
      if (noted.insert(text).second) on_note(text);
    });
    return 0;
  }

  lang::Session session;
  lang::Sweep ranges;
  Note on_note;
  Work work;
  std::set<std::string> noted;
};

namespace {

using test::has;
using Note = PlainWorker::Note;

/// One walk in a context of its own, and all that came of it.
struct Walked {
  explicit Walked(int cores) { context->set_jobs(cores); }

  void run(const std::string& range, const PlainWorker::Work& work, WalkOptions options = {}) {
    static const lang::Registry no_names;
    Walk<PlainWorker> walk(
        {.registry = &no_names,
         .on_note = [&](const std::string& text) { notes.push_back(text); },
         .context = context},
        [&](const lang::Setup& own) { return std::make_unique<PlainWorker>(own, range, work); },
        std::move(options));
    walk.run(walk.points().count(),
             [&] { walk.take([&](const Point&, long result) { results.push_back(result); }); });
    left_points = walk.left_points();
  }

  /// How many threads a team would now get.
  int free_cores() const {
    const ContextScope scope(context.get());
    std::atomic<int> size = 0;
    parallel_team(100, [&](int, int members) { size = members; });
    return size;
  }

  std::shared_ptr<Context> context = std::make_shared<Context>();
  std::vector<long> results;
  std::vector<std::string> notes;
  bool left_points = false;
};

std::vector<long> one_to(long last) {
  std::vector<long> numbers(last);
  std::iota(numbers.begin(), numbers.end(), 1);
  return numbers;
}

/// Returns whether the condition came true. The deadline only keeps a fault from hanging the tests.
bool wait_until(const std::function<bool()>& condition) {
  for (int waits = 0; waits < 60'000; ++waits) {
    if (condition()) return true;
    throw_if_cancelled();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

}  // namespace

TEST_CASE("results and notes come in order, however the points are delayed") {
  const int cores = GENERATE(1, 2, 7);
  std::mt19937 random(cores);
  const Sharing sharing = GENERATE(Sharing::at_once, Sharing::when_it_pays);
  constexpr long last = 100'000;
  // Notes follow each delay and come again much later, so a thread that runs ahead meets them
  // first.
  std::set<long> delayed;
  while (delayed.size() < 8) delayed.insert(100 * static_cast<long>(1 + random() % 900));
  const auto note_at = [&](long n) -> std::string {
    for (const long after : {2L, 1003L}) {
      if (delayed.contains(n - after)) return "after " + std::to_string(n - after);
    }
    return delayed.contains(n - 5) ? "later than " + std::to_string(n - 5) : "";
  };
  std::vector<std::string> expected;
  for (long n = 1; n <= last; ++n) {
    const std::string note = note_at(n);
    if (!note.empty() && std::ranges::count(expected, note) == 0) expected.push_back(note);
  }
  Walked walked(cores);
  walked.run("n=1..100000",
             [&](long n, const Note& note) {
               if (delayed.contains(n)) std::this_thread::sleep_for(std::chrono::milliseconds(15));
               if (const std::string text = note_at(n); !text.empty()) note(text);
               return n;
             },
             {.sharing = sharing});
  CHECK((walked.results == one_to(last)));
  CHECK(walked.notes == expected);
  CHECK(!walked.left_points);
  CHECK(walked.free_cores() == cores);
}

TEST_CASE("the first error wins, and cancels the later points") {
  std::atomic<bool> later_failed = false;
  std::atomic<bool> endless_began = false;
  std::atomic<bool> endless_ran_out = false;
  Walked walked(4);
  const auto work = [&](long n, const Note& note) {
    note("at " + std::to_string(n));
    if (n == 3) wait_until([&] { return later_failed.load(); });
    if (n == 4) endless_began = true;
    if (n == 4) endless_ran_out = !wait_until([] { return false; });
    if (n == 5) later_failed = wait_until([&] { return endless_began.load(); });
    if (n == 3 || n == 5) throw InputError("no value");
    return n;
  };
  CHECK_THROWS_WITH(walked.run("n=1..10^12", work), "at n = 3: no value");
  CHECK((later_failed && !endless_ran_out));
  CHECK(walked.results == one_to(2));
  CHECK(walked.notes == std::vector<std::string>{"at 1", "at 2", "at 3"});
  CHECK(!walked.context->is_cancelled());
  CHECK(walked.free_cores() == 4);
}

TEST_CASE("a cancelled walk ends, and its context can walk again") {
  const int cores = GENERATE(1, 3);
  Walked walked(cores);
  const auto cancelling = [&](long n, const Note&) {
    if (n == 200'000) walked.context->cancel();
    return n;
  };
  CHECK_THROWS_AS(walked.run("n=1..10^15", cancelling), Cancelled);
  CHECK((walked.results == one_to(std::ssize(walked.results))));
  walked.context->resume();
  walked.results.clear();
  walked.run("n=1..1000", cancelling);
  CHECK(walked.results == one_to(1000));
  CHECK(walked.free_cores() == cores);
}

TEST_CASE("a slow point gets the cores of threads that have ended or must wait for it") {
  const long last = GENERATE(10, 100'000);
  Walked walked(4);
  std::atomic<bool> got_all = false;
  walked.run("n=1.." + std::to_string(last), [&](long n, const Note&) {
    if (n == 7) got_all = wait_until([&] { return walked.free_cores() == 4; });
    return n;
  });
  CHECK(got_all);
  CHECK((walked.results == one_to(last)));
  CHECK(walked.free_cores() == 4);
}

TEST_CASE("no point starts before it is sure to be wanted") {
  Walked walked(GENERATE(1, 5));
  std::atomic<long> started = 0;
  const auto counting = [&](long n, const Note&) {
    ++started;
    return n;
  };
  const auto wanted = [](std::uint64_t taken) { return std::min<std::uint64_t>(taken + 70, 5000); };
  walked.run("n=1..10^9", counting, {.wanted = wanted});
  CHECK(started == 5000);
  CHECK((walked.results == one_to(5000)));
  CHECK(walked.left_points);
  walked.run("n=1..5000", counting, {.wanted = wanted});
  CHECK(!walked.left_points);
}

TEST_CASE("a replay evaluates each skipped point once, and only after a recursion is too deep") {
  // A recursion that may go 10 calls past the furthest value that it remembers.
  long furthest = 0;
  std::vector<long> evaluated;
  const auto formula = [&](std::span<const lang::Value> point) {
    const long n = point[0].small();
    if (n > furthest + 10 || n == 40) throw DepthError("too deep");
    evaluated.push_back(n);
    return furthest = std::max(furthest, n);
  };
  Replay replay({{"n"}, [point = lang::List{0}]() mutable {
                   point[0] = point[0].small() + 1;
                   return &point;
                 }});
  const auto at = [&](long n) { return replay.evaluate(lang::List{n}, n - 1, formula); };
  CHECK((at(1) == 1 && at(2) == 2 && at(9) == 9));
  CHECK(evaluated == std::vector<long>{1, 2, 9});
  evaluated = {1, 2};
  CHECK(at(25) == 25);
  CHECK(evaluated == one_to(25));
  CHECK_THROWS_AS(at(40), DepthError);
  CHECK(evaluated == one_to(39));
  CHECK(at(60) == 60);
}

TEST_CASE("a second Session is started where the work that is left outweighs its start") {
  const auto repaid = [](const std::vector<double>& seconds, std::uint64_t left) {
    StartUpCost cost;
    for (const double step : seconds) cost.add(1, step);
    return cost.is_repaid_by(left);
  };
  CHECK(!repaid({10}, 1'000'000));
  CHECK(repaid({1, 1}, 2));
  CHECK(repaid({0.001, 0.002, 0.004, 1, 2}, 3));
  CHECK(repaid({1e-6, 1, 1e-6, 1}, 10));
  // One game is solved, and then looked up.
  CHECK(!repaid({10, 1e-6, 1e-6}, 1'000'000));
  CHECK(!repaid({1e-6, 10}, 1'000'000));
  CHECK(repaid({10, 1e-6, 1e-6}, 100'000'000));
  CHECK(!repaid({1e-6, 1e-6}, 20));
}

TEST_CASE("a thread leaves only if it keeps repeating the work that it skips") {
  const auto leaves = [](int every) {
    SkippingCost cost;
    for (int gap = 0; gap < 1000 && !cost.is_too_high(); ++gap) {
      cost.add_jump(500, gap % every == 0 ? 450e-6 : 1e-6);
      cost.add_run(500, 500e-6);
    }
    return cost.is_too_high();
  };
  CHECK(leaves(1));
  CHECK(!leaves(3));
}

}  // namespace exacta::sweep
