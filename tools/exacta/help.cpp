#include "help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "arguments.hpp"
#include "exacta/base/wrap.hpp"
#include "exacta/exact/flint.hpp"

namespace exacta::cli {
namespace {

constexpr std::string_view tagline = "the exact mathematics of games";
constexpr std::string_view introduction =
    "exacta checks published tables, extends them and finds formulas, with exact rationals and big "
    "integers. Every value has a name in one small expression language: 'exacta list' shows them.";
constexpr std::array<std::string_view, 4> status_meanings{
    "Done, or it holds.",
    "Refuted, no formula found, or a verdict or report differs from the recorded one.",
    "Bad input.", "A limit was reached, or the question could not be decided."};

std::string flag_heading(const Flag& flag) {
  return "--" + flag.name + (flag.value.empty() ? "" : " " + flag.value);
}

std::string flag_help(const Flag& flag) {
  return flag.help + (flag.repeatable ? " May be repeated." : "");
}

std::string flag_lines(const std::vector<Flag>& flags) {
  constexpr std::size_t column = 22;
  std::string text;
  for (const Flag& flag : flags) {
    std::string lead = "  " + flag_heading(flag) + "  ";
    if (lead.size() > column) {
      text += "  " + flag_heading(flag) + "\n";
      lead.clear();
    }
    lead.resize(column, ' ');
    text += wrapped(lead, flag_help(flag));
  }
  return text;
}

std::string roff(std::string_view text) {
  std::string result = "\\&";
  for (const char c : text) {
    if (c == '\n' && result.ends_with("\n\\&")) {
      result.replace(result.size() - 2, 2, ".PP\n\\&");
    } else if (c == '\n') {
      result += "\n\\&";
    } else {
      result += c == '\\'   ? "\\e"
                : c == '-'  ? "\\-"
                : c == '\'' ? "\\(aq"
                : c == '^'  ? "\\(ha"
                            : std::string(1, c);
    }
  }
  return result + "\n";
}

std::string roff_flags(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags)
    text += ".TP\n.B\n" + roff(flag_heading(flag)) + roff(flag_help(flag));
  return text;
}

std::string completion_case(const Command& command) {
  std::string names;
  std::string values;
  for (const Flag& flag : flags_of(command)) {
    names += " --" + flag.name;
    std::string words;
    for (const std::string& choice : choices_of(flag)) words += " " + choice;
    if (!words.empty())
      values += fmt::format("      [[ $previous == --{} ]] && words='{}'\n", flag.name, words);
  }
  return fmt::format("    {})\n      [[ $current == -* ]] && words='{}'\n{}      ;;\n",
                     command.name, names, values);
}

}  // namespace

std::string version_text() {
  return fmt::format("exacta {} (GMP {}, FLINT {})\n", EXACTA_VERSION, gmp_version,
                     static_cast<const char*>(flint_version));
}

std::string general_help() {
  std::string text = "Usage: exacta COMMAND [ARGUMENTS] [FLAGS]\n\n" + wrapped("", introduction);
  text += "\nCommands:\n";
  for (const Command& command : commands()) {
    text += wrapped(fmt::format("  {:8}", command.name), command.summary);
  }
  text += "\nFlags of every command:\n" + flag_lines(shared_flags()) + "\nExamples:\n";
  for (const Command& command : commands()) text += "  " + command.examples.front() + "\n";
  text += "\nExit status:\n";
  for (std::size_t i = 0; i < status_meanings.size(); ++i) {
    text += fmt::format("  {}  {}\n", i, status_meanings.at(i));
  }
  return text + "\n'exacta COMMAND --help' describes one command.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("Usage: exacta {} {}\n\n{}\n{}", command.name, command.usage,
                                 wrapped("", command.summary), wrapped("", command.description));
  text += "\nFlags:\n" + flag_lines(flags_of(command)) + "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

std::string man_page() {
  std::string text =
      fmt::format(".TH EXACTA 1 \"\" \"exacta {}\"\n.SH NAME\nexacta \\- {}\n.SH SYNOPSIS\n.nf\n",
                  EXACTA_VERSION, tagline);
  for (const Command& command : commands())
    text += roff("exacta " + command.name + " " + command.usage);
  text += ".fi\n.SH DESCRIPTION\n" + roff(introduction) + ".SH COMMANDS\n";
  for (const Command& command : commands()) {
    text += ".SS " + command.name + "\n" + roff(command.summary + "\n\n" + command.description) +
            roff_flags(command.flags) + ".PP\n.nf\n";
    for (const std::string& example : command.examples) text += roff(example);
    text += ".fi\n";
  }
  text += ".SH FLAGS OF EVERY COMMAND\n" + roff_flags(shared_flags()) + ".SH EXIT STATUS\n";
  for (std::size_t i = 0; i < status_meanings.size(); ++i) {
    text += fmt::format(".TP\n.B {}\n{}", i, roff(status_meanings.at(i)));
  }
  return text;
}

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    names += command.name + " ";
    cases += completion_case(command);
  }
  return fmt::format(R"(# Bash completion for exacta.
_exacta() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD == 1)) && words='{}--help --version'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _exacta exacta
)",
                     cases, names);
}

}  // namespace exacta::cli
