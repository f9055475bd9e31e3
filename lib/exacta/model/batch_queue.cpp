#include "exacta/model/batch_queue.hpp"

#include <algorithm>

#include "exacta/base/context.hpp"

namespace exacta::model {

bool BatchQueue::work(Rules& rules, std::unique_lock<std::mutex>& lock) {
  const auto waiting = std::find_if(jobs_.begin(), jobs_.end(), [](const auto& job) {
    return job->stage == Job::Stage::waiting && !job->stop;
  });
  if (waiting == jobs_.end()) return false;
  Job& job = **waiting;
  job.stage = Job::Stage::running;
  lock.unlock();
  try {
    const ContextScope scope(job.stop);
    job.batch.expand(rules);
  } catch (...) {
    job.failed = true;
  }
  lock.lock();
  job.stage = Job::Stage::done;
  // One thread alone would never have come to the later states, which may take for ever.
  for (auto later = jobs_.rbegin(); job.failed && later->get() != &job; ++later) {
    (*later)->stop = true;
  }
  has_result_.notify_one();
  return true;
}

void BatchQueue::serve(Rules& rules) {
  std::unique_lock lock(mutex_);
  while (!closed_) {
    if (!work(rules, lock)) has_work_.wait(lock);
  }
}

Batch& BatchQueue::spare() {
  if (spare_.empty()) spare_.push_back(std::make_unique<Job>());
  return spare_.back()->batch;
}

void BatchQueue::push() {
  {
    const std::lock_guard lock(mutex_);
    const auto has_failed = [](const auto& job) {
      return job->stage == Job::Stage::done && job->failed;
    };
    spare_.back()->stage = Job::Stage::waiting;
    spare_.back()->stop = std::any_of(jobs_.begin(), jobs_.end(), has_failed);
    jobs_.push_back(std::move(spare_.back()));
    spare_.pop_back();
  }
  has_work_.notify_one();
}

Batch& BatchQueue::oldest(Rules& rules) {
  std::unique_lock lock(mutex_);
  while (jobs_.front()->stage != Job::Stage::done) {
    if (!work(rules, lock)) has_result_.wait(lock);
  }
  return jobs_.front()->batch;
}

void BatchQueue::pop() {
  const bool has_states_left = jobs_.front()->batch.drop_rows();
  const std::lock_guard lock(mutex_);
  if (has_states_left) {
    jobs_.front()->stage = Job::Stage::waiting;
    return;
  }
  spare_.push_back(std::move(jobs_.front()));
  jobs_.pop_front();
}

void BatchQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  for (const std::unique_ptr<Job>& job : jobs_) job->stop = true;
  has_work_.notify_all();
}

}  // namespace exacta::model
