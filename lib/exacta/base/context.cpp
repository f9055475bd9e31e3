#include "exacta/base/context.hpp"

#include "exacta/base/parallel.hpp"

namespace exacta {

Context& Context::current() {
  const ContextScope* scope = ContextScope::innermost();
  return scope == nullptr ? ContextScope::process_context() : *scope->context_;
}

int Context::jobs() const {
  const int chosen = chosen_jobs_.load();
  return chosen > 0 ? chosen : usable_cores();
}

bool Context::claim_core() {
  int busy = extra_threads_.load();
  while (busy + 1 < jobs()) {
    if (extra_threads_.compare_exchange_weak(busy, busy + 1)) return true;
  }
  return false;
}

std::optional<Progress::Snapshot> Context::progress() const {
  const std::lock_guard lock(mutex_);
  if (running_.empty()) return std::nullopt;
  return running_.front()->snapshot();
}

ContextScope::ContextScope(Context* context)
    : context_(context == nullptr ? &Context::current() : context) {
  innermost_ = this;
}

ContextScope::ContextScope(const std::atomic<bool>& stop)
    : context_(&Context::current()), stop_(&stop) {
  innermost_ = this;
}

ContextScope::ContextScope(const ContextScope* starter)
    : context_(starter == nullptr ? &process_context() : starter->context_), outer_(starter) {
  innermost_ = this;
}

}  // namespace exacta
