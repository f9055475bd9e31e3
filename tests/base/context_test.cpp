#include "exacta/base/context.hpp"

#include "exacta/base/parallel.hpp"
#include "support/catch.hpp"

using namespace exacta;

TEST_CASE("jobs, progress and shared objects belong to one context") {
  Context first;
  Context second;
  first.set_jobs(7);
  second.set_jobs(3);
  const ContextScope scope(&first);
  const Progress progress("counting", 10);
  Context::current().shared<int>() = 5;
  CHECK(jobs() == 7);
  CHECK(first.progress().has_value());
  CHECK_FALSE(second.progress().has_value());
  CHECK(first.shared<int>() == 5);
  CHECK(second.shared<int>() == 0);
}

TEST_CASE("work stops for its context or for any flag around it, on each of its threads") {
  Context context;
  context.set_jobs(3);
  std::atomic<bool> outer = false;
  const std::atomic<bool> inner = false;
  const ContextScope in_context(&context);
  const ContextScope under_outer(outer);
  const auto stopped_threads = [&] {
    std::atomic<int> stopped = 0;
    parallel_team(3, [&](int, int) {
      const ContextScope under_inner(inner);
      try {
        throw_if_cancelled();
      } catch (const Cancelled&) {
        ++stopped;
      }
    });
    return stopped.load();
  };
  CHECK(stopped_threads() == 0);
  context.cancel();
  CHECK(stopped_threads() == 3);
  context.resume();
  CHECK(stopped_threads() == 0);
  outer = true;
  CHECK(stopped_threads() == 3);
}
