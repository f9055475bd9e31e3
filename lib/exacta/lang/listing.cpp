#include "exacta/lang/listing.hpp"

#include <fmt/format.h>

#include "exacta/base/errors.hpp"
#include "exacta/base/wording.hpp"
#include "exacta/base/wrap.hpp"
#include "exacta/lang/suggest.hpp"

namespace exacta::lang {
namespace {

std::string list_entry(const Builtin& builtin) {
  std::string text = signature(builtin) + "\n" + wrapped("  ", builtin.summary);
  text += wrapped("  limit:    ", builtin.limit);
  for (const Method& method : builtin.methods) {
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

using Matches = std::vector<const Builtin*>;

/// The family or name that is `wanted`, or failing those, the names that contain it.
Matches matching(const Registry& registry, const std::string& wanted) {
  Matches exact;
  Matches partial;
  std::vector<std::string> known;
  for (const auto& [name, builtin] : registry.all()) {
    known.insert(known.end(), {family_of(name), name});
    if (name == wanted || family_of(name) == wanted) exact.push_back(&builtin);
    if (name.find(wanted) != std::string::npos) partial.push_back(&builtin);
  }
  if (!exact.empty()) return exact;
  if (!partial.empty()) return partial;
  throw InputError(fmt::format("no name matches '{}'{}", wanted, did_you_mean(wanted, known)));
}

std::string limit_lines(Matches builtins) {
  std::string text;
  while (!builtins.empty()) {
    const std::string& limit = builtins.front()->limit;
    std::vector<std::string> names;
    for (const Builtin* builtin : builtins) {
      if (builtin->limit == limit) names.push_back(builtin->name);
    }
    text += wrapped("", join(names, ", ")) + wrapped("    ", limit);
    std::erase_if(builtins, [&](const Builtin* builtin) { return builtin->limit == limit; });
  }
  return text;
}

/// The empty word is a part of every name.
std::vector<std::string> or_everything(const std::vector<std::string>& words) {
  return words.empty() ? std::vector<std::string>{""} : words;
}

}  // namespace

std::string list_names(const Registry& registry, const std::vector<std::string>& words) {
  std::vector<std::string> entries;
  for (const std::string& word : or_everything(words)) {
    for (const Builtin* builtin : matching(registry, word)) entries.push_back(list_entry(*builtin));
  }
  return join(entries, "\n");
}

std::string list_limits(const Registry& registry, const std::vector<std::string>& words) {
  std::vector<std::string> blocks;
  for (const std::string& word : or_everything(words)) {
    blocks.push_back(limit_lines(matching(registry, word)));
  }
  return join(blocks, "\n");
}

}  // namespace exacta::lang
