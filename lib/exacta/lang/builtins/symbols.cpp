// Built-ins on symbols.
#include "exacta/lang/symbolic/symbols.hpp"

#include "exacta/lang/builtins/general.hpp"

namespace exacta::lang {

void add_symbol_builtins(Registry& registry) {
  add_general(registry,
              {{"symbol(name)", "The symbol of this name. Arithmetic on it gives exact formulas.",
                R"((1 - symbol("p"))^2)", R"(symbol("2p"))",
                [](const Call& call) { return symbol_value(call.text("name")); },
                "1,000 symbols in a formula, degree 100,000 in each, and 256 MB"}});
}

}  // namespace exacta::lang
