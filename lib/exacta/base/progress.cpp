#include "exacta/base/progress.hpp"

#include <mutex>
#include <utility>
#include <vector>

#include "exacta/base/context.hpp"

namespace exacta {

Progress::Progress(std::string label, std::uint64_t total)
    : context_(Context::current()), label_(std::move(label)), total_(total) {
  const std::lock_guard lock(context_.mutex_);
  context_.running_.push_back(this);
}

Progress::~Progress() {
  const std::lock_guard lock(context_.mutex_);
  std::erase(context_.running_, this);
}

void Progress::advance(std::uint64_t steps) {
  done_.fetch_add(steps, std::memory_order_relaxed);
  throw_if_cancelled();
}

Progress::Snapshot Progress::snapshot() const {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  return {label_, done_.load(), total_, elapsed.count()};
}

std::optional<Progress::Snapshot> Progress::outermost() { return Context::current().progress(); }

}  // namespace exacta
