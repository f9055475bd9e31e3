#include <fmt/format.h>

#include "command.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/catalog/catalog.hpp"
#include "exacta/lang/suggest.hpp"
#include "help.hpp"
#include "watchdog.hpp"

namespace exacta::cli {
namespace {

std::string list_entry(const lang::Builtin& builtin) {
  std::string text = lang::signature(builtin) + "\n" + wrapped("  ", builtin.summary);
  text += wrapped("  limit:    ", builtin.limit);
  for (const lang::Method& method : builtin.methods) {
    if (method.how.empty() && builtin.methods.size() == 1) continue;
    text += wrapped(&method == builtin.methods.data() ? "  methods:  " : "            ",
                    method.name + (method.how.empty() ? "" : ": " + method.how));
  }
  return text + "  example:  " + builtin.example + "\n";
}

/// `war` for `war.cards`, and `general` for a name without a dot.
std::string family_of(const std::string& name) {
  const std::size_t dot = name.find('.');
  return dot == std::string::npos ? "general" : name.substr(0, dot);
}

using Builtins = std::vector<const lang::Builtin*>;

/// The family or name that is `wanted`, or failing those, the names that contain it.
Builtins matching(const std::string& wanted) {
  Builtins exact;
  Builtins partial;
  std::vector<std::string> known;
  for (const auto& [name, builtin] : catalog::registry().all()) {
    known.insert(known.end(), {family_of(name), name});
    if (name == wanted || family_of(name) == wanted) exact.push_back(&builtin);
    if (name.find(wanted) != std::string::npos) partial.push_back(&builtin);
  }
  if (!exact.empty()) return exact;
  if (!partial.empty()) return partial;
  throw InputError(
      fmt::format("no name matches '{}'{}", wanted, lang::did_you_mean(wanted, known)));
}

/// Each limit once, under the names that have it.
std::string limit_lines(Builtins builtins) {
  std::string text;
  while (!builtins.empty()) {
    const std::string& limit = builtins.front()->limit;
    std::vector<std::string> names;
    for (const lang::Builtin* builtin : builtins) {
      if (builtin->limit == limit) names.push_back(builtin->name);
    }
    text += wrapped("", join(names, ", ")) + wrapped("    ", limit);
    std::erase_if(builtins, [&](const lang::Builtin* builtin) { return builtin->limit == limit; });
  }
  return text;
}

Status run_list(const Invocation& invocation) {
  const bool all = invocation.arguments.empty();
  std::string text;
  for (const std::string& wanted : all ? std::vector<std::string>{""} : invocation.arguments) {
    const Builtins builtins = matching(wanted);
    if (invocation.has("limits")) {
      text += "\n" + limit_lines(builtins);
      continue;
    }
    for (const lang::Builtin* builtin : builtins) text += "\n" + list_entry(*builtin);
  }
  write_output(std::string_view(text).substr(1));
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
