#include "exacta/catalog/catalog.hpp"

namespace exacta::catalog {

#define EXACTA_MODULE(add) void add(lang::Registry& registry);
#include "catalog_modules.inc"
#undef EXACTA_MODULE

const lang::Registry& registry() {
  static const lang::Registry all = [] {
    lang::Registry names;
    lang::add_general_builtins(names);
#define EXACTA_MODULE(add) add(names);
#include "catalog_modules.inc"
#undef EXACTA_MODULE
    names.allow_concurrency();
    return names;
  }();
  return all;
}

}  // namespace exacta::catalog
