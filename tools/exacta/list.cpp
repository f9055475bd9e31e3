#include "command.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/listing.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

Status run_list(const Invocation& invocation) {
  const auto list = invocation.has("limits") ? lang::list_limits : lang::list_names;
  write_output(list(catalog::registry(), invocation.arguments));
  return Status::done;
}

}  // namespace

Command list_command() {
  return {
      .name = "list",
      .usage = "[FAMILY or NAME]...",
      .summary = "Show every name, with its parameters, limit, methods and an example.",
      .description =
          "A family is what stands before the dot, such as war or chain; 'general' is the names "
          "without one. Any other word shows the names that contain it.",
      .flags = {{"limits", "", "Show only the limits."}},
      .examples = {"exacta list war", "exacta list binomial", "exacta list --limits"},
      .run = run_list};
}

}  // namespace exacta::cli
