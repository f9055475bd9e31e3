#include "exacta/base/stack.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstddef>

namespace exacta {

void detail::check_stack(const char* frame) {
  if (stack_floor == nullptr) {
    void* bottom = nullptr;
    std::size_t size = 0;
#ifdef __APPLE__
    size = pthread_get_stacksize_np(pthread_self());
    bottom = static_cast<char*>(pthread_get_stackaddr_np(pthread_self())) - size;
#else
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
#endif
    // GMP's scratch space and the walks over nested lists use what is kept back.
    stack_floor = static_cast<const char*>(bottom) + std::min(size / 2, std::size_t{16} << 20U);
  }
  if (frame < stack_floor) throw DepthError("the recursion is too deep for the stack");
}

}  // namespace exacta
