// The one walk over points, for `table`, `check` and `guess`. Points are evaluated on all cores and
// their results are handed over in order, in bounded memory. The results, the notes and the error
// are those that one thread would give.
//
// Each thread has a Worker, which owns a Session:
//
//   struct Worker {
//     using Result = ...;
//     /// At their start, in this worker's Session.
//     Points points();
//     /// Returns about how many bytes the result holds.
//     std::size_t evaluate(const Point& point, Result& result);
//   };
//
// A worker is given only some of the points, so it should evaluate through a Replay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "exacta/sweep/scheduler.hpp"

namespace exacta::sweep {

template <class Worker>
class Walk {
 public:
  using Result = typename Worker::Result;
  using MakeWorker = std::function<std::unique_ptr<Worker>(const lang::Setup&)>;
  /// Sees each point in order on the calling thread, before it is evaluated. It returns about how
  /// many bytes it added to the result. An Error that it throws is reported in its turn.
  using Prepare = std::function<std::size_t(const lang::List& point, Result& result)>;

  /// Makes the first worker at once. Others are made on their own threads, if they are needed.
  Walk(const lang::Setup& setup, MakeWorker make_worker, WalkOptions options)
      : scheduler_(setup, std::move(options)),
        make_worker_(std::move(make_worker)),
        workers_(scheduler_.most_threads()) {
    start(0);
    points_ = workers_[0]->points();
  }

  /// The calling thread's. Its Session also evaluates the ranges.
  Worker& first_worker() const { return *workers_[0]; }
  const Points& points() const { return points_; }

  /// Before `run`: passes over the first points, and shows each to the visitor.
  void skip(std::uint64_t count, const std::function<void(const lang::List&)>& visit) {
    scheduler_.skip(points_, count, visit);
  }

  /// Evaluates the points, of which there are `total`, or 0 if that is not known. Its threads call
  /// `collect` now and then, and at the end; that must `take`. The Error of the first point that
  /// fails is thrown with the point's name, after the points before it are taken, and the work on
  /// later points is cancelled. Throws Cancelled if the Setup's context is.
  void run(std::uint64_t total, const std::function<void()>& collect, const Prepare& prepare = {}) {
    Scheduler::Steps steps{
        .start = [this](std::size_t thread) { start(thread); },
        .end = [this](std::size_t thread) { workers_[thread].reset(); },
        .new_results = [](std::size_t size) { return std::make_shared<std::vector<Result>>(size); },
        .evaluate =
            [this](std::size_t thread, Batch& batch, std::size_t index) {
              return workers_[thread]->evaluate(batch.point(index), result_in(batch, index));
            }};
    if (prepare) {
      steps.prepare = [&](Batch& batch, std::size_t index, const lang::List& point) {
        return prepare(point, result_in(batch, index));
      };
    }
    scheduler_.run(points_, total, steps, collect);
  }

  /// Calls `visit(point, result)` for the finished points that follow those already taken. It is
  /// safe from any thread at any time, and no two visits overlap. Once no more points can come,
  /// it returns what `run` will throw.
  template <class Visit>
  std::exception_ptr take(Visit visit) {
    return scheduler_.take([&](Batch& batch, std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        visit(batch.point(i), std::move(result_in(batch, i)));
      }
    });
  }

  /// Calls `visit(result)` for the finished points that are not taken yet, and returns how many
  /// points are taken or skipped. It is as safe as `take`.
  template <class Visit>
  std::uint64_t visit_ahead(Visit visit) {
    return scheduler_.visit_ahead([&](Batch& batch, std::size_t index, std::size_t /*end*/) {
      visit(std::as_const(result_in(batch, index)));
    });
  }

  /// Cancels the points that are running, starts no more, and makes `run` throw this.
  void abandon(const std::exception_ptr& failure) { scheduler_.abandon(failure); }

  // These are for after `run`.
  /// How many points were taken or skipped.
  std::uint64_t length() const { return scheduler_.listed(); }
  /// Whether the walk ended early, with a point still to come. Ask only once.
  bool left_points() { return !scheduler_.has_listed_all() && points_.next() != nullptr; }
  /// With `keep_workers`.
  template <class Visit>
  void for_each_other_worker(Visit visit) const {
    for (std::size_t i = 1; i < workers_.size(); ++i) {
      if (workers_[i]) visit(*workers_[i]);
    }
  }

 private:
  static Result& result_in(Batch& batch, std::size_t index) {
    return (*static_cast<std::vector<Result>*>(batch.results.get()))[index];
  }

  void start(std::size_t thread) { workers_[thread] = make_worker_(scheduler_.setup_for(thread)); }

  Scheduler scheduler_;
  MakeWorker make_worker_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Points points_;
};

}  // namespace exacta::sweep
