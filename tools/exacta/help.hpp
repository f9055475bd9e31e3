// `--help`, the man page and bash completion, all from the descriptions of the commands.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "command.hpp"

namespace exacta::cli {

std::string version_text();
std::string general_help();
std::string command_help(const Command& command);
std::string man_page();
std::string bash_completion();

}  // namespace exacta::cli
