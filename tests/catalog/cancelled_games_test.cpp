// Each method of each built-in game must notice that it has been cancelled, and leave its kept work
// fit for the next call. A new game gets this check by being in the catalog.
#include <filesystem>
#include <set>

#include "exacta/base/context.hpp"
#include "exacta/catalog/catalog.hpp"
#include "support/catch.hpp"
#include "support/language.hpp"
#include "support/paths.hpp"

using namespace exacta;
using namespace exacta::test;

namespace {

/// These have no long loop. `war.limit` returns a real, whose digits are worked out later.
const std::set<std::string> always_quick{
    "death.cycle by fast",         "death.loser by fast",          "death.losers by rules",
    "death.starter_wins by rules", "poker.hand by fast",           "poker.size by fast",
    "poker.wins by rules",         "poker.wins_greedily by rules", "war.limit by fast"};

bool belongs_to_a_game(const std::string& name) {
  const std::size_t dot = name.find('.');
  return dot != std::string::npos &&
         std::filesystem::exists(source_dir() / "lib/exacta/games" / name.substr(0, dot));
}

/// Cancels the first call of one name just as its method starts, where the evaluator cannot see it.
struct Interruption {
  bool happened = false;
  bool noticed = false;

  lang::Registry registry_for(const std::string& name) {
    lang::Registry registry;
    for (const auto& entry : catalog::registry().all()) {
      lang::Builtin builtin = entry.second;
      if (builtin.name == name) {
        for (lang::Method& method : builtin.methods) {
          method.run = [this, run = method.run](const lang::Call& call) {
            if (!std::exchange(happened, true)) interrupt([&] { run(call); });
            return run(call);
          };
        }
      }
      registry.add(std::move(builtin));
    }
    return registry;
  }

  void interrupt(const std::function<void()>& work) {
    Context::current().cancel();
    try {
      work();
    } catch (const Cancelled&) {
      noticed = true;
    }
    Context::current().resume();
  }
};

}  // namespace

TEST_CASE("every method of every game can be cancelled, and then gives the same answer") {
  int methods = 0;
  for (const auto& [name, builtin] : catalog::registry().all()) {
    if (!belongs_to_a_game(name)) continue;
    for (const lang::Method& method : builtin.methods) {
      const std::string label = name + " by " + method.name;
      INFO(label << ": " << builtin.example);
      Interruption interruption;
      const lang::Registry registry = interruption.registry_for(name);
      const lang::Setup setup{
          .registry = &registry, .method = method.name, .context = std::make_shared<Context>()};
      CHECK(value_of(builtin.example, setup) ==
            value_of(builtin.example, catalog_setup(method.name)));
      CHECK(interruption.noticed != always_quick.contains(label));
      ++methods;
    }
  }
  CHECK(methods > 80);
}
