// Only the first note on a subject is passed on. That one is the same however the points of a table
// are shared between threads, while a later one may depend on what its Session has remembered.
#pragma once

#include <string>

namespace exacta::lang {

/// A note about a user's function opens with its name and place, as in `moves (ruin.exa:2): `, and
/// that is its subject. Any other note is its own subject.
inline std::string subject_of(const std::string& note) {
  const std::size_t name_end = note.find(' ');
  const bool has_place = name_end != std::string::npos && note.compare(name_end, 2, " (") == 0;
  return has_place ? note.substr(0, note.find("): ")) : note;
}

}  // namespace exacta::lang
