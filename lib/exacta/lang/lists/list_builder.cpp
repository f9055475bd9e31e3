#include "exacta/lang/lists/list_builder.hpp"

namespace exacta::lang {
namespace {

#ifdef EXACTA_SANITIZED
/// A sanitizer needs to see each box freed.
constexpr std::size_t stock_bytes = 0;
#else
constexpr std::size_t stock_bytes = std::size_t{32} << 20U;
#endif

}  // namespace

struct ListStock::Owner {
  Owner() { shelves_.room = stock_bytes; }
  Owner(const Owner&) = delete;
  Owner& operator=(const Owner&) = delete;
  ~Owner() {
    clear();
    shelves_.room = 0;
  }
};

Value::ListBox* ListStock::make(std::size_t size) {
  thread_local const Owner owner;
  // Shelves that are full of other sizes would be of no use ever again.
  if (size <= longest && shelves_.room < cost(longest)) clear();
  return new Value::ListBox(List(size));
}

void ListStock::clear() noexcept {
  for (std::size_t capacity = 0; capacity <= longest; ++capacity) {
    while (const Value::ListBox* box = shelves_.first[capacity]) {
      shelves_.first[capacity] = std::bit_cast<Value::ListBox*>(box->bytes);
      shelves_.room += cost(capacity);
      delete box;
    }
  }
}

}  // namespace exacta::lang
